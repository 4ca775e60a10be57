// The image and Fourier tabs, with the pointer and the keys.
#include <QClipboard>
#include <QComboBox>
#include <QDialog>
#include <QInputDialog>

#include <QJsonDocument>
#include <QMenu>
#include <QProcess>
#include <QSlider>
#include <QTabBar>
#include <QTimer>
#include <QToolButton>
#include <QToolTip>
#include <random>

#include "app/inspections/keypoints/keypoints_inspection.h"
#include "app/inspections/keypoints/match_inspection.h"
#include "app/inspections/ofdm/findings.h"
#include "app/inspections/spectrum/findings.h"
#include "app/inspections/wavelet/findings.h"
#include "tests/support/command.h"
#include "tests/support/formats.h"
#include "tests/support/opened.h"
#include "tests/support/pictures.h"
#include "tests/window/driven.h"

namespace burstlens {
namespace {

using testing::Driven;
using testing::texture;
using testing::writeBands;

class ImagesWindowTest : public testing::Suite {
    Q_OBJECT

    session::WindowRequest on(const std::string& command, const QStringList& names) const {
        session::WindowRequest request{.inspection = inspections::inspectionNamed(command),
                                       .parameters = inspections::inspectionNamed(command)->defaults()};
        for (const QString& name : names) request.paths.push_back(path(name).toStdString());
        return request;
    }

private slots:
    void initTestCase() {
        writeBands(path("a.png"), {300, 400}, 1, "Byte", [](int, int y, int x) { return texture(y, x); }, {"PNG"});
        writeBands(path("b.png"), {280, 380}, 1, "Byte", [](int, int y, int x) { return texture(y + 11, x + 23); },
                   {"PNG"});
        writeBands(path("rgba.png"), {60, 80}, 4, "Byte",
                   [](int band, int, int x) {
                       return std::array{200, 100, x < 40 ? 0 : 250, x < 10 ? 0 : 255}.at(band);
                   },
                   {"PNG"});
        writeBands(path("bands.tif"), {20, 20}, 5, "Byte", [](int band, int, int) { return 50 * band; });
    }

    void anExifOrientationTurnsAnyFormat() {
        // Stored: 1 2 3 above 4 5 6. Each entry is the top row as it is shown.
        const std::array<std::vector<float>, 8> shown{
            {{1, 2, 3}, {3, 2, 1}, {6, 5, 4}, {4, 5, 6}, {1, 4}, {4, 1}, {6, 3}, {3, 6}}};
        writeBands(path("plain.webp"), {2, 3}, 3, "Byte", [](int, int y, int x) { return 1 + 3 * y + x; },
                   {"WEBP", {"LOSSLESS=YES"}});
        for (char orientation = 1; orientation <= 8; ++orientation) {
            const QByteArray chunk = QByteArray("EXIF\x1a\0\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0", 27) +
                                     orientation + QByteArray(6, 0);
            QByteArray turned = testing::readFile(path("plain.webp")) + chunk;
            qToLittleEndian(static_cast<quint32>(turned.size() - 8), turned.data() + 4);  // The RIFF header's size.
            testing::writeFile(path("turned.webp"), turned);
            const Tile tile =
                testing::pixelsOf(testing::openFiles({path("turned.webp")}).input.picture(0).bands[0].raster);
            QCOMPARE(std::vector(tile.as<float>().data, tile.as<float>().data + tile.view.region.samples),
                     shown.at(orientation - 1));
        }
    }

    void coloursAndBandsShowAsTheyAreStored() {
        Driven window({.paths = {path("bands.tif").toStdString()}});
        QVERIFY(window.settle());
        QCOMPARE(window.document().inspection().about().name, "view");
        QCOMPARE(window.colourAt({10, 10}), qRgb(0, 50, 100));
        window.choose("red", "band 5");
        QCOMPARE(window.colourAt({10, 10}), qRgb(200, 50, 100));
        window.choose("image", "band 4");
        QCOMPARE(window.colourAt({10, 10}), qRgb(150, 150, 150));
    }

