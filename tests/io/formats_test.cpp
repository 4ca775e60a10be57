#include "tests/support/formats.h"

#include <gdal_priv.h>

#include <random>

#include "app/engine/context.h"
#include "app/engine/source.h"
#include "app/io/output/geotiff.h"
#include "gpu/bench/speckle.h"
#include "tests/support/files.h"
#include "tests/support/opened.h"
#include "tests/support/pixels.h"
#include "tests/support/suite.h"

namespace burstlens {
namespace {

using testing::bigEndian;
using testing::readFile;
using testing::writeFile;
using testing::writeRaster;

constexpr Size fileSize{13, 21};
constexpr const char* gammaPar =
    "title: made up\nrange_samples:  21\nazimuth_lines:  13\nimage_format:  FCOMPLEX\n"
    "range_pixel_spacing: 2.0 m\nazimuth_pixel_spacing: 14.0 m\nincidence_angle: 30.0 degrees\n";

class FormatsTest : public testing::Suite {
    Q_OBJECT

    const PairTiles pixels_ = makeSpeckle({.size = fileSize});

    Field open(const QString& name, const std::string& image = {}) const {
        return testing::openImage(path(name), image);
    }
    QString failureOf(const QString& name) const {
        return testing::failureOf([&] { testing::pixelsOf(open(name).raster); });
    }
    static bool holds(const Field& image, const Tile& expected) {
        return testing::sameBits(testing::pixelsOf(image.raster).view, expected.view);
    }

private slots:
    /// GDAL reads it back. The blocks come in no order, and so many tiles are open at once that most wait on disk.
    void aMapHoldsItsBlocksAndOverviews() {
        constexpr Size size{1700, 2100};
        constexpr int side = 100;
        const auto isWritten = [](int line, int sample) { return line / side + sample / side >= 9; };
        const auto valueAt = [](int band, int line, int sample) {
            return static_cast<float>(band) + std::sin(0.37F * static_cast<float>(line * 3 + sample));
        };
        io::GeoTiff content{.blocks = std::vector<Region>(), .isForGis = true};
        for (int band = 0; band < 2; ++band) {
            std::vector<float> values;
            for (int at = 0; at < size.pixels(); ++at)
                values.push_back(valueAt(band, at / size.samples, at % size.samples));
            content.bands.push_back({hostRaster(values, size), "band"});
        }
        for (int line = 0; line < size.lines; line += side) {
            for (int sample = 0; sample < size.samples; sample += side) {
                if (isWritten(line, sample)) content.blocks->push_back({line, sample, side, side});
            }
        }
        std::ranges::shuffle(*content.blocks, std::minstd_rand(1));
        const GIntBig cacheBytes = GDALGetCacheMax64();
        GDALSetCacheMax64(4 << 20);
        Context context(testing::device(), 1 << 28);
        io::OutputFile file(path("map.tif").toStdString());
        io::writeGeoTiff(file, content, context);
        file.commit();
        GDALSetCacheMax64(cacheBytes);

        const GDALDatasetUniquePtr map(GDALDataset::Open(qPrintable(path("map.tif"))));
        QCOMPARE(map->GetRasterBand(2)->GetOverviewCount(), 4);
        for (int layer = 0; layer < 2 * 5; ++layer) {
            const int level = layer / 2;
            GDALRasterBand* whole = map->GetRasterBand(1 + layer % 2);
            GDALRasterBand& band = level == 0 ? *whole : *whole->GetOverview(level - 1);
            const int width = band.GetXSize();
            QCOMPARE(width, divideUp(size.samples, 1 << level));
            std::vector<float> stored(std::int64_t{width} * band.GetYSize());
            QCOMPARE(band.RasterIO(GF_Read, 0, 0, width, band.GetYSize(), stored.data(), width, band.GetYSize(),
                                   GDT_Float32, 0, 0),
                     CE_None);
            int wrong = 0;
            for (int at = 0; at < std::ssize(stored); ++at) {
                const int line = at / width << level;
                const int sample = at % width << level;
                const bool isRight =
                    isWritten(line, sample) ? stored[at] == valueAt(layer % 2, line, sample) : std::isnan(stored[at]);
                wrong += isRight ? 0 : 1;
            }
            QCOMPARE(wrong, 0);
        }
    }

