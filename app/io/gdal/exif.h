#pragma once

#include "app/io/files/byte_source.h"

namespace burstlens {

/// The orientation tag of a JPEG, TIFF, PNG or WebP file, from 1 to 8. It is 1 where there is none.
int exifOrientation(const ByteSource& file);

}  // namespace burstlens
