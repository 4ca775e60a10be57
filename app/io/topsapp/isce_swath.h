#pragma once

#include <string>
#include <vector>

#include "app/geometry/swath.h"

namespace burstlens::io {

/// One burst of ISCE2's XML of a swath, such as reference/IW2.xml.
struct IsceBurst {
    Burst burst;     ///< The one burst of a swath of its own, since each has its own orbit and polynomials.
    int number = 0;  ///< As in the name of its file, burst_02.slc.
    Region valid;
};

/// In order of time, and at least one. Throws FileError.
std::vector<IsceBurst> readIsceSwath(const std::string& path);

}  // namespace burstlens::io
