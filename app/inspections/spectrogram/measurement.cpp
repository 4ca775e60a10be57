#include "app/inspections/spectrogram/measurement.h"

#include <bit>
#include <cmath>
#include <numeric>

#include "app/engine/strips.h"
#include "app/inspections/spectrogram/power_lines.h"
#include "app/radio/burst_edges.h"

namespace burstlens::inspections {
namespace {

constexpr std::int64_t mostMeasuredLines = 1024;
constexpr std::int64_t mostMeasuredCells = 4 << 20;
/// With this many bins in the band, its neighbours stay out of the envelope. Longer transforms would blur the edges.
constexpr double binsInEnvelopeBand = 16;
constexpr double leastWindowsInEnvelope = 16;
/// A tone spreads over this many.
constexpr int leastBinsInBand = 4;
constexpr int mostBurstPasses = 8;
/// A burst at least doubles the power of its band.
constexpr double leastBurstRise = 2;
constexpr double backgroundWindows = 32;
constexpr double occupiedShare = 0.99;

/// The lines whose centres lie among some samples.
struct LineSpan {
    Framing framing;
    Region lines;

    double sampleAt(double line) const { return (lines.line + line) * static_cast<double>(framing.samplesPerLine); }
};

struct BinSpan {
    int first = 0;
    int end = 0;
};

struct Envelope {
    LineSpan span;
    BinSpan bins;
    std::vector<double> powers;
};

/// A burst in a stretch's samples.
struct LocatedBurst {
    Interval samples;
    double resolution = 0;
    double plateau = 0;
    double floor = 0;
    double noisePerSample = 0;  ///< The floor, as if the noise filled all bins.
};

int powerOfTwoFrom(double size) {
    return static_cast<int>(
        std::bit_ceil(static_cast<unsigned>(std::clamp<double>(size, smallestSpectrogramFft, largestSpectrogramFft))));
}

/// Measures one band of one stretch. Samples count from the stretch's first.
class SignalMeter {
public:
    SignalMeter(const Recording& recording, const SpectrogramScene& scene, const RecordingSelection& selection,
                Context& context)
        : stretch_(sliced(recording, selection.stretch.first, selection.stretch.end)),
          leastSamplesPerLine_(scene.samplesPerPixel()),
          context_(context) {
        const double bottomHz = scene.bandOf(selection.stretch).from;
        band_ = {(selection.band.from - bottomHz) / scene.rateHz(), (selection.band.to - bottomHz) / scene.rateHz()};
    }

    /// The FFT size that puts that many bins in the band.
    int sizeFor(double bins) const { return powerOfTwoFrom(bins / band_.length()); }

    BinSpan binsOfBand(int fftSize) const {
        const auto count =
            std::clamp(static_cast<int>(std::lround(band_.length() * fftSize)), leastBinsInBand, fftSize);
        const auto first = static_cast<int>(std::lround(band_.middle() * fftSize - (count - 1) / 2.0));
        const int within = std::clamp(first, 0, fftSize - count);
        return {within, within + count};
    }

    Envelope envelopeOf(Interval samples) const {
        const int size =
            std::min(sizeFor(binsInEnvelopeBand), powerOfTwoFrom(samples.length() / leastWindowsInEnvelope / 2));
        Envelope envelope{.span = spanOver(samples, size), .bins = binsOfBand(size)};
        forEachLine(envelope.span, [&](const float* line) {
            envelope.powers.push_back(std::accumulate(line + envelope.bins.first, line + envelope.bins.end, 0.0) /
                                      hannNoiseBins);
        });
        return envelope;
    }

    std::vector<double> spectrumOf(Interval samples, int fftSize) const {
        const LineSpan span = spanOver(samples, fftSize);
        std::vector<double> powers(fftSize);
        forEachLine(span, [&](const float* line) {
            for (int bin = 0; bin < fftSize; ++bin) powers[bin] += double{line[bin]} / span.lines.lines;
        });
        return powers;
    }

    /// Each pass looks closer at what the one before has found, so a short burst in a long selection gets sharp edges.
    std::optional<LocatedBurst> locateBurst(Interval selected, Envelope envelope) const {
        std::optional<LocatedBurst> burst;
        Interval searched = selected;
        for (int pass = 0; pass < mostBurstPasses; ++pass) {
            const std::optional<radio::BurstEdges> edges = radio::findBurstEdges(envelope.powers);
            if (!edges) break;
            burst = placeEdges(*edges, envelope, searched);
            const double margin = burst->samples.length() + 2 * burst->resolution;
            const Interval closer{std::max(selected.from, burst->samples.from - margin),
                                  std::min(selected.to, burst->samples.to + margin)};
            if (closer.length() > searched.length() / 2) break;
            searched = closer;
            envelope = envelopeOf(searched);
        }
        if (burst && burst->plateau < leastBurstRise * burst->floor) return std::nullopt;
        return burst;
    }

