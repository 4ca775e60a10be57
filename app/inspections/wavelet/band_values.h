#pragma once

#include <map>

#include "gpu/wavelet/wavelet.h"

namespace burstlens::inspections {

/// A number for each band, as text: "10,HH=20,1=15,HL2=5". A bare number is for every detail band; then come a kind
/// at every level, a level's three detail bands, and one band. The narrowest wins.
struct BandValues {
    std::map<std::string, double> byName;  ///< The bare number is under "".

    /// Throws InvalidArgument.
    static BandValues parse(const std::string& text);
    std::string text() const;
    double of(const WaveletBand& band, double otherwise) const;
    /// Without the names that are none of the bands'.
    BandValues within(const std::vector<WaveletBand>& bands) const;
    /// Throws InvalidArgument for a name that is none of the bands'.
    void checkNames(const std::vector<WaveletBand>& bands) const;
};

}  // namespace burstlens::inspections
