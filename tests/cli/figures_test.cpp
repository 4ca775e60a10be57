// The view command, and figures.
#include <QImage>

#include "app/engine/colour_maps.h"
#include "tests/support/command.h"
#include "tests/support/files.h"
#include "tests/support/pictures.h"
#include "tests/support/suite.h"

namespace burstlens {
namespace {

using testing::run;

class FiguresTest : public testing::Suite {
    Q_OBJECT

    static double valueAt(int band, int line, int sample) { return (line * 7 + sample * sample + 40 * band) % 251; }

private slots:
    void initTestCase() {
        QDir().mkpath(path("two"));
        testing::writeBands(path("two/colour.tif"), {31, 45}, 3, "Byte", valueAt);
        // The left half is 2, and the right half 8.
        testing::writeBands(path("two/halves.tif"), {40, 60}, 1, "Float32",
                            [](int, int, int sample) { return sample < 30 ? 2 : 8; });
    }

    void theStatisticsAreThoseOfPlainSums() {
        const testing::Outcome found = run({"view", path("two/colour.tif")});
        for (int band = 0; band < 3; ++band) {
            std::vector<double> values;
            for (int at = 0; at < 31 * 45; ++at) values.push_back(valueAt(band, at / 45, at % 45));
            std::ranges::sort(values);
            const double mean = std::accumulate(values.begin(), values.end(), 0.0) / 1395;
            const double squares = std::inner_product(values.begin(), values.end(), values.begin(), 0.0) / 1395;
            const QJsonValue own = found["bands"][band];
            VERIFY_NEAR(own["mean"].toDouble(), mean, 1e-9);
            VERIFY_NEAR(own["deviation"].toDouble(), std::sqrt(squares - mean * mean), 1e-6);
            VERIFY_NEAR(own["median"].toDouble(), values[697], 1e-9);
            QVERIFY(own["minimum"] == values.front() && own["maximum"] == values.back() && own["valid_pixels"] == 1395);
        }
    }

    void anOutlierDoesNotMoveTheMedian() {
        testing::writeBands(path("outlier.tif"), {1, 101}, 1, "Float32",
                            [](int, int, int sample) { return sample == 0 ? -1e12 : 0.01 * sample; });
        VERIFY_NEAR(run({"view", path("outlier.tif")}).number("median"), 0.5, 1e-3);
    }

    void severalFilesAreEachMeasured() {
        for (const QStringList& files : {QStringList{path("two")}, {path("two/colour.tif"), path("two/halves.tif")}}) {
            const testing::Outcome found = run(QStringList{"view"} + files);
            QVERIFY(found["channels"] == 3 && found["files"][1]["mean"] == 5 &&
                    found["files"][1]["path"] == path("two/halves.tif"));
        }
        const testing::Outcome refused = run({"view", path("two"), "--figure", path("both.png")});
        QVERIFY(refused.code == 1 && !QFile::exists(path("both.png")));
    }

    void aFigureHasItsSizeItsColoursAndItsRecord() {
        QCOMPARE(run({"view", path("two/halves.tif"), "--figure", path("f.png"), "--size", "900x600", "--colour-map",
                      "Magma", "--range", "2,14"})
                     .code,
                 0);
        const QImage figure(path("f.png"));
        QCOMPARE(figure.size(), QSize(900, 600));
        QCOMPARE(figure.pixel(2, 2), qRgb(255, 255, 255));
        QCOMPARE(figure.pixel(300, 300), paletteOf(ColourMap::Magma)[0]);
        QCOMPARE(figure.pixel(600, 300), paletteOf(ColourMap::Magma)[128]);
        QCOMPARE(figure.text("input1"), path("two/halves.tif"));
    }

    void everyInspectionDrawsOne() {
        run({"demo", "tops", "--bursts", "2", "--samples", "128", "-o", path("pair")});
        run({"demo", "image", "--width", "160", "-o", path("images")});
        run({"demo", "ofdm", "-o", path("radio")});
        const QString first = path("images/first.png");
        for (const QStringList& command : QList<QStringList>{{"coherence", path("pair")},
                                                             {"esd", path("pair")},
                                                             {"spectrum", path("pair")},
                                                             {"surf", first},
                                                             {"match", first, path("images/second.png")},
                                                             {"wavelet", first},
                                                             {"blur", first},
                                                             {"ofdm", path("radio/lte.sigmf-meta")}}) {
            const testing::Outcome made = run(command + QStringList{"--figure", path("f.pdf"), "--size", "1000x600"});
            QVERIFY2(made.code == 0 && !made.messages.contains("no effect"), qPrintable(made.messages));
            const QByteArray pdf = testing::readFile(path("f.pdf"));
            QVERIFY(pdf.startsWith("%PDF") && pdf.contains("/MediaBox [0 0 360") && pdf.contains("Inter") &&
                    !pdf.contains("DCTDecode"));
        }
    }

    void wrongFlagsAreRefusedAndNoInputIsReplaced() {
        const QString image = path("images/first.png");
        for (const QStringList& flags : QList<QStringList>{{"--figure", path("f.jpg")},
                                                           {"--range", "3,3"},
                                                           {"--range", "1"},
                                                           {"--colour-map", "jet"},
                                                           {"--figure", path("x.png"), "-o", path("x.png")}})
            QCOMPARE(run(QStringList{"view", image} + flags).code, 2);
        const QByteArray before = testing::readFile(image);
        QVERIFY(run({"view", image, "--figure", image}).code == 1 && testing::readFile(image) == before);
        VERIFY_CONTAINS(run({"view", image, "--layer", "phase", "--figure", path("none.png")}).messages, "no layer");
        VERIFY_CONTAINS(run({"view", image, "--range", "0,9"}).messages, "--range has no effect");
    }
};

REGISTER_SUITE("figures", FiguresTest, Nothing);

}  // namespace
}  // namespace burstlens

#include "figures_test.moc"
