// The window keeps what the user has asked for: exports, the workspace, reviews and file names.
#include <QClipboard>
#include <QProcess>
#include <QTest>
#include <QtEndian>
#include <filesystem>
#include <thread>

#include "app/demos/synthetic_product.h"
#include "app/engine/opening_watch.h"
#include "app/io/files/container.h"
#include "app/io/sentinel1/measurement.h"
#include "app/window/qt_text.h"
#include "tests/support/command.h"
#include "tests/support/pictures.h"
#include "tests/window/driven.h"
#include "widgets/controls/labels.h"

namespace burstlens {
namespace {

using testing::Answers;
using testing::Driven;

class NothingLostTest : public testing::Suite {
    Q_OBJECT

    std::string file(const QString& name) const { return path(name).toStdString(); }

    void writeTexture(const QString& name, int seed) const {
        testing::writeBands(path(name), {80, 120}, 1, "Byte",
                            [=](int, int line, int sample) { return testing::texture(line, sample, seed); });
    }

    /// Starts an export that goes on until the flag that it returns is set.
    std::shared_ptr<std::atomic<bool>> startHeldExport(Driven& window, const QString& name) const {
        auto released = std::make_shared<std::atomic<bool>>(false);
        window.document().exportWith(file(name), [released](const io::OutputFile& out, Context& context) {
            while (!*released) {
                context.checkpoint({.activity = "Holding"});
                std::this_thread::sleep_for(std::chrono::milliseconds(5));
            }
            out.write("done");
        });
        return released;
    }

private slots:
    void initTestCase() {
        qputenv("XDG_CONFIG_HOME", path("config").toUtf8());
        QDir().mkpath(path("delivery"));
        writeTexture("delivery/a.tif", 1);
        writeTexture("delivery/b.tif", 2);
    }

    /// Qt cannot remove a file whose name is not UTF-8.
    void cleanupTestCase() { std::filesystem::remove_all(file("caf") + '\xE9'); }

    void exportsQueueWithTheirOwnDataAndSettings() {
        Driven window({.paths = {file("delivery/a.tif")}});
        QVERIFY(window.settle());
        window::Document& document = window.document();
        document.setInspection(*inspections::inspectionNamed("blur"));
        const auto released = startHeldExport(window, "held.txt");
        document.exportTo(file("no/such/folder.tif"));
        for (const int radius : {2, 5}) {
            document.setParameter("radius", 1.0 * radius);
            document.exportTo(file(QString("%1.tif").arg(radius)));
        }
        document.exportTo(file("5.tif"));
        VERIFY_CONTAINS(window.failure(), "another export");
        document.open({file("delivery/b.tif")});
        QTRY_COMPARE(document.data()->title, "b.tif");
        *released = true;
        QVERIFY(window.settle());
        QCOMPARE(testing::readFile(path("held.txt")), "done");
        VERIFY_CONTAINS(window.part<Banner>("unwritten").text(), "not written: folder.tif.");
        for (const QString radius : {"2", "5"}) {
            testing::run({"blur", path("delivery/a.tif"), "--radius", radius, "-o", path("expected.tif")});
            QCOMPARE(testing::largestDifference(testing::readRaster(path(radius + ".tif")),
                                                testing::readRaster(path("expected.tif"))),
                     0);
        }
    }

    void closingAsksWhileAnExportRuns() {
        Driven window({.paths = {file("delivery/a.tif")}});
        QVERIFY(window.settle());
        const auto closeWith = [&](QMessageBox::StandardButton button) {
            const Answers answers({Answers::press(button)});
            Driven::itemIn(*window.menuBar(), "Quit")->trigger();
            return answers.allGiven();
        };
        const auto released = startHeldExport(window, "finished.txt");
        const auto& notice = window.part<Banner>("closing");
        QVERIFY(closeWith(QMessageBox::Save) && window.isVisible() && notice.isVisible());
        QVERIFY(closeWith(QMessageBox::Cancel) && window.isVisible() && !notice.isVisible());
        QVERIFY(closeWith(QMessageBox::Save) && window.isVisible());
        VERIFY_CONTAINS(notice.text(), "will close when Burstlens has written finished.txt");
        *released = true;
        QTRY_VERIFY(!window.isVisible());
        QCOMPARE(testing::readFile(path("finished.txt")), "done");

        window.show();
        startHeldExport(window, "stopped.txt");
        QVERIFY(closeWith(QMessageBox::Discard) && !window.isVisible());
        QVERIFY(window.settle() && !QFile::exists(path("stopped.txt")));
    }

    void swappingKeepsTheWorkspaceThePinTheShapesAndUndo() {
        demos::writeSyntheticAnnotation(file("a.SAFE"), {.firstBurst = 1, .bursts = 2, .samples = 256});
        demos::writeSyntheticAnnotation(file("b.SAFE"), {.day = 13, .bursts = 3, .samples = 288});
        Context context(testing::device(), 1 << 30);
        demos::fillWithSpeckle(file("a.SAFE"), file("b.SAFE"), 0, context);
        Driven window({.paths = {file("a.SAFE"), file("b.SAFE")}, .selection = {.bursts = {{2, 2}}}});
        QVERIFY(window.settle());
        window::Document& document = window.document();
        window.command("Pin as A");
        document.setMeasure({.line = {{10, 10}, {90, 90}}});
        const inspections::Parameters shapes = document.edits().measure;
        window.command("Save the workspace", {Answers::type(path("pair.burstlens"))});

        window.command("Swap the dates");
        QCOMPARE(window.failure(), "");
        QCOMPARE(document.session().workspace().files.at(0), file("b.SAFE"));
        QVERIFY(document.data()->selection.bursts.at(0) == (insar::BurstSpan{3, 3}) &&
                document.edits().measure == shapes);
        QVERIFY(window.pin().data() == document.data() && window.isWindowModified());
        window.command("Save the workspace");
        const session::Workspace saved = session::Workspace::read(file("pair.burstlens"), demos::allDemos());
        QVERIFY(saved.files.at(0).ends_with("b.SAFE") && saved.pinned);

        window.command("Undo");
        QCOMPARE(document.session().workspace().files.at(0), file("a.SAFE"));
        QVERIFY(document.edits().measure == shapes && window.pin().data() == document.data());
        window.command("Undo");
        QVERIFY(document.edits().measure == inspections::measureParameters());
        window.command("Redo");
        window.command("Redo");
        QCOMPARE(document.session().workspace().files.at(0), file("b.SAFE"));
    }

