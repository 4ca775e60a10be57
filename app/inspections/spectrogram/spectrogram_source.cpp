#include "app/inspections/spectrogram/spectrogram_source.h"

#include <bit>
#include <cmath>

#include "app/engine/cached_raster.h"
#include "app/engine/strips.h"
#include "app/inspections/spectrogram/settings.h"
#include "gpu/runtime/elapsed.h"

namespace burstlens::inspections {
namespace {

/// The overview has up to this many powers, but more lines than a screen has columns.
constexpr std::int64_t overviewCells = 16 << 20;
constexpr std::int64_t leastOverviewLines = 2048;
/// So that a layer's export of a scan over many bands stays of a size that can be opened.
constexpr int mostOverviewRows = 32768;
/// Frames that overlap more than this show nothing new.
constexpr int mostFramesPerWindow = 32;

/// A block is some 30 ms of work on two cores, after which other jobs may run.
constexpr std::int64_t workPerBlock = 16 << 20;
constexpr std::int64_t cellsPerBlock = 1 << 20;
constexpr std::int64_t mostLinesPerBlock = 256;

/// A card that holds the samples takes blocks this many times as large, and its work counts as none.
constexpr int residentBlockFactor = 32;
/// A view of fewer samples takes a card only a few milliseconds at any FFT size.
constexpr double fewestSamplesToPrepare = 200e6;
/// Less work than this is done before a provisional frame would be of use.
constexpr std::int64_t quickCpuWork = 16 << 20;
constexpr std::int64_t quickCudaWork = 64 << 20;
/// Columns for each sampled frame of the first picture, which may have to wait for a disk's every seek.
constexpr int coarsestSampling = 8;
constexpr double millisecondsBetweenSteps = 250;

class SpectrogramBlocks : public CachedRaster {
public:
    SpectrogramBlocks(std::shared_ptr<const SpectrogramSource> source, Size looks, const std::string& key)
        : CachedRaster(Region::of(source->scene().size()).inBlocks(looks).size(), SampleType::Float32, key),
          source_(std::move(source)),
          looks_(looks) {}

    void prefetch(Region, Context&) const override {}
    bool seeksCheaply() const override { return true; }

private:
    Finish produce(const Tile& out, Context& context) const override {
        source_->drawExactly({0, 0, 1.0 * looks_.lines, 1.0 * looks_.samples}, out.as<float>(), context);
        return nullptr;
    }

