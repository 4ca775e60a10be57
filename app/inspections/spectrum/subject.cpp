#include "app/inspections/spectrum/subject.h"

#include <fmt/format.h>

#include <numbers>

#include "app/engine/image_stages.h"
#include "app/engine/stage.h"
#include "app/insar/tops_stack.h"
#include "app/inspections/shapes.h"

namespace burstlens::inspections {
namespace {

/// A recording's spectrum is that of its start, unless a region says otherwise.
constexpr int recordingLines = 8192;
/// A flatter spectrum has no centroid worth the name.
constexpr double leastLagOne = 0.03;

/// The burst that shows the middle of a region, or else the first of that number. Number 0 is the middle one.
std::size_t findBurst(const SegmentLayout& layout, int number, const std::vector<Point>& corners) {
    const std::vector<Placement>& bursts = layout.segments;
    if (!corners.empty()) {
        const Region drawn = boundsOf(corners);
        const Region middle{drawn.line + drawn.lines / 2, drawn.sample + drawn.samples / 2, 1, 1};
        const auto distance = [&](std::size_t index) {
            const Region shown = layout.shownRegion(index);
            return std::max({shown.line - middle.line, middle.line - shown.endLine() + 1, 0}) +
                   std::max({shown.sample - middle.sample, middle.sample - shown.endSample() + 1, 0});
        };
        std::size_t nearest = 0;
        for (std::size_t index = 1; index < bursts.size(); ++index) {
            if (distance(index) < distance(nearest)) nearest = index;
        }
        return nearest;
    }
    if (number == 0 || !layout.hasBursts()) return (bursts.size() - 1) / 2;
    const auto found = std::ranges::find(bursts, number, &Placement::number);
    if (found == bursts.end())
        throw InvalidArgument(fmt::format("there is no burst {} here; the scene has {}", number,
                                          insar::BurstSpan{bursts.front().number, bursts.back().number}.text()));
    return found - bursts.begin();
}

}  // namespace

SpectrumSubject::SpectrumSubject(const Input& input, const SpectrumSettings& settings, Context& context)
    : isRecording(input.recording() != nullptr) {
    std::vector<Point> corners = polygonOf(settings.region);
    std::vector<RasterPtr> rasters;
    Placement place;
    int sceneSample = 0;
    if (const insar::Stack* stack = input.stack()) {
        const std::size_t index = findBurst(stack->layout, settings.burst, corners);
        for (const insar::DateIndex date :
             std::span(input.chosen).first(std::min(input.chosen.size(), input.dateCount())))
            rasters.push_back(stack->dates[date].segments[index]({}));
        place = stack->layout.segments[index];
        sceneSample = stack->layout.columnsOf(index).sceneSample;
        if (stack->layout.hasBursts()) {
            burst = place.number;
            place.sampling.lineInterval = stack->layout.lineInterval;
        }
    } else if (isRecording) {
        rasters = {input.first().raster};
        place.valid.end = corners.empty() ? recordingLines : rasters[0]->size().lines;
        place.sampling.rangeRateHz = input.recording()->rateHz.value_or(0);
    } else {
        picture = InputKind<OnePicture>::take(input, context).picture;
        rasters = {picture->grey()};
        place.valid.end = picture->size().lines;
    }

    sampling = place.sampling;
    if (settings.rangeRateHz > 0) sampling.rangeRateHz = settings.rangeRateHz;
    if (settings.lineRateHz > 0) sampling.lineInterval = 1 / settings.lineRateHz;

    for (Point& corner : corners) corner = {corner.x - sceneSample, corner.y - place.sceneLine};
    const Region bounds = rasters[0]->bounds();
    Region region = bounds.withLines(place.valid.first, place.valid.end).intersected(bounds);
    if (input.stack() != nullptr)
        region = region.intersected(Region::of(input.stack()->layout.size).moved(-place.sceneLine, -sceneSample));
    if (input.wholeSecondary) region = region.intersected(input.wholeSecondary->raster->bounds());
    if (!corners.empty()) region = region.intersected(boundsOf(corners));
    require(!region.empty(), "the region lies outside the image");
    const RasterPtr mask = settings.region.size() > 2 ? polygonMask(corners, bounds.size()) : nullptr;
    for (const RasterPtr& raster : rasters) images.push_back({raster, region, mask});
    inScene = region.moved(place.sceneLine, sceneSample);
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
    const auto compute = [ramp, left = sampling.rampSample](std::span<const Tile> in, AnyView out, Stream& stream) {
        deramp(in[0].view.moved(0, -left), *ramp, out.moved(0, -left).as<CFloat32>(), stream);
    };
    signal.raster = makeStage({.name = makeKey("deramp", ramp, sampling.rampSample),
                               .size = signal.raster->size(),
                               .type = SampleType::CFloat32,
                               .inputs = {StageInput::around(signal.raster)},
                               .compute = compute});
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

}  // namespace burstlens::inspections
