#include "app/inspections/wavelet/rate_curve.h"

#include "app/engine/context.h"
#include "app/engine/measures.h"
#include "app/engine/mosaic.h"
#include "app/inspections/wavelet/opponent_colours.h"
#include "app/inspections/wavelet/statistics.h"

namespace burstlens::inspections {
namespace {

/// Steps and thresholds start at one level of an 8-bit picture, and double.
constexpr int stepPoints = 9;
constexpr int thresholdPoints = 7;

/// Each point costs a whole inverse transform, so a larger picture is measured on a grid of tiles.
constexpr std::int64_t mostWholePixels = 8 << 20;
constexpr int sampleTileSide = 512;
constexpr int sampleTilesPerSide = 4;

/// Where the tiles start along a side, and their length.
std::pair<std::vector<int>, int> spreadTiles(int side) {
    if (side <= sampleTilesPerSide * sampleTileSide) return {{0}, side};
    const int cell = side / sampleTilesPerSide;
    std::vector<int> starts;
    for (int tile = 0; tile < sampleTilesPerSide; ++tile) starts.push_back(tile * cell + (cell - sampleTileSide) / 2);
    return {starts, sampleTileSide};
}

/// The tiles of each band, side by side.
Picture sampleTiles(const Picture& picture) {
    const auto [tops, lines] = spreadTiles(picture.size().lines);
    const auto [lefts, samples] = spreadTiles(picture.size().samples);
    const Size size{static_cast<int>(tops.size()) * lines, static_cast<int>(lefts.size()) * samples};
    Picture sample = picture;
    sample.alpha = nullptr;
    for (Picture::Band& band : sample.bands) {
        std::vector<MosaicPiece> pieces;
        for (int row = 0; row < std::ssize(tops); ++row) {
            for (int column = 0; column < std::ssize(lefts); ++column)
                pieces.push_back(
                    {band.raster, {tops[row], lefts[column], lines, samples}, row * lines, column * samples});
        }
        band.raster = makeMosaic(size, pieces);
    }
    return sample;
}

RateSubject sampleSubject(RateSubject subject, Context& context) {
    const Decomposition& whole = subject.bands;
    subject.bands = Decomposition::of(sampleTiles(whole.reconstruction()), whole.filter, whole.levels(), context);
    subject.original.picture = sampleTiles(subject.original.picture);
    if (subject.clean) subject.clean->picture = sampleTiles(subject.clean->picture);
    return subject;
}

/// Quantised bands are in opponent colours.
RatePoint measureRatePoint(const RateSubject& subject, double setting, const Decomposition& edited, Context& context) {
    const Picture reconstruction = (edited.steps.empty() ? edited : toPrimaries(edited)).reconstruction();
    const std::vector<RasterPtr> errors = subject.original.errorsOf(reconstruction);
    const std::vector<RasterPtr> cleanErrors =
        subject.clean ? subject.clean->errorsOf(reconstruction) : std::vector<RasterPtr>();
    return *context.remember(makeKey("rate point", setting, errors, cleanErrors), [&] {
        const BandStatistics statistics{.edited = edited, .unedited = subject.bands, .range = subject.range};
        std::vector<RasterPtr> inOnePass = errors;
        std::ranges::copy(cleanErrors, std::back_inserter(inOnePass));
        std::ranges::copy(edited.allMasked(), std::back_inserter(inOnePass));
        measureTogether(inOnePass, statistics.likelyHistograms(), context);

        WaveletFindings findings;
        statistics.measure(findings, context);
        RatePoint point{.setting = setting,
                        .bitsPerPixel = findings.bitsPerPixel.value_or(0),
                        .psnrDb = subject.original.psnrOf(reconstruction, context)};
        if (subject.clean) point.psnrCleanDb = subject.clean->psnrOf(reconstruction, context);
        return point;
    });
}

}  // namespace

RateCurves measureRateCurves(const RateSubject& subject, bool withThresholds, bool isSoft, Context& context) {
    RateCurves curves{.isSampled = subject.bands.form.size().pixels() > mostWholePixels};
    const RateSubject measured = curves.isSampled ? sampleSubject(subject, context) : subject;
    const double level = (double{subject.range.high} - subject.range.low) / 255;
    for (int point = 0; point < stepPoints; ++point) {
        const double step = std::ldexp(level, point);
        curves.byStep.push_back(
            measureRatePoint(measured, step, toOpponentColours(measured.bands).quantised(step), context));
    }
    for (int point = 0; withThresholds && point < thresholdPoints; ++point) {
        const double threshold = std::ldexp(level, point);
        std::vector each(measured.bands.bands.size(),
                         Shrinkage{.threshold = static_cast<float>(threshold), .soft = isSoft});
        each[0] = {};
        curves.byThreshold.push_back(measureRatePoint(measured, threshold, measured.bands.shrunk(each), context));
    }
    return curves;
}

}  // namespace burstlens::inspections
