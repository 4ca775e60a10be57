#include "app/inspections/keypoints/detector.h"

#include <fmt/format.h>

#include "app/engine/context.h"
#include "app/engine/file_error.h"
#include "app/engine/image_stages.h"
#include "app/engine/measures.h"
#include "app/engine/stage.h"
#include "app/inspections/keypoints/peers.h"
#include "app/inspections/keypoints/surf_strips.h"
#include "app/inspections/layer_values.h"
#include "app/inspections/picture_input.h"
#include "app/inspections/shapes.h"
#include "app/io/files/file_stamp.h"

namespace burstlens::inspections {
namespace {

/// A hundredth of the default. Maxima are kept down to it, and below only if the threshold goes there.
constexpr float weakestCached = 0.001F;

RasterPtr readMask(const std::string& path, Size size, Context& context) {
    const Picture mask = openPictureInput(path, "a mask is an image of real values, nonzero inside", context);
    RasterPtr values = quantityOf(mask.grey(), Quantity::Amplitude);
    if (values->size() != size)
        throw FileError(path,
                        fmt::format("the mask is {} and the image is {} (lines x samples). They must have one size",
                                    sizeText(values->size()), sizeText(size)));
    return values;
}

Detection loadKeypoints(const GreyImage& image, const DetectorSettings& settings, Context& context) {
    Detection detection{.key = makeKey("loaded keypoints", io::FileStamp(settings.keypoints), settings.upright,
                                       settings.keepsAngles, image)};
    detection.all = context.remember(detection.key, [&] {
        io::Features features{io::readKeypoints(settings.keypoints, image.values->size())};
        if (settings.upright) {
            for (Keypoint& keypoint : features.keypoints) keypoint.angle = 0;
        } else if (!settings.keepsAngles) {
            describeInStrips(image, features, true, context);
        }
        return features;
    });
    detection.count = detection.all->keypoints.size();
    return detection;
}

/// All that a search depends on. The threshold and the limit on the count then only filter what it finds.
struct KeypointSearch {
    GreyImage image;
    Detector detector = Detector::Surf;
    int most = 0;
    SurfShape shape;
    float leastResponse = 0;
    bool upright = false;

    io::Features run(Context& context) const {
        if (detector != Detector::Surf) return detectWithOpenCv(detector, image, most, context);
        io::Features features{findInStrips(image, shape, leastResponse, most, context)};
        if (!upright) describeInStrips(image, features, true, context);
        return features;
    }
};

}  // namespace

GreyRange GreyRange::of(const Picture& picture, const DetectorSettings& settings, Context& context) {
    if (settings.greyRange) return {.range = *settings.greyRange, .unit = picture.unit};
    GreyRange grey{.range = fullRangeOf(picture, context), .unit = picture.unit};
    const bool isFound = picture.bitsUnknown ? grey.range.high < 65535 : !picture.range;
    const bool holdsWholeNumbers = picture.type != StoredType::Float32 || picture.packing;
    if (isFound) grey.origin = holdsWholeNumbers ? Origin::FoundForWholeNumbers : Origin::FoundForFloats;
    return grey;
}

GreyImage GreyImage::of(const Picture& picture, const DetectorSettings& settings, bool masked, Context& context) {
    GreyImage image{.values = picture.grey(), .range = GreyRange::of(picture, settings, context).range};
    const auto restrictTo = [&](const RasterPtr& inside) {
        image.mask = quantityOf(inside, Quantity::Value, image.mask);
    };
    if (picture.alpha || picture.noData || picture.type == StoredType::Float32) {
        const Moments moments = momentsOf(image.values, context);
        image.fill = static_cast<float>(moments.mean());
        if (moments.count < picture.size().pixels()) restrictTo(validityOf(image.values));
    }
    if (!masked || settings.loadsKeypoints()) return image;
    if (!settings.mask.empty()) restrictTo(readMask(settings.mask, picture.size(), context));
    if (!settings.region.empty()) restrictTo(polygonMask(polygonOf(settings.region), picture.size()));
    return image;
}

RasterPtr GreyImage::stretched() const {
    const float gain = 1 / (range.high - range.low);
    return mixed({values}, {.weights = {gain}, .offset = -gain * range.low});
}

Detection detect(const GreyImage& image, const DetectorSettings& settings, Context& context) {
    if (settings.loadsKeypoints()) return loadKeypoints(image, settings, context);
    const auto threshold = static_cast<float>(settings.threshold());
    const auto byRatio = static_cast<int>(
        std::min(settings.featuresRatio * static_cast<double>(image.values->size().pixels()) + 1e-6, 1e9));
    const int limit = settings.maxFeatures > 0 ? std::min(byRatio, settings.maxFeatures) : byRatio;

    // One more than may be kept tells whether the limit bites. ORB shares its number out among its octaves, so it needs
    // the real one.
    KeypointSearch search{
        .image = image, .detector = settings.kind, .most = (settings.kind == Detector::Orb ? limit : byRatio) + 1};
    if (settings.kind == Detector::Surf) {
        search.shape = settings.shape;
        search.leastResponse = threshold >= weakestCached ? weakestCached : 0;
        search.upright = settings.upright;
    }
    Detection detection{.key = makeKey("keypoints", search)};
    detection.all = context.remember(detection.key, [&] { return search.run(context); });

    const std::vector<Keypoint>& all = detection.all->keypoints;
    const auto isAbove = [&](const Keypoint& keypoint) { return keypoint.response > threshold || threshold == 0; };
    const std::int64_t above = std::ranges::partition_point(all, isAbove) - all.begin();
    detection.limited = above > limit;
    detection.limitIsCount = limit < byRatio;
    detection.count = std::min<std::int64_t>(above, limit);
    return detection;
}

std::shared_ptr<const io::Features> described(const GreyImage& image, const Detection& detection, std::size_t first,
                                              std::size_t count, const DetectorSettings& settings, Context& context) {
    const io::Features& all = *detection.all;
    const bool isSurf = settings.kind == Detector::Surf;
    const int surfLength = settings.extended ? 128 : 64;
    const int length = isSurf ? surfLength : all.length;
    return context.remember(makeKey("descriptors", first, count, length, detection.key), [&] {
        io::Features part{.keypoints = {all.keypoints.data() + first, all.keypoints.data() + first + count},
                          .length = length,
                          .binary = all.binary};
        if (isSurf) {
            describeInStrips(image, part, false, context);
        } else {
            part.descriptors.assign(all.descriptors.data() + first * length,
                                    all.descriptors.data() + (first + count) * length);
        }
        return part;
    });
}

}  // namespace burstlens::inspections
