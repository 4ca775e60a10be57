#pragma once

#include <memory>
#include <vector>

#include "gpu/runtime/stream.h"
#include "gpu/runtime/view.h"

namespace burstlens {

/// Uninitialised memory. Copies share it, and the last one returns it to a pool, so that steady work does
/// not reach the system's allocator.
class Buffer {
public:
    Buffer() = default;
    /// On the stream's device, and usable in that stream's order.
    Buffer(std::int64_t bytes, Stream& stream);

    static Buffer onHost(std::int64_t bytes);
    /// Host memory that `device` can copy to and from without blocking. Slow to get: keep it.
    static Buffer forTransfers(std::int64_t bytes, const Device& device);

    template <class T = std::byte>
    T* data() const {
        return reinterpret_cast<T*>(memory_.get());
    }
    std::int64_t bytes() const { return bytes_; }

private:
    std::shared_ptr<std::byte> memory_;
    std::int64_t bytes_ = 0;
};

/// A view that keeps its memory alive.
struct Tile {
    Buffer buffer;
    AnyView view;

    static Tile allocate(Region region, SampleType type, Stream& stream);
    static Tile onHost(Region region, SampleType type);
    static Tile empty(SampleType type) { return {{}, {nullptr, {}, 0, type}}; }

    template <class T>
    View<T> as() const {
        return view.as<T>();
    }
    Tile part(Region inner) const { return {buffer, view.part(inner)}; }
    Tile moved(int byLines, int bySamples) const { return {buffer, view.moved(byLines, bySamples)}; }
};

/// Copies the pixels that the two views have in common. Either may be on the host or on the stream's device.
void copyPixels(ConstView from, AnyView to, Stream& stream);
void copyBytes(const void* from, void* to, std::int64_t bytes, Stream& stream);
void zeroBytes(void* to, std::int64_t bytes, Stream& stream);
/// NaN for Float32, and zero for every other type.
void fillWithNoData(AnyView view, Stream& stream);

/// Each returns when the copy is complete.
Tile download(ConstView view, Stream& stream);
Tile upload(ConstView view, Stream& stream);

/// CUDA takes its own copy of ordinary host memory, so `values` is free on return although nothing waits.
template <class T>
Buffer upload(const std::vector<T>& values, Stream& stream) {
    Buffer buffer(static_cast<std::int64_t>(values.size() * sizeof(T)), stream);
    copyBytes(values.data(), buffer.data(), buffer.bytes(), stream);
    return buffer;
}

template <class T>
std::vector<T> download(const Buffer& buffer, Stream& stream) {
    std::vector<T> values(buffer.bytes() / sizeof(T));
    copyBytes(buffer.data(), values.data(), buffer.bytes(), stream);
    stream.synchronize();
    return values;
}

}  // namespace burstlens
