#include <array>

#include "app/demos/synthetic_product.h"
#include "app/inspections/coherence/coherence_inspection.h"
#include "app/inspections/coherence/findings.h"
#include "app/inspections/offsets/offsets_inspection.h"
#include "app/session/command_text.h"
#include "gpu/bench/speckle.h"
#include "tests/support/files.h"
#include "tests/support/pixels.h"
#include "tests/support/suite.h"
#include "tests/window/driven.h"

namespace burstlens {
namespace {

using testing::Answers;
using testing::Driven;

class StackWindowTest : public testing::Suite {
    Q_OBJECT

    using DatePair = std::array<insar::DateIndex, 2>;

    static DatePair pairIn(Driven& window) { return window.document().data()->input.chosen; }

    QString productOf(int date) const { return path(QString("dates/%1.SAFE").arg(date)); }

private slots:
    /// Five dates, of which the fourth shows other ground.
    void initTestCase() {
        Context context(Device(), 64 << 20);
        for (int date = 0; date < 5; ++date) {
            demos::writeSyntheticAnnotation(
                productOf(date).toStdString(),
                {.day = 1 + 6 * date, .bursts = 2, .samples = 160, .sidewaysMetres = 7.0 * (date * date % 5)});
            if (date > 0)
                demos::fillWithSpeckle(productOf(0).toStdString(), productOf(date).toStdString(), 0, context, date + 1);
        }
        const QString bad = productOf(3) + "/measurement/s1a-iw1-slc-vv-synthetic.tiff";
        testing::writeRaster(bad, makeSpeckle({.size = {3000, 160}, .seed = 99}).reference.view);
    }

    void aDroppedFolderFillsTheCardsAndStepsItsPairs() {
        Driven window({.windowSize = Size{1000, 1800}});
        window.dropFiles({path("dates")});
        const window::DateRail& dates = window.workbench().dates();
        QVERIFY(dates.isVisible());
        QCOMPARE(dates.count(), 5);
        for (int row = 0; row < 5; ++row) QCOMPARE(dates.tileAt(row).verdict.has_value(), row == 3);

        window.document().setParameter("threshold", 0.45);
        window.document().setMeasure({.region = {{10, 100}, {90, 900}}});
        window.view().zoomTo({20, 500, 100, 100});
        window.settle();
        const QRectF visible = window.view().visibleRect();
        auto& matrix = window.part<MatrixView>("coherence-matrix");
        QTest::mouseClick(&matrix, Qt::LeftButton, {}, matrix.boxOf(2, 1).center().toPoint());
        window.settle();
        QCOMPARE(pairIn(window), DatePair({1, 2}));
        QVERIFY(window.found<inspections::CoherenceFindings>().mean > 0.5);
        window.pressKey(Qt::Key_PageDown);
        QCOMPARE(pairIn(window), DatePair({1, 3}));
        QVERIFY(window.found<inspections::CoherenceFindings>().mean < 0.25);
        QCOMPARE(window.view().visibleRect(), visible);
        QCOMPARE(window.document().parameters().text("threshold"), "0.45");
        QCOMPARE(window.document().measure().region.size(), 2U);
        window.pressKey(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(pairIn(window), DatePair({1, 2}));

        emit window.part<Plot>("baselines").seriesClicked(0);
        window.settle();
        QCOMPARE(pairIn(window), DatePair({0, 1}));
        window.choose("secondary-date", "2024-01-25");
        QCOMPARE(pairIn(window), DatePair({0, 4}));
        QCOMPARE(window.failure(), "");
    }

    void aClickGivesAHistoryThatExportsAndIsSaved() {
        Driven window({.windowSize = Size{1000, 1800}});
        window.dropFiles({path("dates")});
        window.pressKey(Qt::Key_PageDown);
        window.click({80, 700});
        QCOMPARE(window.part<Plot>("history").content().series.at(0).y.size(), 4U);
        window.command("Export the history…", {Answers::type(path("history.csv"))});
        QCOMPARE(testing::readFile(path("history.csv")).count('\n'), 6);
        window.command("Export the good pairs…", {Answers::type(path("good.csv"))});
        QVERIFY(testing::readFile(path("good.csv")).startsWith("reference,secondary,"));

        window.document().session().workspace().write(path("stack.burstlens").toStdString());
        Driven again({.paths = {path("stack.burstlens").toStdString()}});
        again.settle();
        QCOMPARE(pairIn(again), DatePair({0, 2}));
        QCOMPARE(again.part<Plot>("history").content().series.at(0).y,
                 window.part<Plot>("history").content().series.at(0).y);
    }

    void theCommandOfADemoStackNamesAllItsDates() {
        session::WindowRequest request = Driven::demo("quake");
        request.demoParameters.set("dates", 3.0);
        Driven window(request);
        window.settle();
        const std::string command =
            session::commandOf(window.document().session().workspace(), window.document().data(), "cpu");
        VERIFY_CONTAINS(QString::fromStdString(command), "/after-2.SAFE");
    }

    void oneButtonCoregisters() {
        const PairTiles pair = makeSpeckle({.size = {300, 320}, .coherence = 0.9F});
        const auto write = [&](const char* name, const Tile& tile, Region part) {
            Tile moved = tile.part(part);
            moved.view.region = Region::of(part.size());
            testing::writeRaster(path(name), moved.view);
        };
        write("a.tif", pair.reference, {0, 0, 280, 300});
        write("b.tif", pair.secondary, {9, 4, 280, 300});
        write("c.tif", pair.secondary, {9, 4, 250, 310});
        for (const char* second : {"b.tif", "c.tif"}) {
            Driven window({});
            window.dropFiles({path("a.tif"), path(second)});
            QCOMPARE(&window.document().inspection() == &inspections::offsetsInspection(), *second == 'c');
            window.document().setInspection(inspections::coherenceInspection());
            window.settle();
            const Answer::Remedy remedy = window.answer().remedy.value();
            QCOMPARE(remedy.text, "Coregister");
            remedy.act();
            window.settle();
            VERIFY_NEAR(window.answer().value.value(), 0.9, 0.02);
            QVERIFY(window.part<QWidget>("main-controls").isVisible());
        }
    }
};

REGISTER_SUITE("stack_window", StackWindowTest, Nothing);

}  // namespace
}  // namespace burstlens

#include "stack_window_test.moc"
