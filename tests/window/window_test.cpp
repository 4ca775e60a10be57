// Drives the real window with the pointer and the keys.
#include <QCheckBox>
#include <QDoubleSpinBox>
#include <QSignalSpy>
#include <QSlider>
#include <QTabBar>
#include <QTableWidget>
#include <QToolButton>
#include <QTreeWidget>

#include "app/demos/synthetic_product.h"
#include "app/inspections/coherence/coherence_inspection.h"
#include "app/inspections/esd/findings.h"
#include "gpu/bench/speckle.h"
#include "tests/support/command.h"
#include "tests/support/files.h"
#include "tests/window/driven.h"
#include "widgets/controls/labels.h"
#include "widgets/picture/overview_inset.h"

namespace burstlens {
namespace {

using testing::Driven;

class WindowTest : public testing::Suite {
    Q_OBJECT

private slots:
    void initTestCase() {
        const PairTiles pair = makeSpeckle({.size = {90, 120}});
        testing::writeRaster(path("a.tif"), pair.reference.view, {.transform = {{10, 0.001, 0, 50, 0, -0.001}}});
        testing::writeRaster(path("b.tif"), pair.secondary.view);
    }

    void theDemoOpensLabelledWithItsTruth() {
        Driven window(Driven::demo(3, 1024));
        QVERIFY(window.settle());
        QCOMPARE(window.notices(), QStringList{"Simulated, with a true shift of +0.01000 line"});
        const std::vector<Fact>& facts = window.document().result()->summary().facts;
        QCOMPARE(facts.at(1).label, "True mean");
        VERIFY_NEAR(std::stod(facts[0].text), std::stod(facts[1].text), 0.03);
        VERIFY_CONTAINS(window.part<window::StatusCorner>("status").deviceText(),
                        QString::fromStdString(testing::device().name));
        QList<QImage> frames;
        for (int layer = 0; layer < window.part<QComboBox>("layer").count(); ++layer) {
            QVERIFY(!frames.contains(window.frame()));
            frames << window.frame();
            QTest::keyClick(&window.part<QComboBox>("layer"), Qt::Key_Down);
            QVERIFY(window.settle());
        }
        QCOMPARE(frames.size(), 6);
    }

    void afterAHundredSliderValuesTheLastOnesFrameStays() {
        Driven window(Driven::demo(3, 2048));
        QVERIFY(window.settle());
        const QImage first = window.frame();
        auto& slider = window.part<QSlider>("window");
        QSignalSpy values(&slider, &QSlider::valueChanged);
        slider.setSliderDown(true);
        for (int step = 0; step < 100; ++step) {
            slider.setSliderPosition(step < 46 ? 20 + step : 110 - step);
            QTest::qWait(step % 7);
        }
        slider.setSliderDown(false);
        QVERIFY(window.settle());
        QVERIFY(values.size() == 100 && slider.value() == 11 && window.failure().isEmpty());

        session::WindowRequest request = Driven::demo(3, 2048);
        request.inspection = &window.document().inspection();
        request.parameters = request.inspection->defaults();
        request.parameters.set("window", Size{3, 11});
        Driven direct(request);
        QVERIFY(direct.settle());
        QVERIFY(window.frame() == direct.frame() && window.frame() != first);
        QVERIFY(window.document().resultIsCurrent());
        QCOMPARE(window.document().result()->summary().facts[0].text,
                 direct.document().result()->summary().facts[0].text);
    }

    void closingWhileItComputesEndsTheWork() {
        for (const int delay : {0, 5, 40, 150}) {
            auto window = std::make_unique<Driven>(Driven::demo(64, 32768));
            QVERIFY(QTest::qWaitFor([&] { return window->workers().isBusy(window::Workers::Picture); }, 120000));
            QTest::qWait(delay);
            QVERIFY(!window->workers().isIdle());
            QVERIFY(window->close());
            window.reset();
            QCoreApplication::processEvents();
        }
    }

    void longWorkShowsProgressAndCanBeCancelled() {
        Driven window(Driven::demo(64, 32768));
        auto& cancel = window.part<QToolButton>("cancel");
        QVERIFY(QTest::qWaitFor([&] { return cancel.isVisible() && window.workers().isBusy(window::Workers::Picture); },
                                120000));
        QTest::mouseClick(&cancel, Qt::LeftButton);
        QVERIFY(window.workers().isIdle());
        QVERIFY(window.settle());
        QVERIFY(window.failure().isEmpty() && !cancel.isVisible());
        VERIFY_CONTAINS(window.notices().join(' '), "Cancelled");
    }

