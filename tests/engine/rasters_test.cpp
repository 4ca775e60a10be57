#include <thread>

#include "app/engine/context.h"
#include "app/engine/file_error.h"
#include "app/engine/frame.h"
#include "app/engine/measures.h"
#include "app/engine/mosaic.h"
#include "app/engine/stage.h"
#include "app/engine/strips.h"
#include "app/inspections/blur/blurred.h"
#include "app/inspections/pair_layers.h"
#include "gpu/bench/plain_formulas.h"
#include "gpu/bench/speckle.h"
#include "tests/support/files.h"
#include "tests/support/memory_source.h"
#include "tests/support/opened.h"
#include "tests/support/pixels.h"
#include "tests/support/suite.h"

namespace burstlens {
namespace {

using testing::MemorySource;

struct Sources {
    PairTiles pixels;
    std::shared_ptr<MemorySource> reference = std::make_shared<MemorySource>(pixels.reference);
    std::shared_ptr<MemorySource> secondary = std::make_shared<MemorySource>(pixels.secondary);

    explicit Sources(Size size) : pixels(makeSpeckle({.size = size})) {}
    /// The two sources as a pair, repeated down the scene as that many segments.
    insar::Interferogram pair(int segments = 1) const {
        const Size size = reference->size();
        std::array channels{RadarChannel::of("", {.raster = reference}, ""),
                            RadarChannel::of("", {.raster = secondary}, "")};
        for (RadarChannel& channel : channels) {
            channel.layout.size.lines = segments * size.lines;
            channel.layout.segments.resize(segments, Placement(channel.layout.segments[0]));
            channel.segments.resize(segments, Segment(channel.segments[0]));
            for (int index = 0; index < segments; ++index)
                channel.layout.segments[index].sceneLine = index * size.lines;
        }
        return insar::stackCoregistered({&channels[0], &channels[1]})->pair(0, 1);
    }
    RasterPtr coherence(Window window) const {
        return inspections::coherenceMosaic(pair(), {.window = window}, inspections::CoherencePart::Magnitude).raster;
    }
};

class RastersTest : public testing::Suite {
    Q_OBJECT

private slots:
    void stripsGiveTheBitsOfTheWholeWithinTheBudget() {
        const Sources sources({700, 600});
        const RasterPtr coherence = sources.coherence({21, 9});
        for (const RasterPtr& raster : {coherence, multilooked(coherence, Quantity::Value, {3, 7})}) {
            const Tile whole = testing::pixelsOf(raster);
            Context small(testing::device(), 3 << 20);
            int strips = 0;
            forEachStrip({raster}, raster->bounds(), small, "", [&](Region, const std::vector<Tile>& tiles) {
                QVERIFY(testing::sameBits(download(tiles[0].view, small.stream()).view, whole.view));
                QVERIFY(small.cache().bytes() <= 3 << 20);
                ++strips;
            });
            QVERIFY(strips > 5);
        }
    }

    void eachPixelIsReadOnceForAnyNumberOfWindows() {
        const Sources sources({1500, 500});
        Context context(testing::device(), 40 << 20);
        for (const int lines : {5, 9, 33, 3}) histogramOf(sources.coherence({lines, 19}), {0, 1}, 100, context, "");
        QCOMPARE(sources.reference->pixelsRead.load(), 1500 * 500);
    }

