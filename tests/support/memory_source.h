#pragma once

#include <atomic>
#include <cstring>
#include <functional>

#include "app/engine/source.h"

namespace burstlens::testing {

/// A tile as a source, which counts what is read of it.
class MemorySource : public Source {
public:
    explicit MemorySource(Tile pixels)
        : Source(pixels.view.region.size(), pixels.view.type), pixels_(std::move(pixels)) {}

    void readOnHost(AnyView out, const CancelToken&) const override {
        if (beforeRead) beforeRead(out.region);
        pixelsRead += out.region.pixels();
        for (int line = out.region.line; line < out.region.endLine(); ++line) {
            std::memcpy(out.pointer(line, out.region.sample), pixels_.view.pointer(line, out.region.sample),
                        out.lineBytes());
        }
    }

    std::function<void(Region)> beforeRead;
    mutable std::atomic<std::int64_t> pixelsRead = 0;

private:
    Tile pixels_;
};

}  // namespace burstlens::testing
