// Real products of other processors and sensors, against the values that their SOURCES.md gives.
#include <QDirIterator>
#include <cmath>
#include <complex>
#include <random>

#include "app/engine/stage.h"
#include "tests/support/command.h"
#include "tests/support/files.h"
#include "tests/support/opened.h"
#include "tests/support/pixels.h"
#include "tests/support/suite.h"

namespace burstlens {
namespace {

using testing::dataPath;
using testing::Outcome;
using testing::run;
using ComplexLines = std::vector<std::vector<std::complex<double>>>;

ComplexLines linesOf(const Tile& tile) {
    ComplexLines lines(tile.view.region.lines);
    testing::forPixels(tile.view.region, [&](int line, int sample) {
        const CFloat32 z = tile.as<CFloat32>().at(line, sample);
        lines[line].emplace_back(z.re, z.im);
    });
    return lines;
}

/// Each line's band-limited signal at `start + step · index`, about the lines' spectral centre. It is transposed, so
/// that two calls resample both axes.
ComplexLines resampleLines(const ComplexLines& lines, double start, double step, int count) {
    const auto length = static_cast<int>(lines[0].size());
    std::complex<double> lag;
    for (const auto& line : lines) {
        for (int index = 1; index < length; ++index) lag += line[index] * std::conj(line[index - 1]);
    }
    const auto lowestBin = static_cast<int>(std::lround(length * (std::arg(lag) / (2 * M_PI) - 0.5)));
    ComplexLines out(count, std::vector<std::complex<double>>(lines.size()));
    for (int index = 0; index < count * length; ++index) {
        std::complex<double> weight;
        const double apart = start + step * std::floor(index / static_cast<double>(length)) - index % length;
        for (int bin = lowestBin; bin < lowestBin + length; ++bin)
            weight += std::polar(1.0 / length, 2 * M_PI * bin * apart / length);
        for (std::size_t line = 0; line < lines.size(); ++line)
            out[index / length][line] += weight * lines[line][index % length];
    }
    return out;
}

class HeldProductsTest : public testing::Suite {
    Q_OBJECT

    QString write(const char* name, const ComplexLines& lines) const {
        const Region size{0, 0, static_cast<int>(lines.size()), static_cast<int>(lines[0].size())};
        testing::writeRaster(path(name), testing::makeTile<CFloat32>(size, [&](int line, int sample) {
                                             return CFloat32{static_cast<float>(lines[line][sample].real()),
                                                             static_cast<float>(lines[line][sample].imag())};
                                         }).view);
        return path(name);
    }

private slots:
    void topsAppRunsGiveTheShiftThatIsLeft() {
        VERIFY_NEAR(run({"esd", dataPath("topsapp/esd")}).number("shift_lines"), 0.00263, 0.00003);
        VERIFY_NEAR(run({"esd", dataPath("topsapp/late-start"), "--swath", "IW2"}).number("shift_lines"), -0.00413,
                    0.00003);
        // It would read 0.79 if it were not flattened, and 0.77 with the wrong sign.
        VERIFY_NEAR(run({"coherence", dataPath("topsapp/esd"), "-o", path("tops.tif")}).number("mean"), 0.8001, 0.002);
        VERIFY_NEAR(testing::readRaster(path("tops.tif")).meanPhase(1, {100, 40, 1000, 100}), -2.014, 0.1);
        const Outcome merged = run({"interferogram", dataPath("topsapp/esd/merged")});
        QCOMPARE(merged["lines"], 408);
        VERIFY_NEAR(merged.number("fringe_cm"), 2.773, 0.001);
    }

    void mexicoCityHasItsHistoryAndClosure() {
        const Outcome stack =
            run({"stack", dataPath("products/mexico-network"), "--reference", "10,10", "--at", "90,30"});
        QCOMPARE(stack["dates"].toArray().size(), 13);
        QCOMPARE(stack["triangles"], 24);
        QCOMPARE(stack["closure_error_pixels"], 113);
        VERIFY_NEAR(stack.number("median_closure_rad"), 0.221, 0.001);
        VERIFY_NEAR(stack["history"][12]["phase_rad"].toDouble(), 27.900, 0.001);
        VERIFY_NEAR(stack["history"][12]["displacement_cm"].toDouble(), -12.32, 0.01);
        VERIFY_CONTAINS(run({"interferogram", dataPath("products/mexico-network"), "--pair", "1,13"}).messages,
                        "no interferogram runs");
    }

