#include "app/radio/cell_search.h"

#include <bit>
#include <numbers>

#include "app/radio/broadcast_channel.h"
#include "app/radio/host_grid.h"
#include "gpu/fourier/fft.h"
#include "gpu/runtime/parallel.h"

namespace burstlens::radio {
namespace {

constexpr double turn = 2 * std::numbers::pi;
/// The synchronisation signals fit the narrowest band, so the search runs at its rate.
constexpr int narrow = 128;
constexpr int halfFrame = 5 * 15 * narrow;
/// The primary signal has echoes of itself at other times and frequencies, so several peaks go on to the secondary.
constexpr std::size_t mostCandidates = 12;
/// In standard deviations of noise. Among the 8,000 guesses that are tried, chance reaches it once in 100,000 searches.
constexpr double leastSignificance = 4.6;

void transform(std::vector<Iq>& values, FftDirection direction) {
    fftOnHost(reinterpret_cast<CFloat32*>(values.data()), {1, static_cast<int>(values.size())}, direction);
}

std::vector<Iq> narrowed(const std::vector<Iq>& samples, int factor) {
    if (factor == 1) return samples;
    const int reach = 5 * factor;
    std::vector<float> taps;
    for (int i = -reach; i <= reach; ++i) {
        const double x = 0.85 * std::numbers::pi * i / factor;
        taps.push_back(static_cast<float>((i == 0 ? 1 : std::sin(x) / x) *
                                          std::pow(std::cos(std::numbers::pi * i / (2 * reach + 2)), 2)));
    }
    std::vector<Iq> out(samples.size() / factor);
    for (std::ptrdiff_t n = 0; n < std::ssize(out); ++n) {
        for (std::ptrdiff_t at = std::max<std::ptrdiff_t>(0, n * factor - reach);
             at <= std::min(std::ssize(samples) - 1, n * factor + reach); ++at)
            out[n] += taps[at - n * factor + reach] * samples[at];
    }
    return out;
}

struct Candidate {
    double strength = 0;
    int sector = 0;
    int body = 0;  ///< Of the primary signal, within half a frame.
    double frequency = 0;
};

/// The best place of each sector's primary signal at each half subcarrier of offset.
std::vector<Candidate> primaryPeaks(const std::vector<Iq>& samples, const CancelToken& cancel) {
    const std::size_t size = std::bit_ceil(samples.size() + narrow);
    std::vector<Iq> spectrum = samples;
    spectrum.resize(size);
    transform(spectrum, FftDirection::Forward);
    std::array<std::vector<Iq>, 3> replicas;
    for (int sector = 0; sector < 3; ++sector) {
        std::vector<Iq>& replica = replicas.at(sector) = std::vector<Iq>(narrow);
        const SyncSequence values = primarySync(sector);
        for (int n = 0; n < syncCarriers; ++n) replica[binOf(n - 31, narrow)] = values.at(n);
        transform(replica, FftDirection::Inverse);
        replica.resize(size);
        transform(replica, FftDirection::Forward);
    }
    const int steps = static_cast<int>(std::ceil(2 * searchedHz / lteSubcarrierHz));
    std::vector<Candidate> peaks(3 * static_cast<std::size_t>(2 * steps + 1));
    parallelFor(static_cast<int>(peaks.size()), [&](int index) {
        cancel.throwIfCancelled();
        const int step = index / 3 - steps;
        const std::size_t shift = size + step * static_cast<std::ptrdiff_t>(size / (2 * narrow));
        std::vector<Iq> product(size);
        for (std::size_t bin = 0; bin < size; ++bin) {
            const Iq a = spectrum[(bin + shift) & (size - 1)];
            const Iq b = replicas.at(index % 3)[bin];
            product[bin] = {a.real() * b.real() + a.imag() * b.imag(), a.imag() * b.real() - a.real() * b.imag()};
        }
        transform(product, FftDirection::Inverse);
        Candidate& best = peaks[index] = {0, index % 3, 0, step / 2.0};
        for (std::size_t body = 0; body < halfFrame && body + narrow <= samples.size(); ++body) {
            double sum = 0;
            double count = 0;
            for (std::size_t at = body; at + narrow <= samples.size(); at += halfFrame, ++count)
                sum += std::norm(product[at]);
            if (sum / count > best.strength)
                std::tie(best.strength, best.body) = std::pair(sum / count, static_cast<int>(body));
        }
    });
    std::stable_sort(peaks.begin(), peaks.end(),
                     [](const Candidate& a, const Candidate& b) { return a.strength > b.strength; });
    peaks.resize(mostCandidates);
    return peaks;
}

/// The central subcarriers of the symbol whose window starts at `body`.
SyncSequence symbolAt(const std::vector<Iq>& samples, int body, double frequency) {
    std::vector<Iq> bins(narrow);
    for (int n = 0; n < narrow; ++n)
        bins[n] = samples[body + n] * Iq(std::polar(1.0, -turn * frequency * (body + n) / narrow));
    transform(bins, FftDirection::Forward);
    SyncSequence values;
    for (int n = 0; n < syncCarriers; ++n) values.at(n) = bins[binOf(n - 31, narrow)];
    return values;
}

struct Identity {
    double strength = 0;
    FoundCell found;
};

/// The secondary signal that fits best, with the primary as its channel.
Identity identify(const std::vector<Iq>& samples, const Candidate& candidate, bool extended) {
    constexpr int early = 2;
    constexpr int smoothing = 4;
    const OfdmFormat format{narrow, extended};
    const int last = format.symbols() / 2 - 1;
    const int apart = narrow + format.prefix(last);
    const SyncSequence primary = primarySync(candidate.sector);
    std::array<SyncSequence, 2> sums{};  // Of the even half frames, and of the odd ones.
    double noise = 0;
    for (int body = candidate.body - early, half = 0; body + narrow <= std::ssize(samples); body += halfFrame, ++half) {
        if (body < apart) continue;
        const SyncSequence first = symbolAt(samples, body, candidate.frequency);
        const SyncSequence second = symbolAt(samples, body - apart, candidate.frequency);
        for (int n = 0; n < syncCarriers; ++n) {
            Iq channel;
            for (int m = std::max(0, n - smoothing); m <= std::min(syncCarriers - 1, n + smoothing); ++m)
                channel += first.at(m) * std::conj(primary.at(m));
            sums.at(half % 2).at(n) += second.at(n) * std::conj(channel);
            noise += std::norm(std::complex<double>(second.at(n) * std::conj(channel)));
        }
    }
    Identity best;
    for (int id = candidate.sector; id < 504; id += 3) {
        const std::array known{secondarySync(id, false), secondarySync(id, true)};
        for (const int firstHalf : {0, 1}) {
            std::complex<double> fit;
            for (int n = 0; n < syncCarriers; ++n)
                fit += sums[0].at(n) * known.at(firstHalf).at(n).real() +
                       sums[1].at(n) * known.at(1 - firstHalf).at(n).real();
            if (std::abs(fit) <= std::max(best.strength, leastSignificance * std::sqrt(noise))) continue;
            best = {std::abs(fit),
                    {{id, format},
                     candidate.body - format.body(last) + firstHalf * halfFrame,
                     candidate.frequency - std::arg(fit) / turn * narrow / apart}};
        }
    }
    return best;
}

/// Moves the frame to the strongest path, at the full rate.
void refineTiming(const Recording& recording, FoundCell& found) {
    const OfdmFormat format = found.cell.format;
    const int reach = 3 * format.fftSize / narrow;
    const std::int64_t half = 5 * std::int64_t{format.subframeSamples()};
    const SyncSequence primary = primarySync(found.cell.id % 3);
    std::vector<double> power(2 * reach + 1);
    for (std::int64_t start = found.frameStart % half - half;
         start < std::min(recording.samples, half * searchedSubframes / 5); start += half) {
        if (start + format.body(format.symbols() / 2 - 1) < 0 || start + half / 10 > recording.samples + reach)
            continue;
        const HostGrid grid(recording, format, start, 1, found.frequency);
        for (int delay = -reach; delay <= reach; ++delay) {
            std::complex<double> sum;
            for (int n = 0; n < syncCarriers; ++n)
                sum += std::complex<double>(grid.at(0, format.symbols() / 2 - 1, n - 31) * std::conj(primary.at(n))) *
                       std::polar(1.0, turn * toneOf(n - 31) * delay / format.fftSize);
            power[delay + reach] += std::norm(sum);
        }
    }
    if (const auto peak = std::max_element(power.begin(), power.end()); *peak > 0)
        found.frameStart += peak - power.begin() - reach;
    found.frameStart = (found.frameStart + 2 * half) % (2 * half);
}

/// How well a port's channel in one slot agrees with that in the next, over some of the band.
struct Agreement {
    std::complex<double> sum;
    double noise = 0;
    double count = 0;

