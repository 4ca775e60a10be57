#pragma once

#include <array>

#include "gpu/runtime/stream.h"
#include "gpu/runtime/view.h"

/// LTE's OFDM (3GPP TS 36.211, 6.12). Both directions scale by 1/√N, and bins are in FFT order.
namespace burstlens {

inline constexpr std::array lteFftSizes{128, 256, 512, 1024, 1536, 2048};
inline constexpr double lteSubcarrierHz = 15000;

struct OfdmFormat {
    int fftSize = 512;
    bool extendedPrefix = false;

    /// In a subframe, which has two slots.
    constexpr int symbols() const { return extendedPrefix ? 12 : 14; }
    constexpr int subframeSamples() const { return 15 * fftSize; }
    constexpr int prefix(int symbol) const {
        return extendedPrefix ? fftSize / 4 : fftSize / 128 * (symbol % 7 == 0 ? 10 : 9);
    }
    /// The first sample after a symbol's prefix. Both count from the start of a subframe, and may go beyond it.
    constexpr std::int64_t body(int symbol) const {
        const std::int64_t whole = symbol + 1;
        return (extendedPrefix ? whole * (fftSize / 4) : (whole * 9 + symbol / 7 + 1) * (fftSize / 128)) +
               (whole - 1) * fftSize;
    }
    constexpr bool operator==(const OfdmFormat&) const = default;
};

/// Samples that follow each other on a device: CInt16 or CFloat32.
template <class Void>
struct Run {
    Void* data = nullptr;
    SampleType type = SampleType::CInt16;
};

struct OfdmJob {
    OfdmFormat format;
    int subframes = 0;
    Run<const void> in;
    Run<void> out;
    /// On the device. It grows by one for each I or Q that saturates in CInt16 output. May be null.
    std::int64_t* clipped = nullptr;
    /// For demodulation: sample n is first turned back by `turns` + n·`turnsPerSample`, which removes a frequency
    /// offset.
    double turns = 0;
    double turnsPerSample = 0;
};

/// Drops each prefix and transforms forward: from subframeSamples() to symbols() × N values a subframe.
void demodulate(const OfdmJob& job, Stream& stream);
/// Transforms back and puts the prefix in front.
void modulate(const OfdmJob& job, Stream& stream);

}  // namespace burstlens
