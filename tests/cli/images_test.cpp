// The image commands on generated files, with OpenCV as the other tool.
#include <opencv2/imgproc.hpp>

#include "gpu/bench/plain_images.h"
#include "gpu/bench/speckle.h"
#include "tests/support/command.h"
#include "tests/support/pictures.h"
#include "tests/support/pixels.h"
#include "tests/support/suite.h"

namespace burstlens {
namespace {

using testing::largestDifference;
using testing::readRaster;
using testing::run;
using testing::texture;
using testing::writeBands;

constexpr Size imageSize{301, 411};
constexpr std::array<double, 6> utmGrid{500000, 30, 0, 4100000, 0, -30};

bool inHole(int line, int sample) { return std::hypot(line - 100, sample - 150) < 30; }

class ImagesTest : public testing::Suite {
    Q_OBJECT

private slots:
    void initTestCase() {
        const auto colours = [](int band, int line, int sample) { return texture(line, sample, band); };
        writeBands(path("rgb.png"), imageSize, 3, "Byte", colours, {"PNG"});
        writeBands(path("grey.pgm"), imageSize, 1, "Byte", colours, {"PNM"});
        writeBands(path("deep.png"), imageSize, 3, "UInt16",
                   [](int band, int line, int sample) { return 255 * texture(line, sample, band) + line % 200; },
                   {"PNG"});
        // Solid pixels are pure green, and holes hide pure red.
        writeBands(
            path("rgba.png"), imageSize, 4, "Byte",
            [](int band, int line, int sample) {
                return (inHole(line, sample) ? std::array{255, 0, 0, 0} : std::array{0, 200, 0, 1 + sample % 255})
                    .at(band);
            },
            {"PNG"});
        writeBands(path("map.tif"), imageSize, 5, "Int16",
                   [](int band, int line, int sample) {
                       return inHole(line, sample + band) ? -9999 : 9 * texture(line, sample, band) - 999;
                   },
                   {.transform = utmGrid, .crs = "EPSG:32633", .noData = -9999});
        writeBands(path("float.tif"), imageSize, 1, "Float32",
                   [](int, int line, int sample) { return inHole(line, sample) ? NAN : texture(line, sample) / 77; },
                   {.transform = utmGrid, .crs = "EPSG:32633"});
    }

    void blurAgreesWithOpenCvInsideSolidImages() {
        const std::vector<std::tuple<QString, QString, double>> cases{{"rgb.png", "--radius", 1},
                                                                      {"rgb.png", "--radius", 6},
                                                                      {"grey.pgm", "--sigma", 7.5},
                                                                      {"deep.png", "--radius", 4},
                                                                      {"deep.png", "--sigma", 0.8}};
        for (const auto& [name, flag, amount] : cases) {
            const QString out = path("blurred-" + name);
            QCOMPARE(run({"blur", path(name), flag, QString::number(amount), "-o", out}).code, 0);
            const int halo = static_cast<int>(flag == "--radius" ? amount : std::ceil(4 * amount));
            const cv::Mat kernel = flag == "--radius"
                                       ? cv::Mat(cv::Mat(plain::binomialWeights(halo), true) / std::pow(4, halo))
                                       : cv::getGaussianKernel(2 * halo + 1, amount);
            const testing::StoredRaster before = readRaster(path(name));
            const testing::StoredRaster after = readRaster(out);
            QCOMPARE(after.bands.size(), before.bands.size());
            for (std::size_t band = 0; band < before.bands.size(); ++band) {
                const auto matOf = [](const Tile& tile) {
                    return cv::Mat(imageSize.lines, imageSize.samples, CV_32F, tile.view.data, tile.view.pitchBytes());
                };
                cv::Mat truth;
                cv::sepFilter2D(matOf(before.bands[band]), truth, CV_32F, kernel, kernel);
                const cv::Rect inner(halo, halo, imageSize.samples - 2 * halo, imageSize.lines - 2 * halo);
                QVERIFY(cv::norm(truth(inner), matOf(after.bands[band])(inner), cv::NORM_INF) <= 1);
            }
        }
    }

