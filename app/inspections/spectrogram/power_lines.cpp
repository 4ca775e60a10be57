#include "app/inspections/spectrogram/power_lines.h"

#include "app/engine/cached_raster.h"
#include "app/inspections/spectrogram/settings.h"
#include "gpu/runtime/parallel.h"

namespace burstlens::inspections {
namespace {

/// The recording is read as lines of this many samples.
constexpr int samplesPerRead = 1 << 16;
constexpr std::int64_t mostSamplesAtOnce = 8 << 20;
/// A card that has room keeps a whole recording, so that another FFT size or zoom needs no file. Each tile holds the
/// frames that start within this many samples.
constexpr std::int64_t residentTileSamples = 64 << 20;

bool canStayResident(const Raster& samples, Context& context) {
    return context.device().isCuda() && context.keepsTiles() && context.largestTilePixels() >= residentTileSamples &&
           samples.size().pixels() * bytesOf(samples.type()) < context.cache().budget() / 2;
}
/// Longer lines belong to a pass over so much of a file that its samples would push everything else out of the cache.
constexpr std::int64_t longestLineOfKeptSamples = 8192;
constexpr std::int64_t surveyedFrames = 256;

class PowerLines : public CachedRaster {
public:
    PowerLines(const Recording& recording, const Framing& framing)
        : CachedRaster({static_cast<int>(divideUp(recording.samples, framing.samplesPerLine)), framing.fftSize},
                       SampleType::Float32, makeKey("power lines", framing, recording.key)),
          samples_(recording.lines(samplesPerRead)),
          frames_(divideUp<std::int64_t>(recording.samples, framing.hop())),
          keepsSamples_(framing.samplesPerLine <= longestLineOfKeptSamples),
          transform_{.fftSize = framing.fftSize,
                     .hop = framing.hop(),
                     .framesPerLine = framing.framesPerLine(),
                     .detector = framing.detector,
                     .fullScale = static_cast<float>(recording.fullScale())} {}

    void prefetch(Region, Context&) const override {}
    bool seeksCheaply() const override { return true; }
    std::int64_t pixelsPerPixel() const override { return transform_.framesPerLine; }

private:
    std::int64_t startOf(std::int64_t frame) const {
        return frame * transform_.hop + transform_.hop / 2 - transform_.fftSize / 2;
    }

    Tile readSamples(std::int64_t first, std::int64_t end, bool keeps, Context& context) const {
        const Context::Scope scope(context, {.cancel = context.hooks().cancel, .keepsTiles = keeps});
        const Region all = samples_->bounds();
        const Region lines = all.withLines(static_cast<int>(first / samplesPerRead),
                                           static_cast<int>(divideUp<std::int64_t>(end, samplesPerRead)));
        return samples_->read(lines.intersected(all), context);
    }

    /// The samples under some frames from `first` on, and the end of the frames that they hold.
    std::pair<Tile, std::int64_t> readBatch(std::int64_t first, std::int64_t end, Context& context) const {
        if (canStayResident(*samples_, context)) {
            const std::int64_t tileStart =
                std::max<std::int64_t>(0, startOf(first)) / residentTileSamples * residentTileSamples;
            const std::int64_t tileEnd = tileStart + residentTileSamples;
            return {readSamples(tileStart, tileEnd + largestSpectrogramFft, true, context),
                    std::min(end, first + divideUp<std::int64_t>(tileEnd - startOf(first), transform_.hop))};
        }
        end = std::min(
            end, first + divideUp<std::int64_t>(std::min(mostSamplesAtOnce, context.stripPixels()), transform_.hop));
        return {readSamples(startOf(first), startOf(end - 1) + transform_.fftSize,
                            keepsSamples_ && context.keepsTiles(), context),
                end};
    }

    Finish produce(const Tile& out, Context& context) const override {
        const Region region = out.view.region;
        require(region.samples == transform_.fftSize, "a spectrogram is read in whole lines");
        zeroBytes(out.view.data, region.lines * out.view.pitchBytes(), context.stream());

        const std::int64_t end = std::min(frames_, region.endLine() * transform_.framesPerLine);
        for (std::int64_t first = region.line * transform_.framesPerLine; first < end;) {
            const auto [samples, batchEnd] = readBatch(first, end, context);
            addFrames(transform_,
                      {.samples = {samples.view.data, samples.view.type},
                       .sampleCount = samples.view.region.pixels(),
                       .start = startOf(first) - std::int64_t{samples.view.region.line} * samplesPerRead,
                       .firstFrame = first,
                       .frames = static_cast<int>(batchEnd - first)},
                      out.as<float>(), context.stream());
            first = batchEnd;
        }
        return nullptr;
    }

    RasterPtr samples_;
    std::int64_t frames_;
    bool keepsSamples_;
    ShortTimeTransform transform_;
};

}  // namespace

RasterPtr powerLines(const Recording& recording, const Framing& framing) {
    return std::make_shared<PowerLines>(recording, framing);
}

bool isResident(const Recording& recording, Context& context) {
    const RasterPtr samples = recording.lines(samplesPerRead);
    return canStayResident(*samples, context) && context.cache().holds(samples->key(), samples->bounds());
}

Tile sampledPowerLines(const Recording& recording, Region lines, double samplesPerLine, Context& context) {
    const int size = lines.samples;
    Stream& stream = context.stream();
    std::vector<Iq> frames(lines.pixels());
    parallelFor(lines.lines, [&](int index) {
        stream.cancelToken().throwIfCancelled();
        // A frame that hung over an end would show the splatter of that edge.
        const std::int64_t start = std::llround((lines.line + index + 0.5) * samplesPerLine) - size / 2;
        const std::int64_t within = std::max<std::int64_t>(0, std::min(start, recording.samples - size));
        std::ranges::copy(recording.read(within, size), frames.begin() + std::int64_t{index} * size);
    });
    const Buffer samples = upload(frames, stream);
    Tile powers = context.cache().allocate(lines, SampleType::Float32, stream);
    zeroBytes(powers.view.data, lines.lines * powers.view.pitchBytes(), stream);
    addFrames({.fftSize = size, .hop = size, .fullScale = static_cast<float>(recording.fullScale())},
              {.samples = {samples.data(), SampleType::CFloat32},
               .sampleCount = lines.pixels(),
               .firstFrame = lines.line,
               .frames = lines.lines},
              powers.as<float>(), stream);
    return powers;
}

std::shared_ptr<const BinPowers> surveyPowers(const Recording& recording, int fftSize, Context& context) {
    return context.remember(makeKey("power survey", fftSize, recording.key), [&] {
        const auto count =
            static_cast<int>(std::min(surveyedFrames, divideUp<std::int64_t>(recording.samples, fftSize / 2)));
        const Tile sampled = sampledPowerLines(recording, {0, 0, count, fftSize},
                                               static_cast<double>(recording.samples) / count, context);
        const Tile lines = download(sampled.view, context.stream());
        BinPowers powers{.mean = std::vector<double>(fftSize), .peak = std::vector<double>(fftSize)};
        for (int line = 0; line < count; ++line) {
            const float* values = lines.as<float>().pointer(line, 0);
            for (int bin = 0; bin < fftSize; ++bin) {
                powers.mean[bin] += double{values[bin]} / count;
                powers.peak[bin] = std::max<double>(powers.peak[bin], values[bin]);
            }
        }
        return powers;
    });
}

}  // namespace burstlens::inspections
