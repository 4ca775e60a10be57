#include "gpu/runtime/buffer.h"

#include <cstring>

#include "gpu/runtime/cuda_api.h"
#include "gpu/runtime/dispatch.h"
#include "gpu/runtime/host_pool.h"
#include "gpu/runtime/parallel.h"

namespace burstlens {
namespace {

/// Lines start on 32-byte boundaries, which lets kernels store whole vectors.
constexpr int pitchStep = 8;

struct Lines {
    std::int64_t bytes = 0;
    int count = 0;
};

void copyLinesCuda(std::byte* to, std::int64_t toPitch, const std::byte* from, std::int64_t fromPitch, Lines lines,
                   Stream& stream) {
    if constexpr (builtWithCuda) {
        cuda_api::copyLines(to, toPitch, from, fromPitch, lines.bytes, lines.count, stream.handle().get());
    }
}

void forEachLineOnHost(Lines lines, const std::function<void(int)>& body) {
    parallelLines({0, 0, lines.count, static_cast<int>(std::min<std::int64_t>(lines.bytes / 16, 1 << 20))}, body);
}

void copyLines(std::byte* to, std::int64_t toPitch, const std::byte* from, std::int64_t fromPitch, Lines lines,
               Stream& stream) {
    if (lines.bytes <= 0 || lines.count <= 0) return;
    if (stream.device().isCuda()) return copyLinesCuda(to, toPitch, from, fromPitch, lines, stream);
    forEachLineOnHost(lines, [&](int line) { std::memcpy(to + line * toPitch, from + line * fromPitch, lines.bytes); });
}

void fillLines(std::byte* to, std::int64_t pitch, int byte, Lines lines, [[maybe_unused]] Stream& stream) {
    if (lines.bytes <= 0 || lines.count <= 0) return;
    if constexpr (builtWithCuda) {
        if (stream.device().isCuda()) {
            return cuda_api::fillLines(to, pitch, byte, lines.bytes, lines.count, stream.handle().get());
        }
    }
    forEachLineOnHost(lines, [&](int line) { std::memset(to + line * pitch, byte, lines.bytes); });
}

template <class Allocate>
Tile makeTile(Region region, SampleType type, Allocate allocate) {
    const std::int64_t pitch = roundUp(region.samples, pitchStep);
    Buffer buffer = allocate(pitch * region.lines * bytesOf(type));
    return {buffer, {buffer.data(), region, pitch, type}};
}

}  // namespace

Buffer::Buffer(std::int64_t bytes, [[maybe_unused]] Stream& stream) : bytes_(bytes) {
    if (bytes == 0) return;
    if constexpr (builtWithCuda) {
        if (stream.device().isCuda()) memory_ = cuda_api::allocate(bytes, stream.device().cudaIndex, stream.handle());
    }
    if (!memory_) memory_ = allocateOnHost(bytes);
}

Buffer Buffer::onHost(std::int64_t bytes) {
    Buffer buffer;
    buffer.memory_ = allocateOnHost(bytes);
    buffer.bytes_ = bytes;
    return buffer;
}

Buffer Buffer::forTransfers(std::int64_t bytes, [[maybe_unused]] const Device& device) {
    if constexpr (builtWithCuda) {
        if (device.isCuda()) {
            cuda_api::makeCurrent(device.cudaIndex);
            Buffer buffer;
            buffer.memory_ = cuda_api::allocatePinned(bytes);
            buffer.bytes_ = bytes;
            return buffer;
        }
    }
    return onHost(bytes);
}

Tile Tile::allocate(Region region, SampleType type, Stream& stream) {
    return makeTile(region, type, [&](std::int64_t bytes) { return Buffer(bytes, stream); });
}

Tile Tile::onHost(Region region, SampleType type) { return makeTile(region, type, Buffer::onHost); }

void copyPixels(ConstView from, AnyView to, Stream& stream) {
    require(from.type == to.type, "cannot copy between sample types");
    const Region common = from.region.intersected(to.region);
    if (common.empty()) return;
    copyLines(to.part(common).data, to.pitchBytes(), from.part(common).data, from.pitchBytes(),
              {to.part(common).lineBytes(), common.lines}, stream);
}

void copyBytes(const void* from, void* to, std::int64_t bytes, Stream& stream) {
    copyLines(static_cast<std::byte*>(to), bytes, static_cast<const std::byte*>(from), bytes, {bytes, 1}, stream);
}

void zeroBytes(void* to, std::int64_t bytes, Stream& stream) {
    fillLines(static_cast<std::byte*>(to), bytes, 0, {bytes, 1}, stream);
}

void fillWithNoData(AnyView view, Stream& stream) {
    const int byte = view.type == SampleType::Float32 ? 0xFF : 0;  // Four bytes of 0xFF are a NaN.
    fillLines(view.data, view.pitchBytes(), byte, {view.lineBytes(), view.region.lines}, stream);
}

Tile download(ConstView view, Stream& stream) {
    Tile tile = Tile::onHost(view.region, view.type);
    copyPixels(view, tile.view, stream);
    stream.synchronize();
    return tile;
}

Tile upload(ConstView view, Stream& stream) {
    Tile tile = Tile::allocate(view.region, view.type, stream);
    copyPixels(view, tile.view, stream);
    stream.synchronize();
    return tile;
}

}  // namespace burstlens
