// Wavelet denoising, scores and rates on generated pictures with known noise.
#include <map>
#include <random>

#include "gpu/wavelet/wavelet.h"
#include "tests/support/command.h"
#include "tests/support/pictures.h"
#include "tests/support/pixels.h"
#include "tests/support/suite.h"

namespace burstlens {
namespace {

using testing::largestDifference;
using testing::readRaster;
using testing::run;
using testing::writeBands;

constexpr Size noisySize{203, 317};
constexpr std::array channelSigmas{5.0, 10.0, 20.0};

/// From 70 to 185, so that noise is hardly ever clipped.
double cleanScene(int band, int line, int sample) {
    return std::round(70 + 0.45 * testing::texture(line / 2.0, sample / 2.0, band));
}

double unitNoise(int band, int line, int sample) {
    static const std::vector<double> values = [] {
        std::mt19937 random(3);
        std::normal_distribution<double> normal;
        std::vector<double> drawn(3 * noisySize.pixels());
        for (double& value : drawn) value = normal(random);
        return drawn;
    }();
    return values.at((band * noisySize.lines + line) * noisySize.samples + sample);
}

double noisyScene(int band, int line, int sample) {
    return cleanScene(band, line, sample) + 15 * unitNoise(band, line, sample);
}

/// Of two files, over the pixels that both have.
double psnrOfFiles(const QString& one, const QString& other, double peak) {
    const testing::StoredRaster a = readRaster(one);
    const testing::StoredRaster b = readRaster(other);
    double squares = 0;
    double count = 0;
    for (int band = 0; band < std::ssize(a.bands); ++band) {
        testing::forPixels(Region::of(a.size()), [&](int y, int x) {
            const double error = double{a.at(band, y, x)} - b.at(band, y, x);
            if (std::isnan(error)) return;
            squares += error * error;
            ++count;
        });
    }
    return 10 * std::log10(peak * peak * count / squares);
}

/// The bits that a file's coefficients need, if each band has a code of its own for its distinct values.
double entropyOfMosaic(const testing::StoredRaster& mosaic, int levels) {
    double bits = 0;
    for (const WaveletBand& band : waveletBands(mosaic.size(), levels)) {
        std::map<float, double> counts;
        for (int channel = 0; channel < std::ssize(mosaic.bands); ++channel)
            testing::forPixels(band.place, [&](int y, int x) { ++counts[mosaic.at(channel, y, x)]; });
        const auto total = static_cast<double>(band.place.pixels() * std::ssize(mosaic.bands));
        for (const auto& [value, count] : counts) bits -= count * std::log2(count / total);
    }
    return bits;
}

class DenoisingTest : public testing::Suite {
    Q_OBJECT

    testing::Outcome denoise(const QString& name, const QStringList& more) {
        return run(QStringList{"wavelet", path(name), "--denoise", "--levels", "4"} + more);
    }

private slots:
    void initTestCase() {
        writeBands(path("clean.png"), noisySize, 1, "Byte", cleanScene, {"PNG"});
        writeBands(path("noisy.png"), noisySize, 1, "Byte", noisyScene, {"PNG"});
        writeBands(path("clean-rgb.png"), noisySize, 3, "Byte", cleanScene, {"PNG"});
        writeBands(path("noisy-rgb.png"), noisySize, 3, "Byte",
                   [](int band, int y, int x) {
                       return cleanScene(band, y, x) + channelSigmas.at(band) * unitNoise(band, y, x);
                   },
                   {"PNG"});
    }

    void theScoreIsThatOfTheWrittenPicture() {
        for (const QString filter : {"9/7", "5/3"}) {
            const testing::Outcome outcome =
                denoise("noisy-rgb.png", {"--filter", filter, "--clean", path("clean-rgb.png"), "-o", path("out.tif")});
            VERIFY_NEAR(outcome.number("psnr_clean_db"), psnrOfFiles(path("out.tif"), path("clean-rgb.png"), 255),
                        1e-6);
            VERIFY_NEAR(outcome.number("psnr_db"), psnrOfFiles(path("out.tif"), path("noisy-rgb.png"), 255), 1e-6);
            VERIFY_NEAR(outcome.number("input_psnr_clean_db"),
                        psnrOfFiles(path("noisy-rgb.png"), path("clean-rgb.png"), 255), 1e-6);
            QVERIFY(outcome.number("psnr_clean_db") > outcome.number("input_psnr_clean_db") + 7);
            for (int band = 0; band < 3; ++band)
                VERIFY_NEAR(outcome["noise_sigmas"][band].toDouble() / channelSigmas.at(band), 1, 0.06);
            VERIFY_NEAR(outcome.number("noise_sigma"), std::sqrt(175.0), 0.5);
        }
    }

