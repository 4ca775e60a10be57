// Sentinel-1 products that are generated here: containers, slices, DEMs, geocoding and refusals.
#include <QTest>
#include <numbers>

#include "app/demos/synthetic_product.h"
#include "tests/support/command.h"
#include "tests/support/files.h"
#include "tests/support/formats.h"
#include "tests/support/opened.h"
#include "tests/support/pixels.h"
#include "tests/support/suite.h"

namespace burstlens {
namespace {

using testing::Outcome;
using testing::run;

constexpr int productSamples = 600;
constexpr const char* tiff = "/measurement/s1a-iw1-slc-vv-synthetic.tiff";
constexpr const char* xml = "/annotation/s1a-iw1-slc-vv-synthetic.xml";

class ProductsTest : public testing::Suite {
    Q_OBJECT

    /// This node puts the scene across the anti-meridian.
    const demos::SyntheticSwath first_{.firstBurst = 1, .bursts = 3, .samples = productSamples, .nodeLongitude = -1.16};
    const demos::SyntheticSwath second_{.day = 13,
                                        .bursts = 4,
                                        .samples = productSamples,
                                        .nodeLongitude = -1.16,
                                        .sidewaysMetres = 30,
                                        .lateLines = 2.4};
    const QString a_ = path("a.SAFE");
    const QString b_ = path("b.SAFE");

    QString annotate(const QString& name, const demos::SyntheticSwath& swath) const {
        demos::writeSyntheticAnnotation(path(name).toStdString(), swath);
        return path(name);
    }

    /// Some bursts of a product, as a product of their own.
    QString slice(const QString& whole, demos::SyntheticSwath swath, int first, int count) const {
        swath.firstBurst += first;
        swath.bursts = count;
        const QString folder = annotate(QString("slice-%1-%2.SAFE").arg(swath.day).arg(first), swath);
        const Tile all = testing::readRaster(whole + tiff).bands.at(0);
        QDir().mkpath(folder + "/measurement");
        testing::writeRaster(folder + tiff,
                             testing::makeTile<CInt16>({0, 0, 1500 * count, productSamples}, [&](int line, int sample) {
                                 const CFloat32 z = all.as<CFloat32>().at(1500 * first + line, sample);
                                 return CInt16{static_cast<std::int16_t>(z.re), static_cast<std::int16_t>(z.im)};
                             }).view);
        return folder;
    }

    static Swath swathOf(const QString& product) { return *testing::openAnnotation(product); }

    /// Posts 0.001° apart from 32.66° N and 179.7° E, with `height(latitude, longitude)`.
    template <class Height>
    QString writeDem(const QString& name, Height height, const char* crs = "EPSG:4979") const {
        const Tile posts = testing::makeTile<float>({0, 0, 1200, 600}, [&](int i, int j) {
            return static_cast<float>(height(32.66 - (i + 0.5) * 0.001, 179.7 + (j + 0.5) * 0.001));
        });
        testing::writeRaster(path(name), posts.view,
                             {.transform = {{179.7, 0.001, 0, 32.66, 0, -0.001}}, .crs = crs, .noData = -32768});
        return path(name);
    }

    testing::StoredRaster exported(const QStringList& flags) const {
        QFile::remove(path("out.tif"));
        const Outcome outcome = run(QStringList{"coherence", a_, b_, "-o", path("out.tif")} + flags);
        if (outcome.code != 0) qWarning() << outcome.messages;
        return testing::readRaster(path("out.tif"));
    }

    static QString failure(const QStringList& arguments) {
        const Outcome outcome = run(arguments);
        return outcome.code == 1 ? outcome.messages : "it did not fail";
    }

private slots:
    void initTestCase() {
        Context context(testing::device(), 1 << 30);
        demos::fillWithSpeckle(annotate("a.SAFE", first_).toStdString(), annotate("b.SAFE", second_).toStdString(),
                               0.004, context);
        for (const QString& folder : {a_, b_}) demos::zipFolder(folder.toStdString(), (folder + ".zip").toStdString());
    }

