// An analyst's job in the real window: tune, compare, measure, keep and export.
#include <QClipboard>
#include <QJsonDocument>
#include <QProcess>
#include <QSlider>
#include <QTest>
#include <QTreeWidget>

#include "app/inspections/coherence/coherence_inspection.h"
#include "app/inspections/json.h"
#include "app/session/preset.h"
#include "app/window/tabs/measure_cards.h"
#include "app/window/tabs/table_view.h"
#include "tests/support/command.h"
#include "tests/support/pictures.h"
#include "tests/support/pixels.h"
#include "tests/window/driven.h"

namespace burstlens {
namespace {

using testing::Answers;
using testing::Driven;

class AnalystTest : public testing::Suite {
    Q_OBJECT

    static double number(const inspections::Result* result, const char* key) { return result->json().at(key); }

    /// What the copied lines print in a shell, each as JSON.
    QList<QJsonObject> runCopied(Driven& window) const {
        window.command("Copy as command");
        QList<QJsonObject> results;
        for (const QString& line : QApplication::clipboard()->text().split('\n')) {
            QProcess shell;
            shell.setWorkingDirectory(path(""));
            shell.start("sh",
                        {"-c", "PATH=$1:$PATH; " + line + " --json", "sh", QCoreApplication::applicationDirPath()});
            shell.waitForFinished(-1);
            results << QJsonDocument::fromJson(shell.readAllStandardOutput()).object();
            const QByteArray errors = shell.readAllStandardError();
            if (results.back().isEmpty()) qWarning() << line << errors;
            if (errors.contains("is not used") || errors.contains("has no effect"))
                QTest::qFail(errors.constData(), __FILE__, __LINE__);
        }
        return results;
    }

    testing::StoredRaster coherenceMap(const char* window) const {
        testing::run({"coherence", data_, "--window", window, "-o", path("map.tif")});
        return testing::readRaster(path("map.tif"));
    }

    const QString data_ = path("it's a $job/data");

private slots:
    void initTestCase() {
        qputenv("XDG_CONFIG_HOME", path("config").toUtf8());
        QDir().mkpath(data_);
        QCOMPARE(testing::run({"demo", "tops", "--bursts", "2", "--samples", "512", "-o", data_}).code, 0);
    }

    void aPinnedResultIsComparedInFourWays() {
        Driven window({.paths = {data_.toStdString()}});
        QVERIFY(window.settle());
        const double meanOfA = number(window.document().result(), "mean");
        const QImage a = window.view().grab().toImage();
        window.command("Pin as A");
        window.part<QDoubleSpinBox>("window-lines").setValue(15);
        QVERIFY(window.settle());
        QCOMPARE(number(window.pin().result(), "mean"), meanOfA);
        QVERIFY(number(window.document().result(), "mean") < meanOfA);
        const QRect left(a.width() / 2 - 60, a.height() / 2, 40, 100);
        const auto showsA = [&](QRect place) { return window.view().grab(place).toImage() == a.copy(place); };

        QVERIFY(showsA(left) && !showsA(left.translated(80, 0)));

        window.command("Flicker");
        QTRY_VERIFY(showsA(left.translated(80, 0)));
        QTRY_VERIFY(!showsA(left));

        window.command("Side by side");
        auto& twin = window.part<RasterView>("twin");
        twin.zoomBy(4, {50, 50});
        QVERIFY(window.settle() && twin.isVisible() && !window.view().isFitted());
        QCOMPARE(window.view().transform().origin, twin.transform().origin);
        QCOMPARE(window.view().transform().zoom, twin.transform().zoom);

        const QPointF centre = window.view().visibleRect().center();
        window.command("Difference");
        VERIFY_NEAR(QLineF(centre, window.view().visibleRect().center()).length(), 0, 1e-6);
        window.command("Export the layer…", {Answers::type(path("change.tif"))});
        const testing::StoredRaster change = testing::readRaster(path("change.tif"));
        const testing::StoredRaster before = coherenceMap("5x19");
        const testing::StoredRaster after = coherenceMap("15x19");
        for (const int line : {20, 400, 700})
            VERIFY_NEAR(change.at(0, line, 99), after.at(0, line, 99) - before.at(0, line, 99), 1e-6);
        const QList<QJsonObject> copied = runCopied(window);
        QCOMPARE(copied.value(0)["mean"].toDouble(), meanOfA);
        QCOMPARE(copied.value(1)["mean"].toDouble(), number(window.document().result(), "mean"));
        window.command("Unpin");
        QVERIFY(!window.view().isSwiping() && !twin.isVisible());
    }