    void aFileOfSeveralArraysIsAskedAboutWithTheirSizes() {
        const std::vector<double> table(6, 1);
        const std::vector<double> image(60, 5);
        testing::writeHdf5(path("arrays.h5"), Tile::onHost({0, 0, 1, 3}, SampleType::CFloat32), {},
                           {{"/antennaPhase", table}, {"/imagePhase", image}});
        Driven window({.paths = {path("arrays.h5").toStdString()}});
        QVERIFY(window.settle());
        auto* dialog = window.findChild<QInputDialog*>();
        QVERIFY(dialog != nullptr && dialog->isVisible());
        QCOMPARE(window.failure(), "");
        QCOMPARE(dialog->comboBoxItems(),
                 QStringList({"//antennaPhase  (2x3, Float64)", "//imagePhase  (20x3, Float64)"}));
        dialog->setTextValue(dialog->comboBoxItems().last());
        dialog->accept();
        QVERIFY(window.settle() && window.failure().isEmpty());
        QCOMPARE(window.view().sceneRect(), QRectF(0, 0, 3, 20));

        // A screenshot has nobody to ask.
        const testing::Outcome unasked = testing::runPlain({path("arrays.h5"), "--screenshot", path("arrays.png")});
        QCOMPARE(unasked.code, 1);
        VERIFY_CONTAINS(unasked.messages, "--image");
    }

    void idleAndRareParametersAreHiddenFromTheFirstVisit() {
        Driven window(Driven::demo(2, 256));
        QVERIFY(window.settle());
        int hidden = 0;
        for (const inspections::Inspection* inspection : inspections::allInspections()) {
            window.document().setInspection(*inspection);
            QVERIFY(window.settle());
            if (!window.document().canInspect()) continue;
            const inspections::Parameters& parameters = window.document().parameters();
            for (const inspections::Parameter& parameter : parameters.declared()) {
                const auto* control = window.part<QWidget>("inspector").findChild<QWidget*>(parameter.name.c_str());
                if (control == nullptr) continue;
                const bool isMain = std::ranges::count(window.workbench().tab().mainControls(), parameter.name) > 0;
                const bool isWanted = isMain && parameters.whyIdle(parameter.name).empty() &&
                                      parameters.whyUnused(parameter.name, window.document().data()->input).empty();
                QVERIFY2(control->isVisible() == isWanted, parameter.name.c_str());
                hidden += isWanted ? 0 : 1;
            }
            QVERIFY(window.part<window::ParameterForm>("main-controls").shownCount() <= 5);
        }
        QVERIFY(hidden > 5);
    }

    void anErrorsTooltipGoesWithTheWrongText() {
        Driven window(on("blur", {"a.png"}));
        QVERIFY(window.settle());
        const auto refuse = [&window] {
            auto& edit = window.part<QLineEdit>("profile");
            edit.setText("nonsense");
            emit edit.editingFinished();
            return QToolTip::isVisible();
        };
        // A tooltip that is left alone stays for ten seconds.
        QVERIFY(refuse());
        window.part<QLineEdit>("profile").setText("1,1 9,9");
        QTRY_VERIFY_WITH_TIMEOUT(!QToolTip::isVisible(), 3000);
        QVERIFY(refuse());
        window.document().setInspection(*inspections::inspectionNamed("wavelet"));
        QTRY_VERIFY_WITH_TIMEOUT(!QToolTip::isVisible(), 3000);
    }

