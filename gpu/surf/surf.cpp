#include "gpu/surf/surf.h"

#include <array>

#include "gpu/runtime/pixelwise.h"
#include "gpu/surf/descriptor_formulas.h"

namespace burstlens {
namespace {

/// A pair of edges at ±distance from a pixel's centre. Of the sums, they lie between the columns x + whole and
/// x + whole + 1, and between x + 1 − whole and x − whole.
struct Edge {
    int whole;
    double fraction;

    explicit Edge(double distance)
        : whole(static_cast<int>(std::ceil(distance + 0.5 - 1e-5)) - 1),
          fraction(std::min(1.0, distance + 0.5 - whole)) {}
    double weight(int next) const { return next != 0 ? fraction : 1 - fraction; }
};

double largestScale(const SurfOptions& options, int octave) { return options.scale(octave, options.intervals - 1); }

int reachOf(const SurfOptions& o, int octave) {
    return Edge(std::max({o.l2 / 2, 1 + o.l1, o.l3 + o.l4 / 2}) * largestScale(o, octave)).whole + 1;
}

/// The last octave that has a sample, or else the first.
int lastOctave(const SurfOptions& options, Size image) {
    int octave = options.octaves - 1;
    while (octave > 0 && options.grid(octave, image).empty()) --octave;
    return octave;
}

template <class Sum>
HessianFilter filterOf(const SurfOptions& o, double s, const SteppedSums<Sum>& sums) {
    const auto setBox = [&](int(&corners)[4], int down, int across) {
        for (int corner = 0; corner < 4; ++corner) {
            const int sample = corner % 2 == 0 ? across : 1 - across;
            const int phase = (sample % sums.step + sums.step) % sums.step;
            const std::int64_t offset = (corner < 2 ? down : 1 - down) * sums.view.pitch +
                                        phase * sums.view.region.samples + (sample - phase) / sums.step;
            require(std::abs(offset) <= std::numeric_limits<int>::max(),
                    "SURF's filters are too large for so wide an image");
            corners[corner] = static_cast<int>(offset);
        }
    };
    HessianFilter filter{};
    const double unit = 1 / (s * s * whiteLevel);
    const Edge width(o.l2 * s / 2);
    for (int box = 0; box < 8; ++box) {
        const Edge length(box < 4 ? (1 + o.l1) * s : s);
        setBox(filter.lobes[0][box], width.whole + box % 2, length.whole + box / 2 % 2);
        setBox(filter.lobes[1][box], length.whole + box / 2 % 2, width.whole + box % 2);
        filter.lobeWeights[box] =
            static_cast<float>((box < 4 ? 1 : -(1 + o.l1)) * width.weight(box % 2) * length.weight(box / 2 % 2) * unit);
    }
    const std::array edges{Edge(o.l4 * s / 2), Edge((o.l3 + o.l4 / 2) * s)};
    for (int i = 0; i < 4; ++i) {
        for (int j = 0; j < 4; ++j)
            setBox(filter.squares[i][j], edges[i / 2].whole + i % 2, edges[j / 2].whole + j % 2);
    }
    filter.squareWeights[0] = 1;
    filter.squareWeights[1] = static_cast<float>(-edges[0].fraction);
    filter.squareWeights[2] = static_cast<float>(edges[1].fraction);
    filter.crossWeight =
        static_cast<float>(o.edgeScale * std::pow((2 + 2 * o.l1) * o.l2 / (4 * o.l3 * o.l3) * unit, 2));
    return filter;
}

template <class Sum>
SteppedSums<Sum> stepped(View<const Sum> sums, int step, Buffer& storage, Stream& stream) {
    if (step == 1) return {sums, 1};
    const Region region = sums.region.inBlocks({1, step});
    const std::int64_t pitch = roundUp(region.samples * step, 32);
    storage = Buffer(region.lines * pitch * std::int64_t{sizeof(Sum)}, stream);
    const View<Sum> sorted{storage.data<Sum>(), region, pitch};
    forEachPixel(region, SortColumnsFormula<Sum>{sums, step, sorted}, stream);
    return {sorted, step};
}

/// The samples of a grid that lie in a region of pixels.
Region samplesIn(Region pixels, int step) {
    const int top = divideUp(pixels.line, step);
    const int left = divideUp(pixels.sample, step);
    return {top, left, divideUp(pixels.endLine(), step) - top, divideUp(pixels.endSample(), step) - left};
}

void requireCover(const IntegralImage& integral, const SurfOptions& options, int octave, Region samples) {
    const int step = options.step(octave);
    const int reach = reachOf(options, octave);
    const Region pixels{samples.line * step, samples.sample * step, (samples.lines - 1) * step + 1,
                        (samples.samples - 1) * step + 1};
    require(integral.region().contains(pixels.grown({reach - 1, reach - 1})),
            "the integral image must cover the filters");
    require(integral.largestBox() >= options.largestBox(integral.image()),
            "the integral image was made for smaller boxes");
}

template <class Sum>
KeypointArray findTyped(View<const Sum> sums, const IntegralImage& integral, const SurfOptions& options,
                        const SurfSearch& search, Stream& stream) {
    std::vector<OctavePlan<Sum>> plans;
    for (int octave = 0; octave < options.octaves; ++octave) {
        const int step = options.step(octave);
        const Region candidates =
            options.grid(octave, integral.image()).grown({-1, -1}).intersected(samplesIn(search.region, step));
        if (candidates.empty()) continue;
        requireCover(integral, options, octave, candidates.grown({1, 1}));
        OctavePlan<Sum>& plan = plans.emplace_back();
        const SteppedSums<Sum> sorted = stepped(sums, step, plan.sortedSums, stream);
        for (int interval = 0; interval < options.intervals; ++interval)
            plan.filters.push_back(filterOf(options, options.scale(octave, interval), sorted));
        plan.deviceFilters = upload(plan.filters, stream);
        const double first = options.scale(octave, 0);
        plan.search = {sorted,
                       plan.deviceFilters.template data<HessianFilter>(),
                       options.intervals,
                       octave,
                       static_cast<float>(first),
                       static_cast<float>(options.scale(octave, 1) - first),
                       candidates,
                       search.threshold,
                       search.mask};
    }
    KeypointArray found;
    if (!plans.empty()) BURSTLENS_DISPATCH(stream, findMaxima, plans, search.limit, found);
    return found;
}

template <std::size_t Count>
void fillGaussian(float (&weights)[Count], double sigma) {
    for (std::size_t i = 0; i < Count; ++i)
        weights[i] =
            static_cast<float>(std::exp(-0.5 * std::pow((static_cast<double>(i) - (Count - 1) / 2.0) / sigma, 2)));
}

}  // namespace

void SurfOptions::check() const {
    require(octaves >= 1 && octaves <= 10, "SURF takes 1 to 10 octaves");
    require(intervals >= 3 && intervals <= 21, "SURF takes 3 to 21 intervals");
    require(initialScale >= 0.5F && initialScale <= 64, "SURF's initial scale must be from 0.5 to 64");
    require(initialStep >= 1 && initialStep <= 64, "SURF's initial step must be from 1 to 64");
    for (const float lobe : {l1, l2, l3})
        require(lobe > 0 && lobe <= 16, "SURF's l1, l2 and l3 must be above 0 and at most 16");
    require(l4 >= 0 && l4 <= 16 && edgeScale >= 0, "SURF's l4 must be from 0 to 16, and its edge scale 0 or more");
}

double SurfOptions::scale(int octave, double interval) const {
    const double base = std::ldexp(initialScale, octave);
    return base + (interval - 1) * base / (intervals - 2) + 0.5;
}

Region SurfOptions::grid(int octave, Size image) const {
    const int border = reachOf(*this, octave) - 1;
    const Region pixels = Region::of(image).grown({-border, -border});
    return pixels.empty() ? Region() : samplesIn(pixels, step(octave));
}

int SurfOptions::halo(Size image) const {
    const int octave = lastOctave(*this, image);
    return reachOf(*this, octave) + step(octave) + 2;
}

std::int64_t SurfOptions::largestBox(Size image) const {
    const double s = largestScale(*this, lastOctave(*this, image));
    const double lobes = (l2 * s + 2) * (2 * (1 + l1) * s + 2);
    const double squares = 2 * (l3 * s + 2) * (l3 * s + 2);
    return std::max(static_cast<std::int64_t>(std::max(lobes, squares)),
                    largestDescriptorBox(static_cast<float>(surfSizePerScale * s)));
}

// The patch's corner is 11.5·√2 spacings away, and its wavelet reaches one further.
int descriptorHalo(float size) { return static_cast<int>(17.3F * sampleSpacing(size)) + 4; }

std::int64_t largestDescriptorBox(float size) {
    return static_cast<std::int64_t>(2 * std::pow(2 * sampleSpacing(size) + 2, 2));
}

IntegralImage::IntegralImage(View<const float> view, Size image, GreyScale grey, std::int64_t largestBox,
                             Stream& stream)
    : image_(image), region_(view.region), largestBox_(largestBox) {
    require(!region_.empty() && Region::of(image).contains(region_), "the view must lie within the image");
    require(grey.range.high > grey.range.low, "the grey scale needs a range");
    buffer_ = Buffer((region_.lines + 1) * pitch() * (wide() ? 8 : 4), stream);
    const GreyLevels levels{grey.range.low, static_cast<float>(whiteLevel / (double{grey.range.high} - grey.range.low)),
                            grey.fill};
    visit([&](auto out) { BURSTLENS_DISPATCH(stream, integrate, view, levels, out); });
}

void surfResponse(const IntegralImage& integral, const SurfOptions& options, int octave, int interval, View<float> out,
                  Stream& stream) {
    options.check();
    require(octave >= 0 && octave < options.octaves && interval >= 0 && interval < options.intervals,
            "there is no such octave and interval");
    if (out.region.empty()) return;
    requireCover(integral, options, octave, out.region);
    integral.visit([&]<class Sum>(View<Sum> sums) {
        Buffer storage;
        const SteppedSums<Sum> sorted = stepped<Sum>(sums, options.step(octave), storage, stream);
        BURSTLENS_DISPATCH(stream, respond, sorted, filterOf(options, options.scale(octave, interval), sorted), out);
    });
}

KeypointArray KeypointArray::of(const std::vector<Keypoint>& keypoints, Stream& stream) {
    return {upload(keypoints, stream), static_cast<int>(keypoints.size())};
}

std::vector<Keypoint> KeypointArray::values(Stream& stream) const {
    std::vector<Keypoint> keypoints(count);
    copyBytes(buffer.data(), keypoints.data(), count * std::int64_t{sizeof(Keypoint)}, stream);
    stream.synchronize();
    return keypoints;
}

KeypointArray findSurfKeypoints(const IntegralImage& integral, const SurfOptions& options, const SurfSearch& search,
                                Stream& stream) {
    options.check();
    require(search.threshold >= 0 && search.limit >= 0, "SURF's threshold and limit cannot be negative");
    require(!search.mask || search.mask.region.contains(integral.region()), "the mask must cover the integral image");
    KeypointArray found;
    integral.visit([&]<class Sum>(View<Sum> sums) { found = findTyped<Sum>(sums, integral, options, search, stream); });
    return found;
}

void describeSurfKeypoints(const IntegralImage& integral, KeypointArray& keypoints, bool orient,
                           View<float> descriptors, Stream& stream) {
    if (keypoints.count == 0) return;
    require(!descriptors || descriptors.region == Region{0, 0, keypoints.count, 64} ||
                descriptors.region == Region{0, 0, keypoints.count, 128},
            "each keypoint needs a line of 64 or 128 values");
    SurfWeights weights{};
    fillGaussian(weights.orientation, 2);
    fillGaussian(weights.sample, 2.5);
    fillGaussian(weights.cell, 1.5);
    integral.visit([&]<class Sum>(View<Sum> sums) {
        const DescribeJob<Sum> job{sums,   keypoints.buffer.data<Keypoint>(), keypoints.count, orient, descriptors,
                                   weights};
        BURSTLENS_DISPATCH(stream, describe, job);
    });
}

}  // namespace burstlens