    void aRegionAndALineAreMeasuredAndLimitEsd() {
        Driven window({.paths = {data_.toStdString()}});
        QVERIFY(window.settle());
        window.view().zoomTo({80, 330, 140, 80});
        window.command("Measure a rectangle");
        window.drag({100.5, 350.5}, {199.5, 389.5});
        window.command("Measure a line");
        window.drag({100.5, 360.5}, {150.5, 360.5});
        const testing::StoredRaster map = coherenceMap("5x19");
        const inspections::RegionStatistics region =
            window.part<window::MeasureCards>("measure-cards").measurement().region.value();
        QCOMPARE(region.pixels, 4000);
        VERIFY_NEAR(region.mean.value(), map.mean(0, {350, 100, 40, 100}), 1e-6);
        const std::vector<double> profile = window.part<Plot>("measure-profile").content().series.at(0).y;
        QCOMPARE(profile.size(), 51);
        VERIFY_NEAR(profile[20], map.at(0, 360, 120), 1e-6);
        QVERIFY(window.part<Plot>("measure-histogram").isVisible());
        QCOMPARE(runCopied(window).value(0)["measure"].toObject()["mean"].toDouble(), region.mean.value());

        window.press("limit-esd");
        QCOMPARE(window.document().inspection().about().name, "esd");
        VERIFY_NEAR(number(window.document().result(), "valid_pixels"), 4000, 5);  // A few samples are 0+0i.

        window.choose("criterion", "SNAP");
        QCOMPARE(runCopied(window).value(0)["shift_lines"].toDouble(),
                 number(window.document().result(), "shift_lines"));
        window.command("Copy the ESD threshold for ISCE2 or SNAP");
        QCOMPARE(QApplication::clipboard()->text(), "-PcohThreshold=0.3");
    }

    void theCopiedCommandRepeatsEveryTabsNumbers() {
        for (const auto& [demo, tab, key] : {std::tuple("tops", "esd", "shift_lines"),
                                             {"tops", "spectrum", "doppler_centroid_hz"},
                                             {"tops", "blur", "rms_difference"},
                                             {"image", "surf", "count"},
                                             {"image", "match", "rms_error_pixels"},
                                             {"image", "wavelet", "max_error"},
                                             {"ofdm", "ofdm", "evm"}}) {
            const inspections::Inspection* inspection = inspections::inspectionNamed(tab);
            session::WindowRequest request = demo == std::string("tops") ? Driven::demo(2, 256) : Driven::demo(demo);
            request.inspection = inspection;
            request.parameters = inspection->defaults();
            Driven window(request);
            QVERIFY(window.settle());
            if (tab == std::string("blur")) window.choose("source", "Coherence tab: coherence");
            QVERIFY2(runCopied(window).value(0)[key].toDouble(-1) == number(window.document().result(), key),
                     qPrintable(QApplication::clipboard()->text()));
        }
    }

