// Sentinel-1 products, orbits and DEMs as ESA, ASF, SNAP and ISCE2 deliver them.
#include <QRegularExpression>

#include "app/demos/synthetic_product.h"
#include "app/engine/context.h"
#include "tests/support/command.h"
#include "tests/support/formats.h"
#include "tests/support/opened.h"
#include "tests/support/pictures.h"
#include "tests/support/suite.h"

namespace burstlens {
namespace {

using testing::Outcome;
using testing::run;

class DeliveriesTest : public testing::Suite {
    Q_OBJECT

    const QString a_ = path("a.SAFE");
    const QString b_ = path("b.SAFE");
    const QString annotation_ = a_ + "/annotation/s1a-iw1-slc-vv-synthetic.xml";
    QByteArray original_;
    double shift_ = 0;

    QString changed(const QString& pattern, const QString& replacement) const {
        return QString(original_).replace(QRegularExpression(pattern, QRegularExpression::DotMatchesEverythingOption),
                                          replacement);
    }
    void rewrite(const QString& pattern, const QString& replacement) const {
        testing::writeFile(annotation_, changed(pattern, replacement).toUtf8());
    }
    QString withoutBursts() const { return changed("<burst>.*</burst>", ""); }

private slots:
    void initTestCase() {
        demos::writeSyntheticAnnotation(a_.toStdString(), {.bursts = 2, .samples = 256});
        demos::writeSyntheticAnnotation(b_.toStdString(),
                                        {.day = 13, .bursts = 2, .samples = 256, .sidewaysMetres = 30});
        Context context(Device(), 1 << 28);
        demos::fillWithSpeckle(a_.toStdString(), b_.toStdString(), 0.004, context);
        original_ = testing::readFile(annotation_);
        const Outcome esd = run({"esd", a_, b_});
        QCOMPARE(esd.messages, "");
        shift_ = esd.number("shift_lines");
        VERIFY_NEAR(shift_, 0.004, 0.0005);
    }
    void cleanup() { testing::writeFile(annotation_, original_); }

    void listedVelocitiesAreNotUsed() {
        rewrite("<velocity>\\s*<x>[^<]*", "<velocity><x>1");
        testing::replaceInFile(
            annotation_, "<imageAnnotation>",
            "<imageAnnotation><processingInformation><orbitSource>Downlink</orbitSource></processingInformation>");
        const Outcome esd = run({"esd", a_, b_});
        QCOMPARE(esd.number("shift_lines"), shift_);
        VERIFY_CONTAINS(esd.messages, "Precise orbits would be better");
    }

    void zippedOrbitsAreRead() {
        const QString name = "S1A_OPER_AUX_POEORB_OPOD_20240121T000000_V20231231T225942_20240102T005942.EOF";
        testing::writeFile(path("eof/" + name), testing::orbitFileOf(original_, 0));
        QDir().mkpath(path("Orbits/POEORB/S1A/2024/01"));
        const QString zip = path("Orbits/POEORB/S1A/2024/01/" + name + ".zip");
        demos::zipFolder(path("eof").toStdString(), zip.toStdString());
        QCOMPARE(run({"info", a_, "--orbits", path("Orbits")})["products"][0]["orbit_source"], name + ".zip");
    }

    void orbitsAreFoundThroughLinkedFolders() {
        testing::writeFile(path("archive/2024/S1A_POEORB.EOF"), testing::orbitFileOf(original_, 0));
        QDir().mkpath(path("linked"));
        QVERIFY(QFile::link(path("archive"), path("linked/S1A")));
        QVERIFY(QFile::link(path("linked"), path("linked/circle")));
        QVERIFY(QFile::link(path("linked"), path("shortcut")));
        for (const char* folder : {"linked", "shortcut"})
            QCOMPARE(run({"info", a_, "--orbits", path(folder)})["products"][0]["orbit_source"], "S1A_POEORB.EOF");
    }

    void burst2safeProductsOpen() {
        rewrite("<numberOfSamples>256<", "<numberOfSamples>253<");
        const QString stub = a_ + "/annotation/s1a-iw2-slc-vv-stub.xml";
        testing::writeFile(stub, withoutBursts()
                                     .replace("IW1", "IW2")
                                     .remove(QRegularExpression("<numberOfLines>[^/]*/numberOfLines>"))
                                     .toUtf8());
        QCOMPARE(run({"esd", a_, b_}).number("shift_lines"), shift_);
        QFile::remove(stub);
    }

    void anEmptyChecksumIsNotAWrongOne() {
        const QString manifest = a_ + "/manifest.safe";
        const QByteArray before = testing::readFile(manifest);
        testing::writeFile(manifest,
                           "<m><byteStream><fileLocation "
                           "href='./annotation/s1a-iw1-slc-vv-synthetic.xml'/><checksum/></byteStream></m>");
        const QJsonValue item = run({"qa", a_, "--checksums", "-o", path("results")})["items"][0];
        testing::writeFile(manifest, before);
        QCOMPARE(item["measures"]["checksum_faults"], 0);
        VERIFY_CONTAINS(item["notes"][0].toString(), "no checksum for 1");
    }

