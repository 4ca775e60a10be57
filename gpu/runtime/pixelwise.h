#pragma once

#include "gpu/runtime/dispatch.h"
#include "gpu/runtime/parallel.h"
#include "gpu/runtime/stream.h"

namespace burstlens {

/// Defined in launch.cuh. A .cu file instantiates it for each formula, with BURSTLENS_PIXEL_KERNEL.
template <class Formula>
void forEachPixelCuda(Region region, const Formula& formula, Stream& stream);

template <class Formula>
void forEachPixelCpu(Region region, const Formula& formula, Stream& stream) {
    parallelLines(region, [&](int line) {
        stream.cancelToken().throwIfCancelled();
        const Formula local = formula;  // Lets the compiler see that no store changes it.
        for (int sample = region.sample; sample < region.endSample(); ++sample) local(line, sample);
    });
}

/// Calls `formula(line, sample)` for every pixel, on the stream's device.
template <class Formula>
void forEachPixel(Region region, const Formula& formula, Stream& stream) {
    if (!region.empty()) BURSTLENS_DISPATCH(stream, forEachPixel, region, formula);
}

}  // namespace burstlens