    void anotherThresholdOrColourMapComputesNothing() {
        const Sources sources({200, 300});
        int computed = 0;
        const RasterPtr stage = makeStage({"counted",
                                           {200, 300},
                                           SampleType::Float32,
                                           {StageInput::around(sources.coherence({5, 5}))},
                                           [&](std::span<const Tile> in, AnyView out, Stream& stream) {
                                               ++computed;
                                               copyPixels(in[0].view, out, stream);
                                           }});
        Context context(testing::device(), 64 << 20);
        Layer layer = inspections::coherenceLayer("", "", {.raster = stage});
        std::vector<Argb> corner;
        const auto note = [&](const Frame& frame) { corner.push_back(frame.pixels.as<Argb>().at(0, 0)); };
        renderFrame(layer, {0, 0, 2, 2}, {100, 150}, context, note);
        layer.colourMap = ColourMap::Inferno;
        renderFrame(layer, {0, 0, 2, 2}, {100, 150}, context, note);
        layer.mask = {stage, Quantity::Value, Range{0.999F, 1}};
        renderFrame(layer, {0, 0, 2, 2}, {100, 150}, context, note);
        QCOMPARE(computed, 1);
        QVERIFY(corner.size() == 3 && corner[0] != corner[1] && corner[2] == maskedColour);
    }

    void aStretchTakesThePixelsInViewThoughMoreAreCached() {
        constexpr Size size{200, 200};
        std::vector<float> columns(size.pixels());
        for (std::size_t index = 0; index < columns.size(); ++index) columns[index] = static_cast<float>(index % 200);
        const Layer layer{.colour = {hostRaster(std::move(columns), size)}};
        Context context(testing::device(), 64 << 20);
        Range range;
        const auto note = [&](const Frame& frame) { range = frame.ranges[0]; };
        renderFrame(layer, {0, 0, 1, 1}, size, context, note);
        QVERIFY(range.low < 6 && range.high > 193);
        renderFrame(layer, {50, 100, 0.1, 0.1}, size, context, note);
        QVERIFY(range.low == 100 && range.high == 119);
    }

    void aMosaicIsNoDataBetweenItsPieces() {
        const Sources sources({10, 20});
        const RasterPtr mosaic = makeMosaic(
            {30, 25}, {{sources.reference, {2, 0, 8, 20}, 0, 5}, {sources.secondary, {0, 0, 10, 20}, 20, 0}});
        const Tile pixels = testing::pixelsOf(mosaic);
        testing::forPixels(mosaic->bounds(), [&](int line, int sample) {
            const auto expected = line < 8 ? plain::sampleAt(sources.pixels.reference.view, line + 2, sample - 5)
                                           : plain::sampleAt(sources.pixels.secondary.view, line - 20, sample);
            QCOMPARE(plain::sampleAt(pixels.view, line, sample), expected);
        });
        QVERIFY(mosaic->isBlank({8, 0, 12, 25}) && !mosaic->isBlank({7, 0, 2, 25}));
    }

    void aFailedReadIsReportedAndTriedAgain() {
        const Sources sources({100, 100});
        std::atomic<bool> broken = true;
        sources.secondary->beforeRead = [&](Region) {
            if (broken) throw FileError("a.tif", "is away");
        };
        Context context(testing::device(), 64 << 20);
        const auto mean = [&] {
            return histogramOf(sources.coherence({5, 19}), {0, 1}, 100, context, "")->mean.value();
        };
        QCOMPARE(testing::failureOf(mean), "a.tif: is away");
        broken = false;
        VERIFY_NEAR(mean(), 0.7, 0.02);
    }

    void workThatRunsOutOfMemoryGoesOnInSmallerStrips() {
        const Sources sources({900, 500});
        const RasterPtr coherence = sources.coherence({5, 19});
        std::int64_t room = 100'000;
        const auto compute = [&](std::span<const Tile> in, AnyView out, Stream& stream) {
            if (out.region.pixels() > room) throw OutOfMemory("no room");
            copyPixels(in[0].view, out, stream);
        };
        const RasterPtr stage =
            makeStage({"hungry", {900, 500}, SampleType::Float32, {StageInput::around(coherence)}, compute});
        Context context(testing::device(), 256 << 20);
        const auto counts = [&](const RasterPtr& raster) {
            return context.retrying([&] { return histogramOf(raster, {0, 1}, 100, context, "")->counts; });
        };
        QCOMPARE(counts(stage), counts(coherence));
        context.forget();
        room = 10;
        QCOMPARE(testing::failureOf([&] { counts(stage); }), "no room");
    }

