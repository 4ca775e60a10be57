// Presenting, capturing and reading lessons, and whether the built-in ones are true of their screens.
#include <QLineEdit>
#include <QPlainTextEdit>

#include "app/inspections/coherence/findings.h"
#include "app/inspections/esd/findings.h"
#include "app/inspections/keypoints/findings.h"
#include "app/inspections/ofdm/findings.h"
#include "app/session/lesson_capture.h"
#include "tests/support/command.h"
#include "tests/support/pictures.h"
#include "tests/window/driven.h"

namespace burstlens {
namespace {

using testing::Driven;

class LessonsTest : public testing::Suite {
    Q_OBJECT

    static session::WindowRequest builtIn(int lesson, int step) {
        return {.paths = {window::builtInLessons().at(lesson - 1).toStdString()}, .step = step};
    }

    static session::Lesson parse(const std::string& text) {
        return session::Lesson::parse(text, "/lessons/own.lesson", demos::allDemos());
    }

private slots:
    void initTestCase() { qputenv("XDG_CONFIG_HOME", path("config").toUtf8()); }

    void aClickerStepsAlsoAfterASliderAndEscLeaves() {
        Driven window(builtIn(3, 1));
        QVERIFY(window.settle());
        window.press("lesson-present");
        const auto title = [&] { return window.part<QLabel>("lesson-title").text(); };
        auto& shift = window.part<Track>("shift");
        window.dragAcross(shift, {qRound(shift.pixelOf(0)), 8}, {qRound(shift.pixelOf(0.03)), 8});
        VERIFY_NEAR(window.answer().value.value(), 0.03, 0.002);
        for (const auto& [key, wanted] : {std::pair(Qt::Key_Right, "A hundredth"),
                                          {Qt::Key_PageDown, "Measure the step"},
                                          {Qt::Key_Left, "A hundredth"},
                                          {Qt::Key_PageUp, "Bursts that fit"}}) {
            window.pressKey(key);
            VERIFY_CONTAINS(title(), wanted);
        }
        window.pressKey(Qt::Key_Escape);
        QVERIFY(!window.isFullScreen() && window.menuBar()->isVisible() && window.part<QWidget>("caption").isVisible());
        window.command("Radar pair");
        QVERIFY(!window.part<QWidget>("caption").isVisible());
    }

    void aStepIsCapturedAndPlayedBack() {
        const QString photograph = path("my pictures/it's #1.tif");
        QDir().mkpath(path("my pictures"));
        testing::writeBands(photograph, {150, 200}, 1, "Byte",
                            [](int, int line, int sample) { return testing::texture(line, sample); });
        Driven window({.paths = {photograph.toStdString()}});
        QVERIFY(window.settle());
        window.command("Blur");
        window.document().setParameter("sigma", 2.5);
        window.document().setParameter("profile", std::string("10,20 90,60"));
        window.choose("layer", "Blurred − original");
        window.picture().setStyle({.colours = ColourMap::Turbo, .limits = Range{-9, 9}});
        window.view().zoomTo({40, 30, 80, 50});
        window.view().setSwipe(0.8);
        const QString text = "view: from the pier\n## no title\n\nfile: none";
        window.command("Capture this screen as a step…", {[&](QDialog& dialog) {
                           dialog.findChild<QLineEdit*>("step-title")->setText("Mine");
                           dialog.findChild<QPlainTextEdit*>("step-text")->setPlainText(text);
                           dialog.findChild<QComboBox*>("step-plot")->setCurrentText("Kernel");
                           dialog.accept();
                       }});

        Driven later({});
        later.command("My lesson");
        QCOMPARE(later.failure(), "");
        QCOMPARE(later.part<QLabel>("lesson-text").text().simplified(), text.simplified());
        QVERIFY(later.document().data()->products[0].path == photograph.toStdString() &&
                later.document().parameters() == window.document().parameters());
        const Layer& layer = later.picture().shownLayer();
        QVERIFY(layer.id == "difference" && layer.colourMap == ColourMap::Turbo &&
                later.picture().limits() == (Range{-9, 9}));
        VERIFY_NEAR(QLineF(later.view().visibleRect().center(), {80, 55}).length(), 0, 0.1);
        QCOMPARE(later.view().swipe(), 0.8);
        later.command("Presentation");
        QVERIFY(later.part<Plot>("blur-kernel").isVisible() && later.part<QSlider>("sigma").isVisible());
    }