    void gdalFormatsReadAsWritten() {
        writeRaster(path("ü 雷.tif"), pixels_.reference.view,
                    {.creation = {"TILED=YES", "COMPRESS=DEFLATE", "ENDIANNESS=BIG"}});
        writeRaster(path("envi.slc"), pixels_.secondary.view, {"ENVI"});
        writeRaster(path("isce.slc"), pixels_.secondary.view, {"ISCE"});
        writeFile(path("a.vrt"),
                  "<VRTDataset rasterXSize='21' rasterYSize='13'><VRTRasterBand band='1' dataType='CFloat32' "
                  "subClass='VRTRawRasterBand'>"
                  "<SourceFilename relativeToVRT='1'>envi.slc</SourceFilename></VRTRasterBand></VRTDataset>");
        QVERIFY(holds(open("ü 雷.tif"), pixels_.reference));
        for (const char* name : {"envi.slc", "envi.hdr", "isce.slc", "isce.slc.xml", "a.vrt"})
            QVERIFY2(holds(open(name), pixels_.secondary), name);
    }

    void declaredNoDataNeedsBothParts() {
        const std::array<CFloat32, 3> values{{{-9999, 0}, {-9999, -9999}, {-9999, 4}}};
        writeRaster(path("n.tif"),
                    testing::makeTile<CFloat32>({0, 0, 1, 3}, [&](int, int j) { return values.at(j); }).view,
                    {.noData = -9999});
        const Tile read = testing::pixelsOf(open("n.tif").raster);
        QVERIFY(power(read.as<CFloat32>().at(0, 0)) == 0 && power(read.as<CFloat32>().at(0, 1)) == 0 &&
                read.as<CFloat32>().at(0, 2).im == 4);
    }

    void gammaReadsInItsOrdinaryVariants() {
        writeFile(path("g.slc"), bigEndian<float>(pixels_.secondary, "iq"));
        const QByteArray clean = gammaPar;
        for (const QByteArray& par : {clean, QByteArray(clean).replace("\n", "\r\n"), "\xEF\xBB\xBF" + clean.mid(15),
                                      clean.toUpper(), clean.toLower()}) {
            writeFile(path("g.slc.par"), par);
            QVERIFY(holds(open("g.slc"), pixels_.secondary));
        }
        VERIFY_NEAR(open("g.slc.par").grid.spacing.value().sample, 4, 1e-9);
        writeFile(path("g.slc"), bigEndian<qint16>(pixels_.reference, "iq"));
        VERIFY_CONTAINS(failureOf("g.slc"), "g.slc: the file is truncated");
        writeFile(path("g.slc.par"), QByteArray(clean).replace("FCOMPLEX", "SCOMPLEX"));
        QVERIFY(holds(open("g.slc"), pixels_.reference));
        writeFile(path("g.slc.par"), QByteArray(clean).replace("FCOMPLEX", "SCOMPLEX").replace("2.0", "2,0"));
        VERIFY_CONTAINS(failureOf("g.slc"), "g.slc.par: range_pixel_spacing has \"2,0\"");
        writeFile(path("g.slc.par"), QByteArray(clean).replace("21", "many"));
        VERIFY_CONTAINS(failureOf("g.slc"), "g.slc.par: range_samples is \"many\"");
        writeFile(path("g.slc.par"), QByteArray(clean).replace("21", "2000000000"));
        VERIFY_CONTAINS(failureOf("g.slc"), "outside the limits");
    }

    void aDimapStackPairsItsCoPolarisedImages() {
        pixels_.reference.as<CInt16>().at(2, 2) = {0, 7};
        testing::writeDimap(path("s.dim"), pixels_.reference, pixels_.secondary);
        const session::Selection byDefault = testing::openFiles({path("s.dim")}).selection;
        QCOMPARE(byDefault.image, "VV_mst");
        QCOMPARE(byDefault.secondaryImage, "VV_slv1");
        QCOMPARE(testing::openFiles({path("s.dim")}, {.image = "i_vh_mst"}).selection.secondaryImage, "VH_slv1");
        QVERIFY(holds(open("s.dim"), pixels_.reference) && holds(open("s.dim", "VV_slv1"), pixels_.secondary));
        QFile::remove(path("s.data/q_VV_mst.img"));
        VERIFY_CONTAINS(failureOf("s.dim"), "q_VV_mst.img is missing");
    }

