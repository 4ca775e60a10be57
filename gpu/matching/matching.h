#pragma once

#include <limits>
#include <vector>

#include "gpu/runtime/stream.h"
#include "gpu/runtime/view.h"

namespace burstlens {

/// The two least squared distances from one descriptor to a set of others.
struct Nearest {
    int index = -1;  ///< Of the nearest. The lowest wins a tie.
    float best = std::numeric_limits<float>::infinity();
    float second = std::numeric_limits<float>::infinity();

    BURSTLENS_SHARED void offer(int candidate, float distance) {
        const bool nearer = distance < best || (distance == best && candidate < index);
        const float loser = nearer ? best : distance;
        second = loser < second ? loser : second;
        index = nearer ? candidate : index;
        best = nearer ? distance : best;
    }
    /// Takes in the result of another part of the set.
    BURSTLENS_SHARED void merge(const Nearest& other) {
        if (other.index >= 0) offer(other.index, other.best);
        second = other.second < second ? other.second : second;
    }
};

/// Descriptors have a multiple of this many values.
inline constexpr int descriptorStep = 32;

/// Compares every query with every candidate. Each line of a view is one descriptor, and both start at (0, 0).
std::vector<Nearest> nearestDescriptors(View<const float> queries, View<const float> candidates, Stream& stream);

}  // namespace burstlens
