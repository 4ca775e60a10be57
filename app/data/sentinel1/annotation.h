#pragma once

#include "app/data/xml.h"
#include "app/sar/swath.h"

namespace burstlens {

/// From the root of an annotation file. Throws FileError.
Swath readSwath(const XmlNode& root);

}  // namespace burstlens
