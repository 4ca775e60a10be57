#include "app/radio/narrowing.h"

#include <bit>
#include <cstring>
#include <numbers>

#include "app/engine/text.h"
#include "app/radio/resampling.h"

namespace burstlens::radio {
namespace {

/// The new rate over the band's width. It leaves room for the resampler's filter.
constexpr double narrowedRateMargin = 1.05;
/// It bounds the input that one resampled block needs.
constexpr double mostDecimationPerStage = 32;

Recording shiftedDown(const Recording& recording, double offsetHz) {
    const double turnsPerSample = offsetHz / recording.rateHz.value();
    const auto readBytes = [recording, turnsPerSample](std::int64_t first, std::span<std::byte> stored) {
        std::vector<Iq> samples = recording.read(first, static_cast<std::int64_t>(stored.size() / sizeof(Iq)));
        constexpr double fullTurn = 2 * std::numbers::pi;
        const std::complex<double> step = std::polar(1.0, -fullTurn * turnsPerSample);
        std::complex<double> carrier = std::polar(
            1 / recording.fullScale(), -fullTurn * std::fmod(turnsPerSample * static_cast<double>(first), 1));
        for (Iq& sample : samples) {
            sample *= Iq(carrier);
            carrier *= step;
        }
        std::memcpy(stored.data(), samples.data(), stored.size());
    };
    return {.path = recording.path,
            .format = {.kind = 'f', .bits = 32, .bigEndian = std::endian::native == std::endian::big},
            .samples = recording.samples,
            .rateHz = recording.rateHz,
            .readBytes = readBytes,
            .simulated = recording.simulated,
            .key = makeKey("shifted", offsetHz, recording.key)};
}

}  // namespace

Recording narrowed(const Recording& recording, double offsetHz, double widthHz) {
    const double digit = std::pow(10, std::floor(std::log10(widthHz)) - 1);
    const double rateHz = std::ceil(narrowedRateMargin * widthHz / digit - 1e-9) * digit;
    Recording band = shiftedDown(recording, offsetHz);
    while (band.samples > 0 && band.rateHz.value() > mostDecimationPerStage * rateHz)
        band = resampled(band, *band.rateHz / (mostDecimationPerStage / 2));
    return band.samples > 0 && rateHz < band.rateHz.value() ? resampled(band, rateHz) : band;
}

}  // namespace burstlens::radio
