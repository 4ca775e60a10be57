// What a file declares about its values is honoured, and what it is not is never assumed.
#include <gdal_priv.h>

#include <cfloat>
#include <random>

#include "app/demos/synthetic_product.h"
#include "tests/support/command.h"
#include "tests/support/formats.h"
#include "tests/support/hdf5_file.h"
#include "tests/support/pictures.h"
#include "tests/support/suite.h"

namespace burstlens {
namespace {

using testing::Outcome;
using testing::run;

class DeclaredTest : public testing::Suite {
    Q_OBJECT

    /// `hole` in the first 8 of 32 lines, and `value` below.
    QString flat(const QString& name, const char* type, double value, double hole,
                 const testing::RasterOptions& options = {}) const {
        testing::writeBands(
            path(name), {32, 32}, 1, type, [=](int, int line, int) { return line < 8 ? hole : value; }, options);
        return path(name);
    }

    static GDALDatasetUniquePtr edit(const QString& file) {
        return GDALDatasetUniquePtr(GDALDataset::Open(qPrintable(file), GDAL_OF_RASTER | GDAL_OF_UPDATE));
    }

    static QJsonValue measured(const QStringList& input) {
        return run(QStringList{"blur", "--layer", "original", "--measure", "0,0 9999,9999"} + input)["measure"];
    }

    static Tile noise(Size size, int seed, Size moved = {}) {
        std::mt19937 random(seed);
        std::normal_distribution<float> part;
        const Tile ground = testing::makeTile<CFloat32>(Region::of(size).grown({150, 150}), [&](int, int) {
            return CFloat32{part(random), part(random)};
        });
        return testing::makeTile<CFloat32>(Region::of(size), [&](int line, int sample) {
            return ground.as<CFloat32>().at(line - moved.lines, sample - moved.samples);
        });
    }

    QString complexFile(const QString& name, const Tile& pixels) const {
        testing::writeRaster(path(name), pixels.view);
        return path(name);
    }

private slots:
    void scaleOffsetAndUnitReachEveryOutput() {
        const QString file = flat("scaled.tif", "UInt16", 3000, 0, {.noData = 0});
        {
            const auto dataset = edit(file);
            dataset->GetRasterBand(1)->SetScale(1e-4);
            dataset->GetRasterBand(1)->SetOffset(-0.1);
            dataset->GetRasterBand(1)->SetUnitType("m");
        }
        QCOMPARE(run({"blur", file, "-o", path("b.tif"), "--layer", "original", "--export-layer", path("l.tif")}).code,
                 0);
        QCOMPARE(run({"blur", file, "-o", path("b.png")}).code, 0);
        for (const QString filter : {"5/3", "9/7"}) {
            QCOMPARE(run({"wavelet", file, "--filter", filter, "-o", path("mosaic.tif")}).code, 0);
            QCOMPARE(run({"wavelet", path("mosaic.tif"), "--inverse", "-o", path(filter[0] + QString(".tif"))}).code,
                     0);
        }
        for (const char* name : {"scaled.tif", "b.tif", "b.png", "l.tif", "5.tif", "9.tif"}) {
            const QJsonValue region = measured({path(name)});
            VERIFY_NEAR(region["mean"].toDouble(), 0.2, 1e-6);
            QCOMPARE(region["pixels"], 24 * 32);
            QCOMPARE(region["unit"], "m");
        }
        QCOMPARE(testing::readRaster(path("b.tif")).at(0, 20, 20), 3000);
    }