    double level() const { return std::abs(sum) / std::max(1.0, count); }
    bool reaches(double share, const Agreement& other) const {
        return std::abs(sum) > 3.5 * std::sqrt(noise) && level() > share * other.level();
    }
};

void readReferenceSignals(const Recording& recording, FoundCell& found) {
    LteCell& cell = found.cell;
    const int length = cell.format.subframeSamples();
    const std::int64_t offset = found.frameStart % length;
    const HostGrid grid(
        recording, cell.format, offset,
        static_cast<int>(std::clamp<std::int64_t>((recording.samples - offset) / length, 1, searchedSubframes / 2)),
        found.frequency);
    const std::vector<int> widths = bandwidthsOf(cell.format.fftSize);
    cell.blocks = widths.back();
    // For each port, by the narrowest bandwidth that holds the pilot. Ports 2 and 3 move by three subcarriers between
    // slots.
    std::array<std::vector<Agreement>, 3> rings;
    for (int port = 0; port < 3; ++port) {
        rings.at(port).resize(widths.size());
        for (int at = 0; at < grid.subframes() * cell.format.symbols() / 2; ++at) {
            const int subframe = at / (cell.format.symbols() / 2);
            const int symbol = at % (cell.format.symbols() / 2);
            const auto number =
                static_cast<int>((subframe + subframesPerFrame - found.frameStart / length) % subframesPerFrame);
            const std::vector<Pilot> first = grid.channelAt(cell, port, subframe, number, symbol);
            const std::vector<Pilot> second =
                grid.channelAt(cell, port, subframe, number, symbol + cell.format.symbols() / 2);
            for (std::size_t i = 0; i < first.size(); ++i) {
                Agreement& ring = rings.at(port)[std::lower_bound(widths.begin(), widths.end(),
                                                                  divideUp(std::abs(toneOf(first[i].subcarrier)), 6)) -
                                                 widths.begin()];
                const std::complex<double> product = second[i].value * std::conj(first[i].value);
                ring = {ring.sum + product, ring.noise + std::norm(product), ring.count + 1};
            }
        }
    }
    std::size_t width = 0;
    std::array whole{rings[0][0], rings[1][0], rings[2][0]};
    while (width + 1 < widths.size() && rings[0][width + 1].reaches(0.03, whole[0])) {
        ++width;
        for (std::size_t port = 0; port < 3; ++port) {
            const Agreement& ring = rings.at(port)[width];
            whole.at(port) = {whole.at(port).sum + ring.sum, whole.at(port).noise + ring.noise,
                              whole.at(port).count + ring.count};
        }
    }
    cell.blocks = widths[width];
    cell.ports = !whole[1].reaches(0.02, whole[0]) ? 1 : whole[2].reaches(0.02, whole[0]) ? 4 : 2;
    // A slot is 7.5 transforms long.
    if (whole[0].reaches(0, {}))
        found.frequency += std::arg(whole[0].sum + (cell.ports > 1 ? whole[1].sum : 0)) / turn / 7.5;
}

}  // namespace

std::optional<FoundCell> findCell(const Recording& recording, int fftSize, std::optional<bool> extendedPrefix,
                                  const CancelToken& cancel) {
    std::vector<Iq> samples =
        recording.read(0, std::min<std::int64_t>(recording.samples, std::int64_t{searchedSubframes} * 15 * fftSize));
    normalise(samples);
    samples = narrowed(samples, fftSize / narrow);
    if (std::ssize(samples) < 4 * narrow) return std::nullopt;
    Identity best;
    for (const Candidate& candidate : primaryPeaks(samples, cancel)) {
        for (const bool extended : {false, true}) {
            const Identity identity =
                extendedPrefix.value_or(extended) == extended ? identify(samples, candidate, extended) : Identity();
            if (identity.strength > best.strength) best = identity;
        }
    }
    if (best.strength == 0) return std::nullopt;
    best.found.cell.format.fftSize = fftSize;
    best.found.frameStart *= fftSize / narrow;
    refineTiming(recording, best.found);
    // Twice, because what is left of the offset makes the subcarriers leak into each other.
    for (int round = 0; round < 2; ++round) readReferenceSignals(recording, best.found);
    best.found.mib = receiveMib(recording, best.found, cancel);
    if (const std::optional<Mib>& mib = best.found.mib) {
        best.found.cell.ports = mib->ports;
        best.found.cell.blocks = std::min(mib->blocks, bandwidthsOf(fftSize).back());
    }
    return best.found;
}

}  // namespace burstlens::radio
