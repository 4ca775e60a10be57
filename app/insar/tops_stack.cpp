#include "app/insar/tops_stack.h"

#include <fmt/format.h>

#include "app/engine/file_error.h"
#include "app/engine/mosaic.h"
#include "app/engine/stage.h"
#include "app/geometry/scene_geometry.h"
#include "app/insar/burst_choice.h"
#include "app/insar/planned_dates.h"
#include "app/insar/resampled.h"
#include "app/io/fetch/dem_service.h"
#include "app/io/readers.h"
#include "gpu/runtime/errors.h"

namespace burstlens::insar {
namespace {

const Burst& middleBurst(const FrameLayout& frame) {
    const BurstLayout& swath = frame.swaths[frame.swaths.size() / 2].layout;
    return swath.bursts[swath.bursts.size() / 2].burst;
}

io::DemRequest requestDemUnder(const FrameLayout& layout, const TerrainRequest& wanted) {
    // The DEM's own heights are not known yet. It will not be further than this from the product's grid.
    constexpr float marginMetres = 3000;
    constexpr int probes = 64;
    const SceneGeometry rough(layout, nullptr);
    const Range heights{std::max(-1000.0F, rough.heightRange().low - marginMetres),
                        rough.heightRange().high + marginMetres};
    const Burst& middle = middleBurst(layout);
    io::DemRequest request{.path = wanted.dem,
                           .datum = wanted.datum,
                           .outline = rough.outline(Region::of(layout.size), heights),
                           .fillHeight = middle.annotatedHeight(middle.centre().line)};
    // A frame is about 3° wide, and keeps every post of a 1″ DEM.
    if (layout.swaths.size() > 1) request.mostPosts = 12288;
    for (int row = 0; row < probes; ++row) {
        for (int column = 0; column < probes; ++column)
            request.probes.push_back(rough.locate(
                {(row + 0.5) * layout.size.lines / probes, (column + 0.5) * layout.size.samples / probes}));
    }
    return request;
}

io::FetchedDem fetchDemUnder(const std::vector<GeoPoint>& outline, io::Fetching fetching) {
    try {
        return io::fetchDem(outline, fetching);
    } catch (const FileError& error) {
        throw Error(
            fmt::format("the DEM was not downloaded: {}. To use one of your own, give --dem FILE, or choose File > DEM",
                        error.what()));
    }
}

/// Null without a DEM.
TerrainPtr loadTerrain(const FrameLayout& layout, const TerrainRequest& wanted, TopsStack& made) {
    if (wanted.dem.empty()) {
        if (wanted.datum != io::DemDatum::Automatic)
            made.warnings.emplace_back("--dem-datum has no effect without --dem.");
        made.terrain = wanted.simulated ? "simulated hills" : "annotated height; topographic phase remains";
        return wanted.simulated;
    }
    io::DemRequest request = requestDemUnder(layout, wanted);
    const bool isFetched = wanted.dem == io::fetchedChoice;
    if (isFetched) {
        const io::FetchedDem fetched = fetchDemUnder(request.outline, wanted.fetching);
        request.path = fetched.path;
        request.datum = io::DemDatum::Geoid;
        std::ranges::copy(fetched.warnings, std::back_inserter(made.warnings));
        if (wanted.datum == io::DemDatum::Ellipsoid)
            made.warnings.emplace_back("--dem-datum has no effect with --dem auto, whose heights are above the geoid.");
    }
    const io::Dem dem = io::readDem(request);
    made.terrain = isFetched ? "Copernicus GLO-30: heights above EGM2008, converted with the EGM96 geoid"
                             : io::shortName(request.path) + ": " + dem.datumNote;
    made.demBytes = dem.terrain->posts.buffer.bytes();
    if (dem.missingShare > 0) {
        made.warnings.push_back(
            fmt::format("The DEM has no height under {:.1f} % of the scene. There the annotated {:.0f} m is used, and "
                        "the topographic phase remains.",
                        std::max(0.1, 100 * dem.missingShare), request.fillHeight));
    }
    return dem.terrain;
}

std::vector<AlignedSegment> placeReference(const MatchedSwath& swath, const BurstLayout& layout) {
    SegmentLayout segments = placeSegments(layout);
    deriveRamps(segments);  // The reference takes a shift only as the secondary of a pair.
    std::vector<AlignedSegment> placed;
    for (const PlacedBurst& burst : layout.bursts) {
        const RasterPtr own = swath.segments[0][burst.number - 1].open();
        const RasterPtr wide =
            makeMosaic({own->size().lines, layout.size.samples}, {{own, own->bounds(), 0, burst.sceneSample}});
        placed.push_back(shiftable(wide, segments.segments[placed.size()].sampling));
    }
    return placed;
}

/// A date's bursts over the ground of the chosen ones.
std::vector<Segment> partnersOf(const SwathBursts& bursts, DateIndex date) {
    const MatchedSwath& swath = *bursts.swath;
    std::vector<Segment> partners;
    for (const std::size_t common : bursts.common())
        partners.push_back(swath.segments[date][date == 0 ? swath.choice.bursts[common] - 1
                                                          : swath.matches[date - 1][common].secondary]);
    return partners;
}

std::vector<std::string> warningsAbout(const BurstChoice& choice) {
    std::vector<std::string> warnings;
    for (const SwathBursts& bursts : choice) {
        if (const auto count = std::ssize(bursts.common()); count <= bursts.span.last - bursts.span.first)
            warnings.push_back(fmt::format("Only {} of the bursts {}{} are in both dates.", count, bursts.span.text(),
                                           choice.size() > 1 ? " of " + bursts.swath->choice.name : ""));
    }
    for (DateIndex date = 0; date < choice[0].swath->segments.size(); ++date) {
        std::vector<Burst> used;
        for (const SwathBursts& bursts : choice) {
            for (const Segment& segment : partnersOf(bursts, date)) used.push_back(segment.burst.value());
        }
        std::ranges::copy(geometryWarnings(used), std::back_inserter(warnings));
    }
    return warnings;
}

/// Lets a pair's zips inflate while the DEM is read and the device starts. A longer stack is read date by date.
void expectSamples(const BurstChoice& choice) {
    if (choice[0].swath->segments.size() != 2) return;
    for (const SwathBursts& bursts : choice) {
        for (const DateIndex date : {0, 1}) {
            for (const Segment& segment : partnersOf(bursts, date)) {
                const RasterPtr samples = segment.open();
                samples->expect(samples->bounds());
            }
        }
    }
}

void addSwath(const SwathBursts& bursts, const BurstLayout& layout, const TerrainPtr& terrain, Stack& stack) {
    std::ranges::copy(placeReference(*bursts.swath, layout), std::back_inserter(stack.dates[0].segments));
    if (stack.dates.size() == 1) return;
    const auto planned = std::make_shared<PlannedDates>(layout, terrain);
    for (DateIndex date = 1; date < stack.dates.size(); ++date)
        std::ranges::copy(planned->add(date, partnersOf(bursts, date)), std::back_inserter(stack.dates[date].segments));
}

std::shared_ptr<Stack> stackWithoutDates(const FrameLayout& frame, const TerrainPtr& terrain) {
    auto stack = std::make_shared<Stack>();
    stack->layout = placeSegments(frame);
    stack->grid = makeRadarGrid(frame, terrain);
    stack->viewing = viewingOf(middleBurst(frame));
    return stack;
}

}  // namespace

Viewing viewingOf(const Burst& burst) {
    const RadarPoint centre = burst.radarPoint(burst.centre());
    const GeoPoint ground = burst.toGround(burst.centre(), burst.annotatedHeight(burst.centre().line));
    return {.wavelength = burst.swath().wavelength,
            .slantRange = centre.range,
            .incidence = burst.swath().orbit.incidence(ground, centre.time)};
}

TopsStack stackTopsDates(const BurstChoice& choice, const TerrainRequest& request) {
    TopsStack made{.warnings = warningsAbout(choice)};
    const FrameLayout frame = layOutChoice(choice);
    expectSamples(choice);
    const TerrainPtr terrain = loadTerrain(frame, request, made);
    made.stack = stackWithoutDates(frame, terrain);
    made.stack->canShift = true;

    const MatchedSwath& middle = *choice[choice.size() / 2].swath;
    for (DateIndex date = 0; date < middle.segments.size(); ++date)
        made.stack->dates.push_back(
            {.match = date > 0 ? std::optional(middle.middleMatch(date)) : std::nullopt,
             .time = middle.segments[date][0].burst->start(),
             .perpendicularBaseline = date > 0 ? middle.middleMatch(date).baseline.perpendicular : 0});
    for (std::size_t index = 0; index < choice.size(); ++index)
        addSwath(choice[index], frame.swaths[index].layout, terrain, *made.stack);
    return made;
}

TopsStack stackAnnotation(const BurstChoice& choice) {
    const std::shared_ptr<Stack> stack = stackWithoutDates(layOutChoice(choice), nullptr);
    StackDate& reference = stack->dates.emplace_back();
    for (std::size_t segment = 0; segment < stack->layout.segments.size(); ++segment) {
        const Size size{stack->layout.segments[segment].lines, stack->layout.columnsOf(segment).samples};
        reference.segments.push_back(shiftable(blankRaster(size, SampleType::CInt16), {}));
    }
    return {.stack = stack, .terrain = "the heights of the geolocation grid"};
}

}  // namespace burstlens::insar
