// Public images, against what other tools make of them.
#include <QJsonDocument>
#include <QProcess>
#include <random>

#include "tests/support/command.h"
#include "tests/support/opened.h"
#include "tests/support/pictures.h"
#include "tests/support/pixels.h"
#include "tests/support/suite.h"

namespace burstlens {
namespace {

using testing::dataPath;
using testing::run;

/// Its output, or nothing if it fails.
QByteArray python(const QStringList& arguments) {
    QProcess process;
    process.start("/usr/bin/python3", arguments);
    return process.waitForFinished(120000) && process.exitCode() == 0 ? process.readAllStandardOutput() : QByteArray();
}

class RealImagesTest : public testing::Suite {
    Q_OBJECT

private slots:
    void filesShowAsOtherViewersShowThem() {
        const QJsonObject files = testing::readJson(dataPath("images/formats/expected.json"))["files"].toObject();
        QCOMPARE(files.size(), 17);
        for (const QString& name : files.keys()) {
            const QJsonValue truth = files[name];
            const Picture picture = testing::openFiles({dataPath("images/formats/" + name)}).input.picture(0);
            std::vector<Tile> channels;
            for (const Picture::Band& band : picture.bands) channels.push_back(testing::pixelsOf(band.raster));
            if (picture.alpha) channels.push_back(testing::pixelsOf(picture.alpha));
            QVERIFY2((picture.size() == Size{truth["height"].toInt(), truth["width"].toInt()}) &&
                         std::ssize(channels) == truth["channels"].toInt(),
                     qPrintable(name));
            for (const QJsonValue pixel : truth["pixels"].toArray()) {
                const QJsonArray values = pixel["value"].toArray();
                for (qsizetype channel = picture.alpha && values.last() == 0 ? values.size() - 1 : 0;
                     channel < values.size(); ++channel) {
                    const float value = channels[channel].as<float>().at(pixel["y"].toInt(), pixel["x"].toInt());
                    QVERIFY2(values[channel].isNull()
                                 ? std::isnan(value)
                                 : std::abs(value - values[channel].toDouble()) <= truth["tolerance"].toDouble(),
                             qPrintable(name));
                }
            }
            for (const QString command : {"surf", "wavelet", "blur"})
                QVERIFY2(run({command, dataPath("images/formats/" + name)}).code == 0, qPrintable(command + name));
        }
    }

    void theLowBandIsOpenJpegs() {
        for (int levels = 1; levels <= 3; ++levels) {
            QCOMPARE(run({"wavelet", dataPath("images/wavelet/boat.pgm"), "--filter", "5/3", "--levels",
                          QString::number(levels), "-o", path("m.tif")})
                         .number("max_roundtrip_error"),
                     0);
            const testing::StoredRaster mosaic = testing::readRaster(path("m.tif"));
            const testing::StoredRaster truth =
                testing::readRaster(dataPath(QString("images/wavelet/boat-ll%1.pgm").arg(levels)));
            int wrong = 0;
            testing::forPixels(Region::of(truth.size()), [&](int y, int x) {
                wrong += std::clamp(mosaic.at(0, y, x), 0.0F, 255.0F) != truth.at(0, y, x) ? 1 : 0;
            });
            QCOMPARE(wrong, 0);
        }
    }

    void theNineSevenIsPyWavelets() {
        if (python({"-c", "import pywt, osgeo.gdal; print(1)"}).isEmpty())
            SKIP_AS_MISSING("python3-pywt or python3-gdal");
        const QString image = dataPath("images/wavelet/boat.pgm");
        QVERIFY(run({"wavelet", image, "--filter", "9/7", "-o", path("m.tif")}).number("max_roundtrip_error") <= 1e-3);
        const QByteArray error = python({"-c", R"(
import sys, numpy, pywt
from osgeo import gdal
low, mosaic = (gdal.Open(path).ReadAsArray().astype(float) for path in sys.argv[1:])
truth = low.copy()
for level in range(3):
    h, w = low.shape
    y, x = (h + 1) // 2, (w + 1) // 2
    a, (ch, cv, cd) = pywt.dwt2(low, 'bior4.4', mode='reflect')
    cut = lambda band, lines, samples: band[2:2 + lines, 2:2 + samples]
    low = cut(a, y, x) / 2
    truth[:h, :w] = numpy.block([[low, -cut(cv, y, w - x)], [-cut(ch, h - y, x), 2 * cut(cd, h - y, w - x)]])
print(abs(truth - mosaic).max()))",
                                         image, path("m.tif")});
        QVERIFY2(!error.isEmpty() && error.trimmed().toDouble() < 1e-3, error);
    }