    void theOverlapsAndTheBurstListFollowTheDemoAndUndo() {
        Driven window(Driven::demo(2, 256));
        QVERIFY(window.settle());
        window.command("ESD");
        const auto burstsListed = [&] {
            const auto& tree = window.part<QTreeWidget>("datasets");
            return tree.topLevelItem(0)->childCount();
        };
        window.part<QSlider>("bursts").triggerAction(QSlider::SliderSingleStepAdd);
        QVERIFY(window.settle());
        QCOMPARE(window.view().outlines().size(), 2);
        QCOMPARE(burstsListed(), 3);
        window.command("Undo");
        QCOMPARE(window.view().outlines().size(), 1);
        QCOMPARE(burstsListed(), 2);
    }

    void oneDragIsOneStepOfUndo() {
        Driven window(Driven::demo(2, 256));
        QVERIFY(window.settle());
        const auto samples = [&] {
            return window.document().parameters().as<inspections::CoherenceSettings>().window.samples;
        };
        auto& slider = window.part<QSlider>("window");
        const auto dragSlider = [&](int from, int to) {
            QTest::mousePress(&slider, Qt::MiddleButton, {}, {from, slider.height() / 2});
            for (int x = from; x <= to; x += 5) {
                QTest::mouseMove(&slider, {x, slider.height() / 2});
                QTest::qWait(2);
            }
            QTest::mouseRelease(&slider, Qt::MiddleButton);
            window.settle();
            return samples();
        };
        const int first = dragSlider(100, 120);
        const int second = dragSlider(140, 160);
        QVERIFY(19 < first && first < second);
        const double mean = number(window.document().result(), "mean");
        window.part<QSlider>("shift").setValue(0);
        QVERIFY(window.settle() && number(window.document().result(), "mean") != mean);
        window.command("Undo");
        QCOMPARE(number(window.document().result(), "mean"), mean);
        for (const auto& [command, expected] :
             {std::pair("Undo", first), {"Undo", 19}, {"Redo", first}, {"Redo", second}}) {
            window.command(command);
            QCOMPARE(samples(), expected);
            QCOMPARE(slider.value(), expected);
        }
    }

    void aNamedPresetServesTheWindowAndTheCommand() {
        Driven window({.paths = {data_.toStdString()}});
        QVERIFY(window.settle());
        window.document().setParameter("window", Size{7, 11});
        window.command("Save as a preset…", {Answers::type("fields, wet")});
        window.command("Defaults");
        QCOMPARE(window.document().parameters().text("window"), "5x19");
        window.command("fields, wet");
        QCOMPARE(window.document().parameters().text("window"), "7x11");
        QCOMPARE(testing::run({"coherence", data_, "--preset", "fields, wet"}).number("mean"),
                 number(window.document().result(), "mean"));
        QCOMPARE(
            testing::run({"coherence", data_, "--preset", "fields, wet", "--window", "3x3"})["parameters"]["window"],
            "3x3");
    }

    void viewsPlotsAndTablesAreExported() {
        Driven window({.paths = {data_.toStdString()}, .inspection = inspections::inspectionNamed("esd")});
        QVERIFY(window.settle());
        window.command("Export the view…", {Answers::type(path("view"))});
        const QImage view(path("view.png"));
        QCOMPARE(view.size(), window.view().size());
        QCOMPARE(view.pixel(view.width() / 2, 200), window.view().grab().toImage().pixel(view.width() / 2, 200));
        for (const char* name : {"plot.pdf", "plot.png", "plot.csv"})
            window.command("Shift by threshold…", {Answers::type(path(name))});
        QVERIFY(testing::readFile(path("plot.pdf")).startsWith("%PDF"));
        QCOMPARE(QImage(path("plot.png")).pixel(0, 0), 0xFFFFFFFF);
        QCOMPARE(testing::readFile(path("plot.csv")).count('\n'), 1 + 1001);
        window.command("Export the table…", {Answers::type(path("table.csv"))});
        window.command("Export the result…", {Answers::type(path("result.csv"))});
        QCOMPARE(testing::readFile(path("table.csv")), testing::readFile(path("result.csv")));
        VERIFY_CONTAINS(testing::readFile(path("table.csv")),
                        exactText(number(window.document().result(), "shift_lines")).c_str());
        window.command("Export the view…", {Answers::type(path("no/such/folder/view.png"))});
        QVERIFY(!QFile::exists(path("no")));
    }

