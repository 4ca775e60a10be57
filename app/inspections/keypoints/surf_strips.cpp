#include "app/inspections/keypoints/surf_strips.h"

#include "app/engine/context.h"
#include "app/engine/image_stages.h"
#include "app/engine/stage.h"
#include "app/engine/strips.h"
#include "gpu/surf/surf.h"

namespace burstlens::inspections {

#if BURSTLENS_WITH_SURF

namespace {

SurfOptions optionsOf(const SurfShape& shape) {
    const auto real = [](double value) { return static_cast<float>(value); };
    return {shape.octaves,  shape.intervals, real(shape.initialScale), shape.initialStep,    real(shape.l1),
            real(shape.l2), real(shape.l3),  real(shape.l4),           real(shape.edgeScale)};
}

Region withLinesAround(Region strip, int halo, const Raster& raster) {
    return strip.grown({halo, 0}).intersected(raster.bounds());
}

/// An integral image, and its copy in the order of an octave's steps.
constexpr std::int64_t scratchPerPixel = 16;

Tile readWithRoom(const Raster& values, Region region, Context& context) {
    Tile tile = values.read(region, context);
    context.cache().makeRoom(scratchPerPixel * region.pixels());
    return tile;
}

/// The halo is tall, so the strips are several times that where the budget has room.
std::vector<Region> tallStrips(const RasterPtr& values, int halo, Context& context) {
    const std::int64_t room = context.cache().budget() / (3 * scratchPerPixel) / values->size().samples - 2 * halo;
    std::vector<Region> strips;
    for (const Region& strip : stripsOf({values}, values->bounds(), context)) {
        if (strips.empty() || strips.back().lines + strip.lines > std::min<std::int64_t>(room, 8 * halo))
            strips.push_back(strip);
        else
            strips.back().lines += strip.lines;
    }
    return strips;
}

}  // namespace

std::vector<Keypoint> findInStrips(const GreyImage& image, const SurfShape& shape, float threshold, int limit,
                                   Context& context) {
    const SurfOptions options = optionsOf(shape);
    const Raster& values = *image.values;
    const int halo = options.halo(values.size());
    const std::vector<Region> strips = tallStrips(image.values, halo, context);
    std::vector<Keypoint> all;
    for (const Region& strip : strips) {
        context.checkpoint({"Keypoints", 1.0 * strip.line / values.size().lines});
        const Region region = withLinesAround(strip, halo, values);
        values.prefetch(region, context);
        if (&strip != &strips.back() && 2 * scratchPerPixel * region.pixels() < context.cache().budget())
            values.prefetch(withLinesAround(*(&strip + 1), halo, values), context);
        const IntegralImage integral(readWithRoom(values, region, context).as<float>(), values.size(),
                                     {image.range, image.fill}, options.largestBox(values.size()), context.stream());
        const Tile mask = image.mask ? image.mask->read(region, context) : Tile();
        const std::vector<Keypoint> found =
            findSurfKeypoints(integral, options, {strip, threshold, limit, mask.as<float>()}, context.stream())
                .values(context.stream());
        const auto middle = all.insert(all.end(), found.begin(), found.end());
        std::inplace_merge(all.begin(), middle, all.end(), Stronger());
        all.resize(std::min<std::size_t>(all.size(), limit));
        // What is weaker than a full list's last cannot enter it.
        if (std::ssize(all) == limit) threshold = std::max(threshold, std::nextafter(all.back().response, 0.0F));
    }
    return all;
}

void describeInStrips(const GreyImage& image, io::Features& features, bool orient, Context& context) {
    const Raster& values = *image.values;
    Stream& stream = context.stream();
    const int length = features.length;
    features.descriptors.resize(features.keypoints.size() * length);
    for (const Region& strip : tallStrips(image.values, SurfOptions().halo(values.size()), context)) {
        std::vector<std::size_t> places;
        std::vector<Keypoint> own;
        Region lines{strip.endLine(), 0, 0, strip.samples};
        int end = strip.line;
        float largest = 0;
        for (std::size_t index = 0; index < features.keypoints.size(); ++index) {
            const Keypoint& keypoint = features.keypoints[index];
            const int line = std::clamp(static_cast<int>(keypoint.y), 0, values.size().lines - 1);
            if (line < strip.line || line >= strip.endLine()) continue;
            places.push_back(index);
            own.push_back(keypoint);
            lines.line = std::min(lines.line, line);
            end = std::max(end, line + 1);
            largest = std::max(largest, keypoint.size);
        }
        if (own.empty()) continue;
        context.checkpoint({length > 0 ? "Descriptors" : "Orientations", 1.0 * strip.line / values.size().lines});
        const Region region = withLinesAround(lines.withLines(lines.line, end), descriptorHalo(largest), values);
        const IntegralImage integral(readWithRoom(values, region, context).as<float>(), values.size(),
                                     {image.range, image.fill}, largestDescriptorBox(largest), stream);
        KeypointArray array = KeypointArray::of(own, stream);
        const Buffer buffer(std::ssize(own) * length * std::int64_t{sizeof(float)}, stream);
        describeSurfKeypoints(integral, array, orient, {buffer.data<float>(), {0, 0, array.count, length}, length},
                              stream);
        own = array.values(stream);
        const std::vector<float> descriptors = download<float>(buffer, stream);
        for (std::size_t index = 0; index < own.size(); ++index) {
            features.keypoints[places[index]] = own[index];
            std::copy_n(descriptors.data() + index * length, length,
                        features.descriptors.data() + places[index] * length);
        }
    }
}

RasterPtr responseMap(const GreyImage& image, const SurfShape& shape, int octave, int interval) {
    const SurfOptions options = optionsOf(shape);
    const Size size = image.values->size();
    const int step = options.step(octave);
    const int halo = options.halo(size);
    const auto compute = [=, grey = GreyScale{image.range, image.fill}](std::span<const Tile> in, AnyView out,
                                                                        Stream& stream) {
        fillWithNoData(out, stream);
        const Region inner = out.region.intersected(options.grid(octave, size));
        if (inner.empty()) return;
        const IntegralImage integral(in[0].as<float>(), size, grey, options.largestBox(size), stream);
        surfResponse(integral, options, octave, interval, out.part(inner).as<float>(), stream);
    };
    const StageInput pixels{image.values, [=](Region region) {
                                return region.inPixels({step, step}).grown({halo, halo});
                            }};
    const RasterPtr samples = makeStage({.name = makeKey("response", shape, octave, interval, image.range, image.fill),
                                         .size = Region::of(size).inBlocks({step, step}).size(),
                                         .inputs = {pixels},
                                         .compute = compute,
                                         .seams = std::vector<int>()});
    const RasterPtr map =
        step == 1 ? samples
                  : warped(samples, {1.0 / step, 0, 0, 0, 1.0 / step, 0, 0, 0, 1}, size, Interpolation::Nearest);
    return quantityOf(map, Quantity::Value, image.mask);
}

#else

namespace {
constexpr const char* leftOut = "this build of Burstlens leaves SURF out";
}

std::vector<Keypoint> findInStrips(const GreyImage&, const SurfShape&, float, int, Context&) { throw Error(leftOut); }
void describeInStrips(const GreyImage&, io::Features&, bool, Context&) { throw Error(leftOut); }
RasterPtr responseMap(const GreyImage&, const SurfShape&, int, int) { throw Error(leftOut); }

#endif

}  // namespace burstlens::inspections
