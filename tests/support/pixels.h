#pragma once

#include <cstring>

#include "gpu/runtime/buffer.h"

/// Tiles on the host, for the tests of operators and of the application.
namespace burstlens::testing {

template <class Visit>
void forPixels(Region region, Visit visit) {
    for (int line = region.line; line < region.endLine(); ++line) {
        for (int sample = region.sample; sample < region.endSample(); ++sample) visit(line, sample);
    }
}

/// A tile whose pixels are `value(line, sample)`.
template <class T, class Value>
Tile makeTile(Region region, Value value) {
    Tile tile = Tile::onHost(region, SampleTypeOf<T>::value);
    const View<T> view = tile.as<T>();
    forPixels(region, [&](int line, int sample) { view.at(line, sample) = value(line, sample); });
    return tile;
}

/// Whether `part` has the bits that `whole` has there.
inline bool sameBits(ConstView part, ConstView whole) {
    const Region region = part.region;
    if (part.type != whole.type || !whole.region.contains(region)) return false;
    for (int line = region.line; line < region.endLine(); ++line) {
        if (std::memcmp(part.pointer(line, region.sample), whole.pointer(line, region.sample), part.lineBytes()) != 0)
            return false;
    }
    return true;
}

}  // namespace burstlens::testing
