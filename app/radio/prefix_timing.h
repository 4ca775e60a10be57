#pragma once

#include "app/model/recording.h"

namespace burstlens::radio {

/// What the likeness of each prefix and the end of its symbol tells.
struct PrefixTiming {
    /// A slot starts here. With the extended prefix, all symbols are alike, and only a symbol does.
    int offset = 0;
    double frequency = 0;  ///< In subcarriers, and known only from −1/2 to 1/2.
    double likeness = 0;   ///< From 0 to 1.
};

/// None if the samples show no prefixes of this format.
std::optional<PrefixTiming> findPrefixes(std::span<const Iq> samples, OfdmFormat format);

}  // namespace burstlens::radio