    void denoisingReachesThePublishedMethodsScores() {
        // From PyWavelets with the same steps. The best Gaussian blurs give 25.8 and 27.6 dB.
        for (const auto& [sequence, expected] : {std::pair("boat", 26.4), std::pair("graf", 28.5)}) {
            const QString clean = dataPath(QString("images/oxford/%1/img1.png").arg(sequence));
            const testing::StoredRaster truth = testing::readRaster(clean);
            std::mt19937 random(1);
            std::normal_distribution noise(0.0, 25.0);
            testing::writeBands(path("noisy.png"), truth.size(), 1, "Byte",
                                [&](int, int y, int x) {
                                    return std::clamp(std::round(truth.at(0, y, x) + noise(random)), 0.0, 255.0);
                                },
                                {"PNG"});
            const testing::Outcome outcome =
                run({"wavelet", path("noisy.png"), "--denoise", "--levels", "4", "--clean", clean});
            VERIFY_NEAR(outcome.number("input_psnr_clean_db"), 20.4, 0.1);
            VERIFY_NEAR(outcome.number("psnr_clean_db"), expected, 0.2);
            VERIFY_NEAR(outcome.number("noise_sigma"), 25, 1);
        }
    }

    void theDenoisedPictureIsPyWavelets() {
        if (python({"-c", "import pywt, osgeo.gdal; print(1)"}).isEmpty())
            SKIP_AS_MISSING("python3-pywt or python3-gdal");
        const testing::StoredRaster truth = testing::readRaster(dataPath("images/oxford/boat/img1.png"));
        std::mt19937 random(2);
        std::normal_distribution noise(0.0, 10.0);
        testing::writeBands(path("noisy.tif"), truth.size(), 1, "Float32",
                            [&](int, int y, int x) { return truth.at(0, y, x) + noise(random); });
        QCOMPARE(run({"wavelet", path("noisy.tif"), "--denoise", "--strength", "1.5", "-o", path("out.tif")}).code, 0);
        const QByteArray error = python({"-c", R"(
import sys, numpy, pywt
from osgeo import gdal
noisy, ours = (gdal.Open(path).ReadAsArray().astype(float) for path in sys.argv[1:])
split = lambda image: pywt.wavedec2(image, 'bior4.4', 'reflect', 3)
gains = [[band.std() for band in level] for level in split(numpy.random.default_rng(0).normal(size=(3000, 3000)))[1:]]
sigma = numpy.median(abs(split(noisy)[-1][2])) / gains[-1][2] / 0.6745
def shrink(band, gain):
    return pywt.threshold(band, 1.5 * gain * sigma**2 / max((band**2).mean() / gain**2 - sigma**2, 1e-12)**0.5)
mean = 0
for shift in range(8):
    low, *levels = split(numpy.pad(noisy, (shift, 0), 'reflect'))
    back = pywt.waverec2([low] + [tuple(map(shrink, *pair)) for pair in zip(levels, gains)], 'bior4.4', 'reflect')
    mean += back[shift:shift + noisy.shape[0], shift:shift + noisy.shape[1]] / 8
print((mean - ours).std()))",
                                         path("noisy.tif"), path("out.tif")});
        QVERIFY2(!error.isEmpty() && error.trimmed().toDouble() < 0.2, error);
    }

    void surfBeatsOpenCvsOnTheOxfordPairs() {
        if (BURSTLENS_WITH_SURF == 0) QSKIP("SURF is left out");
        if (python({"-c", "import numpy; print(1)"}).isEmpty()) SKIP_AS_MISSING("python3-numpy");
        double correct = 0;
        double matches = 0;
        for (const QString sequence : {"images/oxford/boat/", "images/oxford/graf/"}) {
            for (const QString number : {"1", "2", "3", "4"}) {
                QCOMPARE(run({"surf", dataPath(sequence + "img" + number + ".png"), "-o", path(number + ".json")}).code,
                         0);
                if (number == "1") continue;
                const QJsonDocument score = QJsonDocument::fromJson(
                    python({dataPath("../tools/score_matches.py"), path("1.json"), path(number + ".json"),
                            dataPath(sequence + "H1to" + number + 'p')}));
                correct += score["correct"].toDouble();
                matches += score["matches"].toDouble();
            }
        }
        const double peer =
            testing::readJson(dataPath("images/oxford/peers.json")).value("total")["surf"]["correct"].toDouble(qQNaN());
        QVERIFY2(correct >= 1.5 * peer && correct >= 0.8 * matches,
                 qPrintable(QString("%1 of %2").arg(correct).arg(matches)));
    }
};

REGISTER_SUITE("real_images", RealImagesTest, RealData);

}  // namespace
}  // namespace burstlens

#include "real_images_test.moc"
