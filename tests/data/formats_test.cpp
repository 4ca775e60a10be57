#include <hdf5.h>

#include <QtEndian>

#include "app/data/dataset.h"
#include "gpu/bench/plain_formulas.h"
#include "gpu/bench/speckle.h"
#include "tests/support/files.h"
#include "tests/support/pixels.h"
#include "tests/support/suite.h"

namespace burstlens {
namespace {

using testing::readFile;
using testing::writeFile;
using testing::writeRaster;

constexpr Size size{13, 21};
constexpr const char* gammaPar =
    "title: made up\nrange_samples:  21\nazimuth_lines:  13\nimage_format:  FCOMPLEX\n"
    "range_pixel_spacing: 2.0 m\nazimuth_pixel_spacing: 14.0 m\nincidence_angle: 30.0 degrees\n";

class FormatsTest : public testing::Suite {
    Q_OBJECT

    const PairTiles pixels_ = makeSpeckle({.size = size});

    Dataset open(const QString& name) const { return openDataset(path(name).toStdString()); }
    QString failureOf(const QString& name) const {
        return testing::failureOf([&] { testing::pixelsOf(open(name).image().raster); });
    }
    static bool holds(const Image& image, const Tile& expected) {
        return testing::sameBits(testing::pixelsOf(image.raster).view, expected.view);
    }

    /// The parts of each sample that `parts` names, as big-endian numbers of type T.
    template <class T>
    static QByteArray bigEndian(const Tile& tile, std::string_view parts) {
        QByteArray bytes;
        testing::forPixels(tile.view.region, [&](int line, int sample) {
            const auto z = plain::sampleAt(tile.view, line, sample);
            for (const char part : parts) {
                bytes.resize(bytes.size() + qsizetype{sizeof(T)});
                qToBigEndian(static_cast<T>(part == 'i' ? z.real() : z.imag()), bytes.end() - sizeof(T));
            }
        });
        return bytes;
    }

    void writeDimap() const {
        QString files;
        QString bands =
            "<Spectral_Band_Info><BAND_INDEX>0</BAND_INDEX><BAND_NAME>Intensity</BAND_NAME></Spectral_Band_Info>";
        int index = 0;
        for (const QString name :
             {"i_VH_mst", "q_VH_mst", "i_VV_mst", "q_VV_mst", "i_VH_slv1", "q_VH_slv1", "i_VV_slv1", "q_VV_slv1"}) {
            const bool first = name.endsWith("mst");
            const std::string part = name.left(1).toStdString();
            writeFile(path("s.data/" + name + ".img"),
                      first ? bigEndian<qint16>(pixels_.reference, part) : bigEndian<float>(pixels_.secondary, part));
            writeFile(path("s.data/" + name + ".hdr"),
                      QString("ENVI\nsamples = 21\nlines = 13\nbands = 1\ndata type = %1\ninterleave = bsq\n"
                              "byte order = 1\ndata ignore value = 0\n")
                          .arg(first ? 2 : 4)
                          .toUtf8());
            files += QString("<Data_File><DATA_FILE_PATH href='s.data/%1.hdr'/><BAND_INDEX>%2</BAND_INDEX></Data_File>")
                         .arg(name)
                         .arg(++index);
            bands +=
                QString("<Spectral_Band_Info><BAND_INDEX>%2</BAND_INDEX><BAND_NAME>%1</BAND_NAME></Spectral_Band_Info>")
                    .arg(name)
                    .arg(index);
        }
        writeFile(path("s.dim"), ("<Dimap_Document><Data_Access>" + files + "</Data_Access><Image_Interpretation>" +
                                  bands + "</Image_Interpretation></Dimap_Document>")
                                     .toUtf8());
    }

    void writeHdf5(const QString& name, std::initializer_list<const char*> images,
                   const std::map<const char*, std::vector<double>>& lists = {}) const {
        const hid_t file = H5Fcreate(qUtf8Printable(path(name)), H5F_ACC_TRUNC, H5P_DEFAULT, H5P_DEFAULT);
        const hid_t links = H5Pcreate(H5P_LINK_CREATE);
        H5Pset_create_intermediate_group(links, 1);
        const hid_t complex = H5Tcreate(H5T_COMPOUND, 8);
        H5Tinsert(complex, "r", 0, H5T_IEEE_F32BE);
        H5Tinsert(complex, "i", 4, H5T_IEEE_F32BE);
        const auto put = [&](const char* place, hid_t type, const std::vector<hsize_t>& extent, const void* values) {
            const hid_t space = H5Screate_simple(static_cast<int>(extent.size()), extent.data(), nullptr);
            const hid_t dataset = H5Dcreate2(file, place, type, space, links, H5P_DEFAULT, H5P_DEFAULT);
            H5Dwrite(dataset, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, values);
            for (const hid_t id : {dataset, space}) H5Idec_ref(id);
        };
        for (const char* place : images)
            put(place, complex, {13, 21}, bigEndian<float>(pixels_.secondary, "iq").constData());
        for (const auto& [place, values] : lists) put(place, H5T_NATIVE_DOUBLE, {values.size()}, values.data());
        for (const hid_t id : {complex, links, file}) H5Idec_ref(id);
    }

private slots:
    void gdalFormatsReadAsWritten() {
        writeRaster(path("ü 雷.tif"), pixels_.reference.view,
                    {.creation = {"TILED=YES", "COMPRESS=DEFLATE", "ENDIANNESS=BIG"}});
        writeRaster(path("envi.slc"), pixels_.secondary.view, {"ENVI"});
        writeRaster(path("isce.slc"), pixels_.secondary.view, {"ISCE"});
        writeFile(path("a.vrt"),
                  "<VRTDataset rasterXSize='21' rasterYSize='13'><VRTRasterBand band='1' dataType='CFloat32' "
                  "subClass='VRTRawRasterBand'>"
                  "<SourceFilename relativeToVRT='1'>envi.slc</SourceFilename></VRTRasterBand></VRTDataset>");
        QVERIFY(holds(open("ü 雷.tif").image(), pixels_.reference));
        for (const char* name : {"envi.slc", "envi.hdr", "isce.slc", "isce.slc.xml", "a.vrt"})
            QVERIFY2(holds(open(name).image(), pixels_.secondary), name);
    }