    void severalRastersAreMeasuredInOnePass() {
        const Sources sources({1500, 500});
        const std::vector rasters{sources.coherence({5, 19}), sources.coherence({9, 9})};
        Context small(testing::device(), 4 << 20);
        measureTogether(rasters, {{rasters[0], {0, 1}, 100}, {rasters[1], {0, 1}, 100}}, small);
        const auto together = std::array{histogramOf(rasters[0], {0, 1}, 100, small, ""),
                                         histogramOf(rasters[1], {0, 1}, 100, small, "")};
        VERIFY_NEAR(momentsOf(rasters[0], small).mean(), together[0]->mean.value(), 1e-5);
        QVERIFY(sources.reference->pixelsRead < 1.1 * 1500 * 500);
        Context large(testing::device(), 256 << 20);
        for (const int index : {0, 1})
            QCOMPARE(together[index]->counts, histogramOf(rasters[index], {0, 1}, 100, large, "")->counts);
    }

    void overviewsGiveAFirstFrameAndNeverTheFinalOne() {
        const QByteArray source =
            "<SourceFilename relativeToVRT='1'>small.tif</SourceFilename><SourceBand>1</SourceBand>";
        testing::writeRaster(path("small.tif"),
                             testing::makeTile<float>({0, 0, 256, 256}, [](int, int) { return 1.0F; }).view);
        testing::writeFile(
            path("large.vrt"),
            "<VRTDataset rasterXSize='4096' rasterYSize='4096'><VRTRasterBand band='1' dataType='Float32'><Overview>" +
                source + "</Overview></VRTRasterBand></VRTDataset>");
        Layer layer = inspections::coherenceLayer("", "", testing::openImage(path("large.vrt")));
        layer.colourMap = ColourMap::Grey;
        Context context(testing::device(), 256 << 20);
        std::vector<Frame> frames;
        renderFrame(layer, {0, 0, 16, 16}, {256, 256}, context, [&](const Frame& frame) { frames.push_back(frame); });
        QVERIFY(frames[0].kind == FrameKind::Provisional &&
                frames[0].pixels.as<Argb>().at(9, 9) == paletteOf(ColourMap::Grey).back());
        QVERIFY(frames.back().kind == FrameKind::Final &&
                frames.back().pixels.as<Argb>().at(9, 9) == paletteOf(ColourMap::Grey).front());
    }

    void aCancelledPassKeepsWhatItRead() {
        const Sources sources({1500, 500});
        Context context(testing::device(), 40 << 20);
        const auto pass = [&] { return histogramOf(sources.coherence({5, 19}), {0, 1}, 1000, context, ""); };
        {
            const CancelToken token;
            const Context::Scope scope(context, {token, [&](const Progress& progress) {
                                                     if (progress.fraction > 0) token.cancel();
                                                 }});
            QVERIFY_THROWS_EXCEPTION(Cancelled, pass());
        }
        VERIFY_NEAR(static_cast<double>(pass()->total), 1500 * 500, 30);
        QCOMPARE(sources.reference->pixelsRead.load(), 1500 * 500);
    }

    void theTopIsShownBeforeTheRestIsRead() {
        const Sources sources({2000, 500});
        sources.reference->beforeRead = [](Region) { std::this_thread::sleep_for(std::chrono::milliseconds(160)); };
        Context context(testing::device(), 16 << 20);
        std::vector<Frame> frames;
        std::vector<std::int64_t> read;
        renderFrame(inspections::coherenceLayer("", "", {.raster = sources.coherence({5, 19})}), {0, 0, 5, 5},
                    {400, 100}, context, [&](const Frame& frame) {
                        frames.push_back(frame);
                        read.push_back(sources.reference->pixelsRead);
                    });
        QVERIFY(frames.size() > 1 && frames[0].kind == FrameKind::Partial && frames.back().kind == FrameKind::Final);
        QVERIFY(read[0] < read.back());
        QVERIFY(testing::sameBits(frames[0].pixels.view, frames.back().pixels.view));
    }

