#pragma once

#include <string>
#include <vector>

#include "gpu/runtime/cancel.h"

namespace burstlens {

/// 32 hexadecimal digits.
std::string md5Of(const std::string& text);

/// The files of a Sentinel-1 product that are not as its manifest says, each with what is wrong. Throws FileError if it
/// has no manifest, or none with checksums.
std::vector<std::string> checksumFaults(const std::string& product, const CancelToken& cancel);

}  // namespace burstlens
