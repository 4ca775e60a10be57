#include "app/insar/tops_stack.h"

#include <fmt/format.h>

#include "app/engine/file_error.h"
#include "app/engine/mosaic.h"
#include "app/geometry/scene_geometry.h"
#include "app/insar/coregistration.h"
#include "app/insar/resampled.h"
#include "app/io/readers.h"
#include "gpu/runtime/errors.h"

namespace burstlens::insar {
namespace {

/// Indices into the bursts that the dates have in common.
std::vector<std::size_t> selectBursts(const MatchedSwath& swath, const std::string& path, TopsStack& made) {
    const std::vector<int>& usable = swath.choice.bursts;
    const BurstSpan span = made.bursts;
    if (span.last > std::ssize(swath.segments[0]))
        throw FileError(path, fmt::format("there is no burst {}; {} has {}", span.last, swath.choice.name,
                                          swath.segments[0].size()));
    std::vector<std::size_t> chosen;
    for (std::size_t index = 0; index < usable.size(); ++index) {
        if (usable[index] >= span.first && usable[index] <= span.last) chosen.push_back(index);
    }
    if (chosen.empty())
        throw FileError(path, fmt::format("the pair has no burst in common among {}; it has {}", span.text(),
                                          BurstSpan{usable.front(), usable.back()}.text()));
    if (std::ssize(chosen) <= span.last - span.first)
        made.warnings.push_back(fmt::format("Only {} of the bursts {} are in both dates.", chosen.size(), span.text()));
    return chosen;
}

io::DemRequest requestDemUnder(const BurstLayout& layout, const TopsRequest& wanted) {
    // The DEM's own heights are not known yet. It will not be further than this from the product's grid.
    constexpr float marginMetres = 3000;
    constexpr int probes = 64;
    const SceneGeometry rough(layout, nullptr);
    const Range heights{std::max(-1000.0F, rough.heightRange().low - marginMetres),
                        rough.heightRange().high + marginMetres};
    const Burst& middle = layout.bursts[layout.bursts.size() / 2].burst;
    io::DemRequest request{.path = wanted.dem,
                           .datum = wanted.demDatum,
                           .outline = rough.outline(heights),
                           .fillHeight = middle.annotatedHeight(middle.centre().line)};
    for (int row = 0; row < probes; ++row) {
        for (int column = 0; column < probes; ++column)
            request.probes.push_back(rough.locate(
                {(row + 0.5) * layout.size.lines / probes, (column + 0.5) * layout.size.samples / probes}));
    }
    return request;
}

/// Null without a DEM.
TerrainPtr loadTerrain(const BurstLayout& layout, const TopsRequest& wanted, TopsStack& made) {
    if (wanted.dem.empty()) {
        if (wanted.demDatum != io::DemDatum::Automatic)
            made.warnings.emplace_back("--dem-datum has no effect without --dem.");
        made.terrain = "annotated height; topographic phase remains";
        return nullptr;
    }
    const io::DemRequest request = requestDemUnder(layout, wanted);
    const io::Dem dem = io::readDem(request);
    made.terrain = io::shortName(request.path) + ": " + dem.datumNote;
    if (dem.missingShare > 0) {
        made.warnings.push_back(
            fmt::format("The DEM has no height under {:.1f} % of the scene. There the annotated {:.0f} m is used, and "
                        "the topographic phase remains.",
                        std::max(0.1, 100 * dem.missingShare), request.fillHeight));
    }
    return dem.terrain;
}

Grid makeRadarGrid(const BurstLayout& layout, const TerrainPtr& terrain) {
    const auto geometry = std::make_shared<const SceneGeometry>(layout, terrain);
    return {.kind = RadarGrid{geometry, geometry->controlPoints()},
            .spacing = layout.bursts[0].burst.swath().spacing,
            .locate = [geometry](double line, double sample) {
                return geometry->locate({line, sample});
            }};
}

StackDate placeReference(const MatchedSwath& swath, const BurstLayout& layout, SegmentLayout segments) {
    deriveRamps(segments);  // The reference takes a shift only as the secondary of a pair.
    StackDate date;
    for (const PlacedBurst& placed : layout.bursts) {
        const RasterPtr burst = swath.segments[0][placed.number - 1].open();
        const RasterPtr wide =
            makeMosaic({burst->size().lines, layout.size.samples}, {{burst, burst->bounds(), 0, placed.sceneSample}});
        date.segments.push_back(shiftable(wide, segments.segments[date.segments.size()].sampling));
    }
    return date;
}

StackDate coregisterDate(const std::vector<Segment>& partners, const BurstLayout& layout, const TerrainPtr& terrain,
                         const std::vector<RasterPtr>& heights) {
    StackDate date;
    for (std::size_t index = 0; index < partners.size(); ++index) {
        const PlacedBurst& placed = layout.bursts[index];
        BurstResampling resampling{.size = {placed.burst.size().lines, layout.size.samples},
                                   .secondary = partners[index].open(),
                                   .plan = std::make_shared<const Resampling>(planResampling(
                                       placed, layout.size.samples, *partners[index].burst, terrain.get()))};
        if (terrain) {
            resampling.heights = heights[index];
            resampling.heightRange = terrain->range;
        }
        date.segments.push_back(resampled(resampling));
    }
    return date;
}

void addGeometryWarnings(const std::vector<Segment>& used, TopsStack& made) {
    std::vector<Burst> bursts;
    for (const Segment& segment : used) bursts.push_back(segment.burst.value());
    std::ranges::copy(geometryWarnings(bursts), std::back_inserter(made.warnings));
}

}  // namespace

BurstSpan BurstSpan::parse(const std::string& text) {
    const std::size_t dash = text.find('-');
    const auto first = parseInteger(text.substr(0, dash));
    const auto last = dash == std::string::npos ? first : parseInteger(text.substr(dash + 1));
    if (!first || !last || *first < 1 || *last < *first)
        throw InvalidArgument(
            fmt::format("--bursts takes a burst or a rising range, counted from 1, as in 2-4, not \"{}\"", text));
    return {*first, *last};
}

std::string BurstSpan::text() const {
    return last == first ? std::to_string(first) : fmt::format("{}-{}", first, last);
}

TopsStack stackTopsDates(const MatchedSwath& swath, const TopsRequest& request, const std::string& path) {
    TopsStack made{.bursts =
                       request.bursts.value_or(BurstSpan{swath.choice.bursts.front(), swath.choice.bursts.back()})};
    std::vector<std::size_t> references;
    std::vector<std::vector<Segment>> used(swath.segments.size());
    for (const std::size_t common : selectBursts(swath, path, made)) {
        references.push_back(swath.choice.bursts[common] - 1);
        used[0].push_back(swath.segments[0][references.back()]);
        for (DateIndex date = 1; date < used.size(); ++date)
            used[date].push_back(swath.segments[date][swath.matches[date - 1][common].secondary]);
    }
    for (const std::vector<Segment>& bursts : used) addGeometryWarnings(bursts, made);

    const BurstLayout layout = layOut(swath.bursts(0), references);
    const TerrainPtr terrain = loadTerrain(layout, request, made);
    std::vector<RasterPtr> heights;
    for (const PlacedBurst& placed : layout.bursts) {
        if (terrain && used.size() > 1) heights.push_back(heightsUnder(placed, layout.size.samples, terrain));
    }

    const auto stack = std::make_shared<Stack>();
    stack->layout = placeSegments(layout);
    stack->grid = makeRadarGrid(layout, terrain);
    stack->canShift = true;
    stack->dates = {placeReference(swath, layout, stack->layout)};
    for (DateIndex date = 1; date < used.size(); ++date) {
        stack->dates.push_back(coregisterDate(used[date], layout, terrain, heights));
        stack->dates.back().match = swath.middleMatch(date);
    }
    made.stack = stack;
    return made;
}

}  // namespace burstlens::insar