    /// The power of each bin without the burst. A steady signal beside it counts as noise.
    std::vector<double> backgroundOf(const LocatedBurst& burst, Interval selected, int fftSize) const {
        const double length = std::max(burst.samples.length(), backgroundWindows * fftSize);
        const double guard = fftSize + burst.resolution;
        const Interval before{std::max(selected.from, burst.samples.from - guard - length), burst.samples.from - guard};
        const Interval after{burst.samples.to + guard, std::min(selected.to, burst.samples.to + guard + length)};
        const Interval quiet = before.length() > after.length() ? before : after;
        double noise = burst.noisePerSample * hannNoiseBins / fftSize;
        if (quiet.length() < fftSize) return std::vector(fftSize, noise);
        std::vector<double> powers = spectrumOf(quiet, fftSize);
        const BinSpan bins = binsOfBand(fftSize);
        noise = std::min(noise, powerBelowShare({powers.begin() + bins.first, powers.begin() + bins.end}, 0.5));
        // The scatter of plain noise would only be passed on.
        for (double& power : powers) power = power > 2 * noise ? power : noise;
        return powers;
    }

private:
    static LocatedBurst placeEdges(const radio::BurstEdges& edges, const Envelope& envelope, Interval searched) {
        const LineSpan& span = envelope.span;
        return {.samples = {edges.start == 0 ? searched.from : span.sampleAt(edges.start),
                            edges.end == span.lines.lines ? searched.to : span.sampleAt(edges.end)},
                .resolution = static_cast<double>(span.framing.samplesPerLine),
                .plateau = edges.plateau,
                .floor = edges.floor,
                .noisePerSample = edges.floor * span.framing.fftSize / (envelope.bins.end - envelope.bins.first)};
    }

    LineSpan spanOver(Interval samples, int fftSize) const {
        const std::int64_t mostLines = std::min(mostMeasuredLines, mostMeasuredCells / fftSize);
        const std::uint64_t needed = divideUp<std::int64_t>(std::llround(samples.length()), mostLines);
        const auto perLine = std::max<std::int64_t>(
            {static_cast<std::int64_t>(std::bit_ceil(needed)), fftSize / 4, leastSamplesPerLine_});
        const auto count = static_cast<int>(divideUp(stretch_.samples, perLine));
        const auto lineAt = [&](double sample) {
            return static_cast<int>(std::lround(sample / static_cast<double>(perLine)));
        };
        const int first = std::clamp(lineAt(samples.from), 0, count - 1);
        const int end = std::clamp(lineAt(samples.to), first + 1, count);
        return {.framing = {fftSize, perLine, PowerDetector::Average}, .lines = {first, 0, end - first, fftSize}};
    }

    void forEachLine(const LineSpan& span, const std::function<void(const float*)>& use) const {
        forEachStrip({powerLines(stretch_, span.framing)}, span.lines, context_, "Measuring",
                     [&](Region strip, const std::vector<Tile>& tiles) {
                         const Tile lines = download(tiles[0].view, context_.stream());
                         for (int line = strip.line; line < strip.endLine(); ++line)
                             use(lines.as<float>().pointer(line, 0));
                     });
    }