    void declaredNoDataNeedsBothParts() {
        const std::array<CFloat32, 3> values{{{-9999, 0}, {-9999, -9999}, {-9999, 4}}};
        writeRaster(path("n.tif"),
                    testing::makeTile<CFloat32>({0, 0, 1, 3}, [&](int, int j) { return values.at(j); }).view,
                    {.noData = -9999});
        const Tile read = testing::pixelsOf(open("n.tif").image().raster);
        QVERIFY(power(read.as<CFloat32>().at(0, 0)) == 0 && power(read.as<CFloat32>().at(0, 1)) == 0 &&
                read.as<CFloat32>().at(0, 2).im == 4);
    }

    void gammaReadsInItsOrdinaryVariants() {
        writeFile(path("g.slc"), bigEndian<float>(pixels_.secondary, "iq"));
        const QByteArray clean = gammaPar;
        for (const QByteArray& par : {clean, QByteArray(clean).replace("\n", "\r\n"), "\xEF\xBB\xBF" + clean.mid(15),
                                      clean.toUpper(), clean.toLower()}) {
            writeFile(path("g.slc.par"), par);
            QVERIFY(holds(open("g.slc").image(), pixels_.secondary));
        }
        VERIFY_NEAR(open("g.slc.par").image().georeference.spacing.value().sample, 4, 1e-9);
        writeFile(path("g.slc"), bigEndian<qint16>(pixels_.reference, "iq"));
        VERIFY_CONTAINS(failureOf("g.slc"), "g.slc: the file is truncated");
        writeFile(path("g.slc.par"), QByteArray(clean).replace("FCOMPLEX", "SCOMPLEX"));
        QVERIFY(holds(open("g.slc").image(), pixels_.reference));
        writeFile(path("g.slc.par"), QByteArray(clean).replace("21", "many"));
        VERIFY_CONTAINS(failureOf("g.slc"), "g.slc.par: range_samples is \"many\"");
        writeFile(path("g.slc.par"), QByteArray(clean).replace("21", "2000000000"));
        VERIFY_CONTAINS(failureOf("g.slc"), "outside the limits");
    }

    void aDimapStackPairsItsCoPolarisedImages() {
        pixels_.reference.as<CInt16>().at(2, 2) = {0, 7};
        writeDimap();
        const Dataset stack = open("s.dim");
        QCOMPARE(stack.image().name, "VV_mst");
        QCOMPARE(stack.secondaryImage({}, stack.image())->name, "VV_slv1");
        QCOMPARE(stack.secondaryImage({}, stack.image("i_vh_mst"))->name, "VH_slv1");
        QVERIFY(holds(stack.image(), pixels_.reference) && holds(stack.image("VV_slv1"), pixels_.secondary));
        QFile::remove(path("s.data/q_VV_mst.img"));
        VERIFY_CONTAINS(failureOf("s.dim"), "q_VV_mst.img is missing");
    }

    void nisarListsWhatItHolds() {
        writeHdf5("n.h5", {"/science/LSAR/RSLC/swaths/frequencyA/HV", "/science/LSAR/RSLC/swaths/frequencyA/VV",
                           "/science/LSAR/RSLC/swaths/frequencyB/HH", "/science/LSAR/RSLC/metadata/pattern"});
        const Dataset product = open("n.h5");
        QCOMPARE(product.images.size(), 3);
        QCOMPARE(product.image().name, "frequencyA/VV");
        QVERIFY(holds(product.image("b/hh"), pixels_.secondary));
        VERIFY_CONTAINS(testing::failureOf([&] { product.image("VH"); }),
                        "frequencyA/HV, frequencyA/VV, frequencyB/HH");
    }

    void operaHasItsMapGrid() {
        std::vector<double> x(21);
        std::vector<double> y(13);
        std::generate(x.begin(), x.end(), [at = 499945.0]() mutable { return at += 5; });
        std::generate(y.begin(), y.end(), [at = 70.0]() mutable { return at -= 10; });
        writeHdf5("o.h5", {"/data/VV"},
                  {{"/data/x_coordinates", x}, {"/data/y_coordinates", y}, {"/data/projection", {32631}}});
        const Georeference place = open("o.h5").image().georeference;
        QVERIFY(place.transform == (std::array<double, 6>{499947.5, 5, 0, 65, 0, -10}));
        // Easting 500 km on the equator is the zone's central meridian.
        VERIFY_NEAR(place.locate(6, 10).value().longitude, 3, 1e-9);
        VERIFY_NEAR(place.locate(6, 10).value().latitude, 0, 1e-9);
    }

    void brokenFilesAreNamedWithTheirCause() {
        writeRaster(path("cut.tif"), pixels_.secondary.view);
        writeRaster(path("cut.slc"), pixels_.secondary.view, {"ENVI"});
        writeRaster(path("cut2.slc"), pixels_.secondary.view, {"ISCE"});
        writeHdf5("cut.h5", {"/data/VV"});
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