    void aBrokenFileLeavesTheLoadedDataAsItWas() {
        Driven window({});
        window.dropFiles({path("a.tif"), path("b.tif")});
        const auto scene = window.document().data();
        const QImage frame = window.frame();
        QVERIFY(scene && scene->input.pair() && !frame.isNull());
        testing::writeFile(path("<b>cut.tif"), testing::readFile(path("b.tif")).left(300));
        window.dropFiles({path("a.tif"), path("<b>cut.tif")});
        VERIFY_CONTAINS(window.failure(), "<b>cut.tif: ");
        QVERIFY(window.document().data() == scene && window.document().resultIsCurrent());
        // Damage in the middle of a file shows only once it has opened.
        testing::writeRaster(path("damaged.tif"), makeSpeckle({.size = {90, 120}}).secondary.view,
                             {.creation = {"COMPRESS=DEFLATE"}});
        testing::writeFile(path("damaged.tif"),
                           testing::readFile(path("damaged.tif")).replace(5000, 20000, QByteArray(20000, 'x')));
        window.dropFiles({path("a.tif"), path("damaged.tif")});
        VERIFY_CONTAINS(window.failure(), "damaged.tif: ");
        QVERIFY(window.document().data() == scene && window.document().resultIsCurrent());
        for (QToolButton* button : window.findChildren<QToolButton*>()) {
            if (button->text() == "Dismiss") button->click();
        }
        QVERIFY(window.settle());
        QCOMPARE(window.frame(), frame);
    }

    void oneImageShowsAmplitudeAndPhaseUntilItsSecondaryIsDropped() {
        Driven window({.paths = {path("a.tif").toStdString()}});
        QVERIFY(window.settle());
        QCOMPARE(window.part<QComboBox>("layer").itemText(1), "Phase");
        QCOMPARE(window.answer().remedy.value().text, "Add a secondary for coherence");
        window.dropFiles({path("b.tif")});
        QCOMPARE(window.picture().shownLayer().id, "coherence");
        window.command("ESD");
        VERIFY_CONTAINS(window.part<QWidget>("refusal").findChild<QLabel*>()->text(), "have no bursts");
    }

    void theWheelZoomsAtThePointerAndTheReadoutIsExact() {
        Driven window({.paths = {path("a.tif").toStdString(), path("b.tif").toStdString()}});
        QVERIFY(window.settle());
        RasterView& view = window.view();
        const QPoint pointer = view.transform().toWidget(QPointF(30.5, 20.5)).toPoint();
        const QPointF under = view.transform().toScene(pointer);
        QWheelEvent wheel(pointer, view.mapToGlobal(pointer), {}, {0, 600}, Qt::NoButton, {}, Qt::NoScrollPhase, false);
        QApplication::sendEvent(&view, &wheel);
        QMouseEvent move(QEvent::MouseMove, pointer, view.mapToGlobal(pointer), Qt::NoButton, Qt::NoButton, {});
        QApplication::sendEvent(&view, &move);
        QVERIFY(window.settle());
        VERIFY_NEAR((view.transform().toScene(pointer) - under).manhattanLength(), 0, 1e-9);
        QVERIFY(view.inset().isVisible());

        window.document().exportTo(path("c.tif").toStdString());
        QVERIFY(window.settle());
        const testing::StoredRaster stored = testing::readRaster(path("c.tif"));
        const QString phase = QString::asprintf("%+.2f", stored.at(1, 20, 30)).replace('-', "−");
        QCOMPARE(window.part<TagLabel>("readout").text(),
                 QString("Line 20 Sample 30 Coherence %1 Phase %2 rad Amplitude %3 dB 49.9795° N, 10.0305° E")
                     .arg(QString::number(stored.at(0, 20, 30), 'f', 2), phase,
                          QString::number(20 * std::log10(stored.at(2, 20, 30)), 'f', 1).replace('-', "−")));
        QCOMPARE(window.workbench().stage().reading().values.at(0).exact.toFloat(),
                 static_cast<float>(stored.at(0, 20, 30)));
    }

