#include <fmt/format.h>

#include "app/engine/image_stages.h"
#include "app/engine/measures.h"
#include "app/engine/stage.h"
#include "app/engine/strips.h"
#include "app/inspections/keypoints/detector.h"
#include "app/inspections/keypoints/keypoints_inspection.h"
#include "app/inspections/layer_values.h"
#include "app/inspections/wavelet/statistics.h"
#include "app/qa/measures.h"
#include "app/qa/measuring.h"

namespace burstlens::qa {
namespace {

/// The median of |HH1| for white noise of deviation 1: that of a normal distribution, times the band's gain.
constexpr double noiseMedian = 0.6745 * 1.9655;

/// The share of the shown bands' values that lie at an end of the scale.
double clippedShare(const Picture& picture, Context& context) {
    Moments ends;
    for (const std::size_t band : picture.shown) {
        const RasterPtr values = quantityOf(picture.bands[band].raster, Quantity::Value, picture.alpha);
        for (const float end : {picture.range->low, picture.range->high})
            ends.add(momentsOf(mixed({values}, {.offset = -end}), context));
    }
    return 2.0 * static_cast<double>(ends.zeros) / static_cast<double>(ends.count);
}

}  // namespace

Layer measureImage(QaItem& item, const inspections::Input& input, const Measuring& how, Context& context) {
    if (input.imageCount() == 0) throw FileError(input.path, "this is a radio recording, for Spectrum and OFDM");
    const Picture picture = inspections::InputKind<inspections::OnePicture>::take(input, context).picture;
    Layer layer = picture.layer({}, {});
    const auto pixels = static_cast<double>(picture.size().pixels());
    const Moments grey = momentsOf(picture.grey(), context);
    item.measures["no_data_share"] = 1 - static_cast<double>(grey.count) / pixels;
    item.size = picture.size();
    if (!item.date.empty()) item.measures["day"] = secondsBetween(Instant(), parseDay(item.date, "%F").value()) / 86400;
    if (!(grey.most > grey.least)) {
        item.details[blankDetail] = grey.count == 0
                                        ? "No data. No pixel has any."
                                        : fmt::format("It is blank: every pixel is {}.", roughText(grey.least));
        return layer;
    }
    if (input.stack() != nullptr) {
        item.subject = Subject::Complex;
        // Speckle says nothing of sharpness or noise.
        measureInterference(item, input.first().raster, input.stack()->layout.segments[0].sampling.rangeRateHz, {},
                            context);
        return layer;
    }
    if (!input.phase) measurePixels(item, picture, context);
    const Range range = inspections::fullRangeOf(picture, context);
    const inspections::DetectorSettings& detector =
        how.parameters.at(&inspections::keypointsInspection()).as<inspections::KeypointSettings>().detector;
    const auto found = static_cast<double>(
        inspections::detect(inspections::GreyImage::of(picture, detector, false, context), detector, context).count);
    item.measures.insert({{"keypoints", found}, {"keypoint_density", 1e6 * found / static_cast<double>(grey.count)}});
    if (Picture stored = picture.packing ? picture.packed() : picture; stored.type != StoredType::Float32) {
        if (!stored.range) stored.range = limitsOf(stored.type);
        item.measures["clipped_share"] = clippedShare(stored, context);
    }
    if (std::min(picture.size().lines, picture.size().samples) < 16) return layer;

    // Bands 1 and 2 are HL3 and LH3, 7 and 8 are HL1 and LH1, and 9 is HH1.
    const inspections::Decomposition bands =
        inspections::Decomposition::of(Picture::of({}, {picture.grey()}), WaveletFilter::Lossy97, 3, context);
    const auto detail = [&](std::size_t first) {
        return std::hypot(inspections::bandMoments(bands, {0}, first, context).rms(),
                          inspections::bandMoments(bands, {0}, first + 1, context).rms());
    };
    if (detail(1) > 0) item.measures["sharpness"] = detail(7) / detail(1);
    const auto reach = static_cast<float>(4 * inspections::bandMoments(bands, {0}, 9, context).rms());
    const auto median = reach > 1e-30F ? histogramOf(quantityOf(bands.masked(0, 9), Quantity::Amplitude), {0, reach},
                                                     4096, context, "Noise")
                                             ->quantile(0.5)
                                       : 0;
    item.measures["noise"] = median.value_or(0) / noiseMedian / (range.high - range.low);
    return layer;
}

}  // namespace burstlens::qa
