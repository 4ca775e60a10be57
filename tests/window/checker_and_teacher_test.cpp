// A data team's job and a teacher's in the real window.
#include <QLabel>
#include <QListView>
#include <QTest>

#include "app/inspections/blur/settings.h"
#include "app/inspections/coherence/findings.h"
#include "app/io/readers.h"
#include "app/window/lessons/lesson_files.h"
#include "tests/support/command.h"
#include "tests/support/pictures.h"
#include "tests/window/driven.h"
#include "widgets/controls/labels.h"

namespace burstlens {
namespace {

using testing::Answers;
using testing::Driven;

class CheckerAndTeacherTest : public testing::Suite {
    Q_OBJECT

    /// What a step of a lesson shows.
    static void play(Driven& window, const session::LessonStep& step) {
        const session::Edits& edits = step.shown.current.edits;
        const std::string& layer = step.shown.view.layers.at(edits.inspection->about().name);
        QVERIFY2(window.failure().isEmpty() && window.document().resultIsCurrent(),
                 qPrintable(step.title.c_str() + window.failure()));
        QVERIFY(step.text.size() > 40 && !step.formula.empty());
        QCOMPARE(window.part<QLabel>("lesson-formula").text().toStdString(), step.formula);
        QCOMPARE(&window.document().inspection(), edits.inspection);
        session::Edits placed = edits;
        placed.measure = inspections::placedOn(window.document().data()->input.grid(), edits.measure);
        for (auto& [inspection, parameters] : placed.parameters)
            parameters = inspections::placedOn(window.document().data()->input.grid(), parameters);
        QVERIFY(window.document().edits().hasValuesOf(placed));
        const auto appliesShift = [&](const char* tab) {
            return edits.parameters.at(inspections::inspectionNamed(tab)).value("apply-esd");
        };
        QVERIFY(appliesShift("coherence") == appliesShift("esd"));
        QVERIFY2(layer.empty() || window.picture().shownLayer().id == layer, layer.c_str());
        QVERIFY(window.document().data()->isSimulated());
        QVERIFY2(step.plot.empty() || window.part<Plot>(step.plot.c_str()).height() > 300, step.plot.c_str());
    }

private slots:
    void initTestCase() { qputenv("XDG_CONFIG_HOME", path("config").toUtf8()); }

    void aDeliveryIsCheckedReviewedAndKept() {
        QDir().mkpath(path("delivery"));
        for (int index = 0; index < 6; ++index) {
            testing::writeBands(path(QString("delivery/%1.tif").arg(index)), {80, 120}, 1, "Byte",
                                [=](int, int line, int sample) {
                                    return index == 4 ? 9 : 20 + 0.8 * testing::texture(line, sample, index);
                                });
        }
        testing::writeFile(path("delivery/broken.png"), "no");
        {
            Driven window({});
            window.command("Check a delivery…", {Answers::type(path("delivery"))});
            auto& list = window.part<QListView>("gallery");
            QVERIFY(list.isVisible());
            QCOMPARE(list.currentIndex().data(), "broken.png");
            QTest::keyClick(&list, 'r');
            QCOMPARE(list.currentIndex().data(), "4.tif");
            QTest::keyClick(&list, 'a');
            QTest::keyClick(&list, Qt::Key_Left);
            QTest::keyClick(&list, 'n');
            QCOMPARE(window.focusWidget()->objectName(), "note");
            QTest::keyClicks(window.focusWidget(), "A calibration frame, <b>fine</b>");
            QTest::keyClick(window.focusWidget(), Qt::Key_Return);
            QTest::keyClick(&list, Qt::Key_Right);
            QTest::keyClick(&list, Qt::Key_Return);
            QVERIFY(window.settle() && window.view().isVisible());
            QCOMPARE(window.document().inspection().about().name, "view");
            QCOMPARE(io::shortName(window.document().data()->products[0].path),
                     list.currentIndex().data().toString().toStdString());
            window.press("to-gallery");
            QVERIFY(list.isVisible());
        }
        VERIFY_CONTAINS(testing::readFile(path("delivery-qa/summary.csv")),
                        "accept,\"A calibration frame, <b>fine</b>\"");
        VERIFY_CONTAINS(testing::readFile(path("delivery-qa/report.html")), "&lt;b&gt;fine");
        const testing::Outcome again = testing::run({"qa", path("delivery"), "-o", path("delivery-qa")});
        QVERIFY(again["items"][0]["decision"] == "reject" && again["items"][1]["decision"] == "accept" &&
                again["items"][2]["decision"] == "");
        Driven reopened({.paths = {path("delivery-qa").toStdString()}});
        QTest::keyClick(&reopened.part<QListView>("gallery"), Qt::Key_Right);
        VERIFY_CONTAINS(reopened.part<QLineEdit>("note").text(), "calibration");
    }

