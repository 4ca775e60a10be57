#pragma once

#include "app/radio/lte_signals.h"

namespace burstlens::radio {

/// Subframes demodulated on the host for a receiver: without the samples' mean, and with each window a little early, so
/// that it stays clear of the next symbol. The phase slope of that is taken out again.
class HostGrid {
public:
    /// `frequency` is the offset in subcarriers.
    HostGrid(const Recording& recording, OfdmFormat format, std::int64_t offset, int subframes, double frequency);

    int subframes() const { return subframes_; }
    Iq at(int subframe, int symbol, int subcarrier) const {
        const int bin = binOf(subcarrier, format_.fftSize);
        return bins_[(static_cast<std::size_t>(subframe) * format_.symbols() + symbol) * format_.fftSize + bin] *
               slope_[bin];
    }
    /// What the channel does to each of a symbol's pilots. `number` is the subframe's within the frame.
    std::vector<Pilot> channelAt(const LteCell& cell, int port, int subframe, int number, int symbol) const;

private:
    OfdmFormat format_;
    int subframes_;
    std::vector<Iq> bins_;
    std::vector<Iq> slope_;
};

/// Takes the mean off, and scales to a mean power of 1, which keeps products of products within a float's range.
void normalise(std::span<Iq> samples);

}  // namespace burstlens::radio
