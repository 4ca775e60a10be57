#include "app/inspections/spectrum/subject.h"

#include <numbers>

#include "app/engine/image_stages.h"
#include "app/engine/stage.h"
#include "app/inspections/chain.h"
#include "app/inspections/shapes.h"

namespace burstlens {
namespace {

/// A recording's spectrum is that of its start, unless a region says otherwise.
constexpr int recordingLines = 8192;
/// A flatter spectrum has no centroid worth the name.
constexpr double leastLagOne = 0.03;

std::size_t burstIndex(const Pair& bursts, int number, const std::vector<Point>& corners) {
    const Region drawn = boundsOf(corners);
    for (std::size_t index = 0; index < bursts.bursts.size(); ++index) {
        const bool last = index + 1 == bursts.bursts.size();
        if (corners.empty() ? bursts.bursts[index].number == number
                            : last || drawn.line + drawn.lines / 2 < bursts.shownLines(index).end)
            return index;
    }
    if (number == 0) return (bursts.bursts.size() - 1) / 2;
    throw InvalidArgument("there is no burst " + std::to_string(number) + " here; the scene has " +
                          BurstSpan{bursts.bursts.front().number, bursts.bursts.back().number}.text());
}

}  // namespace

SpectrumSubject::SpectrumSubject(const Scene& scene, const Parameters& parameters, Context& context)
    : isRecording(scene.datasets[0].recording != nullptr) {
    std::vector<Point> corners = polygonOf(parameters.text("region"));
    std::vector rasters{scene.reference.raster};
    Region valid = scene.reference.raster->bounds();
    int top = 0;
    sampling = scene.reference.sampling;
    if (!parameters.isDefault("source") || !isComplex(rasters[0]->type())) {
        picture = sourcePicture(scene, parameters, context);
        rasters = {picture->grey()};
        valid = rasters[0]->bounds();
        sampling = {};
    } else if (const std::optional<Pair>& bursts = scene.pair ? scene.pair : scene.bursts) {
        const BurstPair& chosen = bursts->bursts[burstIndex(*bursts, parameters.whole("burst"), corners)];
        rasters = {chosen.reference};
        if (scene.pair) rasters.push_back(chosen.secondary(0));
        valid = chosen.reference->bounds().withLines(chosen.valid.first, chosen.valid.end);
        top = chosen.sceneLine;
        if (bursts->lineInterval > 0) {
            burst = chosen.number;
            sampling = chosen.sampling;
            sampling.lineInterval = bursts->lineInterval;
        }
    }
    if (parameters.number("range-rate") > 0) sampling.rangeRateHz = parameters.number("range-rate");
    if (parameters.number("line-rate") > 0) sampling.lineInterval = 1 / parameters.number("line-rate");
    for (Point& corner : corners) corner.y -= top;
    const Region region = valid.intersected(!corners.empty() ? boundsOf(corners)
                                            : isRecording    ? valid.withLines(0, recordingLines)
                                                             : valid);
    require(!region.empty(), "the region lies outside the image");
    const bool shaped = parsePoints(parameters.text("region")).size() > 2;
    for (const RasterPtr& raster : rasters)
        images.push_back({raster, region, shaped ? polygonMask(corners, raster->size()) : nullptr});
    inScene = region.moved(top, 0);
}

bool SpectrumSubject::sweeps(Context& context) const {
    return sampling.ramp ||
           std::abs(spectrogramOf(images[0], sweepLines, context)->slope().value_or(0)) * images[0].region.lines > 0.1;
}

SpectrumSignal SpectrumSubject::deramped(std::size_t index, Context& context) const {
    SpectrumSignal signal = images.at(index);
    std::shared_ptr<const DopplerRamp> ramp = sampling.ramp;
    if (!ramp) {
        const double a = spectrogramOf(images[0], sweepLines, context)->slope().value_or(0) / 2;
        const double middle = signal.region.line + (signal.region.lines - 1) / 2.0;
        ramp = std::make_shared<DopplerRamp>(
            DopplerRamp{std::vector(2, RampColumn{a, -2 * a * middle, a * middle * middle})});
    }
    const RampColumn first = ramp->columns[0];
    signal.raster =
        makeStage({joined({"deramp", exactText(first.a), exactText(first.b)}),
                   signal.raster->size(),
                   SampleType::CFloat32,
                   {StageInput::around(signal.raster)},
                   [ramp, left = sampling.rampSample](std::span<const Tile> in, AnyView out, Stream& stream) {
                       deramp(in[0].view.moved(0, -left), *ramp, out.moved(0, -left).as<CFloat32>(), stream);
                   }});
    return signal;
}

Doppler dopplerOf(const SpectrumSubject& subject, int length, Context& context) {
    const SpectrumSignal& reference = subject.images[0];
    const Sampling& sampling = subject.sampling;
    Doppler doppler{.rate = spectrogramOf(reference, sweepLines, context)->slope()};
    // The annotation's mean over the region's range.
    constexpr int places = 16;
    for (int place = 0; place < places; ++place) {
        const double sample = reference.region.sample + (place + 0.5) * reference.region.samples / places;
        if (!sampling.centroidHz.values.empty() && sampling.lineInterval > 0)
            doppler.annotatedCentroid =
                doppler.annotatedCentroid.value_or(0) +
                sampling.centroidHz.at(sample / reference.raster->size().samples) * sampling.lineInterval / places;
        if (!sampling.ramp) continue;
        const auto column = std::clamp<std::ptrdiff_t>(std::lround((sample - sampling.rampSample) / DopplerRamp::step),
                                                       0, std::ssize(sampling.ramp->columns) - 1);
        doppler.annotatedRate = doppler.annotatedRate.value_or(0) + 2 * sampling.ramp->columns[column].a / places;
    }

    const std::complex<double> lag =
        powerSpectrum(subject.sweeps(context) ? subject.deramped(0, context) : reference, {length, 1}, context)
            ->lagOne();
    if (std::abs(lag) < std::max(leastLagOne, 4 / std::sqrt(static_cast<double>(reference.region.pixels()))))
        return doppler;
    // A known ramp has taken the annotated centroid out. Else the alias nearest to it is meant.
    const double annotated = doppler.annotatedCentroid.value_or(0);
    const double measured = std::arg(lag) / (2 * std::numbers::pi);
    doppler.centroid = annotated + (sampling.ramp ? measured : std::remainder(measured - annotated, 1));
    return doppler;
}

}  // namespace burstlens
