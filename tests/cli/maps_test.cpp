#include <gdal_priv.h>
#include <QFile>
#include <QJsonValue>

#include <QImage>
#include <QJsonArray>

#include "app/demos/synthetic_product.h"
#include "tests/support/command.h"
#include "tests/support/files.h"
#include "tests/support/suite.h"

namespace burstlens {

namespace {

using testing::Outcome;
using testing::run;

class MapsTest : public testing::Suite {
    Q_OBJECT

    /// 200 × 200 zeros, with a block of ones at line 50 and sample 150.
    QString writeMarked(const QString& name, const char* crs, std::array<double, 6> transform) const {
        const Tile pixels = Tile::onHost({0, 0, 200, 200}, SampleType::Float32);
        for (int index = 0; index < 200 * 200; ++index)
            pixels.as<float>().at(index / 200, index % 200) =
                std::abs(index / 200 - 50) < 6 && std::abs(index % 200 - 150) < 6 ? 1 : 0;
        testing::writeRaster(path(name), pixels.view, {.transform = transform, .crs = crs});
        return path(name);
    }

    static QString degreesText(const QJsonValue& at) {
        const double latitude = at["latitude"].toDouble();
        const double longitude = at["longitude"].toDouble();
        return QString("%1%2,%3%4")
            .arg(std::abs(latitude), 0, 'f', 7)
            .arg(latitude < 0 ? 'S' : 'N')
            .arg(std::abs(longitude), 0, 'f', 7)
            .arg(longitude < 0 ? 'W' : 'E');
    }

private slots:
    void aMarkStaysAtItsPlace_data() {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QString>("crs");
        QTest::newRow("to UTM") << writeMarked("plain.tif", "EPSG:4326", {22, 0.001, 0, 39, 0, -0.001}) << "EPSG:32634";
        QTest::newRow("across the anti-meridian")
            << writeMarked("fiji.tif", "EPSG:32760", {810000, 100, 0, 8150000, 0, -100}) << "EPSG:4326";
        QTest::newRow("from beyond 180°")
            << writeMarked("east.tif", "EPSG:4326", {179.9, 0.001, 0, -16, 0, -0.001}) << "EPSG:32701";
        QTest::newRow("around the pole") << writeMarked("pole.tif", "EPSG:3031", {-10000, 100, 0, 10000, 0, -100})
                                         << "EPSG:4326";
        QTest::newRow("between polar maps")
            << writeMarked("north.tif", "EPSG:3413", {-10000, 100, 0, 10000, 0, -100}) << "EPSG:3995";
    }

    void aMarkStaysAtItsPlace() {
        QFETCH(const QString, file);
        QFETCH(const QString, crs);
        const QString mark = degreesText(run({"view", file, "--at", "150,50"})["at"]);
        const QString plain = degreesText(run({"view", file, "--at", "50,150"})["at"]);
        const Outcome written = run({"view", file, "--export-layer", path("map.tif"), "--crs", crs, "--pixel", "80"});
        QVERIFY2(written.code == 0, qPrintable(written.messages));
        QVERIFY(testing::readRaster(path("map.tif")).size().pixels() < 400000);
        QCOMPARE(run({"view", path("map.tif"), "--at", mark})["at"]["values"]["value"].toDouble(-1), 1);
        QCOMPARE(run({"view", path("map.tif"), "--at", plain})["at"]["values"]["value"].toDouble(-1), 0);
        QCOMPARE(run({"view", file, "--map", "--figure", path("map.png")}).code, 0);
    }

    void aMapIsTiledAndCompressedWithOverviews() {
        const QString file = writeMarked("plain.tif", "EPSG:4326", {22, 0.001, 0, 39, 0, -0.001});
        QCOMPARE(run({"blur", file, "-o", path("map.tif"), "--crs", "EPSG:32634", "--pixel", "15"}).code, 0);
        const testing::StoredRaster map = testing::readRaster(path("map.tif"));
        QCOMPARE(map.crs, "32634");
        QCOMPARE(map.transform[1], 15);
        const GDALDatasetUniquePtr dataset(GDALDataset::Open(qPrintable(path("map.tif"))));
        QSize block;
        dataset->GetRasterBand(1)->GetBlockSize(&block.rwidth(), &block.rheight());
        QCOMPARE(block.width(), block.height());
        QCOMPARE(dataset->GetMetadataItem("COMPRESSION", "IMAGE_STRUCTURE"), "DEFLATE");
        QVERIFY(dataset->GetRasterBand(1)->GetOverviewCount() >= 2);
    }

    void aKmzLiesWhereItsRasterDoes() {
        const QString file = writeMarked("plain.tif", "EPSG:4326", {22, 0.001, 0, 39, 0, -0.001});
        QCOMPARE(run({"view", file, "--figure", path("globe.kmz"), "--title", "<b>&", "--range", "0,1"}).code, 0);
        const testing::StoredRaster globe = testing::readRaster(path("globe.kmz"));
        QVERIFY(!globe.bands.empty());
        const auto redAt = [&](double latitude, double longitude) {
            return globe.at(0, static_cast<int>((latitude - globe.transform[3]) / globe.transform[5]),
                            static_cast<int>((longitude - globe.transform[0]) / globe.transform[1]));
        };
        QVERIFY(redAt(38.9495, 22.1505) > redAt(38.85, 22.05) + 100);
    }