    void theStrengthGoesFromNothingToTooMuch() {
        const auto score = [&](const char* strength) {
            return denoise("noisy.png", {"--strength", strength, "--clean", path("clean.png")}).number("psnr_clean_db");
        };
        VERIFY_NEAR(score("0"), psnrOfFiles(path("noisy.png"), path("clean.png"), 255), 1e-6);
        QVERIFY(score("1") > score("0.1") + 1 && score("1") > score("30") + 1);
    }

    void deepAndFloatPicturesAreDenoisedAlike() {
        const double ofBytes = denoise("noisy.png", {"--clean", path("clean.png")}).number("psnr_clean_db");
        for (const auto& [type, gain] : {std::pair("UInt16", 257.0), std::pair("Float32", 1e-6)}) {
            writeBands(path("scaled.tif"), noisySize, 1, type,
                       [gain = gain](int band, int y, int x) { return gain * noisyScene(band, y, x); });
            writeBands(path("scaled-clean.tif"), noisySize, 1, type,
                       [gain = gain](int band, int y, int x) { return gain * cleanScene(band, y, x); });
            VERIFY_NEAR(denoise("scaled.tif", {"-o", path("out.tif")}).number("noise_sigma") / gain, 15, 0.5);
            VERIFY_NEAR(psnrOfFiles(path("out.tif"), path("scaled-clean.tif"), 255 * gain), ofBytes, 0.15);
        }
    }

    void holesAndOutliersDoNotHideTheNoise() {
        const auto isHole = [](int x) { return x < 200; };
        writeBands(path("holes.tif"), noisySize, 1, "Float32", [&](int band, int y, int x) {
            if (y == 100 && x == 300) return 1e9;
            return isHole(x) ? NAN : noisyScene(band, y, x);
        });
        VERIFY_NEAR(denoise("holes.tif", {"-o", path("out.tif")}).number("noise_sigma"), 15, 1.5);
        const testing::StoredRaster out = readRaster(path("out.tif"));
        QVERIFY(std::isnan(out.at(0, 50, 199)) && std::isfinite(out.at(0, 50, 200)));

        writeBands(path("alpha.png"), noisySize, 2, "Byte",
                   [&](int band, int y, int x) {
                       if (isHole(x)) return 0.0;
                       return band == 1 ? 255 : noisyScene(band, y, x);
                   },
                   {"PNG"});
        VERIFY_NEAR(denoise("alpha.png", {"-o", path("out.png")}).number("noise_sigma"), 15, 1);
        QVERIFY(readRaster(path("out.png")).at(1, 50, 199) == 0 && readRaster(path("out.png")).at(1, 50, 200) == 255);
    }

    void flatAndTinyPicturesStayAsTheyAre() {
        for (const Size size : {Size{1, 1}, Size{1, 9}, Size{3, 2}, Size{40, 40}}) {
            writeBands(path("flat.png"), size, 1, "Byte", [](int, int, int) { return 90; }, {"PNG"});
            const testing::Outcome outcome = denoise("flat.png", {"--clean", path("flat.png"), "--details"});
            QVERIFY2(outcome["lossless"].toBool() && outcome["psnr_clean_db"].isNull(), qPrintable(outcome.messages));
            VERIFY_CONTAINS(outcome.messages, "No noise was found");
        }
    }

    void stripsGiveTheSamePicture() {
        writeBands(path("tall.png"), {1700, 600}, 1, "Byte",
                   [](int band, int y, int x) { return noisyScene(band, y % 203, x % 317); }, {"PNG"});
        QCOMPARE(denoise("tall.png", {"-o", path("whole.tif")}).code, 0);
        QCOMPARE(denoise("tall.png", {"-o", path("strips.tif"), "--memory-limit", "16M"}).code, 0);
        QCOMPARE(largestDifference(readRaster(path("whole.tif")), readRaster(path("strips.tif"))), 0);
    }