    Recording stretch_;
    Interval band_;  ///< In shares of the rate, from the bottom of the recorded band.
    std::int64_t leastSamplesPerLine_;
    Context& context_;
};

/// The power of each of a band's bins above the noise, or 0 where the scatter of so few averages could explain it.
std::vector<double> excessPowers(const std::vector<double>& powers, const std::vector<double>& noise, BinSpan bins,
                                 double averages) {
    const double margin = std::max(1.5, 1 + 8 / averages + 4 / std::sqrt(averages));
    std::vector<double> excess;
    for (int bin = bins.first; bin < bins.end; ++bin)
        excess.push_back(powers[bin] > margin * noise[bin] ? powers[bin] - noise[bin] : 0);
    return excess;
}

/// The position, with bin k around k, below which a share of the powers' sum lies.
double binBelowShare(const std::vector<double>& powers, double share) {
    double left = share * std::accumulate(powers.begin(), powers.end(), 0.0);
    std::size_t bin = 0;
    for (; bin + 1 < powers.size() && powers[bin] < left; ++bin) left -= powers[bin];
    return static_cast<double>(bin) - 0.5 + left / powers[bin];
}

void locateInFrequency(const std::vector<double>& excess, double firstBinHz, SignalMeasurement& measurement) {
    double sum = 0;
    double moment = 0;
    for (std::size_t bin = 0; bin < excess.size(); ++bin) {
        sum += excess[bin];
        moment += excess[bin] * static_cast<double>(bin);
    }
    if (!(sum > 0)) return;
    const auto hertzOf = [&](double bin) { return firstBinHz + bin * measurement.binHz; };
    measurement.frequencyHz = hertzOf(moment / sum);
    measurement.occupied = {hertzOf(binBelowShare(excess, (1 - occupiedShare) / 2)),
                            hertzOf(binBelowShare(excess, (1 + occupiedShare) / 2))};
}

SignalMeasurement measureAfresh(const Recording& recording, const SpectrogramScene& scene,
                                const RecordingSelection& selection, int fftSize, Context& context) {
    const SignalMeter meter(recording, scene, selection, context);
    const auto origin = static_cast<double>(selection.stretch.first);
    const auto secondsOf = [&](double sample) { return (origin + sample) / scene.rateHz(); };
    const Interval selected{static_cast<double>(selection.inStretch.first) - origin,
                            static_cast<double>(selection.inStretch.end) - origin};
    const Envelope envelope = meter.envelopeOf(selected);
    const std::optional<LocatedBurst> burst = meter.locateBurst(selected, envelope);

    const int size = std::max(fftSize, meter.sizeFor(leastBinsInBand));
    const Interval measured = burst ? burst->samples : selected;
    const std::vector<double> powers = meter.spectrumOf(measured, size);
    SignalMeasurement measurement{.binHz = scene.rateHz() / size,
                                  .spectrum = spectrumOver(scene.bandOf(selection.stretch), powers)};
    double meanPower = 0;
    for (const double power : envelope.powers) {
        measurement.envelope.x.push_back(
            secondsOf(envelope.span.sampleAt(static_cast<double>(measurement.envelope.y.size()) + 0.5)));
        measurement.envelope.y.push_back(decibelsOfPower(power));
        meanPower += power / static_cast<double>(envelope.powers.size());
    }
    measurement.powerDb = decibelsOfPower(burst ? burst->plateau - burst->floor : meanPower);
    if (burst) {
        measurement.burst = {secondsOf(measured.from), secondsOf(measured.to)};
        measurement.burstIsCut = measured.from == selected.from || measured.to == selected.to;
        measurement.timeResolution = burst->resolution / scene.rateHz();
        if (burst->floor > 0) measurement.snrDb = measurement.powerDb - decibelsOfPower(burst->floor);
    }

    const BinSpan bins = meter.binsOfBand(size);
    const std::vector<double> noise =
        burst ? meter.backgroundOf(*burst, selected, size) : std::vector(size, powerBelowShare(powers, quietShare));
    locateInFrequency(excessPowers(powers, noise, bins, std::max(1.0, 2 * measured.length() / size)),
                      measurement.spectrum.x[bins.first], measurement);
    return measurement;
}

}  // namespace

std::shared_ptr<const SignalMeasurement> measureSignal(const Recording& recording, const SpectrogramScene& scene,
                                                       const RecordingSelection& selection, int fftSize,
                                                       Context& context) {
    return context.remember(makeKey("signal", fftSize, selection.stretch, selection.inStretch, selection.band,
                                    scene.rateHz(), recording.key),
                            [&] { return measureAfresh(recording, scene, selection, fftSize, context); });
}

double decibelsOfPower(double power) {
    return power > 0 ? std::max<double>(leastDecibels, 10 * std::log10(power)) : leastDecibels;
}

Curve spectrumOver(Interval band, const std::vector<double>& powers) {
    Curve curve;
    for (const double power : powers) {
        curve.x.push_back(band.from +
                          band.length() * static_cast<double>(curve.y.size()) / static_cast<double>(powers.size()));
        curve.y.push_back(decibelsOfPower(power));
    }
    return curve;
}

double powerBelowShare(std::vector<double> powers, double share) {
    const auto quantile = powers.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(powers.size()));
    std::ranges::nth_element(powers, quantile);
    return *quantile;
}

}  // namespace burstlens::inspections