    void keypointsFollowTheThresholdAClickAndADrawnRegion() {
        if (BURSTLENS_WITH_SURF == 0) QSKIP("SURF is left out");
        Driven window(on("surf", {"a.png"}));
        QVERIFY(window.settle());
        const auto found = [&] { return window.found<inspections::KeypointFindings>(); };
        const inspections::Detection before = found().detection;
        const QImage circles = window.view().overlay().image;
        auto& track = window.part<Track>("threshold");
        window.dragAcross(track, {qRound(track.pixelOf(0.1)), 60}, {qRound(track.pixelOf(1)), 60});
        VERIFY_NEAR(window.document().parameters().as<inspections::KeypointSettings>().detector.threshold(), 1, 0.1);
        QVERIFY(found().detection.all == before.all && found().detection.count < before.count &&
                found().detection.count > 20);
        QVERIFY(!circles.isNull() && window.view().overlay().image != circles);
        const Keypoint wanted = before.all->keypoints[17];
        window.click({wanted.x + 0.5, wanted.y + 0.5});
        QVERIFY(found().picked->keypoints.at(0) == wanted &&
                window.part<Plot>("descriptor").content().series.at(0).y.size() == 128);
        window.part<QToolButton>("region-button").menu()->actions()[0]->trigger();
        window.drag({50.5, 60.5}, {200.5, 180.5});
        QCOMPARE(window.document().parameters().text("region"), "50,60 200,180");
        for (const Keypoint& k : found().detection.all->keypoints)
            QVERIFY(k.x >= 49.5 && k.x <= 200.5 && k.y >= 59.5 && k.y <= 180.5);
        window.picture().setLayer("response");
        QVERIFY(window.settle() && window.view().overlay().image.isNull());
        QVERIFY(window.colourAt({120, 120}) != 0 && window.colourAt({300, 120}) == 0);
    }

    void twoImagesAreMatchedAndOverlaid() {
        Driven window({.paths = {path("a.png").toStdString(), path("b.png").toStdString()}});
        QVERIFY(window.settle());
        const auto matches = [&] { return window.found<inspections::MatchFindings>().set->matches.size(); };
        const std::size_t before = matches();
        QVERIFY(window.view().sceneRect().width() > 780 && !window.view().overlay().image.isNull());
        window.dragThreshold("ratios", 0.8, 0.3);
        QVERIFY(matches() < before && matches() > 20);
        window.picture().setLayer("overlay");
        QVERIFY(window.settle());
        VERIFY_NEAR(qGreen(window.colourAt({200.5, 150.5})), texture(150, 200), 3);
        QCOMPARE(qGreen(window.colourAt({5, 5})), 0);
    }

    void matchesKeepTheirColourAndAClickShowsOnesPatches() {
        for (const auto& [name, shift] : {std::pair("red-a.png", 0), std::pair("red-b.png", 23)})
            writeBands(path(name), {300, 400}, 3, "Byte",
                       [shift = shift](int band, int y, int x) { return texture(y, x + shift) / (1 + band); }, {"PNG"});
        Driven window(on("match", {"red-a.png", "red-b.png"}));
        QVERIFY(window.settle());
        const auto found = [&] { return window.found<inspections::MatchFindings>(); };
        const auto isReddish = [](QRgb colour) { return qRed(colour) > 20 && qRed(colour) > 2 * qBlue(colour); };
        QVERIFY(isReddish(window.colourAt({200.5, 150.5})) && isReddish(window.colourAt({600.5, 150.5})));

        const auto patch = [&](const char* name) { return window.part<QWidget>(name).grab().toImage(); };
        const QImage before = patch("second-patch");
        const inspections::Match clicked = found().set->shown(true).at(30);
        window.click({found().secondLeft + clicked.to.x + 0.5, clicked.to.y + 0.5});
        QCOMPARE(found().picked->match.second, clicked.second);
        const QImage first = patch("first-patch");
        const QImage second = patch("second-patch");
        const QPoint offCentre = first.rect().center() + QPoint(-18, 12);
        QVERIFY(second != before && isReddish(second.pixel(second.rect().center())));
        VERIFY_NEAR(qRed(first.pixel(first.rect().center())), texture(clicked.from.y, clicked.from.x), 6);
        VERIFY_NEAR(qRed(first.pixel(offCentre)), qRed(second.pixel(offCentre)), 10);
        VERIFY_CONTAINS(window.answer().facts.at(0).at(1), "0.0°, × 1");
    }

