// Every real case against the double-precision values of its reference file.
#include <QTest>
#include <numbers>

#include "app/engine/context.h"
#include "app/engine/mosaic.h"
#include "app/engine/stage.h"
#include "app/engine/strips.h"
#include "gpu/bench/plain_formulas.h"
#include "tests/support/command.h"
#include "tests/support/files.h"
#include "tests/support/opened.h"
#include "tests/support/pixels.h"
#include "tests/support/suite.h"

namespace burstlens {
namespace {

class RealPairsTest : public testing::Suite {
    Q_OBJECT

    static QString pathOf(const QJsonValue& file) { return testing::dataPath("sar/" + file["path"].toString()); }

    static void addCases(const char* key) {
        QTest::addColumn<QJsonObject>("truth");
        int index = 0;
        for (const QJsonValue entry : testing::readJson(testing::dataPath("sar/reference.json")).value(key).toArray()) {
            QTest::addRow("%s %d", qPrintable(entry["case"].toString()), ++index) << entry.toObject();
        }
    }

private slots:
    void files_data() { addCases("files"); }
    void files() {
        QFETCH(const QJsonObject, truth);
        const QString name = truth["dataset"].toString(truth["bands"][0].toString());
        const session::OpenData data = testing::openFiles({pathOf(truth)}, {.image = name.toStdString()});
        const Field image = data.input.first();
        QCOMPARE(data.storedType, truth["type"].toString().toStdString());
        QVERIFY(image.raster->size() == (Size{truth["lines"].toInt(), truth["samples"].toInt()}));
        Context context(testing::device(), 1 << 30);
        QCOMPARE(histogramOf(quantityOf(image.raster, Quantity::Amplitude), {0, 1}, 1, context, "")->total,
                 truth["valid_pixels"].toInteger());
        for (const QJsonValue spot : truth["spots"].toArray()) {
            const Tile pixel =
                testing::pixelsOf(crop(image.raster, {spot["line"].toInt(), spot["sample"].toInt(), 1, 1}));
            QCOMPARE(plain::sampleAt(pixel.view, 0, 0), plain::Complex(spot["re"].toDouble(), spot["im"].toDouble()));
        }
        QCOMPARE(static_cast<bool>(image.grid.locate), truth["case"].toString().startsWith("opera"));
    }

    void coherence_data() { addCases("pairs"); }
    void coherence() {
        QFETCH(const QJsonObject, truth);
        QStringList files{pathOf(truth["reference"]), pathOf(truth["secondary"])};
        files.removeDuplicates();
        for (const QString& window : truth["windows"].toObject().keys()) {
            const QJsonValue expected = truth["windows"][window];
            const testing::Outcome result =
                testing::run(QStringList{"coherence", "--window", window, "-o", path("c.tif")} + files);
            QCOMPARE(result["device"].toString().toStdString(), testing::device().id());
            QCOMPARE(result["valid_pixels"], truth["valid_pixels"]);
            VERIFY_NEAR(result.number("mean"), expected["mean"].toDouble(), 1e-6);
            VERIFY_NEAR(result.number("median"), expected["median"].toDouble(), 1e-5);
            const testing::StoredRaster map = testing::readRaster(path("c.tif"));
            for (const QJsonValue spot : expected["spots"].toArray()) {
                const auto at = [&](int band) { return map.at(band, spot["line"].toInt(), spot["sample"].toInt()); };
                QCOMPARE(!std::isnan(at(0)), spot["valid"].toBool());
                if (!spot["valid"].toBool()) continue;
                VERIFY_NEAR(at(0), spot["coherence"].toDouble(), 1e-5);
                VERIFY_NEAR(std::remainder(at(1) - spot["phase"].toDouble(), 2 * std::numbers::pi), 0, 1e-4);
            }
        }
    }

    void theDeviceAgreesWithTheFormulaAtEveryPixel() {
        const QStringList files{testing::dataPath("sar/frankfurt/20180813.tif"),
                                testing::dataPath("sar/frankfurt/20180819.tif")};
        QCOMPARE(testing::run(QStringList{"coherence", "-o", path("f.tif")} + files).code, 0);
        const testing::StoredRaster map = testing::readRaster(path("f.tif"));
        const Tile reference = testing::readRaster(files[0]).bands.at(0);
        const Tile secondary = testing::readRaster(files[1]).bands.at(0);
        double worst = 0;
        testing::forPixels(reference.view.region, [&](int line, int sample) {
            const auto truth = plain::coherenceAt({reference.view, secondary.view}, {5, 19}, line, sample);
            QCOMPARE(std::isnan(map.at(0, line, sample)), !truth);
            if (truth) worst = std::max(worst, std::abs(map.at(0, line, sample) - std::abs(*truth)));
        });
        VERIFY_NEAR(worst, 0, 1e-6);
    }

    void theRealTopsPatchSweepsAtItsSwathsRate() {
        // IW3's rate is about 1,550 Hz/s, at 486.49 lines a second.
        VERIFY_NEAR(testing::run({"spectrum", testing::dataPath("sar/terceira/s1a-iw3-slc-vv-20220918.tiff"),
                                  "--line-rate", "486.49"})
                        .number("doppler_rate_hz_s"),
                    1550, 60);
    }

    void aRealBandsShouldersAreNoInterference() {
        const testing::Outcome outcome = testing::run({"spectrum", testing::dataPath("sar/frankfurt/20180813.tif"),
                                                       testing::dataPath("sar/frankfurt/20180819.tif")});
        QVERIFY(outcome["interference"].toArray().isEmpty());
        VERIFY_NEAR(outcome["range"]["bandwidth"].toDouble(), 56.5 / 64.345, 0.02);
    }

    void theLteCaptureGivesItsCellWithNoFlags() {
        const QJsonObject truth = testing::readJson(testing::dataPath("radio/reference.json"));
        const testing::Outcome found = testing::run({"ofdm", testing::dataPath("radio/" + truth["file"].toString())});
        for (const char* key : {"fft_size", "cyclic_prefix", "cell_id", "antenna_ports", "resource_blocks"})
            QCOMPARE(found[key], truth[key]);
        QCOMPARE(found["subframes"], truth["whole_subframes"]);
        for (const char* key : {"offset_samples", "frame_start_samples", "trailing_samples"})
            VERIFY_NEAR(found.number(key), truth[key].toDouble(), truth["offset_tolerance_samples"].toDouble());
        VERIFY_NEAR(found.number("cfo_hz"), truth["cfo_hz"].toDouble(), truth["cfo_tolerance_hz"].toDouble());
        QVERIFY(found.number("pbch_evm") <= 0.3 && found["points"] == 480 && found["modulation"] == "qpsk");
    }
};

REGISTER_SUITE("real_pairs", RealPairsTest, RealData);

}  // namespace
}  // namespace burstlens

#include "real_pairs_test.moc"