    void aWideBlurIsFirstSketchedFromMeansOnTheCpu_data() {
        QTest::addColumn<bool>("showsOriginalFirst");
        QTest::newRow("from pixels") << false;
        QTest::newRow("from the cells of the original") << true;
    }

    void aWideBlurIsFirstSketchedFromMeansOnTheCpu() {
        QFETCH(const bool, showsOriginalFirst);
        // Decimated, the stripes would be all black or all white. The white in the holes must not show either.
        constexpr Size size{600, 640};
        std::vector<float> stripes;
        std::vector<float> alpha;
        testing::forPixels(Region::of(size), [&](int line, int sample) {
            const bool isHole = line % 4 == 0;
            stripes.push_back(isHole || (sample < 320 && sample % 2 == 0) ? 255 : 0);
            alpha.push_back(isHole ? 0 : 255);
        });
        const Picture picture{.bands = {{"", hostRaster(stripes, size)}},
                              .alpha = hostRaster(alpha, size),
                              .type = StoredType::UInt8,
                              .range = Range{0, 255}};
        Context context(testing::device(), 256 << 20);
        std::vector<Frame> frames;
        if (showsOriginalFirst)
            renderFrame(picture.layer("", ""), {0, 0, 4, 4}, {150, 160}, context, [](const Frame&) {});
        renderFrame(inspections::blurred(picture, {.sigma = 30}).layer("", ""), {0, 0, 4, 4}, {150, 160}, context,
                    [&](const Frame& frame) { frames.push_back(frame); });
        QCOMPARE(frames[0].kind == FrameKind::Provisional, !testing::device().isCuda());
        const auto greyAt = [](const Frame& frame, int sample) {
            return static_cast<double>(
                frame.pixels.as<Argb>().at(30, static_cast<int>(sample / frame.viewport.samplesPerPixel)) & 255);
        };
        for (const int sample : {100, 290, 322, 350, 500})
            VERIFY_NEAR(greyAt(frames[0], sample), greyAt(frames.back(), sample), 4);
        // Half white, on three quarters of the lines.
        VERIFY_NEAR(greyAt(frames[0], 100), 255 / 2.0 * 3 / 4, 2);
    }

    void aLargeSceneIsPreviewedOnTheCpu() {
#ifdef __SANITIZE_THREAD__
        QSKIP("lines are too slow for a preview");
#endif
        const Sources sources({256, 4096});

        Context context(testing::device(), 256 << 20);
        Layer layer = inspections::coherenceLayer(
            "", "",
            inspections::coherenceMosaic(sources.pair(20), {.window = {5, 19}}, inspections::CoherencePart::Magnitude));
        layer.colourMap = ColourMap::Grey;
        std::vector<Frame> frames;
        // A busy machine may rightly choose another kind of first frame, so there are several tries.
        for (int tries = 0; tries < 5 && (frames.empty() || frames[0].kind != FrameKind::Provisional); ++tries) {
            frames.clear();
            context.forget();
            renderFrame(layer, {0, 0, 64, 64}, {80, 64}, context, [&](const Frame& frame) { frames.push_back(frame); });
        }
        QCOMPARE(frames[0].kind == FrameKind::Provisional, !testing::device().isCuda());
        // Windows of decimated inputs would read higher than the final frame does.
        const auto grey = [](const Frame& frame) {
            double sum = 0;
            testing::forPixels(frame.pixels.view.region,
                               [&](int y, int x) { sum += frame.pixels.as<Argb>().at(y, x) & 255; });
            return sum / static_cast<double>(frame.pixels.view.region.pixels());
        };
        VERIFY_NEAR(grey(frames[0]), grey(frames.back()), 1.5);
    }
};

REGISTER_SUITE("rasters", RastersTest, Nothing);

}  // namespace
}  // namespace burstlens

#include "rasters_test.moc"