    void outliersAreHiddenAndALimitIsRaised() {
        Driven window(on("match", {"a.png", "b.png"}));
        QVERIFY(window.settle());
        window.document().setParameter("ratio", 1.0);
        window.document().setParameter("max-features", 100.0);
        QVERIFY(window.settle());
        const auto drawsOutliers = [&] {
            const QImage marks = window.view().overlay().image;
            const std::span pixels(reinterpret_cast<const QRgb*>(marks.constBits()), marks.sizeInBytes() / 4);
            return std::ranges::count(pixels, 0xFFFF60C8) > 0;
        };
        QVERIFY(drawsOutliers());
        window.press("inliers-only");
        QVERIFY(!drawsOutliers());

        QCOMPARE(window.answer().facts.last(), QStringList({"Keypoints, cut by a limit", "100 and 100"}));
        window.answer().remedy.value().act();
        QVERIFY(window.settle());
        QCOMPARE(window.answer().facts.last().last(), "200 and 200");
    }

    void aNoisyPictureIsDenoisedScoredCompressedAndExported() {
        std::mt19937 random(1);
        std::normal_distribution noise(0.0, 20.0);
        writeBands(path("noisy.png"), {300, 400}, 1, "Byte",
                   [&](int, int y, int x) { return texture(y, x) + noise(random); }, {"PNG"});
        Driven window(on("wavelet", {"noisy.png"}));
        QVERIFY(window.settle());
        window.press("denoise");
        QCOMPARE(window.picture().shownLayer().id, "swipe");
        VERIFY_NEAR(window.answer().value.value(), 20, 1.5);
        const auto chooseClean = [&](const char* name) {
            const testing::Answers answers{testing::Answers::type(path(name))};
            window.press("clean-button");
        };
        chooseClean("b.png");
        VERIFY_CONTAINS(window.failure(), "They must have one size");
        chooseClean("a.png");
        QCOMPARE(window.failure(), "");
        const auto found = [&] { return window.found<inspections::WaveletFindings>(); };
        QVERIFY(window.answer().value > *found().clean->inputPsnrDb + 3);
        QVERIFY(window.part<window::ParameterForm>("main-controls").shownCount() <= 5);

        const double rate = *found().bitsPerPixel;
        window.dragThreshold("rate", rate, rate / 3);
        VERIFY_NEAR(*found().bitsPerPixel, rate / 3, 0.1 * rate);
        const PlotContent::Series point = window.part<Plot>("rate").content().series.back();
        QVERIFY(point.x == std::vector{*found().bitsPerPixel} && point.y == std::vector{*window.answer().value});

        window.command("Export the result…", {testing::Answers::type(path("denoised.png"))});
        VERIFY_NEAR(testing::run({"wavelet", path("denoised.png"), "--clean", path("a.png")}).number("psnr_clean_db"),
                    *window.answer().value, 1e-6);
    }

    void aWorkspaceAndACopiedCommandKeepTheDenoising() {
        writeBands(path("speckled.png"), {300, 400}, 1, "Byte",
                   [](int, int y, int x) { return texture(y, x) + (y * y * 31 + x * x * 17 + x * y) % 23; }, {"PNG"});
        Driven window(on("wavelet", {"speckled.png"}));
        QVERIFY(window.settle());
        window.document().setParameter("threshold", std::string("40"));
        window.press("denoise");
        window.document().setParameter("strength", 1.5);
        window.document().setParameter("clean", path("a.png").toStdString());
        QVERIFY(window.settle());
        const double score = window.answer().value.value();

        window.command("Copy as command");
        const QStringList words = QProcess::splitCommand(QApplication::clipboard()->text() + " --json");
        const QJsonDocument copied = QJsonDocument::fromJson(testing::runPlain(words.mid(1)).out.toUtf8());
        VERIFY_NEAR(copied["psnr_clean_db"].toDouble(), score, 1e-9);

        window.command("Save the workspace as…", {testing::Answers::type(path("denoised.burstlens"))});
        Driven again({});
        again.dropFiles({path("denoised.burstlens")});
        VERIFY_NEAR(again.answer().value.value(), score, 1e-9);
    }