    void aCleanPictureThatDoesNotFitIsRefused() {
        writeBands(path("small.png"), {20, 30}, 1, "Byte", cleanScene, {"PNG"});
        for (const auto& [name, cause] :
             {std::pair("small.png", "small.png: the clean picture is 30 × 20 px and the image is 317 × 203 px"),
              {"clean-rgb.png", "they have 3 and 1"},
              {"absent.png", "absent.png"}}) {
            const testing::Outcome outcome = denoise("noisy.png", {"--clean", path(name), "-o", path("no.png")});
            QVERIFY(outcome.code == 1 && !QFile::exists(path("no.png")));
            VERIFY_CONTAINS(outcome.messages, cause);
        }
        QVERIFY(denoise("noisy.png", {"--clean", path("clean.png"), "-o", path("clean.png")}).code != 0);
        VERIFY_CONTAINS(denoise("noisy.png", {"--threshold", "5"}).messages, "no effect with --denoise");
        writeBands(path("deep.png"), noisySize, 1, "UInt16",
                   [](int band, int y, int x) { return 257 * cleanScene(band, y, x); }, {"PNG"});
        VERIFY_CONTAINS(denoise("noisy.png", {"--clean", path("deep.png")}).messages, "on one scale");
    }

    void theRateIsTheEntropyOfTheWrittenMosaic() {
        for (const QStringList& flags :
             {QStringList{"--filter", "5/3"}, {"--filter", "5/3", "--step", "9"}, {"--step", "9"}}) {
            // The 9/7 quantises colours that the mosaic does not hold.
            const QString input = path(flags.contains("5/3") ? "noisy-rgb.png" : "noisy.png");
            const testing::Outcome outcome = run(QStringList{"wavelet", input, "-o", path("m.tif")} + flags);
            VERIFY_NEAR(outcome.number("bits_per_pixel"),
                        entropyOfMosaic(readRaster(path("m.tif")), 3) / static_cast<double>(noisySize.pixels()), 1e-6);
        }
    }

    /// Three equal channels are one plane that is √3 times as strong, and two that are empty.
    void greyInThreeChannelsIsQuantisedOnce() {
        writeBands(path("grey-rgb.png"), noisySize, 3, "Byte", [](int, int y, int x) { return noisyScene(0, y, x); },
                   {"PNG"});
        const testing::Outcome grey = run({"wavelet", path("noisy.png"), "--step", "20"});
        const testing::Outcome colour =
            run({"wavelet", path("grey-rgb.png"), "--step", QString::number(20 * std::sqrt(3))});
        VERIFY_NEAR(colour.number("psnr_db"), grey.number("psnr_db"), 0.01);
        const auto kept = [](const testing::Outcome& outcome) {
            return 1 - outcome["bands"][9]["zero_share"].toDouble(qQNaN());
        };
        VERIFY_NEAR(kept(colour), kept(grey) / 3, 1e-3);
    }

    void eachPointOfTheCurvesIsWhatItsSettingGives() {
        const QStringList command{"wavelet", path("noisy.png"), "--clean", path("clean.png")};
        const testing::Outcome curves = run(command + QStringList{"--details"});
        for (const auto& [curve, setting] :
             {std::pair("rate_curve", "step"), std::pair("threshold_curve", "threshold")}) {
            const QJsonArray points = curves[curve].toArray();
            QVERIFY(points.size() >= 7);
            for (qsizetype at = 1; at < points.size(); ++at) {
                QVERIFY(points[at]["bits_per_pixel"].toDouble() < points[at - 1]["bits_per_pixel"].toDouble());
                QVERIFY(points[at]["psnr_db"].toDouble() < points[at - 1]["psnr_db"].toDouble());
            }
            const testing::Outcome alone =
                run(command + QStringList{QString("--") + setting, QString::number(points[4][setting].toDouble())});
            for (const char* key : {"bits_per_pixel", "psnr_db", "psnr_clean_db"})
                VERIFY_NEAR(alone.number(key), points[4][key].toDouble(), 1e-9);
        }
        // A step that is fine against the noise has an even error, with a bias from the dead zone, and the picture is
        // rounded once more.
        const double variance = 4 * 4 * (1.0 / 12 + 0.15 * 0.15) + 1.0 / 12;
        VERIFY_NEAR(curves["rate_curve"][2]["psnr_db"].toDouble(), 10 * std::log10(255 * 255 / variance), 0.4);
    }

    void aLargePicturesCurveIsSampled() {
        writeBands(path("large.tif"), {2900, 2950}, 1, "Byte",
                   [](int band, int y, int x) { return 128 + 15 * unitNoise(band, y % 203, x % 317); });
        const testing::Outcome outcome = run({"wavelet", path("large.tif"), "--step", "16", "--details"});
        QVERIFY(outcome["curves_sampled"].toBool());
        for (const char* key : {"bits_per_pixel", "psnr_db"})
            VERIFY_NEAR(outcome["rate_curve"][4][key].toDouble(), outcome.number(key), 0.05);
    }
};

REGISTER_SUITE("denoising", DenoisingTest, Nothing);

}  // namespace
}  // namespace burstlens

#include "denoising_test.moc"