    void twoWindowsShareTheirReviews() {
        testing::run({"qa", path("delivery"), "-o", path("results")});
        {
            const Driven first({.paths = {file("results")}});
            const Driven second({.paths = {file("results")}});
            QTest::keyClick(&first.part<QListView>("gallery"), 'r');
            QTest::keyClick(&first.part<QListView>("gallery"), Qt::Key_Home);
            auto& note = second.part<QLineEdit>("note");
            QTest::keyClicks(&note, "cloudy");
            QTest::keyClick(&note, Qt::Key_Return);
            QTRY_COMPARE(first.part<QLineEdit>("note").text(), "cloudy");
        }
        VERIFY_CONTAINS(testing::readFile(path("results/summary.csv")), "reject,cloudy");
        VERIFY_CONTAINS(testing::readFile(path("results/report.html")), "reject cloudy");
    }

    void anyBytesSurviveQtsStrings() {
        for (const std::string name : {"caf\xE9", "\xED\xA0\x80", "\xC0\x80\xF0\x9F", "\xEE\xBF\xA9", "é😀\xFF"})
            QVERIFY(window::fromQt(window::toQt(name)) == name &&
                    window::localPath(window::fileUrl('/' + name)) == '/' + name);
        QCOMPARE(window::toQt("é😀"), "é😀");
    }

    void aNameThatIsNotUtf8SurvivesAWorkspace() {
        const std::string folder = file("caf") + '\xE9';
        const std::string image = folder + "/\xFF'.tif";
        const std::string workspace = folder + "/\xFE.burstlens";
        std::filesystem::create_directory(folder);
        std::filesystem::copy_file(file("delivery/a.tif"), image);
        session::Workspace odd{.files = {image}};
        odd.current.edits.inspection = inspections::inspectionNamed("blur");
        odd.current.edits.parameters.at(inspections::inspectionNamed("blur")).set("source", "surf:mask,mask=" + image);
        odd.write(workspace);
        {
            Driven window({.paths = {workspace}}, true);
            QVERIFY(window.settle() && window.failure().isEmpty() && window.document().resultIsCurrent());
            QVERIFY(window.document().edits().hasValuesOf(odd.current.edits));
            window.command("Copy as command");
            const QString command = QCoreApplication::applicationDirPath() + '/' + QApplication::clipboard()->text();
            QCOMPARE(QProcess::execute("sh", {"-c", command + " >/dev/null"}), 0);
        }
        Driven later({}, true);
        later.command(window::toQt("\xFF'.tif"));
        QVERIFY(later.document().data() && later.document().session().workspace().files.at(0) == image);
    }

    void aZippedTiffWithItsDirectoryAtTheEndShowsProgressAndCancels() {
        const Size size{4096, 2048};
        QDir().mkpath(path("early"));
        testing::writeBands(path("early/m.tiff"), size, 1, "CInt16", [](int, int line, int) { return line; });
        moveDirectoryToEnd(path("early/m.tiff"));
        demos::zipFolder(file("early"), file("early.zip"));
        const auto open = [&] { io::openMeasurement(*io::openContainer(file("early.zip")), "early/m.tiff", size, {}); };

        window::Workers workers("cpu", 0);
        QList<double> fractions;
        connect(&workers, &window::Workers::progressed, this,
                [&](const QString&, double fraction) { fractions << fraction; });
        workers.open([&](const window::Workers::Post&) { open(); });
        QTRY_VERIFY(workers.isIdle());
        QVERIFY(fractions.size() > 2 && std::is_sorted(fractions.begin(), fractions.end()));

        // Without the seek points that the first opening left in the cache.
        qputenv("XDG_CACHE_HOME", path("empty-cache").toUtf8());
        const CancelToken token;
        const OpeningWatch watch({.cancel = token, .progress = [&](const Progress&) { token.cancel(); }});
        QVERIFY_THROWS_EXCEPTION(Cancelled, open());
    }

private:
    /// Appends a copy of a little-endian TIFF's directory, and points its header there.
    static void moveDirectoryToEnd(const QString& tiff) {
        QByteArray bytes = testing::readFile(tiff);
        const auto directory = qFromLittleEndian<quint32>(bytes.constData() + 4);
        const auto entries = qFromLittleEndian<quint16>(bytes.constData() + directory);
        qToLittleEndian(static_cast<quint32>(bytes.size()), bytes.data() + 4);
        testing::writeFile(tiff, bytes + bytes.mid(directory, 2 + 12 * entries + 4));
    }
};

REGISTER_SUITE("nothing_lost", NothingLostTest, Nothing);

}  // namespace
}  // namespace burstlens

#include "nothing_lost_test.moc"