    void finishedInterferogramsHaveTheirNoDataAndUnits() {
        const Outcome morocco = run({"interferogram", dataPath("products/morocco-ifg/phi_vv.tif")});
        QCOMPARE(morocco["valid_pixels"], 308531);
        VERIFY_NEAR(morocco.number("mean_coherence"), 0.7727, 0.0001);
        const QString metres = dataPath("products/thessaly/greece.unw");
        VERIFY_CONTAINS(run({"interferogram", metres}).messages, "If they are metres");
        const Outcome quake = run({"interferogram", metres, "--holds", "metres-away", "--wavelength", "0.055466"});
        VERIFY_NEAR(quake["displacement_range_cm"][0].toDouble(), -47.63, 0.01);
    }

    void otherSensorsHaveAzimuthDownTheLines() {
        const auto at = [](const char* file, int line, int sample) {
            const CFloat32 z =
                testing::pixelsOf(asCFloat32(testing::openImage(dataPath(QString("products/") + file)).raster))
                    .as<CFloat32>()
                    .at(line, sample);
            return std::complex<double>(z.re, z.im);
        };
        VERIFY_NEAR(std::abs(at("sicd/sicd_50x50.nitf", 49, 49) - std::complex(-0.2351724, 0.3090314)), 0, 1e-6);
        QCOMPARE(at("sicd/cropped_sicd_extra_des.nitf", 0, 0), std::complex(256.0, 770.0));
        QCOMPARE(at("cosar-rebuilt/IMAGE_HH_SRA_strip_009.cos", 0, 4), std::complex(-79.0, 87.0));
        QCOMPARE(at("cosar-rebuilt/IMAGE_HH_SRA_strip_009.cos", 0, 3), std::complex(0.0, 0.0));
    }

    void aTerraSarFolderOpensAsOne() {
        const QFileInfo xml =
            QDirIterator(dataPath("products/terrasar-x"), {"*.xml"}, QDir::Files, QDirIterator::Subdirectories)
                .nextFileInfo();
        const QString folder = path(xml.completeBaseName());
        testing::writeFile(folder + '/' + xml.fileName(),
                           testing::readFile(xml.filePath()).replace(">29475<", ">96<").replace(">20748<", ">128<"));
        const QString image = "IMAGE_HH_SRA_strip_009.cos";
        testing::writeFile(folder + "/IMAGEDATA/" + image,
                           testing::readFile(dataPath("products/cosar-rebuilt/" + image)));
        const Outcome info = run({"info", folder});
        QCOMPARE(info["format"], "TSX");
        QCOMPARE(info["lines"], 96);
        VERIFY_NEAR(run({"coherence", folder, folder + "/IMAGEDATA/" + image}).number("mean"), 1, 1e-5);
    }

    void metadataIsNamedForWhatItIs() {
        for (const char* folder : {"capella", "hyp3", "nisar-spec", "services", "snap", "terrasar-x"}) {
            for (QDirIterator files(dataPath(QString("products/") + folder), QDir::Files, QDirIterator::Subdirectories);
                 files.hasNext();) {
                const Outcome info = run({"info", files.next()});
                QCOMPARE(info.code, 1);
                VERIFY_CONTAINS(info.messages, files.fileName() + ": this is ");
                VERIFY_CONTAINS(info.messages, "samples");
            }
        }
    }

    void aRealStripmapImageIsCoregistered() {
        const QString reference = dataPath("sar/winnipeg/winnipeg.h5");
        const ComplexLines first = linesOf(testing::pixelsOf(asCFloat32(testing::openImage(reference).raster)));
        // Each sample keeps its brightness, and mixes with that of a twin whose phase is random.
        ComplexLines second = first;
        std::mt19937 random(1);
        for (auto& line : second) {
            for (std::complex<double>& z : line)
                z *= 0.8 + std::polar(0.6, std::uniform_real_distribution<double>(0, 2 * M_PI)(random));
        }

        const double coherence = run({"coherence", reference, write("aligned.tif", second)}).number("mean");
        const double step = 1 / 1.002;
        const QString moved = write("moved.tif", resampleLines(resampleLines(second, 5.3, step, 240), 9.6, 1, 230));
        const Outcome offsets = run({"offsets", reference, moved});
        VERIFY_NEAR(offsets.number("offset_lines"), -9.6, 0.03);
        VERIFY_NEAR(offsets.number("offset_samples"), (124.5 - 5.3) / step - 124.5, 0.03);
        VERIFY_NEAR(run({"coherence", reference, moved, "--coregister"}).number("mean"), coherence, 0.02);
        const Outcome unrelated = run({"offsets", reference, dataPath("sar/frankfurt/20180813.tif")});
        QVERIFY(unrelated.code == 0 && unrelated["offset_lines"].isNull() && unrelated["offset_samples"].isNull());
    }
};

REGISTER_SUITE("held_products", HeldProductsTest, RealData);

}  // namespace
}  // namespace burstlens

#include "held_products_test.moc"