    void aWorkspaceRestoresAllAndFindsWhatHasMoved() {
        session::Workspace saved;
        QImage picture;
        {
            Driven window({.paths = {data_.toStdString()}}, true);
            QVERIFY(window.settle());
            window.command("Pin as A");
            window.document().setParameter("window", Size{9, 9});
            window.document().setMeasure({.region = {{10, 10}, {90, 20}, {40, 80}}});
            window.choose("layer", "Phase");
            window.command("Difference");
            window.view().zoomTo({100, 300, 200, 100});
            window.command("Save the workspace", {Answers::type(path("it's a $job/tuned"))});
            saved = {.current = window.document().session().variant(), .view = window.picture().state()};
            picture = window.frame();
            window.document().setParameter("threshold", 0.1);
            const Answers stay{Answers::press(QMessageBox::Cancel)};
            QVERIFY(!window.close());
        }
        QVERIFY(QDir().rename(path("it's a $job"), path("moved")));
        const auto check = [&](Driven& window) {
            QVERIFY(window.settle() && window.failure().isEmpty() && window.pin().result() != nullptr);
            QVERIFY(window.document().edits().hasValuesOf(saved.current.edits));
            QCOMPARE(window.pin().parameters().text("window"), "5x19");
            QCOMPARE(window.picture().shownLayer().title, "Phase, B − A");
            for (std::size_t side = 0; side < 4; ++side)
                VERIFY_NEAR(window.picture().state().visible.value().at(side), saved.view.visible.value().at(side),
                            1e-6);
            QCOMPARE(window.frame().size(), picture.size());
            QVERIFY(!window.isWindowModified());
        };
        Driven together({.paths = {path("moved/tuned.burstlens").toStdString()}});
        check(together);
        QVERIFY(QFile::copy(path("moved/tuned.burstlens"), path("alone.burstlens")));
        VERIFY_CONTAINS(testing::runPlain({path("alone.burstlens"), "--screenshot", path("s.png")}).messages,
                        path("data"));
        Driven apart({}, true);
        const Answers answers{Answers::press(QMessageBox::Open), Answers::type(path("moved/data"))};
        apart.dropFiles({path("alone.burstlens")});
        check(apart);
    }

    void workIsOfferedBackAfterACrashButNotWhileItsWindowLives() {
        const QDir folder(path("config/Burstlens/recovery"));
        const auto copies = [&] { return folder.entryList({"*.burstlens"}).size(); };
        QProcess other;
        other.start(QCoreApplication::applicationDirPath() + "/burstlens",
                    {"coherence", path("moved/data"), "--window", "3x7", "--show", "--device", "cpu"});
        QTRY_COMPARE_WITH_TIMEOUT(copies(), 1, 60000);
        {
            const Answers none{Answers::press(QMessageBox::Discard)};
            Driven beside({}, true);
            QVERIFY(beside.settle() && !none.allGiven());
        }
        other.kill();
        other.waitForFinished();
        {
            const Answers answers{Answers::press(QMessageBox::Open)};
            Driven window({}, true);
            QTRY_VERIFY_WITH_TIMEOUT(window.document().result() != nullptr, 60000);
            QCOMPARE(window.document().parameters().text("window"), "3x7");
            const QString old = folder.entryList({"*.burstlens"}, QDir::Files, QDir::Time | QDir::Reversed).value(0);
            QTRY_VERIFY(!folder.exists(old));
        }
        QCOMPARE(copies(), 0);
    }
};

REGISTER_SUITE("analyst", AnalystTest, Nothing);

}  // namespace
}  // namespace burstlens

#include "analyst_test.moc"