    void typesKeepTheirValues_data() {
        QTest::addColumn<QString>("file");
        QTest::addColumn<double>("value");
        QTest::newRow("signed") << flat("s8.tif", "Byte", 251, 128,
                                        {.creation = {"PIXELTYPE=SIGNEDBYTE"}, .noData = -128})
                                << -5.0;
        QTest::newRow("wide") << flat("u32.tif", "UInt32", 4e9, 4294967295.0, {.noData = 4294967295.0}) << 4e9;
        QTest::newRow("next to no-data") << flat("i32.tif", "Int32", 2e9 + 1, 2e9, {.noData = 2e9}) << 2e9;
        QTest::newRow("half") << flat("f16.tif", "Float32", 0.25, -1, {.creation = {"NBITS=16"}, .noData = -1}) << 0.25;
        QTest::newRow("rounded") << flat("f32.tif", "Float32", 0.5, -FLT_MAX, {.noData = -3.40282e38}) << 0.5;
        QTest::newRow("double") << flat("f64.tif", "Float64", 7, -DBL_MAX, {.noData = -DBL_MAX}) << 7.0;
    }
    void typesKeepTheirValues() {
        QFETCH(const QString, file);
        QFETCH(const double, value);
        QCOMPARE(run({"blur", file, "-o", path("out.tif")}).code, 0);
        for (const QString& name : {file, path("out.tif")}) {
            VERIFY_NEAR(measured({name})["mean"].toDouble(), value, 1e-6 * std::abs(value));
            QCOMPARE(measured({name})["pixels"], 24 * 32);
        }
    }

    void aMaskHidesComplexSamples() {
        const QString file = complexFile("masked.tif", noise({32, 32}, 1));
        {
            const auto dataset = edit(file);
            QCOMPARE(dataset->CreateMaskBand(GMF_PER_DATASET), CE_None);
            std::uint8_t valid = 255;
            QCOMPARE(dataset->GetRasterBand(1)->GetMaskBand()->RasterIO(GF_Write, 0, 0, 32, 10, &valid, 1, 1, GDT_Byte,
                                                                        0, 0, nullptr),
                     CE_None);
        }
        QCOMPARE(run({"coherence", file, file})["valid_pixels"], 320);
    }

    void aDimapBandIsScaledOnce() {
        testing::writeFile(path("a.data/coh.img"), QByteArray(400, '\0') + QByteArray("\x1F\x40").repeated(200));
        testing::writeFile(
            path("a.data/coh.hdr"),
            "ENVI\nsamples = 20\nlines = 20\nbands = 1\ndata type = 2\nbyte order = 1\ndata gain values = {1.0E-4}\n");
        testing::writeFile(
            path("a.dim"),
            "<D><Data_Access><Data_File><DATA_FILE_PATH href='a.data/coh.hdr'/><BAND_INDEX>0</BAND_INDEX>"
            "</Data_File></Data_Access><Image_Interpretation><Spectral_Band_Info><BAND_INDEX>0</BAND_INDEX>"
            "<BAND_NAME>coh</BAND_NAME><SCALING_FACTOR>1.0E-4</SCALING_FACTOR><LOG10_SCALED>false</LOG10_SCALED>"
            "<NO_DATA_VALUE_USED>true</NO_DATA_VALUE_USED><NO_DATA_VALUE>0</NO_DATA_VALUE>"
            "</Spectral_Band_Info></Image_Interpretation></D>");
        VERIFY_NEAR(measured({path("a.dim")})["mean"].toDouble(), 0.8, 1e-6);
        testing::replaceInFile(path("a.dim"), ">false<", ">true<");
        VERIFY_NEAR(measured({path("a.dim")})["mean"].toDouble(), std::pow(10, 0.8), 1e-5);
    }

    void twelveBitsInSixteenAreFound() {
        const auto picture = [&](const QString& name, const char* type, double gain) {
            testing::writeBands(path(name), {200, 200}, 1, type,
                                [=](int, int y, int x) { return gain * std::round(testing::texture(y, x)); }, {"PNG"});
            return path(name);
        };
        const double eight = run({"surf", picture("8.png", "Byte", 1)}).number("count");
        const Outcome twelve = run({"surf", picture("12.png", "UInt16", 16)});
        VERIFY_NEAR(twelve.number("count"), eight, 0.03 * eight);
        QCOMPARE(twelve["grey_range"], QJsonArray({0, 4095}));
        VERIFY_CONTAINS(twelve.messages, "0 to 4095");
        const Outcome told = run({"surf", path("12.png"), "--grey-range", "0,4080"});
        QVERIFY(told.number("count") == eight && told.messages.isEmpty());
        QCOMPARE(run({"match", path("12.png"), path("12.png"), "--grey-range", "5,5"}).code, 2);
    }