    void nothingBleedsFromAHole() {
        QCOMPARE(run({"blur", path("rgba.png"), "--radius", "6", "-o", path("out.png")}).number("holes"), 2809);
        const testing::StoredRaster before = readRaster(path("rgba.png"));
        const testing::StoredRaster after = readRaster(path("out.png"));
        int wrong = 0;
        testing::forPixels(Region::of(imageSize), [&](int line, int sample) {
            const auto at = [&](int band) { return after.at(band, line, sample); };
            wrong += at(0) != 0 || at(2) != 0 || at(3) != before.at(3, line, sample) ||
                             (!inHole(line, sample) && at(1) != 200)
                         ? 1
                         : 0;
        });
        QCOMPARE(wrong, 0);
        QCOMPARE(after.metadata["radius"], "6");
    }

    void blurKeepsEveryBandItsHolesAndItsPlace() {
        QCOMPARE(run({"blur", path("map.tif"), "--radius", "2", "--wrap", "-o", path("out.tif")}).code, 0);
        const testing::StoredRaster before = readRaster(path("map.tif"));
        const testing::StoredRaster after = readRaster(path("out.tif"));
        QVERIFY(after.transform == utmGrid && after.crs == "32633" && after.bands.size() == 5);
        std::vector<double> values;
        std::vector<bool> solid;
        testing::forPixels(Region::of(imageSize), [&](int line, int sample) {
            values.push_back(before.at(4, line, sample) + 9999);  // Halves round up, also below 0.
            solid.push_back(values.back() != 0);
        });
        const std::vector<double> truth =
            plain::blurChannel(values, solid, imageSize, plain::binomialWeights(2), true, true);
        for (int at = 0; at < imageSize.pixels(); ++at)
            QCOMPARE(after.at(4, at / imageSize.samples, at % imageSize.samples), (solid[at] ? truth[at] : 0) - 9999);
        QCOMPARE(run({"blur", path("map.tif"), "--image", "5,3,1", "--radius", "2", "--wrap", "-o", path("three.tif")})
                     .number("channels"),
                 3);
        QVERIFY(testing::sameBits(readRaster(path("three.tif")).bands.at(0).view, after.bands[4].view));
    }

    void everyFormatHoldsWhatItCanAndRefusesTheRest() {
        QCOMPARE(run({"blur", path("rgb.png"), "-o", path("truth.tif")}).code, 0);
        for (const QString extension : {"png", "jp2", "webp", "bmp", "ppm", "jpg"}) {
            QCOMPARE(run({"blur", path("rgb.png"), "-o", path("format." + extension)}).code, 0);
            QVERIFY(largestDifference(readRaster(path("format." + extension)), readRaster(path("truth.tif"))) <=
                    (extension == "jpg" ? 30 : 0));
        }
        VERIFY_CONTAINS(run({"blur", path("float.tif"), "-o", path("no.png")}).messages,
                        "no.png: a .png file cannot hold Float32 values");
        VERIFY_CONTAINS(run({"blur", path("rgba.png"), "-o", path("no.jpg")}).messages, "cannot hold transparency");
        writeBands(path("placed.tif"), {9, 9}, 1, "Byte", [](int, int line, int) { return line; },
                   {.transform = utmGrid, .crs = "EPSG:32633"});
        QCOMPARE(run({"blur", path("placed.tif"), "-o", path("placed.png")}).code, 0);
        QCOMPARE(readRaster(path("placed.png")).transform, utmGrid);
        QCOMPARE(QDir(path(".")).entryList({"no.*", ".burstlens*"}, QDir::Files | QDir::Hidden), QStringList());
    }

    void theInverseReadsWhatTheTransformWrote() {
        for (const QString name : {"rgb.png", "deep.png", "rgba.png", "map.tif", "float.tif"}) {
            for (const QString filter : {"5/3", "9/7"}) {
                const testing::Outcome forward =
                    run({"wavelet", path(name), "--filter", filter, "--levels", "5", "-o", path("mosaic.tif")});
                if (name == "float.tif" && filter == "5/3") {
                    VERIFY_CONTAINS(forward.messages, "takes integers only");
                    continue;
                }
                QVERIFY(forward.number("max_roundtrip_error") <= (filter == "5/3"     ? 0
                                                                  : name == "rgb.png" ? 1e-3
                                                                                      : 0.2));
                const testing::Outcome inverse =
                    run({"wavelet", path("mosaic.tif"), "--inverse", "-o", path("back-" + name)});
                QCOMPARE(inverse["parameters"]["filter"], filter);
                QVERIFY2(largestDifference(readRaster(path("back-" + name)), readRaster(path(name))) <=
                             (name == "float.tif" ? 1e-5 : 0),
                         qPrintable(name + filter));
                QCOMPARE(readRaster(path("back-" + name)).transform, readRaster(path(name)).transform);
            }
        }
        VERIFY_CONTAINS(run({"wavelet", path("mosaic.tif"), "--inverse", "--levels", "3"}).messages,
                        "mosaic.tif: this mosaic holds 5 levels of the 9/7");
    }

