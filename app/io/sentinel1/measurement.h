#pragma once

#include "app/engine/source.h"
#include "app/geometry/swath.h"
#include "app/io/files/container.h"

namespace burstlens::io {

/// A swath's TIFF, with zeros outside each line's valid span. `valid` has a span for each line, or none at all.
/// Throws FileError if the file is cut short or is not of this size.
SourcePtr openMeasurement(const Container& container, const std::string& name, Size size, std::vector<ValidSpan> valid);

}  // namespace burstlens::io