    void aClickShowsABandAndItsSlidersChangeTheReconstruction() {
        Driven window(on("wavelet", {"a.png"}));
        QVERIFY(window.settle());
        QCOMPARE(window.picture().shownLayer().labels.size(), 10);
        window.click({50, 110});
        QVERIFY(window.picture().shownLayer().title == "Band LH2" &&
                window.view().sceneRect() == QRectF(0, 0, 100, 75));
        window.choose("band-scope", "LH2 alone");
        window.part<QSlider>("band-gain").setValue(0);
        QVERIFY(window.settle());
        QCOMPARE(window.document().parameters().text("gain"), "LH2=0");
        QVERIFY(window.document().result()->summary().table.rows.at(5).values.back() == 1.0 &&
                window.document().result()->summary().facts[0].text.find("dB") != std::string::npos);
        window.picture().setLayer("error");
        QVERIFY(window.settle() && window.view().sceneRect().width() == 400 && window.failure().isEmpty());
    }

    void theBandControlsNameTheBandsThatTheirValuesHoldFor() {
        Driven window(on("wavelet", {"a.png"}));
        QVERIFY(window.settle());
        const auto& scope = window.part<QComboBox>("band-scope");
        for (const auto& [gains, named] : {std::pair("HL=0", "HL at every level"),
                                           {"HL1=0", "HL1 alone"},
                                           {"2", "All details"},
                                           {"1=2", "Details of level 1"}}) {
            window.document().setParameter("gain", std::string(gains));
            QVERIFY(window.settle());
            QCOMPARE(scope.currentText(), named);
        }
        window.choose("band-scope", "HL at every level");
        window.part<QSlider>("band-gain").setValue(0);
        QVERIFY(window.settle());
        QCOMPARE(window.document().parameters().text("gain"), "1=2,HL=0,HL1=0");
        QCOMPARE(scope.currentText(), "HL at every level");
    }

    void aRightClickOnAPlotOpensItsMenu() {
        Driven window(on("wavelet", {"a.png"}));
        QVERIFY(window.settle());
        QContextMenuEvent click(QContextMenuEvent::Mouse, {60, 60}, {60, 60});
        QApplication::sendEvent(window.part<Plot>("band-histogram").findChild<QWidget*>(), &click);
        auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
        QVERIFY(menu != nullptr);
        QCOMPARE(menu->actions().at(0)->text(), "Export the plot…");
        menu->close();
        const testing::Answers answers{testing::Answers::type(path("from-menu.csv"))};
        menu->actions().at(0)->trigger();
        QVERIFY(window.settle() && QFile::exists(path("from-menu.csv")));
    }

    void theSwipeLinePartsBeforeFromAfter() {
        Driven window(on("blur", {"rgba.png"}));
        QVERIFY(window.settle());
        const auto onScreen = [&](QPointF point) {
            return window.view().grab().toImage().pixel(window.view().transform().toWidget(point).toPoint());
        };
        QCOMPARE(window.colourAt({5, 20}), 0U);
        QCOMPARE(onScreen({38.5, 20}), qRgb(200, 100, 0));
        window.drag({40, 20}, {20, 20});
        QCOMPARE(onScreen({38.5, 20}), qRgb(200, 100, 27));  // 250 × 7 / 64
        window.part<QToolButton>("profile-button").click();
        window.drag({20.5, 5.5}, {50.5, 45.5});
        VERIFY_NEAR(window.part<Plot>("blur-profile").content().series.at(1).x.back(), 50, 1e-9);
    }

