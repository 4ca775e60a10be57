#include <QImage>

#include "gpu/bench/speckle.h"
#include "tests/support/command.h"
#include "tests/support/files.h"
#include "tests/support/pixels.h"
#include "tests/support/suite.h"

namespace burstlens {
namespace {

using testing::Outcome;
using testing::run;

class UsageTest : public testing::Suite {
    Q_OBJECT

    const QString a_ = path("a.tif");
    const QString b_ = path("b.tif");

    static QString failure(const QStringList& arguments) {
        const Outcome outcome = run(arguments);
        return outcome.code == 1 && outcome.out.isEmpty() ? outcome.messages : "it did not fail";
    }

private slots:
    void initTestCase() {
        const PairTiles pair = makeSpeckle({.size = {40, 60}});
        testing::writeRaster(a_, pair.reference.view,
                             {.transform = {{500000, 5, 0, 4e6, 0, -10}}, .crs = "EPSG:32631"});
        testing::writeRaster(b_, pair.secondary.view);
        testing::writeRaster(path("small.tif"), pair.secondary.view.part({0, 0, 30, 60}));
        testing::writeRaster(path("real.tif"), testing::makeTile<float>({0, 0, 40, 60}, [](int i, int) {
                                                   return static_cast<float>(i);
                                               }).view);
        testing::writeRaster(path("zero.tif"),
                             testing::makeTile<CInt16>({0, 0, 40, 60}, [](int, int) { return CInt16{}; }).view);
    }

    void badUsageExitsWithTwo() {
        for (const char* flags : {"--window 0x5", "--window 66x5", "--window 5", "--window 5x2.5", "--looks 0x1",
                                  "--threshold 1.5", "--threshold 0,6", "--device gpu", "--threads 0", "--bursts 4-2",
                                  "--memory-limit 5", "--bands phase", "-o c.png", "--nonsense"}) {
            const Outcome outcome = testing::runPlain(QStringList{"coherence", a_, b_} + QString(flags).split(' '));
            QVERIFY2(outcome.code == 2 && outcome.out.isEmpty() && !outcome.messages.isEmpty(), flags);
        }
        for (const char* command : {"coherence", "cohrence", "demo", "demo nothing"})
            QCOMPARE(testing::runPlain(QString(command).split(' ')).code, 2);
        VERIFY_CONTAINS(testing::runPlain({"esd", "--help"}).out, "--apply-esd");
    }

    void whatIsNeededIsSaid() {
        VERIFY_CONTAINS(failure({"coherence", a_, path("small.tif")}), "small.tif is 30x60");
        VERIFY_CONTAINS(failure({"coherence", a_, path("real.tif")}), "real.tif: this image holds no phase");
        VERIFY_CONTAINS(failure({"coherence", a_}), "need a second");
        VERIFY_CONTAINS(failure({"esd", a_, b_}), "have no bursts");
        VERIFY_CONTAINS(failure({"coherence", a_, b_, "--apply-esd"}), "have no bursts");
        VERIFY_CONTAINS(failure({"coherence", a_, b_, "--swath", "IW1"}), "Sentinel-1 products only");
        VERIFY_CONTAINS(failure({"coherence", a_, b_, "--device", "cuda:99"}), "cannot use cuda:99");
        VERIFY_CONTAINS(failure({a_}), "no display");
    }

    void withNoValidPixelTheMeanIsNull() {
        const Outcome outcome = run({"coherence", a_, path("zero.tif")});
        QVERIFY(outcome.code == 0 && outcome["mean"].isNull() && outcome["median"].isNull() &&
                outcome["valid_pixels"] == 0);
        VERIFY_CONTAINS(outcome.messages, "No pixel is valid");
    }

    void anExportKeepsItsPlaceAndItsParameters() {
        QCOMPARE(run({"coherence", a_, b_, "--window", "3x7", "-o", path("full.tif")}).code, 0);
        const Outcome outcome =
            run({"coherence", a_, b_, "--window", "3X7", "--looks", "3x4", "-o", path("looked.tif")});
        const testing::StoredRaster full = testing::readRaster(path("full.tif"));
        const testing::StoredRaster looked = testing::readRaster(path("looked.tif"));
        QVERIFY(looked.size() == (Size{14, 15}) && outcome["lines"] == 14 &&
                outcome["timing_ms"]["total"].toDouble() > 0);
        QVERIFY(looked.transform == (std::array<double, 6>{500000, 20, 0, 4e6, 0, -30}));
        QCOMPARE(looked.crs, "32631");
        QCOMPARE(looked.metadata["window"], "3x7");
        VERIFY_NEAR(looked.at(0, 2, 3), full.mean(0, {6, 12, 3, 4}), 1e-6);
        VERIFY_NEAR(looked.at(0, 13, 0), full.mean(0, {39, 0, 1, 4}), 1e-6);
        VERIFY_NEAR(outcome.number("mean"), looked.mean(0, Region::of(looked.size())), 1e-6);
        VERIFY_NEAR(full.at(2, 5, 6), std::sqrt(power(testing::readRaster(a_).bands[0].as<CFloat32>().at(5, 6))), 1e-3);
    }

    void anOutputNeverReplacesAnInputAndAFailureLeavesTheOldOne() {
        const QByteArray before = testing::readFile(a_);
        VERIFY_CONTAINS(failure({"coherence", a_, b_, "-o", path("./a.tif")}), "is an input");
        QCOMPARE(testing::readFile(a_), before);
        VERIFY_CONTAINS(failure({"coherence", a_, b_, "-o", path("nowhere/c.tif")}), "c.tif: cannot be written");

        testing::writeRaster(path("cut.tif"), makeSpeckle({.size = {40, 60}}).secondary.view,
                             {.creation = {"COMPRESS=DEFLATE"}});
        testing::writeFile(path("cut.tif"), testing::readFile(path("cut.tif")).left(9000));
        testing::writeFile(path("out/old.tif"), "old");
        VERIFY_CONTAINS(failure({"coherence", a_, path("cut.tif"), "-o", path("out/old.tif")}), "cut.tif: ");
        QCOMPARE(testing::readFile(path("out/old.tif")), "old");
        QCOMPARE(QDir(path("out")).entryList(QDir::Files | QDir::Hidden), QStringList{"old.tif"});
    }

    void aScreenshotNeedsNoDisplay() {
        QCOMPARE(run({"coherence", a_, b_, "--screenshot", path("s.png")}).code, 0);
        QCOMPARE(QImage(path("s.png")).size(), QSize(1600, 1000));
        VERIFY_CONTAINS(failure({"coherence", a_, path("small.tif"), "--screenshot", path("t.png")}), "same size");
        QVERIFY(!QFile::exists(path("t.png")));
    }
};

REGISTER_SUITE("usage", UsageTest, Nothing);

}  // namespace
}  // namespace burstlens

#include "usage_test.moc"
