#pragma once

#include <vector>

#include "gpu/coherence/coherence.h"

namespace burstlens {

/// One line of a scan. Index 0 is the block's first sample.
struct ScannedLine {
    const float* coherenceRe;
    const float* coherenceIm;
    const float* magnitude;  ///< NaN where the pixel is not valid.
    const float* productRe;  ///< m s* of the pixel itself.
    const float* productIm;
};

/// Walks down a block on the CPU, and gives its coherence line by line. Shared by coherence and ESD.
///
/// A window of w terms is summed as groups of about √w, first down and then across. Nothing is subtracted,
/// and the order of a sum does not depend on where the block starts.
class WindowScanner {
public:
    /// Wide enough for the memory prefetcher, and narrow enough for the ring of lines to stay in cache.
    static constexpr Size blockSize{256, 1024};

    /// `scratch` grows on first use, and is meant to be kept by the calling thread.
    WindowScanner(PairView pair, Window window, Region block, std::vector<float>& scratch);

    /// Valid until the next call.
    ScannedLine next();

private:
    float* line(int index) const;
    float* termsLine(int imageLine) const;
    float* groupLine(int imageLine) const;
    void takeLine(int imageLine);
    void loadTerms(int imageLine, float* out) const;

    PairView pair_;
    Window window_;
    Window group_;
    Region haloed_;
    int samples_;
    int stride_;
    int top_;  ///< The first line of the next window.
    float* scratch_ = nullptr;
};

}  // namespace burstlens
