#pragma once

#include <vector>

#include "gpu/runtime/buffer.h"

namespace burstlens {

/// An image of any pixel type on a stream's device, with no gap between its lines.
template <class T>
struct DeviceArray {
    Buffer buffer;
    View<T> view;

    DeviceArray(const std::vector<T>& values, Region region, Stream& stream)
        : buffer(upload(values, stream)), view{buffer.data<T>(), region, region.samples} {}
    std::vector<T> values(Stream& stream) const { return download<T>(buffer, stream); }
};

}  // namespace burstlens
