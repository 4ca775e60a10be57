#include "app/inspections/keypoints/peers.h"

#include <fmt/format.h>

#include <numeric>
#include <opencv2/features2d.hpp>

#include "app/engine/context.h"
#include "app/engine/image_stages.h"
#include "app/engine/stage.h"
#include "app/engine/strips.h"
#include "gpu/runtime/parallel.h"
#include "gpu/runtime/system.h"

namespace burstlens::inspections {
namespace {

/// SIFT's pyramids hold eleven float images of twice the size, and their octaves.
constexpr std::int64_t siftBytesPerPixel = 260;
constexpr std::int64_t orbBytesPerPixel = 30;
/// A tenth of OpenCV's default, so that the threshold can move both ways.
constexpr double siftContrast = 0.004;

cv::Mat inBytes(const RasterPtr& raster, Context& context) {
    cv::Mat bytes(raster->size().lines, raster->size().samples, CV_8U);
    forEachStrip({raster}, raster->bounds(), context, "Reading", [&](Region strip, const std::vector<Tile>& tiles) {
        const Tile tile = download(tiles[0].view, context.stream());
        cv::Mat(strip.lines, strip.samples, CV_32F, tile.view.data, tile.view.pitchBytes())
            .convertTo(bytes.rowRange(strip.line, strip.endLine()), CV_8U);
    });
    return bytes;
}

}  // namespace

io::Features detectWithOpenCv(Detector detector, const GreyImage& image, int limit, Context& context) {
    const bool sift = detector == Detector::Sift;
    const Size size = image.values->size();
    if (const std::int64_t needed = size.pixels() * (sift ? siftBytesPerPixel : orbBytesPerPixel);
        needed > availableHostMemory())
        throw Error(
            fmt::format("OpenCV's {} takes the image in one piece, and {} pixels would need {} MiB, more than is free",
                        upperCase(nameOf(detector)), sizeText(size), countText(needed >> 20)));
    io::Features features{.length = sift ? 128 : 256, .binary = !sift};
    if (std::min(size.lines, size.samples) < 8) return features;  // OpenCV's pyramids fail on less.
    const float gain = 255 / (image.range.high - image.range.low);
    const cv::Mat grey = inBytes(
        mixed({image.values}, {{gain}, -gain * image.range.low, gain * (image.fill - image.range.low)}), context);
    const cv::Mat mask =
        image.mask ? inBytes(mixed({validityOf(quantityOf(image.mask, Quantity::Value, image.mask))}, {{255}}), context)
                   : cv::Mat();
    context.checkpoint({upperCase(nameOf(detector)), 0.5});
    cv::setNumThreads(threadLimit());
    // SIFT applies its own limit before its mask.
    const auto finder = sift ? cv::Ptr<cv::Feature2D>(cv::SIFT::create(image.mask ? 0 : limit, 3, siftContrast))
                             : cv::Ptr<cv::Feature2D>(cv::ORB::create(limit));
    std::vector<cv::KeyPoint> found;
    cv::Mat descriptors;
    finder->detectAndCompute(grey, mask, found, descriptors);

    std::vector<Keypoint> all;
    for (const cv::KeyPoint& k : found)
        all.push_back({k.pt.x, k.pt.y, k.size, k.angle, k.response, static_cast<std::int8_t>(k.octave & 255)});
    std::vector<int> order(all.size());
    std::iota(order.begin(), order.end(), 0);
    // SIFT gives one place several angles.
    std::sort(order.begin(), order.end(), [&](int a, int b) {
        return Stronger()(all[a], all[b]) || (!Stronger()(all[b], all[a]) && all[a].angle < all[b].angle);
    });
    order.resize(std::min<std::size_t>(order.size(), limit));
    for (const int index : order) {
        features.keypoints.push_back(all[index]);
        for (int at = 0; at < features.length; ++at)
            features.descriptors.push_back(
                sift ? descriptors.at<float>(index, at)
                     : static_cast<float>(descriptors.at<std::uint8_t>(index, at / 8) >> (at % 8) & 1));
    }
    return features;
}

}  // namespace burstlens::inspections
