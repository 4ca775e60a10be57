#pragma once

#include <string>
#include <vector>

#include "gpu/runtime/cancel.h"

namespace burstlens::io {

struct ChecksumReport {
    std::vector<std::string> faults;  ///< The files that are not as the manifest says, each with what is wrong.
    int unchecked = 0;                ///< Files for which it has no MD5, as in burst2safe's products.
};

/// Holds a Sentinel-1 product's files against its manifest. Throws FileError if it has no manifest that lists files.
ChecksumReport verifyChecksums(const std::string& product, const CancelToken& cancel);

}  // namespace burstlens::io
