#pragma once

#include "app/engine/picture.h"

namespace burstlens::inspections {

/// Opens a file that a setting names, such as a mask, with all its bands. Throws FileError with `whyNot` as the cause
/// if it is no image of real values.
Picture openPictureInput(const std::string& path, const std::string& whyNot, Context& context);

}  // namespace burstlens::inspections