    void burstsAreMatchedByPlace() {
        const Outcome info = run({"info", a_, b_});
        QCOMPARE(info["swaths"][0]["matching_bursts"].toArray(),
                 (QJsonArray{QJsonArray{1, 2}, QJsonArray{2, 3}, QJsonArray{3, 4}}));
        VERIFY_NEAR(info.number("temporal_baseline_days"), 12, 1e-3);
        const Outcome part = run({"esd", a_, b_, "--bursts", "2-3", "--swath", "iw1", "--pol", "vv"});
        QCOMPARE(part["overlaps"].toArray().size(), 1);
        VERIFY_NEAR(part.number("shift_lines"), 0.004, 0.0005);
        VERIFY_NEAR(run({"esd", b_, a_}).number("shift_lines"), -0.004, 0.0005);
    }

    void foldersManifestsAndZipsAgree() {
        const QJsonValue sweep = run({"esd", a_, b_})["sweep"];
        QVERIFY(sweep[600]["pixels"].toInt() > 100000);
        QCOMPARE(run({"esd", a_ + "/manifest.safe", b_ + '/'})["sweep"], sweep);
        QCOMPARE(run({"esd", a_ + ".zip", b_ + ".zip", "--memory-limit", "16M"})["sweep"], sweep);
    }

    void slicesGiveTheResultOfTheWhole() {
        const QStringList slices{slice(a_, first_, 1, 2), slice(b_, second_, 0, 3), slice(a_, first_, 0, 1),
                                 slice(b_, second_, 2, 2)};
        const Outcome whole = run({"esd", a_, b_});
        const Outcome cut = run(QStringList{"esd"} + slices);
        // Each slice's orbit is fitted to its own state vectors.
        VERIFY_NEAR(cut.number("shift_lines"), whole.number("shift_lines"), 1e-5);
        VERIFY_NEAR(cut.number("pixels"), whole.number("pixels"), 2);
        const Outcome coherence = run(QStringList{"coherence"} + slices);
        QCOMPARE(coherence["valid_pixels"], run({"coherence", a_, b_})["valid_pixels"]);
        VERIFY_NEAR(coherence.number("mean"), run({"coherence", a_, b_}).number("mean"), 1e-7);
    }

    void samplesOutsideTheValidSpansAreNoData() {
        const testing::StoredRaster map = exported({"--bursts", "2"});
        QVERIFY(map.size() == (Size{1500, productSamples}));
        QVERIFY(std::isnan(map.at(2, 16, 100)) && map.at(2, 17, 100) > 0 && std::isnan(map.at(2, 1483, 100)));
        QVERIFY(std::isnan(map.at(2, 700, 3)) && map.at(2, 700, 4) > 0 &&
                std::isnan(map.at(2, 700, productSamples - 4)));
    }

    void aSlopingDemGivesThePhaseThatTheBaselinePredicts() {
        // The ground is level at 300 m, so a DEM that says otherwise leaves the opposite of its topographic phase.
        const auto slope = [](double latitude, double longitude) {
            return 300 + 900 * (latitude - 32.06) + 1500 * (longitude - 180);
        };
        const testing::StoredRaster map = exported({"--dem", writeDem("slope.tif", slope), "--apply-esd"});
        const double baseline = run({"info", a_, b_})["swaths"][0]["perpendicular_baseline_m"].toDouble();
        const Swath swath = swathOf(a_);
        const double range = (swath.nearDelay + 300 / swath.rangeSamplingRate) * lightSpeed / 2;
        const double groundSpacing =
            distanceBetween(swath.grid[0].ground, swath.grid[20].ground) / (productSamples - 1);
        const double sinIncidence = lightSpeed / 2 / swath.rangeSamplingRate / groundSpacing;
        double largest = 0;
        for (const ControlPoint& point : map.controlPoints) {
            const Region around =
                Region{static_cast<int>(point.line), static_cast<int>(point.sample), 1, 1}.grown({12, 25});
            if (!Region::of(map.size()).grown({-30, -20}).contains(around)) continue;
            VERIFY_NEAR(point.z, slope(point.y, unwrapLongitude(point.x, 180)), 0.2);
            const double predicted =
                -4 * std::numbers::pi / swath.wavelength * baseline * (point.z - 300) / (range * sinIncidence);
            VERIFY_NEAR(std::remainder(map.meanPhase(1, around) - predicted, 2 * std::numbers::pi), 0,
                        0.05 + 0.03 * std::abs(predicted));
            largest = std::max(largest, std::abs(predicted));
        }
        QVERIFY(largest > 2);
    }