    void oneHotPixelLeavesTwelveBitsAsTheyAre() {
        testing::writeBands(path("hot.png"), {200, 200}, 1, "UInt16",
                            [](int, int y, int x) { return y == 9 && x == 9 ? 65535 : 16 * testing::texture(y, x); },
                            {"PNG"});
        QCOMPARE(run({"surf", path("hot.png")})["grey_range"], QJsonArray({0, 4095}));
    }

    void aGreyRangeIsTakenAsMessagesSpellIt() {
        testing::writeBands(path("dim.png"), {200, 200}, 1, "UInt16",
                            [](int, int y, int x) { return 7 * testing::texture(y, x); }, {"PNG"});
        const Outcome spelled = run({"surf", path("dim.png"), "--grey-range", "0 to 2000"});
        QCOMPARE(spelled["grey_range"], QJsonArray({0, 2000}));
        QCOMPARE(spelled["count"], run({"surf", path("dim.png"), "--grey-range", "0,2000"})["count"]);
    }

    void aPgmsMaxvalIsItsWhiteAndIsWrittenAgain() {
        const std::vector<std::pair<int, QByteArray>> whitesAndSamples{{100, "\x32"}, {1000, "\x01\xF4"}};
        for (const auto& [white, halfGrey] : whitesAndSamples) {
            const QByteArray maxval = QByteArray::number(white);
            testing::writeFile(path("in.pgm"), "P5\n# 1 comment\n64 64\n" + maxval + '\n' + halfGrey.repeated(64 * 64));
            QCOMPARE(run({"surf", path("in.pgm")})["grey_range"], QJsonArray({0, white}));
            QCOMPARE(run({"blur", path("in.pgm"), "-o", path("out.pgm")}).code, 0);
            QCOMPARE(testing::readFile(path("out.pgm")).simplified().split(' ').value(3), maxval);
            QCOMPARE(testing::readRaster(path("out.pgm")).at(0, 30, 30), white / 2);
        }
    }

    void hdf5ValuesThatAreDeclaredInvalidAreNoData_data() {
        using Attributes = testing::Hdf5File::Attributes;
        QTest::addColumn<Attributes>("attributes");
        QTest::addColumn<int>("pixels");
        QTest::addColumn<double>("mean");
        QTest::newRow("missing_value") << Attributes{{"missing_value", {-99}}} << 5 << 36.0;
        QTest::newRow("beside _FillValue") << Attributes{{"missing_value", {-99}}, {"_FillValue", {120}}} << 4 << 15.0;
        QTest::newRow("valid_range") << Attributes{{"valid_range", {10, 30}}} << 3 << 20.0;
        QTest::newRow("valid_min") << Attributes{{"valid_min", {0}}} << 5 << 36.0;
        QTest::newRow("valid_max") << Attributes{{"valid_max", {10}}} << 3 << -89.0 / 3;
        QTest::newRow("in stored numbers") << Attributes{{"valid_range", {10, 30}}, {"scale_factor", {2}}} << 3 << 40.0;
    }
    void hdf5ValuesThatAreDeclaredInvalidAreNoData() {
        QFETCH(const testing::Hdf5File::Attributes, attributes);
        QFETCH(const int, pixels);
        QFETCH(const double, mean);
        for (const hid_t type : {H5T_STD_I8LE, H5T_STD_I16LE}) {
            testing::Hdf5File(path("limits.h5"))
                .addArray("/image", {2, 3}, type, {-99, 0, 10, 20, 30, 120}, attributes);
            const QJsonValue region = measured({path("limits.h5")});
            QVERIFY2(region["pixels"] == pixels,
                     qPrintable(QString("%1 pixels of %2 bytes").arg(region["pixels"].toInt()).arg(H5Tget_size(type))));
            VERIFY_NEAR(region["mean"].toDouble(), mean, 1e-4);
        }
    }

    void signedBytesInHdf5StayNegative() {
        testing::Hdf5File(path("s8.h5")).addArray("/image", {2, 2}, H5T_STD_I8LE, {-128, -5, 2, 127});
        const QJsonValue region = measured({path("s8.h5")});
        QCOMPARE(region["minimum"], -128);
        QCOMPARE(region["maximum"], 127);
        QCOMPARE(region["mean"], -1);
    }