    void dcMethodChoosesThePolynomial() {
        rewrite("<dataDcPolynomial>", "<geometryDcPolynomial>70 0 0</geometryDcPolynomial><dataDcPolynomial>");
        VERIFY_NEAR(run({"spectrum", a_}).number("annotated_doppler_centroid_hz"), -12, 1);
        testing::replaceInFile(annotation_, "<dopplerCentroid>",
                               "<dopplerCentroid><dcMethod>Orbit and Attitude</dcMethod>");
        VERIFY_NEAR(run({"spectrum", a_}).number("annotated_doppler_centroid_hz"), 70, 1e-6);
    }

    void borrowedDopplerRecordsAreNamed() {
        rewrite("</dcEstimate>.*</dcEstimate>", "</dcEstimate>");
        VERIFY_CONTAINS(run({"esd", a_, b_}).messages, "Another burst's is used");
    }

    void eachImageWithoutBurstsOpensWithItsRates() {
        for (const int number : {1, 2, 3}) {
            const QString stem = QString("s1a-wv-slc-vv-00%1").arg(number);
            const QString swath =
                QString("<swath>WV%1</swath><imageNumber>00%2</imageNumber>").arg(2 - number % 2).arg(number);
            testing::writeFile(path("wv.SAFE/annotation/" + stem + ".xml"),
                               withoutBursts().replace("<swath>IW1</swath>", swath).replace(">IW<", ">WV<").toUtf8());
            QDir().mkpath(path("wv.SAFE/measurement"));
            testing::writeBands(path("wv.SAFE/measurement/" + stem + ".tiff"), {3000, 256}, 1, "CInt16",
                                [=](int, int, int) { return std::pow(10, number); });
        }
        for (const auto& [swath, decibels] : {std::pair("WV1", 20), {"wv2", 40}, {"WV1-003", 60}}) {
            const Outcome spectrum =
                run({"spectrum", path("wv.SAFE"), "--swath", swath, "--layer", "image", "--measure", "0,0 9,9"});
            VERIFY_NEAR(spectrum["measure"]["mean"].toDouble(), decibels, 1e-3);
            QVERIFY(spectrum["range"]["unit"] == "Hz" && spectrum["azimuth"]["unit"] == "Hz");
        }
        VERIFY_CONTAINS(run({"info", path("wv.SAFE"), "--swath", "WV3"}).messages,
                        "WV1-001 VV, WV1-003 VV, WV2-002 VV");
    }

    void anIsceDemDeclaresItsDatum() {
        const GeoPoint place = testing::openAnnotation(a_)->grid[0].ground;
        testing::writeBands(path("dem.wgs84"), {40, 40}, 1, "Float32", [](int, int, int) { return 300; },
                            {"ISCE", {}, {{place.longitude - 1, 0.05, 0, place.latitude + 1, 0, -0.05}}});
        testing::replaceInFile(path("dem.wgs84.xml"), "</imageFile>",
                               "<property name='reference'><value>WGS84</value></property></imageFile>");
        testing::writeFile(
            path("view.vrt"),
            QString("<VRTDataset rasterXSize='40' rasterYSize='40'><SRS>EPSG:4326</SRS><GeoTransform>%1, 0.05, 0, %2, "
                    "0, -0.05</GeoTransform>"
                    "<VRTRasterBand dataType='Float32' band='1' subClass='VRTRawRasterBand'><SourceFilename "
                    "relativeToVRT='1'>dem.wgs84</SourceFilename></VRTRasterBand></VRTDataset>")
                .arg(place.longitude - 1)
                .arg(place.latitude + 1)
                .toUtf8());
        for (const char* name : {"dem.wgs84", "dem.wgs84.xml", "view.vrt"})
            VERIFY_CONTAINS(run({"esd", a_, b_, "--dem", path(name)})["terrain"].toString(),
                            "declared as above the ellipsoid");
        testing::replaceInFile(path("dem.wgs84.xml"), ">WGS84<", ">EGM96<");
        VERIFY_CONTAINS(run({"esd", a_, b_, "--dem", path("view.vrt")})["terrain"].toString(),
                        "declared as above the geoid");
    }

    /// A phase step between the bursts, with the speckle in place, is no shift.
    void esdAndTheAmplitudesDisagreeing() {
        QCOMPARE(run({"demo", "tops", "--bursts", "2", "--samples", "1024", "--shift", "0", "--coherence", "0.9", "-o",
                      path("list")})
                     .code,
                 0);
        const Tile burst = testing::readRaster(path("list/secondary-2.tif")).bands.at(0);
        testing::writeRaster(path("list/secondary-2.tif"),
                             testing::makeTile<CFloat32>(burst.view.region, [&](int line, int sample) {
                                 return times(burst.as<CFloat32>().at(line, sample), {std::cos(2.2F), std::sin(2.2F)});
                             }).view);
        VERIFY_CONTAINS(run({"esd", path("list")}).messages, "ESD and the amplitudes disagree");
        QCOMPARE(run({"esd", path("list"), "--criterion", "snap", "--threshold", "0"})["tool_setting"],
                 "-PcohThreshold=0.001");
    }
};

REGISTER_SUITE("deliveries", DeliveriesTest, Nothing);

}  // namespace
}  // namespace burstlens

#include "deliveries_test.moc"