    std::shared_ptr<const SpectrogramSource> source_;
    Size looks_;
};

int indexWithin(double position, int least, int most) {
    return static_cast<int>(std::clamp<double>(position, least, most));
}

/// The lines of a spectrogram of that size that some pixels show.
Region linesUnderPixels(Region pixels, const SpectrogramPlacement& place, Size size) {
    const double top = place.topBin - pixels.line * place.binsPerRow;
    if (top <= 0 || top - pixels.lines * place.binsPerRow >= size.samples) return {};
    return Region::of(size).withLines(
        indexWithin(std::floor(place.leftLine + pixels.sample * place.linesPerColumn), 0, size.lines),
        indexWithin(std::ceil(place.leftLine + pixels.endSample() * place.linesPerColumn), 0, size.lines));
}

/// The pixels that show some lines.
Region pixelsOverLines(Region lines, const SpectrogramPlacement& place, Region pixels) {
    const auto within = [&](double column) { return indexWithin(column, pixels.sample, pixels.endSample()); };
    const int left = within(std::floor((lines.line - place.leftLine) / place.linesPerColumn));
    const int right = within(std::ceil((lines.endLine() - place.leftLine) / place.linesPerColumn));
    return {pixels.line, left, pixels.lines, right - left};
}

void drawLines(const Tile& lines, const SpectrogramPlacement& place, PowerDetector detector, View<float> out,
               Stream& stream) {
    const Region pixels = pixelsOverLines(lines.view.region, place, out.region);
    if (!pixels.empty())
        drawSpectrogram(lines.as<float>(), place, detector, AnyView(out).part(pixels).as<float>(), stream);
}

Tile blankScreen(Size screen, Context& context) {
    Tile tile = context.cache().allocate(Region::of(screen), SampleType::Float32, context.stream());
    fillWithNoData(tile.view, context.stream());
    return tile;
}

/// Keeps a screen's values, so that other colours or cursors only paint again.
Tile keptScreen(const std::string& key, Size screen, Context& context, const std::function<Tile()>& make) {
    if (const CachedTilePtr held = context.cache().cover(key, Region::of(screen)).front().held) return held->tile;
    Tile made = make();
    context.cache().insert(key, std::make_shared<CachedTile>(CachedTile{made}));
    return made;
}

}  // namespace

SpectrogramSource::SpectrogramSource(const Recording& recording, int fftSize, PowerDetector detector)
    : SpectrogramSource(SpectrogramScene(recording), recording, fftSize, detector) {}

SpectrogramSource::SpectrogramSource(SpectrogramScene scene, Recording recording, int fftSize, PowerDetector detector)
    : scene_(std::move(scene)), recording_(std::move(recording)), overview_{.fftSize = fftSize, .detector = detector} {
    const std::int64_t lines = std::max(leastOverviewLines, overviewCells / std::max(fftSize, 1024));
    const auto needed = static_cast<std::int64_t>(std::bit_ceil<std::uint64_t>(divideUp(recording_.samples, lines)));
    overview_.samplesPerLine = std::max<std::int64_t>(needed, fftSize / 2);
    key_ = makeKey("spectrogram", overview_, scene_.stretches(), scene_.rateHz(), recording_.key);
    recording_.captures.clear();  // Each stretch takes a copy of the recording.
}

Size SpectrogramSource::overviewLooks() const {
    const auto perBin = static_cast<int>(std::lround(scene_.rateHz() / overview_.fftSize / scene_.hertzPerPixel()));
    return {std::max(perBin, divideUp(scene_.size().lines, mostOverviewRows)),
            static_cast<int>(overview_.samplesPerLine / scene_.samplesPerPixel())};
}

RasterPtr SpectrogramSource::inBlocks(Size looks) const {
    return std::make_shared<SpectrogramBlocks>(shared_from_this(), looks, makeKey(key_, looks));
}

std::int64_t SpectrogramSource::samplesPerLineFor(Viewport viewport) const {
    const auto unit = static_cast<double>(scene_.samplesPerPixel());
    const double finest = std::max(unit, 1.0 * overview_.fftSize / mostFramesPerWindow);
    const double wanted =
        std::clamp(viewport.samplesPerPixel * unit, finest, static_cast<double>(overview_.samplesPerLine));
    return static_cast<std::int64_t>(std::bit_floor(static_cast<std::uint64_t>(wanted)));
}

SpectrogramPlacement SpectrogramSource::place(const Stretch& stretch, Viewport viewport, double samplesPerLine) const {
    const auto unit = static_cast<double>(scene_.samplesPerPixel());
    const double binsPerPixel = scene_.hertzPerPixel() / scene_.rateHz() * overview_.fftSize;
    return {.leftLine = (viewport.sample * unit - static_cast<double>(stretch.first)) / samplesPerLine,
            .linesPerColumn = viewport.samplesPerPixel * unit / samplesPerLine,
            .topBin = overview_.fftSize - (viewport.line - scene_.yOf(scene_.bandOf(stretch).to)) * binsPerPixel,
            .binsPerRow = viewport.linesPerPixel * binsPerPixel};
}

std::vector<SpectrogramSource::Block> SpectrogramSource::listBlocks(Viewport viewport, Region pixels,
                                                                    std::int64_t samplesPerLine, bool whole,
                                                                    Context& context) const {
    const Framing framing{overview_.fftSize, samplesPerLine, overview_.detector};
    const std::int64_t linesPerBlock = std::clamp<std::int64_t>(
        std::min(workPerBlock / framing.workPerLine(), cellsPerBlock / framing.fftSize), 1, mostLinesPerBlock);
    std::vector<Block> blocks;
    for (const Stretch& stretch : scene_.stretches()) {
        const SpectrogramPlacement placement = place(stretch, viewport, static_cast<double>(samplesPerLine));
        const Size size{static_cast<int>(divideUp(stretch.end - stretch.first, samplesPerLine)), framing.fftSize};
        const Region seen = linesUnderPixels(pixels, placement, size);
        if (seen.empty()) continue;
        const Recording samples = sliced(recording_, stretch.first, stretch.end);
        const RasterPtr raster = powerLines(samples, framing);
        const bool readsNoFile = isResident(samples, context);
        const auto step = static_cast<int>(linesPerBlock * (readsNoFile ? residentBlockFactor : 1));
        const std::int64_t workPerLine = readsNoFile ? 0 : framing.workPerLine();
        for (int line = seen.line / step * step; line < seen.endLine(); line += step) {
            const Region lines = seen.withLines(line, line + step).intersected(whole ? raster->bounds() : seen);
            blocks.push_back({raster, lines, placement, lines.lines * workPerLine});
        }
    }
    return blocks;
}

void SpectrogramSource::drawBlock(const Block& block, View<float> out, Context& context) const {
    drawLines(block.raster->read(block.lines, context), block.placement, overview_.detector, out, context.stream());
}

void SpectrogramSource::drawExactly(Viewport viewport, View<float> out, Context& context) const {
    fillWithNoData(out, context.stream());
    const std::vector<Block> blocks =
        listBlocks(viewport, out.region, samplesPerLineFor(viewport), context.keepsTiles(), context);
    for (std::size_t index = 0; index < blocks.size(); ++index) {
        reportLongRead("Spectrogram", index, blocks.size(), context);
        drawBlock(blocks[index], out, context);
    }
}

void SpectrogramSource::drawSampled(Viewport viewport, int columnsPerLine, View<float> out, Context& context) const {
    const double wanted = columnsPerLine * viewport.samplesPerPixel * static_cast<double>(scene_.samplesPerPixel());
    fillWithNoData(out, context.stream());
    for (const Stretch& stretch : scene_.stretches()) {
        const auto length = static_cast<double>(stretch.end - stretch.first);
        const int count = indexWithin(std::ceil(length / wanted), 1, scene_.size().samples);
        const SpectrogramPlacement placement = place(stretch, viewport, length / count);
        const Region seen = linesUnderPixels(out.region, placement, {count, overview_.fftSize});
        if (seen.empty()) continue;
        drawLines(sampledPowerLines(sliced(recording_, stretch.first, stretch.end), seen, length / count, context),
                  placement, overview_.detector, out, context.stream());
    }
}

/// From a coarser level if the cache has one, since that keeps a burst in sight while the view zooms in on it.
/// Otherwise from single frames.
Tile SpectrogramSource::drawRoughly(Viewport viewport, Size screen, int columnsPerLine, Context& context) const {
    Tile rough = blankScreen(screen, context);
    for (std::int64_t level = 2 * samplesPerLineFor(viewport); level <= overview_.samplesPerLine; level *= 2) {
        const std::vector<Block> blocks = listBlocks(viewport, Region::of(screen), level, /*whole=*/true, context);
        if (!std::ranges::all_of(
                blocks, [&](const Block& block) { return context.cache().holds(block.raster->key(), block.lines); }))
            continue;
        for (const Block& block : blocks) drawBlock(block, rough.as<float>(), context);
        return rough;
    }
    drawSampled(viewport, columnsPerLine, rough.as<float>(), context);
    return rough;
}

void SpectrogramSource::showStep(Viewport viewport, const Tile& exact, int doneColumns, Context& context,
                                 const Show& show) const {
    const Size screen = exact.view.region.size();
    const auto keyOf = [&](int columnsPerLine) { return makeKey("rough", key_, viewport, screen, columnsPerLine); };
    const auto showWith = [&](int columnsPerLine) {
        const Tile rough = keptScreen(keyOf(columnsPerLine), screen, context,
                                      [&] { return drawRoughly(viewport, screen, columnsPerLine, context); });
        const Tile mixed = blankScreen(screen, context);
        copyPixels(rough.view, mixed.view, context.stream());
        if (doneColumns > 0)
            copyPixels(exact.view.part({0, 0, screen.lines, doneColumns}), mixed.view, context.stream());
        show(mixed, FrameKind::Provisional);
        // A request that has been replaced runs on only until it has shown something.
        if (context.hooks().cancel.expiring()) throw Cancelled();
    };
    if (!context.cache().holds(keyOf(1), Region::of(screen))) showWith(coarsestSampling);
    showWith(1);
}

/// The final values sweep across the rough ones, from the left.
Tile SpectrogramSource::drawInSteps(Viewport viewport, Size screen, Context& context, const Show& show) const {
    const std::vector<Block> blocks =
        listBlocks(viewport, Region::of(screen), samplesPerLineFor(viewport), /*whole=*/true, context);
    std::int64_t work = 0;
    for (const Block& block : blocks) work += context.cache().holds(block.raster->key(), block.lines) ? 0 : block.work;
    const bool isQuick = work <= (context.device().isCuda() ? quickCudaWork : quickCpuWork);

    Tile exact = blankScreen(screen, context);
    std::optional<std::chrono::steady_clock::time_point> lastShown;
    for (std::size_t index = 0; index < blocks.size(); ++index) {
        const Block& block = blocks[index];
        const bool isDue = !lastShown || millisecondsSince(*lastShown) > millisecondsBetweenSteps;
        if (!isQuick && isDue && !context.cache().holds(block.raster->key(), block.lines)) {
            showStep(viewport, exact, pixelsOverLines(block.lines, block.placement, Region::of(screen)).sample, context,
                     show);
            lastShown = std::chrono::steady_clock::now();
        }
        if (lastShown) {
            if (context.hooks().cancel.expiring()) throw Cancelled();
            context.checkpoint({"Spectrogram", static_cast<double>(index) / static_cast<double>(blocks.size())});
        }
        drawBlock(block, exact.as<float>(), context);
    }
    return exact;
}

void SpectrogramSource::prepareAlternatives(Viewport viewport, Size screen, Context& context) const {
    const double samplesInView =
        screen.samples * viewport.samplesPerPixel * static_cast<double>(scene_.samplesPerPixel());
    if (std::min(samplesInView, static_cast<double>(recording_.samples)) < fewestSamplesToPrepare) return;
    for (int fftSize = smallestSpectrogramFft; fftSize <= largestSpectrogramFft; fftSize *= 2) {
        const SpectrogramSource other(scene_, recording_, fftSize, overview_.detector);
        const std::vector<Block> blocks =
            other.listBlocks(viewport, Region::of(screen), other.samplesPerLineFor(viewport), /*whole=*/true, context);
        for (const Block& block : blocks) {
            const bool needsFile = block.work > 0;
            if (needsFile) return;
            context.giveWay();
            block.raster->read(block.lines, context);
        }
        surveyPowers(recording_, fftSize, context);
    }
}

void SpectrogramSource::draw(Viewport viewport, Size screen, Context& context, const Show& show) const {
    show(keptScreen(makeKey("exact", key_, viewport, screen), screen, context,
                    [&] { return drawInSteps(viewport, screen, context, show); }),
         FrameKind::Final);
}

}  // namespace burstlens::inspections
