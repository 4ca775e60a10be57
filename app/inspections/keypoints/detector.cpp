#include "app/inspections/keypoints/detector.h"

#include <filesystem>

#include "app/engine/context.h"
#include "app/engine/file_error.h"
#include "app/engine/image_stages.h"
#include "app/engine/measures.h"
#include "app/engine/stage.h"
#include "app/inspections/chain.h"
#include "app/inspections/keypoints/peers.h"
#include "app/inspections/keypoints/surf_strips.h"
#include "app/inspections/shapes.h"
#include "app/model/product.h"

namespace burstlens {
namespace {

/// A hundredth of the default. Maxima are kept down to it, and below only if the threshold goes there.
constexpr float weakestCached = 0.001F;

bool loadsKeypoints(const Parameters& all) {
    return all.has("keypoints") && !all.isDefault("keypoints") && all.text("detector") == "surf";
}

Parameter onlyFor(const std::string& detector, Parameter parameter, bool detects = true) {
    parameter.whyIdle = [detector, detects](const Parameters& all) -> std::string {
        if (!detector.empty() && all.text("detector") != detector) return "with --detector " + all.text("detector");
        return detects && loadsKeypoints(all) ? "with --keypoints" : "";
    };
    return parameter;
}

Parameter advanced(Parameter parameter) {
    parameter.advanced = true;
    return parameter;
}

std::vector<Parameter> surfParameters() {
    const auto shape = [](const char* name, const char* label, const char* help, double initial, double least,
                          double most, int decimals, double slider) {
        return advanced(
            onlyFor("surf", numberParameter(name, label, help, initial, least, most, decimals, {.most = slider})));
    };
    return {onlyFor("surf",
                    numberParameter("threshold", "Threshold", "SURF's least response", 0.1, 0, 1e6, 4, {100, true})),
            onlyFor("surf", numberParameter("octaves", "Octaves", "Each doubles the scale and the step", 4, 1, 10, 0)),
            onlyFor("surf", numberParameter("intervals", "Intervals", "Scales in each octave", 4, 3, 21, 0)),
            onlyFor("surf", {"extended", "128 values", "Descriptors of 128 values, and else of 64", true}, false),
            onlyFor("surf", {"upright", "Upright", "Skip the orientation", false}, false),
            shape("initial-scale", "Initial scale", "Of the first octave", 2, 0.5, 64, 2, 8),
            shape("initial-step", "Initial step", "Pixels between the first octave's samples", 1, 1, 64, 0, 8),
            shape("l1", "l1", "The length of an outer lobe of Dxx and Dyy, in scales", 2, 0.1, 16, 3, 6),
            shape("l2", "l2", "The width of those lobes, in scales", 10.0 / 3, 0.1, 16, 3, 6),
            shape("l3", "l3", "The side of a square of Dxy, in scales", 2, 0.1, 16, 3, 6),
            shape("l4", "l4", "The gap between those squares, in scales", 2.0 / 3, 0, 16, 3, 6),
            shape("edge-scale", "Edge scale", "The weight of Dxy", 0.81, 0, 100, 2, 2)};
}

Range parseGreyRange(const std::string& text) {
    const std::vector<std::string> ends = splitAt(text, ',');
    const Range range{static_cast<float>(parseNumber(ends[0]).value_or(noData)),
                      static_cast<float>(parseNumber(ends.back()).value_or(noData))};
    if (ends.size() != 2 || !(range.high > range.low) || !std::isfinite(range.high - range.low))
        throw InvalidArgument("--grey-range takes the values of black and white, as in 0,4095, not \"" + text + '"');
    return range;
}

/// Tells a file from what it was when it was last read.
std::string stampOf(const std::string& path) {
    std::error_code ignored;
    return path + std::to_string(std::filesystem::last_write_time(path, ignored).time_since_epoch().count()) + ' ' +
           std::to_string(std::filesystem::file_size(path, ignored));
}

RasterPtr maskFromFile(const std::string& path, Size size, Context& context) {
    const RasterPtr values = *context.remember("mask" + stampOf(path), [&] {
        const Dataset dataset = openDataset(path);
        const std::optional<Picture> picture = dataset.images.empty() ? std::nullopt : dataset.picture({});
        if (!picture) throw FileError(path, "a mask is an image of real values, nonzero inside");
        return quantityOf(picture->grey(), Quantity::Amplitude);
    });
    if (values->size() != size)
        throw FileError(path, "the mask is " + sizeText(values->size()) + " and the image is " + sizeText(size) +
                                  " (lines x samples). They must have one size");
    return values;
}

std::int64_t limitOf(const Parameters& parameters, Size size) {
    const auto byRatio = static_cast<std::int64_t>(
        std::min(parameters.number("features-ratio") * static_cast<double>(size.pixels()) + 1e-6, 1e9));
    return parameters.whole("max-features") > 0 ? std::min<std::int64_t>(byRatio, parameters.whole("max-features"))
                                                : byRatio;
}

Detection loaded(const GreyImage& image, const Parameters& parameters, Context& context) {
    const std::string path = parameters.text("keypoints");
    const bool upright = parameters.isOn("upright");
    const bool keeps = parameters.isOn("keep-angles");
    Detection detection{.key = joined({"loaded", stampOf(path),
                                       upright ? "upright"
                                       : keeps ? "kept"
                                               : "",
                                       image.key()})};
    detection.all = context.remember(detection.key, [&] {
        Features features{readKeypoints(path, image.values->size())};
        for (Keypoint& keypoint : features.keypoints) keypoint.angle = upright ? 0 : keypoint.angle;
        if (!upright && !keeps) describeInStrips(image, features, true, context);
        return features;
    });
    detection.count = detection.all->keypoints.size();
    return detection;
}

}  // namespace

std::vector<Parameter> detectorParameters() {
    std::vector<std::string> detectors{"sift", "orb"};
    if (builtWithSurf) detectors.insert(detectors.begin(), "surf");
    std::vector<Parameter> all{
        choiceParameter("detector", "Detector", "SIFT and ORB are OpenCV's, on the host, for comparison", detectors),
        onlyFor("sift",
                numberParameter("sift-threshold", "Threshold", "SIFT's least response", 0.0133, 0, 1, 4, {0.2, true})),
        onlyFor("orb", numberParameter("orb-threshold", "Threshold", "ORB's least response", 0, 0, 1, 6, {0.1, true}))};
    for (Parameter& parameter : builtWithSurf ? surfParameters() : std::vector<Parameter>())
        all.push_back(std::move(parameter));
    all.insert(
        all.end(),
        {onlyFor("", numberParameter("max-features", "Most keypoints",
                                     "Keep at most this many, the strongest; 0 leaves it to the ratio", 0, 0, 1e9, 0,
                                     {1e5, true})),
         advanced(onlyFor(
             "", numberParameter("features-ratio", "Features ratio", "Keep at most this many keypoints for each pixel",
                                 0.01, 0, 1, 4, {.logarithmic = true}))),
         onlyFor("", textParameter("mask", "Mask", "An image of the same size, nonzero where keypoints may lie",
                                   TextKind::File)),
         onlyFor("", regionParameter("Where keypoints may lie")),
         textParameter("grey-range", "Grey range",
                       "The values of black and white, as in 0,4095; by default the file's, or found from its values",
                       TextKind::Typed, parseGreyRange)});
    for (Parameter& parameter : all) parameter.link = "keypoints-" + parameter.name;
    return all;
}

std::string thresholdNameOf(const Parameters& parameters) {
    return parameters.text("detector") == "surf" ? "threshold" : parameters.text("detector") + "-threshold";
}

GreyImage GreyImage::of(const Picture& picture, const Parameters& parameters, bool masked, Context& context) {
    GreyImage image{picture.grey(), parameters.isDefault("grey-range") ? fullRangeOf(picture, context)
                                                                       : parseGreyRange(parameters.text("grey-range"))};
    const auto restrict = [&](const RasterPtr& inside) {
        image.mask = quantityOf(inside, Quantity::Value, image.mask);
    };
    if (picture.alpha || picture.noData || picture.type == StoredType::Float32) {
        const Moments moments = momentsOf(image.values, context);
        image.fill = static_cast<float>(moments.mean());
        if (moments.count < picture.size().pixels()) restrict(validityOf(image.values));
    }
    if (!masked || loadsKeypoints(parameters)) return image;
    if (!parameters.isDefault("mask")) restrict(maskFromFile(parameters.text("mask"), picture.size(), context));
    if (!parameters.isDefault("region")) restrict(polygonMask(polygonOf(parameters.text("region")), picture.size()));
    return image;
}

std::string greyRangeWarning(const Picture& picture, const GreyImage& image, const Parameters& parameters) {
    const bool isWhole = picture.type != StoredType::Float32 || picture.packing;
    const bool isFound = picture.bitsUnknown ? image.range.high < 65535 : !picture.range;
    if (!isWhole || !isFound || !parameters.isDefault("grey-range")) return {};
    return "The file declares no grey range, so black to white is taken as " + roughText(image.range.low, 6) + " to " +
           roughText(image.range.high, 6) + ", from its values. --grey-range sets another.";
}

std::string GreyImage::key() const {
    return joined({values->key(), exactText(range.low), exactText(range.high), mask ? mask->key() : ""});
}

RasterPtr GreyImage::stretched() const {
    const float gain = 1 / (range.high - range.low);
    return mixed({values}, {{gain}, -gain * range.low});
}

Detection detect(const GreyImage& image, const Parameters& parameters, Context& context) {
    if (loadsKeypoints(parameters)) return loaded(image, parameters, context);
    const std::string detector = parameters.text("detector");
    const auto threshold = static_cast<float>(parameters.number(thresholdNameOf(parameters)));
    // One more than may be kept tells whether the limit bites. The ratio's limit alone is in the key, so that the
    // other only filters too.
    const std::int64_t limit = limitOf(parameters, image.values->size());
    Parameters widest = parameters;
    if (detector != "orb") widest.set("max-features", 0.0);  // ORB shares its number out among its octaves.
    const std::int64_t sought = limitOf(widest, image.values->size()) + 1;
    const float floor = threshold >= weakestCached ? weakestCached : 0;
    Detection detection{.key = joined({detector, std::to_string(sought), image.key()})};
    if (detector == "surf")
        detection.key += joined({surfKey(parameters), exactText(floor), parameters.text("upright")});
    detection.all = context.remember(detection.key, [&] {
        if (detector != "surf") return detectWithOpenCv(detector, image, static_cast<int>(sought), context);
        Features features{findInStrips(image, parameters, floor, static_cast<int>(sought), context)};
        if (!parameters.isOn("upright")) describeInStrips(image, features, true, context);
        return features;
    });
    const std::vector<Keypoint>& all = detection.all->keypoints;
    const std::int64_t above =
        std::partition_point(all.begin(), all.end(),
                             [&](const Keypoint& k) { return k.response > threshold || threshold == 0; }) -
        all.begin();
    detection.limited = above > limit;
    detection.count = std::min(above, limit);
    return detection;
}

std::shared_ptr<const Features> described(const GreyImage& image, const Detection& detection, std::size_t first,
                                          std::size_t count, const Parameters& parameters, Context& context) {
    const Features& all = *detection.all;
    const bool surf = parameters.text("detector") == "surf";
    const int length = !surf ? all.length : parameters.isOn("extended") ? 128 : 64;
    return context.remember(
        joined({"described", std::to_string(first), std::to_string(count), std::to_string(length), detection.key}),
        [&] {
            Features part{{all.keypoints.data() + first, all.keypoints.data() + first + count}, length, {}, all.binary};
            if (surf)
                describeInStrips(image, part, false, context);
            else
                part.descriptors.assign(all.descriptors.data() + first * length,
                                        all.descriptors.data() + (first + count) * length);
            return part;
        });
}

}  // namespace burstlens