    void aDemIsTakenAsAboveTheGeoidUnlessItSaysOtherwise() {
        const QString dem = writeDem(
            "flat.tif", [](double, double) { return 300; }, "EPSG:4326");
        // EGM96 lies about 9 m below the ellipsoid here.
        VERIFY_NEAR(exported({"--dem", dem, "--bursts", "1"}).controlPoints.at(0).z, 291, 3);
        VERIFY_CONTAINS(run({"esd", a_, b_, "--dem", dem})["terrain"].toString(), "assumed above the geoid");
        const testing::StoredRaster level = exported({"--dem", dem, "--dem-datum", "ellipsoid", "--apply-esd"});
        VERIFY_NEAR(level.meanPhase(1, {100, 50, 4000, 500}), 0, 0.01);

        const QString half =
            writeDem("half.tif", [](double latitude, double) { return latitude > 32.06 ? 300 : -32768; });
        VERIFY_CONTAINS(run({"esd", a_, b_, "--dem", half}).messages, "The DEM has no height under");
        VERIFY_CONTAINS(failure({"esd", a_, b_, "--dem", writeDem("void.tif", [](double, double) { return -32768; })}),
                        "void.tif: the DEM has no heights");
    }

    void aBrightTargetLandsWhereTheGridPutsIt() {
        const QString marked = slice(a_, first_, 0, 3);
        const Swath swath = swathOf(marked);
        const Tile ground = testing::makeTile<CInt16>({0, 0, 4500, productSamples}, [](int, int) {
            return CInt16{1, 1};
        });
        // The grid's rows lie on each burst's line 0, which the burst before shows as its line 1342.
        std::vector<GridPoint> targets{swath.grid.at(21 + 3), swath.grid.at(21 + 17), swath.grid.at(42 + 10)};
        for (const GridPoint& point : targets)
            ground.as<CInt16>().at(point.line - 1500 + 1342, point.sample) = {9000, 0};
        testing::writeRaster(marked + tiff, ground.view);
        for (const QStringList& flags :
             {QStringList(), {"--dem", writeDem("level.tif", [](double, double) { return 300; })}}) {
            QCOMPARE(run(QStringList{"coherence", marked, b_, "--geocode", "-o", path("map.tif")} + flags).code, 0);
            const testing::StoredRaster map = testing::readRaster(path("map.tif"));
            const auto& t = map.transform;
            QVERIFY(map.crs == "4326" && t[2] == 0 && t[4] == 0 && t[5] < 0);
            QVERIFY(unwrapLongitude(t[0], 180) < 180 && unwrapLongitude(t[0], 180) + map.size().samples * t[1] > 180);
            for (const GridPoint& point : targets) {
                const Region place{static_cast<int>((point.ground.latitude - t[3]) / t[5]),
                                   static_cast<int>((unwrapLongitude(point.ground.longitude, t[0]) - t[0]) / t[1]), 1,
                                   1};
                QVERIFY(map.mean(2, place.grown({1, 1})) > 100);
            }
        }
    }

