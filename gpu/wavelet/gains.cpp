#include "gpu/wavelet/gains.h"

#include <cmath>

namespace burstlens {
namespace {

using Taps = std::vector<double>;

struct FilterBank {
    Taps low;
    Taps high;
};

/// The filters that the lifting steps amount to.
FilterBank analysisBank(WaveletFilter filter) {
    if (filter == WaveletFilter::Lossless53) return {{-0.125, 0.25, 0.75, 0.25, -0.125}, {-0.5, 1, -0.5}};
    return {{0.026748757, -0.016864118, -0.078223267, 0.266864118, 0.602949018, 0.266864118, -0.078223267, -0.016864118,
             0.026748757},
            {0.091271763, -0.057543526, -0.591271763, 1.115087052, -0.591271763, -0.057543526, 0.091271763}};
}

/// Each synthesis filter is the other analysis filter with alternating signs.
FilterBank synthesisBank(WaveletFilter filter) {
    const FilterBank analysis = analysisBank(filter);
    FilterBank bank{.low = analysis.high, .high = analysis.low};
    for (Taps* taps : {&bank.low, &bank.high}) {
        for (std::size_t at = 1; at < taps->size(); at += 2) (*taps)[at] = -(*taps)[at];
    }
    return bank;
}

/// At lags from 0 on. With filters of up to 9 taps, it is 0 beyond these at every level.
using Autocorrelation = std::array<double, 9>;

Autocorrelation filterAndDecimate(const Autocorrelation& before, const Taps& taps) {
    Autocorrelation after{};
    for (int lag = 0; lag < std::ssize(after); ++lag) {
        for (int i = 0; i < std::ssize(taps); ++i) {
            for (int j = 0; j < std::ssize(taps); ++j) {
                const int apart = std::abs(2 * lag + i - j);
                if (apart < std::ssize(before)) after.at(lag) += taps[i] * taps[j] * before.at(apart);
            }
        }
    }
    return after;
}

/// Along one axis. Once its length is down to 1, the levels pass it through.
double squaredNorm(const FilterBank& bank, int levels, bool endsHigh, int length) {
    Autocorrelation signal{1};
    for (int level = 1; level <= levels && length > 1; ++level) {
        signal = filterAndDecimate(signal, level == levels && endsHigh ? bank.high : bank.low);
        length = divideUp(length, 2);
    }
    return signal[0];
}

double bandNorm(const FilterBank& bank, const WaveletBand& band, Size image) {
    const bool highDown = band.kind == BandKind::LH || band.kind == BandKind::HH;
    const bool highAcross = band.kind == BandKind::HL || band.kind == BandKind::HH;
    return std::sqrt(squaredNorm(bank, band.level, highDown, image.lines) *
                     squaredNorm(bank, band.level, highAcross, image.samples));
}

}  // namespace

double noiseGain(const WaveletBand& band, WaveletFilter filter, Size image) {
    return bandNorm(analysisBank(filter), band, image);
}

double errorGain(const WaveletBand& band, WaveletFilter filter, Size image) {
    return bandNorm(synthesisBank(filter), band, image);
}

}  // namespace burstlens