    void tinyImagesTransformAndBlur() {
        for (const Size tiny : {Size{1, 1}, Size{1, 7}, Size{6, 1}, Size{2, 3}}) {
            writeBands(path("tiny.png"), tiny, 1, "Byte",
                       [](int, int line, int sample) { return 30 * line + 11 * sample * sample % 97; }, {"PNG"});
            const testing::Outcome outcome =
                run({"wavelet", path("tiny.png"), "--filter", "5/3", "--levels", "6", "-o", path("tiny.tif")});
            QVERIFY(outcome["lossless"].toBool() && outcome["bands"].toArray().size() == 19);
            QCOMPARE(run({"wavelet", path("tiny.tif"), "--inverse", "-o", path("tiny2.png")}).code, 0);
            QCOMPARE(largestDifference(readRaster(path("tiny.png")), readRaster(path("tiny2.png"))), 0);
            QCOMPARE(run({"blur", path("tiny.png"), "--sigma", "100", "--wrap"}).code, 0);
        }
    }

    void thresholdsGainsAndStatisticsFollowTheirFormulas() {
        const testing::Outcome outcome = run({"wavelet", path("grey.pgm"), "--levels", "2", "--threshold", "1.5,HL2=4",
                                              "--shrink", "soft", "--gain", "hh=0,LH1=2", "-o", path("edited.tif")});
        std::vector<double> pixels;
        testing::forPixels(Region::of(imageSize),
                           [&](int line, int sample) { pixels.push_back(texture(line, sample)); });
        const std::vector<double> mosaic = plain::waveletMosaic(pixels, imageSize, 2, false);
        const std::vector<std::tuple<int, QString, Region, double, double>> bands{
            {0, "LL2", {0, 0, 76, 103}, 0, 1},
            {1, "HL2", {0, 103, 76, 103}, 4, 1},
            {5, "LH1", {151, 0, 150, 206}, 1.5, 2},
            {6, "HH1", {151, 206, 150, 205}, 1.5, 0}};
        for (const auto& [index, name, place, threshold, gain] : bands) {
            double energy = 0;
            std::map<double, double> shares;
            double zeros = 0;
            for (int at = 0; at < place.pixels(); ++at) {
                const double c =
                    mosaic[(place.line + at / place.samples) * imageSize.samples + place.sample + at % place.samples];
                const double edited = gain * std::copysign(std::max(0.0, std::abs(c) - threshold), c);
                energy += edited * edited;
                shares[std::round(edited)] += 1.0 / static_cast<double>(place.pixels());
                zeros += edited == 0 ? 1.0 / static_cast<double>(place.pixels()) : 0;
            }
            double entropy = 0;
            for (const auto& [value, share] : shares) entropy -= share * std::log2(share);
            const QJsonValue band = outcome["bands"][index];
            QVERIFY(band["name"] == name && band["lines"] == place.lines && band["samples"] == place.samples);
            VERIFY_NEAR(band["energy"].toDouble(), energy, 1e-4 * energy);
            VERIFY_NEAR(band["entropy_bits"].toDouble(), entropy, 2e-3);
            VERIFY_NEAR(band["zero_share"].toDouble(), zeros, 2e-4);
        }
        QCOMPARE(run({"wavelet", path("edited.tif"), "--inverse", "-o", path("edited.png")}).code, 0);
        const testing::StoredRaster back = readRaster(path("edited.png"));
        double squares = 0;
        for (int at = 0; at < imageSize.pixels(); ++at)
            squares += std::pow(back.at(0, at / imageSize.samples, at % imageSize.samples) - pixels[at], 2);
        VERIFY_NEAR(outcome.number("psnr_db"), 10 * std::log10(255.0 * 255 * imageSize.pixels() / squares), 1e-6);
    }

