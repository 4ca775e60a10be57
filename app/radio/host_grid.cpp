#include "app/radio/host_grid.h"

#include <numbers>

namespace burstlens::radio {

void normalise(std::span<Iq> samples) {
    std::complex<double> mean;
    double power = 0;
    for (const Iq z : samples) mean += z;
    mean /= static_cast<double>(samples.size());
    for (Iq& z : samples) power += std::norm(std::complex<double>(z -= Iq(mean)));
    const auto scale = static_cast<float>(power > 0 ? std::sqrt(static_cast<double>(samples.size()) / power) : 0);
    for (Iq& z : samples) z *= scale;
}

HostGrid::HostGrid(const Recording& recording, OfdmFormat format, std::int64_t offset, int subframes, double frequency)
    : format_(format),
      subframes_(subframes),
      bins_(static_cast<std::size_t>(subframes) * format.symbols() * format.fftSize) {
    const int early = format.fftSize / 64;
    std::vector<Iq> samples = recording.read(offset - early, std::int64_t{subframes} * format.subframeSamples());
    normalise(samples);
    const double turnsPerSample = frequency / format.fftSize;
    Stream host({});
    demodulate({format,
                subframes,
                {samples.data(), SampleType::CFloat32},
                {bins_.data(), SampleType::CFloat32},
                nullptr,
                turnsPerSample * static_cast<double>(offset - early),
                turnsPerSample},
               host);
    for (int bin = 0; bin < format.fftSize; ++bin)
        slope_.emplace_back(std::polar(1.0, 2 * std::numbers::pi * bin * early / format.fftSize));
}

std::vector<Pilot> HostGrid::channelAt(const LteCell& cell, int port, int subframe, int number, int symbol) const {
    std::vector<Pilot> pilots = cell.pilots(port, number, symbol);
    for (Pilot& pilot : pilots) pilot.value = at(subframe, symbol, pilot.subcarrier) * std::conj(pilot.value);
    return pilots;
}

}  // namespace burstlens::radio