    void nisarListsWhatItHolds() {
        testing::writeHdf5(path("n.h5"), pixels_.secondary,
                           {"/science/LSAR/RSLC/swaths/frequencyA/HV", "/science/LSAR/RSLC/swaths/frequencyA/VV",
                            "/science/LSAR/RSLC/swaths/frequencyB/HH", "/science/LSAR/RSLC/metadata/pattern"});
        const session::OpenData data = testing::openFiles({path("n.h5")});
        QCOMPARE(data.products.at(0).list().size(), 3);
        QCOMPARE(data.selection.image, "frequencyA/VV");
        QVERIFY(holds(open("n.h5", "b/hh"), pixels_.secondary));
        VERIFY_CONTAINS(testing::failureOf([&] { open("n.h5", "VH"); }),
                        "frequencyA/HV (13x21), frequencyA/VV (13x21), frequencyB/HH (13x21)");
    }

    void operaHasItsMapGrid() {
        std::vector<double> x(21);
        std::vector<double> y(13);
        std::generate(x.begin(), x.end(), [at = 499945.0]() mutable { return at += 5; });
        std::generate(y.begin(), y.end(), [at = 70.0]() mutable { return at -= 10; });
        testing::writeHdf5(path("o.h5"), pixels_.secondary, {"/data/VV"},
                           {{"/data/x_coordinates", x}, {"/data/y_coordinates", y}, {"/data/projection", {32631}}});
        const Grid place = open("o.h5").grid;
        QVERIFY(place.map() != nullptr &&
                place.map()->transform == (std::array<double, 6>{499947.5, 5, 0, 65, 0, -10}));
        // Easting 500 km on the equator is the zone's central meridian.
        VERIFY_NEAR(place.locate(6, 10).value().longitude, 3, 1e-9);
        VERIFY_NEAR(place.locate(6, 10).value().latitude, 0, 1e-9);
    }

    void brokenFilesAreNamedWithTheirCause() {
        writeRaster(path("cut.tif"), pixels_.secondary.view);
        writeRaster(path("cut.slc"), pixels_.secondary.view, {"ENVI"});
        writeRaster(path("cut2.slc"), pixels_.secondary.view, {"ISCE"});
        testing::writeHdf5(path("cut.h5"), pixels_.secondary, {"/data/VV"});
        writeFile(path("cut.dim"), "<Dimap_Document><Data_Access></Data_Access></Dimap_Document>");
        for (const QString name : {"cut.tif", "cut.slc", "cut2.slc", "cut.h5", "cut.dim"}) {
            writeFile(path(name), readFile(path(name)).left(readFile(path(name)).size() * 2 / 3));
            VERIFY_CONTAINS(failureOf(name), name + ": ");
            VERIFY_CONTAINS(failureOf(name), "truncated");
        }
        for (const QByteArray band :
             {" subClass='VRTRawRasterBand'><SourceFilename relativeToVRT='1'>cut2.slc</SourceFilename>",
              "><SimpleSource><SourceFilename relativeToVRT='1'>cut.slc</SourceFilename></SimpleSource>"}) {
            writeFile(path("cut.vrt"),
                      "<VRTDataset rasterXSize='21' rasterYSize='13'><VRTRasterBand band='1' dataType='CFloat32'" +
                          band + "</VRTRasterBand></VRTDataset>");
            VERIFY_CONTAINS(failureOf("cut.vrt"), ".slc: the file is truncated");
        }
        writeRaster(path("long.slc"), pixels_.secondary.view, {"ENVI"});
        testing::replaceInFile(path("long.hdr"), "samples = 21", "samples = 20");
        VERIFY_CONTAINS(failureOf("long.slc"), "the header does not fit");
        writeFile(path("empty.tif"), {});
        writeFile(path("bare.slc"), QByteArray(800, 'x'));
        VERIFY_CONTAINS(failureOf("empty.tif"), "empty.tif: the file is empty");
        VERIFY_CONTAINS(failureOf("bare.slc"), "needs its .par, .hdr");
        VERIFY_CONTAINS(failureOf("absent.tif"), "absent.tif: no such file");
        VERIFY_CONTAINS(failureOf(""), "not a Sentinel-1 product");
    }
};

REGISTER_SUITE("formats", FormatsTest, Nothing);

}  // namespace
}  // namespace burstlens

#include "formats_test.moc"
