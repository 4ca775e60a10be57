#pragma once

#include "app/geometry/swath.h"
#include "app/io/text/xml.h"

namespace burstlens::io {

/// Whether this is the annotation of an IW or EW swath without bursts. HyP3 and burst2safe leave one for each swath
/// that they left out.
bool isStubAnnotation(const XmlNode& root);

/// From the root of an annotation file. Throws FileError.
Swath readSwath(const XmlNode& root);

}  // namespace burstlens::io
