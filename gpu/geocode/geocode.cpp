#include "gpu/geocode/geocode.h"

#include "gpu/geocode/formulas.h"
#include "gpu/runtime/dispatch.h"

namespace burstlens {
namespace {

Place placeOf(Position position) { return {static_cast<float>(position.line), static_cast<float>(position.sample)}; }

/// Bounds some places. It is empty until one is added.
struct Box {
    Place low{std::numeric_limits<float>::max(), std::numeric_limits<float>::max()};
    Place high{std::numeric_limits<float>::lowest(), std::numeric_limits<float>::lowest()};

    bool empty() const { return low.line > high.line; }

    void add(Place place, Place margin) {
        if (!isFinitePlace(place) || !isFinitePlace(margin)) return;
        low = {std::min(low.line, place.line - margin.line), std::min(low.sample, place.sample - margin.sample)};
        high = {std::max(high.line, place.line + margin.line), std::max(high.sample, place.sample + margin.sample)};
    }

    /// The pixels around the box, with one more on each side for rounding. They may lie outside an image.
    Region pixels() const {
        const auto whole = [](float value) { return static_cast<int>(std::floor(limited(value, -1e9F, 1e9F))); };
        const int top = whole(low.line) - 1;
        const int left = whole(low.sample) - 1;
        return {top, left, whole(high.line) + 3 - top, whole(high.sample) + 3 - left};
    }
};

/// The nodes of a field that lie around a region of the map, in float.
class RegionNodes {
public:
    RegionNodes(const PositionField& field, Region region) : region_(region), step_(field.step) {
        require(step_.lines >= 1 && step_.samples >= 1 && field.nodes.pixels() == std::ssize(field.values),
                "a position field needs a value at each of its nodes");
        const Region cells = region.inBlocks(step_);
        nodes_ = {cells.line, cells.sample, cells.lines + 1, cells.samples + 1};
        require(region.line >= 0 && region.sample >= 0 && Region::of(field.nodes).contains(nodes_),
                "the position field must cover the region of interest");
        const View<const FieldNode> all{field.values.data(), Region::of(field.nodes), field.nodes.samples};
        values_.reserve(nodes_.pixels());
        for (int row = nodes_.line; row < nodes_.endLine(); ++row) {
            for (int column = nodes_.sample; column < nodes_.endSample(); ++column) {
                const FieldNode& node = all.at(row, column);
                values_.push_back({placeOf(node.flat), placeOf(node.slope), placeOf(node.curve)});
            }
        }
    }

    const std::vector<MapNode>& values() const { return values_; }
    /// `copy` holds `values()`, on any device.
    NodeView viewAt(const MapNode* copy) const { return {{copy, nodes_, nodes_.samples}, step_}; }

    /// Bounds the footprints of the region's pixels, at any height in the range.
    Box reach(Range heights) const {
        Box box;
        for (int row = nodes_.line; row + 1 < nodes_.endLine(); ++row) {
            for (int column = nodes_.sample; column + 1 < nodes_.endSample(); ++column)
                addCell(row, column, heights, box);
        }
        return box;
    }

private:
    /// The field is bilinear between four nodes, so its extremes are at the corners of the region's part there.
    void addCell(int row, int column, Range heights, Box& box) const {
        const NodeView field = viewAt(values_.data());
        const Region part = Region{row, column, 1, 1}.inPixels(step_).intersected(region_);
        const Place half = field.footprint(row, column, heights).halfSize;
        // A parabola leaves its chord by at most this much times its curvature.
        const float bulge = (heights.high - heights.low) * (heights.high - heights.low) / 4;
        for (const int line : {part.line, part.endLine() - 1}) {
            const NodeSpan span = field.span(line, column);
            for (const int sample : {part.sample, part.endSample() - 1}) {
                const MapNode node = span.at(sample);
                const Place margin{half.line + bulge * std::abs(node.curve.line),
                                   half.sample + bulge * std::abs(node.curve.sample)};
                box.add(node.at(heights.low), margin);
                box.add(node.at(heights.high), margin);
            }
        }
    }