    void draggingTheHistogramsLineMasksTheMap() {
        Driven window(Driven::demo(3, 1024));
        QVERIFY(window.settle());
        window.dragThreshold("coherence-histogram", 0, 0.4);
        VERIFY_NEAR(window.document().parameters().as<inspections::CoherenceSettings>().threshold, 0.4, 0.002);
        const QImage frame = window.frame();
        double masked = 0;
        double shown = 0;
        for (int y = 0; y < frame.height(); ++y) {
            for (int x = 0; x < frame.width(); ++x) {
                masked += frame.pixel(x, y) == maskedColour ? 1 : 0;
                shown += qAlpha(frame.pixel(x, y)) > 0 ? 1 : 0;
            }
        }
        const double kept = window.found<inspections::CoherenceFindings>().keptShare.value();
        QVERIFY(kept < 0.9);
        VERIFY_NEAR(1 - masked / shown, kept, 0.02);
    }

    void theEsdTabFollowsItsThresholdAndAppliesTheShift() {
        Driven window(Driven::demo(3, 1024));
        window.command("ESD");
        QVERIFY(window.answer().verdict.value().kind == Verdict::Fail && window.answer().number.startsWith("+0.0"));
        const auto& table = window.part<QTableWidget>("esd-table");
        const QString pixels = table.item(2, 3)->text();
        auto& track = window.part<Track>("threshold");
        QCOMPARE(track.distribution().value().sweep.value().bandX.size(), 51);
        window.dragAcross(track, {qRound(track.pixelOf(0.6)), 60}, {qRound(track.pixelOf(0.8)), 60});
        VERIFY_NEAR(window.document().parameters().as<inspections::EsdSettings>().selection.threshold, 0.8, 0.01);
        QVERIFY(table.item(2, 3)->text() != pixels);
        const auto found = window.found<inspections::EsdFindings>();
        VERIFY_NEAR(found.before.combined.shift.value(), found.trueShiftLines.value(), 0.0005);
        QCOMPARE(window.part<Plot>("esd-phase").content().series.size(), 1);

        window.press("remedy");
        QCOMPARE(window.answer().verdict.value().text, "Passes: within ±0.001 line");
        window.command("Coherence");
        QVERIFY(window.part<QCheckBox>("apply-esd").isChecked());
    }

    void aNumberBoxLeavesUndoAndExportToTheWindow() {
        Driven window({.paths = {path("a.tif").toStdString(), path("b.tif").toStdString()}});
        window.activateWindow();
        QVERIFY(window.settle() && QTest::qWaitForWindowActive(&window));
        const auto lines = [&] {
            return window.document().parameters().as<inspections::CoherenceSettings>().window.lines;
        };
        auto* box = &window.part<QDoubleSpinBox>("window-lines");
        box->setFocus();
        box->selectAll();
        QTest::keyClicks(box, "9\r");
        QCOMPARE(lines(), 9);
        QTest::keyClick(box, Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(lines(), 5);
        QCOMPARE(box->value(), 5);

        // A number that is still being typed goes into the export.
        QTest::keyClick(box, Qt::Key_A, Qt::ControlModifier);
        QTest::keyClicks(box, "7");
        const testing::Answers answers{testing::Answers::type(path("typed.tif"))};
        QTest::keyClick(box, Qt::Key_E, Qt::ControlModifier);
        QVERIFY(window.settle() && answers.allGiven());
        QCOMPARE(lines(), 7);
        QVERIFY(testing::readRaster(path("typed.tif")).metadata.values().contains("7x19"));
    }

    void theTreeOpensOneBurstOrTheMosaic() {
        const std::vector paths{path("a.SAFE").toStdString(), path("b.SAFE").toStdString()};
        demos::writeSyntheticAnnotation(paths[0], {.bursts = 2, .samples = 300});
        demos::writeSyntheticAnnotation(paths[1], {.day = 13, .bursts = 2, .samples = 300});
        Context context(testing::device(), 1 << 30);
        demos::fillWithSpeckle(paths[0], paths[1], 0, context);
        Driven window({.paths = paths});
        QVERIFY(window.settle());
        window.press("data-head");
        auto& tree = window.part<QTreeWidget>("datasets");
        for (const auto& [item, lines] :
             {std::pair(tree.topLevelItem(2)->child(1), 1500), std::pair(tree.topLevelItem(2), 2842)}) {
            QTest::mouseClick(tree.viewport(), Qt::LeftButton, {}, tree.visualItemRect(item).center());
            QVERIFY(window.settle());
            QCOMPARE(window.view().sceneRect().height(), lines);
            VERIFY_NEAR(std::stod(window.document().result()->summary().facts.at(0).text), demos::syntheticCoherence,
                        0.02);
        }
    }
};

REGISTER_SUITE("window", WindowTest, Nothing);

}  // namespace
}  // namespace burstlens

#include "window_test.moc"
