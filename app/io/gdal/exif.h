#pragma once

#include "app/io/files/byte_source.h"

namespace burstlens::io {

/// Reads the orientation tag of a JPEG, TIFF, PNG or WebP file, from 1 to 8. It is 1 where there is none. The file must
/// come from `openBytes`, since the libraries open it again by its name.
int exifOrientation(const ByteSource& file);

}  // namespace burstlens::io