    Region region_;
    Size step_;
    Region nodes_;
    std::vector<MapNode> values_;
};

std::vector<SwathSamples> swathsOf(const Geocoding& plan) {
    if (!plan.swaths.empty()) return plan.swaths;
    return {{.end = plan.samples, .endBurst = static_cast<int>(plan.bursts.size())}};
}

void check(const Geocoding& plan) {
    require(!plan.bursts.empty() && !plan.image().empty(), "geocoding needs a radar image of at least one pixel");
    SwathSamples before;
    for (const SwathSamples& swath : swathsOf(plan)) {
        require(
            swath.end >= before.end && swath.endBurst > before.endBurst && swath.endBurst <= std::ssize(plan.bursts),
            "swaths must be in order, each with a burst");
        for (int index = before.endBurst + 1; index < swath.endBurst; ++index) {
            const BurstLines& earlier = plan.bursts[index - 1];
            const BurstLines& later = plan.bursts[index];
            require(later.end >= earlier.end && std::abs(later.offset - earlier.offset) <= 1,
                    "bursts must be in order, with offsets within a line of their neighbours'");
        }
        before = swath;
    }
}

Region radarReach(const Geocoding& plan, const RegionNodes& nodes) {
    Box box = nodes.reach(plan.heights);
    if (box.empty()) return {};
    const auto [least, most] = std::ranges::minmax(plan.bursts, {}, &BurstLines::offset);
    box.low.line += least.offset;
    box.high.line += most.offset;
    const auto [leftmost, rightmost] = std::ranges::minmax(swathsOf(plan), {}, &SwathSamples::offset);
    box.low.sample += leftmost.offset;
    box.high.sample += rightmost.offset;
    const Region reach = box.pixels().intersected(plan.image());
    return reach.empty() ? Region() : reach;
}

/// The posts nearest to a box, of which there is at least one.
Region postsAround(const Box& box, Region posts) {
    const Region wanted = box.pixels();
    const int top = std::clamp(wanted.line, 0, posts.lines - 1);
    const int left = std::clamp(wanted.sample, 0, posts.samples - 1);
    return {top, left, std::clamp(wanted.endLine(), top + 1, posts.lines) - top,
            std::clamp(wanted.endSample(), left + 1, posts.samples) - left};
}

}  // namespace

void mapHeights(const HeightModel& model, View<float> out, Stream& stream) { mapHeights(model, {}, out, stream); }

void mapHeights(const HeightModel& model, View<const float> postsOnDevice, View<float> out, Stream& stream) {
    const Region allPosts = model.posts.view.region;
    require(!allPosts.empty() && allPosts == Region::of(allPosts.size()), "a height model needs posts from (0, 0)");
    if (out.region.empty()) return;
    const RegionNodes nodes(model.field, out.region);
    Tile uploaded;
    View<const float> posts = stream.device().isCuda() ? postsOnDevice : View<const float>(model.posts.as<float>());
    require(!posts || posts.region == allPosts, "the copy must hold all posts");
    if (!posts) {
        const Box reach = nodes.reach(model.heights);
        if (reach.empty()) return fillWithNoData(out, stream);
        uploaded = upload(model.posts.view.part(postsAround(reach, allPosts)), stream);
        posts = uploaded.as<float>();
    }
    const Buffer deviceNodes = upload(nodes.values(), stream);
    const MapHeightFormula formula{
        .field = nodes.viewAt(deviceNodes.data<MapNode>()), .posts = posts, .heights = model.heights, .out = out};
    BURSTLENS_DISPATCH(stream, forEachMapPixel, formula);
}

Region geocodingReach(const Geocoding& plan, Region region) {
    check(plan);
    return region.empty() ? Region() : radarReach(plan, RegionNodes(plan.field, region));
}

void geocode(ConstView radar, Quantity quantity, const Geocoding& plan, View<const float> heights, View<float> out,
             Stream& stream) {
    check(plan);
    if (out.region.empty()) return;
    const RegionNodes nodes(plan.field, out.region);
    const Region reach = radarReach(plan, nodes);
    require(reach.empty() || radar.region.contains(reach),
            "the radar image must cover the reach of the region of interest");
    require(heights.region.contains(out.region), "the heights must cover the region of interest");
    const Buffer deviceNodes = upload(nodes.values(), stream);
    const Buffer deviceBursts = upload(plan.bursts, stream);
    const std::vector<SwathSamples> swaths = swathsOf(plan);
    const Buffer deviceSwaths = upload(swaths, stream);
    const auto run = [&]<class T>(View<const T> typed) {
        const GeocodeFormula<T> formula{.field = nodes.viewAt(deviceNodes.data<MapNode>()),
                                        .heightRange = plan.heights,
                                        .bursts = deviceBursts.data<BurstLines>(),
                                        .swaths = deviceSwaths.data<SwathSamples>(),
                                        .swathCount = static_cast<int>(swaths.size()),
                                        .radar = typed,
                                        .quantity = quantity,
                                        .heights = heights,
                                        .out = out};
        BURSTLENS_DISPATCH(stream, forEachMapPixel, formula);
    };
    if (isComplex(radar.type)) {
        withComplex(radar, run);
    } else {
        run(radar.as<float>());
    }
}

}  // namespace burstlens