    void signedBytesInAndBesideAnHdf5CubeStayNegative() {
        const std::vector<double> values{-128, -5, 2, 127, -128, -5, 2, 127};
        testing::Hdf5File(path("cube.h5")).addCube("/cube", {2, 2}, H5T_STD_I8LE, values);
        QCOMPARE(measured({path("cube.h5")})["mean"], -1);

        testing::Hdf5File(path("beside.h5"))
            .addCube("/cube", {2, 2}, H5T_STD_U8LE, std::vector<double>(8, 200))
            .addArray("/my image", {2, 2}, H5T_STD_I8LE, {-128, -5, -3, 2}, {{"_FillValue", {-128}}});
        QCOMPARE(measured({path("beside.h5"), "--image", "my_image"})["mean"], -2);
        QCOMPARE(measured({path("beside.h5"), "--image", "1"})["mean"], 200);
    }

    void aVirtualDatasetNeedsItsSource() {
        testing::Hdf5File(path("part.h5")).addArray("/image", {2, 2}, H5T_IEEE_F32LE, {1, 2, 3, 6});
        testing::Hdf5File(path("virtual.h5")).addVirtualArray("/image", {2, 2}, "part.h5");
        QCOMPARE(measured({path("virtual.h5")})["mean"], 3);
        QFile::remove(path("part.h5"));
        const Outcome lost = run({"blur", path("virtual.h5")});
        QCOMPARE(lost.code, 1);
        VERIFY_CONTAINS(lost.messages, "part.h5, which is missing");
    }

    void aLoneTableBesideALargerArrayIsNotTakenForTheImage() {
        const hid_t record = H5Tcreate(H5T_COMPOUND, 8);
        H5Tinsert(record, "count", 0, H5T_STD_I32LE);
        H5Tinsert(record, "level", 4, H5T_IEEE_F32LE);
        testing::Hdf5File(path("table.h5"))
            .addArray("/orbit", {200, 3}, H5T_IEEE_F64LE, std::vector<double>(600, 7))
            .addEmptyArray("/echoes", {300, 300}, record);
        H5Tclose(record);
        const Outcome asked = run({"blur", path("table.h5")});
        QCOMPARE(asked.code, 1);
        VERIFY_CONTAINS(asked.messages, "--image: orbit (200x3)");
        QCOMPARE(measured({path("table.h5"), "--image", "orbit"})["mean"], 7);
    }

    void anEarlyNisarProductHasOneListOfValidSamples() {
        testing::writeHdf5(path("early.h5"), noise({2, 30}, 1), {"/science/LSAR/SLC/swaths/frequencyA/HH"},
                           {{"/science/LSAR/SLC/swaths/frequencyA/validSamples", {0, 10, 2, 25}}});
        QCOMPARE(run({"coherence", path("early.h5"), path("early.h5")})["valid_pixels"], 33);
    }

    void nisarSamplesOutsideTheValidSpansAreNoData() {
        const auto product = [&](const std::vector<double>& first, const std::vector<double>& second) {
            testing::writeHdf5(path("r.h5"), noise({2, 30}, 1), {"/science/LSAR/RSLC/swaths/frequencyA/HH"},
                               {{"/science/LSAR/RSLC/swaths/frequencyA/validSamplesSubSwath1", first},
                                {"/science/LSAR/RSLC/swaths/frequencyA/validSamplesSubSwath2", second}});
            return run({"coherence", path("r.h5"), path("r.h5")});
        };
        QCOMPARE(product({0, 10, 2, 10}, {20, 30, 20, 25})["valid_pixels"], 33);
        const Outcome cropped = product({40, 90, 40, 90}, {0, 0, 0, 0});
        QCOMPARE(cropped["valid_pixels"], 60);
        VERIFY_CONTAINS(cropped.messages, "r.h5: its lists of valid samples");
    }

    void aGunwIsNoGslc() {
        const QString file = path("gunw.h5");
        testing::writeHdf5(
            file, noise({2, 2}, 1),
            {"/science/LSAR/GUNW/grids/frequencyA/wrappedInterferogram/HH/wrappedInterferogram"},
            {{"/science/LSAR/GUNW/grids/frequencyA/unwrappedInterferogram/HH/unwrappedPhase", {9, 7, 100, 100}},
             {"/science/LSAR/GUNW/grids/frequencyA/unwrappedInterferogram/mask", {11, 121, 10, 255}}});
        QCOMPARE(run({"info", file})["format"], "NISAR GUNW");
        QCOMPARE(measured({file})["mean"], 8);
        VERIFY_CONTAINS(run({"coherence", file, file}).messages, "NISAR GUNW");
        VERIFY_CONTAINS(run({"coherence", file, file, "--image", "wrappedInterferogram"}).messages,
                        "is an interferogram");
    }