    void version1KeepsItsTextAlsoWhenAStepIsAdded() {
        const std::string text =
            "# Old\nversion: 1\n\n## One\nView: from above.\nfile: any\n\\n is a line end\ndemo: image\nshow: blur\n";
        const session::LessonStep step = parse(text).steps.at(0);
        QCOMPARE(step.text, "View: from above. file: any \\n is a line end \n\n");
        const std::string file = path("old.lesson").toStdString();
        testing::writeFile(path("old.lesson"), text.c_str());
        session::appendStep(file, "Unused", {.title = "Two", .shown = step.shown, .sliders = {"radius"}},
                            demos::allDemos());
        const session::Lesson now = window::readLesson(path("old.lesson"));
        QVERIFY(now.version == 2 && now.title == "Old" && now.steps.at(0).text == step.text &&
                now.steps.at(1).sliders.size() == 1);
    }

    void aWrongLineIsNamed() {
        for (const auto& [line, cause] : {std::pair("sliders: radious", "\"radious\""),
                                          {"sliders: radius sigma noise", "one or two"},
                                          {"view: 5,5", "corners"},
                                          {"show: blur --range 5,1", "--range"},
                                          {"file:", "no file"},
                                          {"slider: radius", "\"sliders:\""}}) {
            const QString failure = testing::failureOf(
                [text = std::string(line)] { parse("# A\nversion: 2\n## B\ndemo: image\nshow: blur\n" + text); });
            QVERIFY2(failure.contains("own.lesson: line 6") && failure.contains(cause), qPrintable(failure));
        }
    }

    void aMissingFileOrPlotIsNamedBeforeTheFirstStep() {
        for (const auto& [line, cause] :
             {std::pair("file: gone.png", "gone.png, which is not there"), {"plot: colonel", "Profile, Kernel"}}) {
            testing::writeFile(
                path("late.lesson"),
                QByteArray("# A\nversion: 2\n## B\ndemo: image\nshow: blur\nplot: kernel\n## C\n") + line);
            Driven window({.paths = {path("late.lesson").toStdString()}});
            QVERIFY(window.settle() && !window.document().data());
            VERIFY_CONTAINS(window.failure(), cause);
        }
    }

    void theLooksAndTheBiasAreAsTheTextSays() {
        for (const auto& [step, looks, mean] : {std::tuple(1, 7, 0.34), {2, 25, 0.18}, {3, 7, 0.43}, {4, 7, 0.90}}) {
            Driven window(builtIn(2, step));
            QVERIFY(window.settle());
            VERIFY_NEAR(window.found<inspections::CoherenceFindings>().effectiveLooks, looks, 0.5);
            VERIFY_NEAR(window.answer().value.value(), mean, 0.005);
        }
    }

    void theSeamsHaveFringesAndTheStepsThatTheTextSays() {
        for (const auto& [step, degrees] : {std::pair(1, "0°"), {2, "35°"}, {3, "0°"}}) {
            Driven window(builtIn(3, step));
            QVERIFY(window.settle());
            QCOMPARE(window.view().outlines().at(0).value, degrees);
            std::set<QRgb> colours;
            for (int sample = 100; sample < 1900; sample += 2) colours.insert(window.colourAt({1.0 * sample, 560}));
            QVERIFY(colours.size() > 150);
        }
        Driven wrapped(builtIn(3, 4));
        QVERIFY(wrapped.settle());
        VERIFY_NEAR(wrapped.found<inspections::EsdFindings>().before.combined.estimate.shiftLines().value(), -0.03,
                    0.002);
    }

    void theDenoisingStepComesCloserToTheCleanPicture() {
        Driven window(builtIn(5, 4));
        QVERIFY(window.settle());
        testing::run({"demo", "image", "-o", path("clean")});
        testing::run({"demo", "image", "--noise", "20", "-o", path("noisy")});
        window.command("Export the layer…", {testing::Answers::type(path("denoised.tif"))});
        const testing::StoredRaster clean = testing::readRaster(path("clean/first.png"));
        const auto squaredError = [&](const testing::StoredRaster& other) {
            double sum = 0;
            for (int at = 0; at < 640 * 480; ++at)
                sum += std::pow(other.at(1, at / 640, at % 640) - clean.at(1, at / 640, at % 640), 2);
            return sum;
        };
        QVERIFY(squaredError(testing::readRaster(path("denoised.tif"))) <
                0.45 * squaredError(testing::readRaster(path("noisy/first.png"))));
    }

    void thePrefixLessonMeasuresAgainstWhatIsSent() {
        Driven window(builtIn(8, 1));
        QVERIFY(window.settle());
        for (const bool isSharp : {true, false, true, false, true}) {
            const inspections::Constellation found = window.found<inspections::OfdmFindings>().constellation;
            QVERIFY(found.modulation == inspections::Modulation::Qam16 &&
                    (isSharp ? found.evm < 0.05 : found.evm > 0.2));
            window.command("Next step");
        }
    }
};

REGISTER_SUITE("lessons", LessonsTest, Nothing);

}  // namespace
}  // namespace burstlens

#include "lessons_test.moc"