    void anOrbitFileReplacesTheAnnotationsVectors() {
        testing::writeFile(path("orbits/S1A_POEORB.EOF"), testing::orbitFileOf(testing::readFile(a_ + xml), 20));
        const Outcome info = run({"info", a_, b_, "--orbits", path("orbits")});
        QCOMPARE(info["products"][0]["orbit_source"], "S1A_POEORB.EOF");
        VERIFY_CONTAINS(info.messages, "covers b.SAFE, so its annotation's orbit is used");
        const auto baseline = [](const Outcome& outcome) {
            return outcome["swaths"][0]["perpendicular_baseline_m"].toDouble();
        };
        QVERIFY(std::abs(baseline(info) - baseline(run({"info", a_, b_}))) > 10);
    }

    void refusalsNameTheCause() {
        const auto other = [&](const std::function<void(demos::SyntheticSwath&)>& change) {
            demos::SyntheticSwath swath = second_;
            change(swath);
            return annotate("other.SAFE", swath);
        };
        VERIFY_CONTAINS(failure({"esd", a_, other([](demos::SyntheticSwath& s) { s.track = 53; })}),
                        "different tracks (52 and 53)");
        VERIFY_CONTAINS(failure({"esd", a_, other([](demos::SyntheticSwath& s) { s.firstBurst = 5; })}),
                        "no burst in common");
        VERIFY_CONTAINS(failure({"esd", a_, other([](demos::SyntheticSwath& s) { s.nodeLongitude += 0.5; })}),
                        "no burst in common");
        VERIFY_CONTAINS(failure({"esd", a_, b_, "--pair", "1,3"}), "there is no date \"3\"");
        VERIFY_CONTAINS(failure({"esd", a_, b_, "--swath", "IW2"}), "IW2 is missing");
        VERIFY_CONTAINS(failure({"esd", a_, b_, "--bursts", "2-7"}), "there is no burst 7");
        VERIFY_CONTAINS(failure({"esd", a_, b_, "--bursts", "2"}), "two or more consecutive bursts");
        testing::writeFile(path("cut.zip"), testing::readFile(b_ + ".zip").left(5'000'000));
        VERIFY_CONTAINS(failure({"esd", a_, path("cut.zip")}), "cut.zip: the zip is truncated");
        const QString product = other([](demos::SyntheticSwath&) {});
        testing::writeFile(product + tiff, testing::readFile(b_ + tiff).left(5'000'000));
        VERIFY_CONTAINS(failure({"esd", a_, product}), "synthetic.tiff: the file is truncated");
        testing::replaceInFile(product + xml, "Descending", "Ascending");
        VERIFY_CONTAINS(failure({"info", a_, product}), "different pass directions");
        testing::replaceInFile(product + xml, "radarFrequency", "frequency");
        VERIFY_CONTAINS(failure({"info", product}), "productInformation/radarFrequency is missing");
    }

    void anySatelliteIsAcceptedAndAGrdShowsItsAmplitude() {
        const QString product = annotate("new.SAFE", second_);
        testing::replaceInFile(product + xml, "S1A", "S1E");
        QCOMPARE(run({"info", a_, product})["swaths"][0]["matching_bursts"].toArray().size(), 3);
        testing::replaceInFile(product + xml, "SLC", "GRD");
        testing::replaceInFile(product + xml, "burstList", "nothing");
        QDir().mkpath(product + "/measurement");
        testing::writeRaster(product + tiff, testing::makeTile<float>({0, 0, 6000, productSamples}, [](int i, int) {
                                                 return static_cast<float>(i);
                                             }).view);
        VERIFY_CONTAINS(failure({"coherence", a_, product}),
                        "new.SAFE: this is a GRD product, which holds amplitude and no phase");
        QCOMPARE(run({product, "--screenshot", path("grd.png"), "--layer", "value"}).code, 0);
    }
};

REGISTER_SUITE("products", ProductsTest, Nothing);

}  // namespace
}  // namespace burstlens

#include "products_test.moc"