    void anUnknownContainerIsListed() {
        testing::writeHdf5(path("tables.h5"), noise({2, 2}, 1), {},
                           {{"/antennaPhase", {1, 1, 1, 1}}, {"/imagePhase", {5, 5, 5, 5}}});
        const Outcome asked = run({"info", path("tables.h5")});
        QCOMPARE(asked.code, 1);
        VERIFY_CONTAINS(asked.messages, "--image: //antennaPhase (2x2), //imagePhase (2x2)");
        QCOMPARE(measured({path("tables.h5"), "--image", "imagePhase"})["mean"], 5);
    }

    void pixelNumbersAreNoPlace() {
        QVERIFY(run({"info", flat("isce.tif", "Float32", 1, 1, {.transform = {{9, 19, 0, 3, 0, 7}}})})["geotransform"]
                    .isNull());
        QVERIFY(run({"info", flat("globe.tif", "Float32", 1, 1, {.transform = {{0, 5, 0, -80, 0, 5}}})})["geotransform"]
                    .isArray());
    }

    void anIsceXmlOpensItsVrt() {
        flat("source.tif", "Float32", 3, 3);
        testing::writeFile(path("view.slc.xml"), "<imageFile/>");
        testing::writeFile(
            path("view.slc.vrt"),
            "<VRTDataset rasterXSize='32' rasterYSize='32'><VRTRasterBand dataType='Float32' band='1'><SimpleSource>"
            "<SourceFilename "
            "relativeToVRT='1'>source.tif</SourceFilename></SimpleSource></VRTRasterBand></VRTDataset>");
        QCOMPARE(measured({path("view.slc.xml")})["mean"], 3);

        QFile::remove(path("source.tif"));
        const Outcome lost = run({"blur", path("view.slc.xml")});
        VERIFY_CONTAINS(lost.messages, "source.tif");
        QVERIFY(lost.code == 1 && !lost.messages.contains("truncated"));
    }

    void onlyACutFileIsCalledTruncated() {
        testing::writeFile(path("cut.dim"), "<D><a>1</a><b>2");
        VERIFY_CONTAINS(run({"info", path("cut.dim")}).messages, "XML is truncated");
        testing::writeFile(path("odd.dim"), "<D><a>1</b><b>2</b></D>");
        VERIFY_CONTAINS(run({"info", path("odd.dim")}).messages, "XML is malformed");
        for (const auto& [name, driver] : {std::pair("cut.png", "PNG"),
                                           {"cut.tif", "GTiff"},
                                           {"cut.jpg", "JPEG"},
                                           {"cut.pgm", "PNM"},
                                           {"cut.bmp", "BMP"}}) {
            testing::writeBands(path(name), {200, 200}, 1, "Byte",
                                [](int, int y, int x) { return testing::texture(y, x); }, {driver});
            QFile::resize(path(name), QFile(path(name)).size() * 2 / 3);
            VERIFY_CONTAINS(run({"blur", path(name)}).messages, "truncated");
        }
    }

    void aPairThatIsNotCoregisteredIsNamed() {
        const QString first = complexFile("m.tif", noise({400, 400}, 1));
        for (const Size moved : {Size{3, -6}, Size{0, 1}, Size{70, 0}, Size{-130, 90}}) {
            const Outcome pair = run({"coherence", first, complexFile("s.tif", noise({400, 400}, 1, moved))});
            VERIFY_CONTAINS(pair.messages, "not coregistered");
            VERIFY_NEAR(pair.number("offset_lines"), moved.lines, 0.2);
            VERIFY_NEAR(pair.number("offset_samples"), moved.samples, 0.2);
        }
        QCOMPARE(run({"coherence", first, first}).messages, "");
        QCOMPARE(run({"coherence", first, complexFile("s.tif", noise({400, 400}, 2))}).messages, "");
    }