    void aLayerSentToAnotherTabFollowsItsSliders() {
        Driven window(Driven::demo(2, 512));
        QVERIFY(window.settle());
        window.document().useLayerIn(*inspections::inspectionNamed("blur"), "coherence");
        QVERIFY(window.settle());
        const QImage first = window.frame();
        window.command("Coherence");
        window.part<QDoubleSpinBox>("window-samples").setValue(3);
        window.command("Blur");
        QVERIFY(window.settle() && window.frame() != first);
        QCOMPARE(window.document().parameters().text("source"), "coherence:coherence,window=5x3");
        window.document().useLayerIn(*inspections::inspectionNamed("wavelet"), "blurred");
        window.choose("filter", "5/3");
        VERIFY_CONTAINS(window.failure(), "integers only");
        window.choose("filter", "9/7");
        QVERIFY(window.failure().isEmpty() && !window.document().canUseLayerIn(*inspections::inspectionNamed("blur")));
    }

    void theLteDemoFollowsItsSlidersAndAutoComesBack() {
        Driven window(Driven::demo("ofdm"));
        QVERIFY(window.settle());
        const auto evm = [&] { return window.found<inspections::OfdmFindings>().constellation.evm.value(); };
        const double first = evm();
        QVERIFY(first < 0.05 && window.part<Plot>("waveform").content().spans.size() == 6 &&
                window.part<QSlider>("offset").value() == 1000);
        window.part<QSlider>("cfo").setValue(20000);
        QVERIFY(window.settle() && evm() > 3 * first);
        window.part<QToolButton>("cfo-auto").click();
        QVERIFY(window.settle() && evm() == first);
        for (int tenths = 300; tenths >= 200; tenths -= 5) window.part<QSlider>("snr").setValue(tenths);
        QVERIFY(window.settle());
        VERIFY_NEAR(evm() / first, std::sqrt(10.0), 0.3);
        window.part<QToolButton>("region-button").menu()->actions()[0]->trigger();
        window.drag({300.5, 15.5}, {340.5, 17.5});
        VERIFY_NEAR(static_cast<double>(window.found<inspections::OfdmFindings>().constellation.points), 3 * 41, 42);
    }

    void bareSamplesAreAskedAbout() {
        testing::writeFile(path("bare.iq"), QByteArray(8 * 1920 * 3, 0));
        Driven window({});
        QTimer::singleShot(0, &window, [&] {
            window.part<QComboBox>("sample-format").setCurrentText("float32");
            window.part<QComboBox>("sample-rate").setCurrentText("1,92");
            window.part<QDialog>("raw-iq").accept();
        });
        window.dropFiles({path("bare.iq")});
        window.command("OFDM");
        QCOMPARE(window.found<inspections::OfdmFindings>().tuning.subframes, 3);
    }

    void derampingGathersTheSpectrogramAndARegionIsDrawnOnTheImage() {
        Driven window(Driven::demo(2, 512));
        QVERIFY(window.settle());
        window.document().setInspection(*inspections::inspectionNamed("spectrum"));
        QVERIFY(window.settle() && window.picture().shownLayer().id == "spectrogram");
        const auto spread = [&] {
            const auto [least, most] =
                std::ranges::minmax(window.part<Plot>("azimuth-spectrum").content().series.at(1).y);
            return most - least;
        };
        QVERIFY(spread() < 3);
        window.document().setParameter("deramp", true);
        QVERIFY(window.settle() && spread() > 15);
        window.part<QToolButton>("region-button").menu()->actions()[0]->trigger();
        QVERIFY(window.settle());
        window.drag({100, 520}, {400, 700});
        QVERIFY(window.found<inspections::SpectrumFindings>().burst == 2);
    }
};

REGISTER_SUITE("images_window", ImagesWindowTest, Nothing);

}  // namespace
}  // namespace burstlens

#include "images_window_test.moc"
