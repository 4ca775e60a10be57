#pragma once

#include "app/engine/picture.h"
#include "app/engine/text.h"
#include "app/io/output/output_file.h"

namespace burstlens::io {

/// With their dots. TIFF comes first, and takes any picture.
std::vector<std::string> pictureExtensions();

/// In the picture's own type, with its alpha, no-data and georeferencing, and with `record`. What a format has no place
/// for goes into GDAL's .aux.xml beside it. Throws FileError if the format cannot hold the values. The caller commits.
void writePicture(const OutputFile& file, Picture picture, const std::vector<Fact>& record, Context& context);

/// A frame's pixels, on the host. No-data shows as a chequer of greys.
std::string base64Jpeg(View<const Argb> pixels);

}  // namespace burstlens::io