    void whatCannotLieOnAMapIsRefused() {
        const Tile pixels = Tile::onHost({0, 0, 1, 1}, SampleType::Float32);
        pixels.as<float>().at(0, 0) = 1;
        testing::writeRaster(path("bare.tif"), pixels.view);
        VERIFY_CONTAINS(run({"view", path("bare.tif"), "--map", "--figure", path("f.png")}).messages,
                        "lies on the Earth");
        VERIFY_CONTAINS(run({"view", path("bare.tif"), "--at", "1N,1E"}).messages, "does not lie on the Earth");
        const QString file = writeMarked("plain.tif", "EPSG:4326", {22, 0.001, 0, 39, 0, -0.001});
        QCOMPARE(run({"blur", file, "-o", path("m.tif"), "--crs", "EPSG:0"}).code, 2);
        VERIFY_CONTAINS(run({"blur", file, "-o", path("m.tif"), "--pixel", "0.001"}).messages, "too large");
        testing::writeFile(path("bad.geojson"), "{");
        VERIFY_CONTAINS(run({"view", file, "--overlay", path("bad.geojson"), "--figure", path("f.png")}).messages,
                        "bad.geojson");
        QVERIFY(!QFile::exists(path("m.tif")) && !QFile::exists(path("f.png")));
    }

    void vectorFilesAreDrawnAndCutAnArea_data() {
        QTest::addColumn<QString>("driver");
        QTest::newRow("site.geojson") << "GeoJSON";
        QTest::newRow("site.kml") << "KML";
        QTest::newRow("site.gpkg") << "GPKG";
        QTest::newRow("site.shp") << "ESRI Shapefile";
    }

    void vectorFilesAreDrawnAndCutAnArea() {
        QFETCH(const QString, driver);
        const QString file = writeMarked("plain.tif", "EPSG:4326", {22, 0.001, 0, 39, 0, -0.001});
        const QString site = path(QTest::currentDataTag());
        GDALAllRegister();
        GDALDatasetUniquePtr vectors(GetGDALDriverManager()
                                         ->GetDriverByName(qPrintable(driver))
                                         ->Create(qPrintable(site), 0, 0, 0, GDT_Unknown, nullptr));
        OGRSpatialReference wgs84(SRS_WKT_WGS84_LAT_LONG);
        wgs84.SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);
        OGRLayer* layer = vectors->CreateLayer("site", &wgs84, wkbLineString);
        OGRLineString diagonal;
        diagonal.addPoint(22.1465, 38.9535);
        diagonal.addPoint(22.1545, 38.9455);
        OGRFeature feature(layer->GetLayerDefn());
        feature.SetGeometry(&diagonal);
        QCOMPARE(layer->CreateFeature(&feature), OGRERR_NONE);
        vectors.reset();

        const Outcome cut = run({"view", file, "--area", site, "--measure", "0,0 99,99"});
        QCOMPARE(cut["measure"]["pixels"].toInt(), 81);
        QCOMPARE(cut["measure"]["mean"].toDouble(), 1);
        QCOMPARE(run({"view", file, "--map", "--figure", path("without.png")}).code, 0);
        QCOMPARE(run({"view", file, "--overlay", site, "--figure", path("with.png")}).code, 0);
        QVERIFY(QImage(path("with.png")) != QImage(path("without.png")));
    }

    void theEarthquakeOfThessalyLeavesItsResidues() {
        const QString file = testing::dataPath("products/thessaly/greece.diff");
        if (!QFile::exists(file)) SKIP_AS_MISSING("the Thessaly interferogram");
        for (const auto& [alpha, left] : {std::pair("0", 2241), {"0.5", 582}, {"1", 202}}) {
            const Outcome filtered = run({"interferogram", file, "--filter", alpha, "-o", path("filtered.tif")});
            QCOMPARE(filtered.number("residues_before"), 2241);
            QCOMPARE(filtered.number("valid_pixels"), 801 * 801 - 31320);
            VERIFY_NEAR(filtered.number("residues"), left, 0.02 * left);
        }
    }

    void theQuakeDemoOpensFromItsFiles() {
        const Outcome demo = run({"demo", "quake", "--motion", "10", "--shift", "-0.006", "-o", path("quake")});
        const QStringList pair{demo["products"][0].toString(),
                               demo["products"][1].toString(),
                               "--dem",
                               demo["dem"].toString(),
                               "--swath",
                               "all"};
        const Outcome found = run(QStringList{"interferogram", "--looks", "4x6", "--apply-esd", "--measure-line",
                                              "32.45N,39.93W 32.335N,39.855W"} +
                                  pair);
        VERIFY_NEAR(found.number("applied_shift_lines"), -0.006, 0.0005);
        VERIFY_NEAR(found["measure_line"]["peak_to_trough_cm"].toDouble(), 10, 0.5);
    }
};

REGISTER_SUITE("maps", MapsTest, Nothing);

}  // namespace

}  // namespace burstlens

#include "maps_test.moc"