    void aDecisionThatCannotBeWrittenIsCalledUnsaved() {
        testing::writeFile(path("locked/broken.png"), "no");
        testing::run({"qa", path("locked"), "-o", path("locked-qa")});
        const QString lock = path("locked-qa/.review.lock");
        QFile::remove(lock);
        QVERIFY(QFile::link(path("no/such/folder/lock"), lock));
        const Driven window({.paths = {path("locked-qa").toStdString()}});
        const auto& notice = window.part<Banner>("unsaved");
        QTest::keyClick(&window.part<QListView>("gallery"), 'r');
        QVERIFY(notice.isVisible() && !QFile::exists(path("locked-qa/review.json")));
        VERIFY_CONTAINS(notice.text(), "Your decision on broken.png is not saved");
        VERIFY_CONTAINS(notice.text(), ".review.lock: cannot be written");

        QVERIFY(QFile::remove(lock));
        QTest::keyClick(&window.part<QListView>("gallery"), 'r');
        QVERIFY(!notice.isVisible());
        VERIFY_CONTAINS(testing::readFile(path("locked-qa/review.json")), "reject");
    }

    void everyLessonPlaysAndEveryOperatorHasOne() {
        Driven window({});
        std::set<const inspections::Inspection*> taught;
        for (int number = 1; number <= window::builtInLessons().size(); ++number) {
            const session::Lesson lesson = window::readLesson(window::builtInLessons().at(number - 1));
            window.startLesson(number);
            for (const session::LessonStep& step : lesson.steps) {
                play(window, step);
                taught.insert(step.shown.current.edits.inspection);
                if (&step != &lesson.steps.back()) window.press("lesson-next");
            }
        }
        QCOMPARE(taught.size(), inspections::allInspections().size());
    }

    void theMeasuredBiasIsTheTheorys() {
        Driven window({});
        window.startLesson(2);
        for (int step = 0; step < 4; ++step, window.command("Next step")) {
            const auto found = window.found<inspections::CoherenceFindings>();
            VERIFY_NEAR(found.mean.value(), found.simulation.value().expectedMean, 0.03);
            if (step == 0) QVERIFY(found.mean > 0.25 && found.simulation->trueMean == 0);
        }
    }

    void aTeacherEditsALessonAndPresentsIt() {
        const QString file = path("config/Burstlens/lessons/mine.lesson");
        const QByteArray lesson =
            "# Mine\r\n\r\n## Wide\r\nSome <b>text</b>.\r\ndemo: image\r\nshow: blur --radius 5\r\n";
        testing::writeFile(file, "\xEF\xBB\xBF" + lesson);
        Driven window({});
        window.command("mine");
        QCOMPARE(window.failure(), "");
        QCOMPARE(window.part<QLabel>("lesson-text").text(), "Some <b>text</b>.");
        window.document().setParameter("radius", 2.0);
        window.press("lesson-set");
        QCOMPARE(window.document().parameters().as<inspections::BlurSettings>().radius, 5);

        const int usual = window.part<QLabel>("lesson-text").fontInfo().pixelSize();
        window.command("Presentation");
        QVERIFY(window.isFullScreen() && !window.menuBar()->isVisible() &&
                !window.part<QWidget>("inspector").isVisible());
        QVERIFY(window.part<QWidget>("step-sliders").findChild<QSlider*>("radius")->isVisible());
        window.pressKey(Qt::Key_Escape);
        QVERIFY(!window.isFullScreen() && window.part<QLabel>("lesson-text").fontInfo().pixelSize() == usual);

        testing::writeFile(file, QByteArray(lesson).replace("--radius 5", "--radius wide"));
        window.command("mine");
        VERIFY_CONTAINS(window.failure(), "mine.lesson: line 6");
    }
};

REGISTER_SUITE("checker_and_teacher", CheckerAndTeacherTest, Nothing);

}  // namespace
}  // namespace burstlens

#include "checker_and_teacher_test.moc"
