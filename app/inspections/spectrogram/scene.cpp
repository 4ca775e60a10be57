#include "app/inspections/spectrogram/scene.h"

#include <algorithm>
#include <cmath>

#include "app/inspections/spectrogram/settings.h"

namespace burstlens::inspections {
namespace {

/// These leave a view's positions room within an int.
constexpr std::int64_t mostTimePixels = 1 << 30;
constexpr double mostFrequencyPixels = 1 << 24;
/// A centre beyond this is no radio's, and a band around it would be lost in rounding.
constexpr double highestCentreHz = 1e15;

}  // namespace

SpectrogramScene::SpectrogramScene(const Recording& recording)
    : hasRate_(recording.rateHz.has_value()),
      rateHz_(recording.rateHz.value_or(1)),
      stretches_(listStretches(recording)) {
    stretches_.front().first = 0;
    std::erase_if(stretches_, [](const Stretch& stretch) { return stretch.end <= stretch.first; });
    const auto tuned =
        std::ranges::find_if(stretches_, [](const Stretch& stretch) { return stretch.centreHz.has_value(); });
    hasCentre_ = hasRate_ && tuned != stretches_.end();
    const double firstCentreHz = hasCentre_ ? *tuned->centreHz : 0;
    for (Stretch& stretch : stretches_)
        stretch.centreHz =
            hasCentre_ ? std::clamp(stretch.centreHz.value_or(firstCentreHz), -highestCentreHz, highestCentreHz) : 0;

    const auto [lowest, highest] = std::ranges::minmax(stretches_, {}, &Stretch::centreHz);
    topHz_ = bandOf(highest).to;
    bottomHz_ = bandOf(lowest).from;
    const double heightHz = *highest.centreHz - *lowest.centreHz + rateHz_;
    hertzPerPixel_ = std::max(rateHz_ / largestSpectrogramFft, heightHz / mostFrequencyPixels);
    while (recording.samples > mostTimePixels * samplesPerPixel_) samplesPerPixel_ *= 2;
    size_ = {static_cast<int>(std::ceil(heightHz / hertzPerPixel_)),
             static_cast<int>(divideUp(recording.samples, samplesPerPixel_))};
}

const Stretch& SpectrogramScene::stretchAt(std::int64_t sample) const {
    const auto found = std::ranges::upper_bound(stretches_, sample, {}, &Stretch::end);
    return found != stretches_.end() ? *found : stretches_.back();
}

TimeFrequencyBox SpectrogramScene::whole() const {
    return {.time = timeOf({0, stretches_.back().end}), .frequency = {bottomHz_, topHz_}};
}

Interval SpectrogramScene::timeOf(SampleRange range) const {
    return {static_cast<double>(range.first) / rateHz_, static_cast<double>(range.end) / rateHz_};
}

Interval SpectrogramScene::bandOf(const Stretch& stretch) const {
    const double centreHz = stretch.centreHz.value_or(0);
    return {centreHz - rateHz_ / 2, centreHz + rateHz_ / 2};
}

TimeFrequencyBox SpectrogramScene::boxOf(const SignalAnnotation& annotation) const {
    const Interval recorded = bandOf(stretchAt(annotation.start));
    TimeFrequencyBox box{.time = timeOf({annotation.start, annotation.start + annotation.count}),
                         .frequency = recorded};
    if (!hasRate_ || !annotation.lowHz || !annotation.highHz) return box;
    box.frequency = {*annotation.lowHz, *annotation.highHz};
    // Some programs write offsets, although the capture has a frequency.
    const bool liesOutside = box.frequency.to < recorded.from || box.frequency.from > recorded.to;
    if (liesOutside && std::abs(box.frequency.middle()) <= rateHz_ / 2)
        box.frequency = {recorded.middle() + box.frequency.from, recorded.middle() + box.frequency.to};
    return box;
}

LayerAxis SpectrogramScene::timeAxis() const {
    if (!hasRate_) return {.title = "Sample", .step = secondsAt(1)};
    if (whole().time.to < 1) return {.title = "Time (ms)", .step = 1e3 * secondsAt(1)};
    return {.title = "Time (s)", .step = secondsAt(1)};
}

LayerAxis SpectrogramScene::frequencyAxis() const {
    if (!hasRate_) return {.title = "Frequency (cycles a sample)", .origin = topHz_, .step = -hertzPerPixel_};
    const bool isInMegahertz = std::max(topHz_, -bottomHz_) >= 1e6;
    const double unit = isInMegahertz ? 1e6 : 1e3;
    const std::string name = hasCentre_ ? "Frequency" : "Frequency from the centre";
    return {
        .title = name + (isInMegahertz ? " (MHz)" : " (kHz)"), .origin = topHz_ / unit, .step = -hertzPerPixel_ / unit};
}

Scaled SpectrogramScene::scaledTime(double seconds, double resolution) const {
    return hasRate_ ? scaledSeconds(seconds, resolution) : Scaled{.value = seconds, .unit = "samples"};
}

Scaled SpectrogramScene::scaledFrequency(double hertz, double resolution) const {
    Scaled scaled = scaledHertz(hertz, resolution);
    if (!hasRate_) scaled.unit = "cycles";
    return scaled;
}

}  // namespace burstlens::inspections