    void stripsGiveTheSameBits() {
        writeBands(path("tall.tif"), {1203, 701}, 1, "Byte",
                   [](int, int line, int sample) { return inHole(line % 190, sample) ? 0 : texture(line, sample); },
                   {.noData = 0});
        for (const QStringList& command : {QStringList{"wavelet", "--levels", "6"},
                                           {"wavelet", "--threshold", "9", "--reconstruction"},
                                           {"blur", "--sigma", "9", "--wrap"}}) {
            const testing::Outcome whole = run(command + QStringList{path("tall.tif"), "-o", path("whole.tif")});
            const testing::Outcome strips =
                run(command + QStringList{path("tall.tif"), "-o", path("strips.tif"), "--memory-limit", "16M"});
            QCOMPARE(largestDifference(readRaster(path("whole.tif")), readRaster(path("strips.tif"))), 0);
            QVERIFY(whole.code == 0 && whole["bands"] == strips["bands"] &&
                    whole["rms_difference"] == strips["rms_difference"]);
        }
    }

    void aLayerOfAnotherInspectionIsAnInput() {
        const PairTiles pair = makeSpeckle({.size = {90, 120}});
        testing::writeRaster(path("a.tif"), pair.reference.view, {.transform = utmGrid});
        testing::writeRaster(path("b.tif"), pair.secondary.view);
        QCOMPARE(run({"coherence", path("a.tif"), path("b.tif"), "--window", "3x7", "--looks", "2x2", "--bands",
                      "coherence", "-o", path("c.tif")})
                     .code,
                 0);
        QCOMPARE(run({"blur", path("c.tif"), "--radius", "2", "-o", path("c2.tif")}).code, 0);
        QCOMPARE(run({"wavelet", path("c2.tif"), "-o", path("apart.tif")}).code, 0);
        QCOMPARE(
            run({"wavelet", path("a.tif"), path("b.tif"), "--source",
                 "blur:blurred,radius=2,source=coherence:coherence,window=3x7,looks=2x2", "-o", path("chained.tif")})
                .code,
            0);
        QCOMPARE(largestDifference(readRaster(path("apart.tif")), readRaster(path("chained.tif"))), 0);
        QCOMPARE(readRaster(path("chained.tif")).transform, readRaster(path("c.tif")).transform);
        QCOMPARE(run({"wavelet", path("a.tif"), "--reconstruction", "-o", path("db.tif")}).code, 0);
        VERIFY_NEAR(readRaster(path("db.tif")).at(0, 9, 9),
                    10 * std::log10(power(readRaster(path("a.tif")).bands[0].as<CFloat32>().at(9, 9))), 1e-3);
        VERIFY_CONTAINS(run({"blur", path("a.tif"), path("b.tif"), "--source", "coherence:nothing"}).messages,
                        "has no layer \"nothing\"");
    }

    void misuseAndCutFilesAreNamed() {
        for (const QStringList& flags : {QStringList{"blur", "--radius", "7"},
                                         {"blur", "--radius", "2.5"},
                                         {"blur", "--sigma", "0"},
                                         {"blur", "--radius", "2", "--sigma", "3"},
                                         {"blur", "--source", "x"},
                                         {"wavelet", "--filter", "haar"},
                                         {"wavelet", "--gain", "HL4=2"},
                                         {"wavelet", "--threshold", "-1"},
                                         {"surf", "--region", "1,2,3"}})
            QVERIFY2(run(flags + QStringList{path("rgb.png")}).code == 2, qPrintable(flags.join(' ')));
        for (const auto& [name, driver] : {std::pair("cut.png", "PNG"),
                                           {"cut.jpg", "JPEG"},
                                           {"cut.bmp", "BMP"},
                                           {"cut.ppm", "PNM"},
                                           {"cut.webp", "WEBP"},
                                           {"cut.jp2", "JP2OpenJPEG"}}) {
            writeBands(path(name), imageSize, 3, "Byte",
                       [](int band, int line, int sample) { return texture(line, sample, band); }, {driver});
            const QByteArray whole = testing::readFile(path(name));
            testing::writeFile(path(name), whole.left(whole.size() * 2 / 3));
            const testing::Outcome outcome = run({"blur", path(name)});
            QVERIFY2(outcome.code == 1 && outcome.messages.contains(name), name);
        }
    }
};

REGISTER_SUITE("images", ImagesTest, Nothing);

}  // namespace
}  // namespace burstlens

#include "images_test.moc"