    void aZipOfPhotographsIsNoProduct() {
        QDir().mkpath(path("photos"));
        QDir().mkpath(path("delivery"));
        flat("photos/a.png", "Byte", 1, 2, {"PNG"});
        demos::zipFolder(path("photos").toStdString(), path("delivery/photos.zip").toStdString());
        const Outcome opened = run({"info", path("delivery/photos.zip")});
        QVERIFY(opened.messages.contains("a.png. Unpack it") && !opened.messages.contains("Sentinel"));
        const QJsonValue item = run({"qa", path("delivery"), "-o", path("results")})["items"][0];
        QVERIFY(item["kind"] == "archive" && item["status"] == "warn");
    }

    void whatIsIgnoredIsNamed() {
        const QString real = flat("r.tif", "Byte", 1, 2);
        const QString complex = complexFile("c.tif", noise({32, 32}, 1));
        const std::vector<std::pair<QStringList, QString>> cases{
            {{"blur", real, flat("second.tif", "Byte", 1, 2)}, "second.tif is not used"},
            {{"surf", complex, complex}, "c.tif is not used"},
            {{"spectrum", real, "--deramp"}, "--deramp has no effect"},
            {{"blur", real, "--layer", "original"}, "--layer has no effect"},
            {{"blur", real, "--theme", "dark"}, "--theme has no effect"},
            {{"blur", real, "--details"}, "--details has no effect"},
            {{"coherence", complex, complex, "--esd-threshold", "0.4"}, "--esd-threshold has no effect"},
            {{"coherence", complex, complex, "--bands", "coherence"}, "--bands has no effect"},
            {{"qa", complex, "-o", path("unused"), "--swath", "IW1"}, "--swath has no effect"}};
        for (const auto& [command, warning] : cases) {
            const Outcome outcome = run(command);
            QCOMPARE(outcome.code, 0);
            VERIFY_CONTAINS(outcome.messages, warning);
        }
        QCOMPARE(run({"blur", complex, complex, "--source", "coherence:coherence"}).messages, "");
    }

    void aRegionAveragesPowerAndNamesItsMask() {
        const QString steps = complexFile("steps.tif", testing::makeTile<CFloat32>({0, 0, 32, 32}, [](int line, int) {
                                              return CFloat32{line < 16 ? 1.0F : 10.0F, 0};
                                          }));
        const QStringList region{"--measure", "0,0 31,31"};
        VERIFY_NEAR(
            run(QStringList{"coherence", steps, steps, "--layer", "amplitude"} + region)["measure"]["mean"].toDouble(),
            10 * std::log10(50.5), 1e-3);
        VERIFY_NEAR(measured({steps})["mean"].toDouble(), 10 * std::log10(50.5), 1e-3);

        const Outcome cut = run(
            QStringList{"coherence", steps, complexFile("n.tif", noise({32, 32}, 1)), "--threshold", "0.1"} + region);
        const int masked = cut["measure"]["masked_pixels"].toInt();
        QVERIFY(masked > 0);
        QCOMPARE(masked + cut["measure"]["pixels"].toInt(), 1024);
        VERIFY_CONTAINS(cut.messages, QString("masks %1 of").arg(masked));
    }

    void aProfileIsCutToTheImage() {
        const Outcome line = run({"blur", flat("p.tif", "Byte", 9, 9), "--measure-line", "-8000000,20 8000000,20"});
        QCOMPARE(line["measure_line"]["value"].toArray().size(), 32);
        QCOMPARE(line["measure_line"]["distance"][0], 8000000);
        VERIFY_CONTAINS(line.messages, "cut to the image");
    }

    void anUndeclaredFillIsNamed() {
        const QString file = flat("fill.tif", "Float32", 0.5, -FLT_MAX);
        VERIFY_CONTAINS(run({"wavelet", file}).messages, "If they stand for no-data");
        for (const char* command : {"blur", "surf", "spectrum"})
            QCOMPARE(run({command, file, "--measure", "0,0 31,31"}).code, 0);
    }
};

REGISTER_SUITE("declared", DeclaredTest, Nothing);

}  // namespace
}  // namespace burstlens

#include "declared_test.moc"
