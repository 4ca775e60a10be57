// Commands under a full disk, a kill, a memory limit, and data at the edge of what they can take.
#include <QDir>
#include <QProcess>
#include <QRegularExpression>
#include <QTest>

#include "gpu/bench/speckle.h"
#include "tests/support/command.h"
#include "tests/support/pictures.h"
#include "tests/support/pixels.h"
#include "tests/support/suite.h"

namespace burstlens {
namespace {

using testing::Outcome;
using testing::run;

class FaultsTest : public testing::Suite {
    Q_OBJECT

    QStringList outputs() const { return QDir(path("out")).entryList(QDir::Files | QDir::Hidden); }

    /// After a line of shell.
    static void start(QProcess& process, const QString& setUp, const QStringList& arguments) {
        process.start("sh", QStringList{"-c", setUp + R"(; exec "$@")", "sh",
                                        QCoreApplication::applicationDirPath() + "/burstlens"} +
                                arguments + QStringList{"--device", testing::device().id().c_str()});
    }

private slots:
    void initTestCase() {
        QCOMPARE(run({"demo", "tops", "--bursts", "2", "--samples", "512", "-o", path("tops")}).code, 0);
        QCOMPARE(run({"demo", "ofdm", "-o", path("lte")}).code, 0);
        testing::writeBands(path("a.tif"), {300, 400}, 1, "Byte",
                            [](int, int i, int j) { return testing::texture(i, j); });
        testing::writeFile(
            path("large.vrt"),
            "<VRTDataset rasterXSize='9000' rasterYSize='6000'><VRTRasterBand band='1' dataType='Byte'><SimpleSource>"
            "<SourceFilename relativeToVRT='1'>a.tif</SourceFilename><SrcRect xOff='0' yOff='0' xSize='400' "
            "ySize='300'/>"
            "<DstRect xOff='0' yOff='0' xSize='9000' ySize='6000'/></SimpleSource></VRTRasterBand></VRTDataset>");
    }
    void init() { QDir(path("out")).removeRecursively(); }

    void aFullDiskLeavesTheOldFileAndNoOther() {
        const QString recording = path("lte/") + QDir(path("lte")).entryList({"*.sigmf-meta"}).at(0);
        const std::vector<std::array<QString, 3>> exports{
            {"coherence", path("tops"), "tif"}, {"spectrum", path("tops"), "csv"}, {"wavelet", path("a.tif"), "tif"},
            {"blur", path("a.tif"), "png"},     {"blur", path("a.tif"), "jpg"},    {"surf", path("a.tif"), "json"},
            {"surf", path("a.tif"), "csv"},     {"surf", path("a.tif"), "yml"},    {"surf", path("a.tif"), "gpkg"},
            {"ofdm", recording, "sigmf-data"}};
        for (const auto& [command, input, extension] : exports) {
            const QString output = path("out/result." + extension);
            QCOMPARE(run({command, input, "-o", path("whole." + extension)}).code, 0);
            // The disk fills at once, and in the last blocks of 512 bytes.
            for (const qint64 blocks : {qint64{1}, (QFileInfo(path("whole." + extension)).size() - 200) / 512}) {
                testing::writeFile(output, "old");
                QProcess process;
                start(process, QString("ulimit -f %1").arg(blocks), {command, input, "-o", output});
                QVERIFY(process.waitForFinished(-1) && process.exitStatus() == QProcess::NormalExit);
                VERIFY_CONTAINS(process.readAllStandardError(),
                                QRegularExpression("out/result[.a-z-]*: cannot be written"));
                QVERIFY(process.exitCode() == 1 && testing::readFile(output) == "old");
                QCOMPARE(outputs(), QStringList("result." + extension));
                QFile::remove(output);
            }
        }
    }

    void aKillLeavesTheOldFileAndTheNextExportClearsTheRest() {
        testing::writeFile(path("out/result.png"), "old");
        QProcess process;
        start(process, ":", {"blur", path("large.vrt"), "-o", path("out/result.png")});
        QVERIFY(QTest::qWaitFor([&] { return outputs().size() > 2; }, 60000));
        process.kill();
        QVERIFY(process.waitForFinished(-1) && process.exitStatus() == QProcess::CrashExit);
        QCOMPARE(testing::readFile(path("out/result.png")), "old");

        QProcess next;
        start(next, ":", {"demo", "image", "-o", path("out")});
        QVERIFY(next.waitForFinished(-1) && next.exitCode() == 0);
        QCOMPARE(outputs(), QStringList({"first.png", "result.png", "second.png"}));
        for (const QString& name : outputs()) QFile::remove(path("out/" + name));
    }

    void commandsStayWithinTheMemoryLimit() {
        if (testing::device().isCuda()) QSKIP("the limit is then on the card's memory");
        for (const QString command : {"blur", "wavelet", "surf", "spectrum"}) {
            // A build without SURF falls to SIFT, which the limit does not hold for.
            if (command == "surf" && BURSTLENS_WITH_SURF == 0) continue;
            QProcess process;
            start(process, ":", {command, path("large.vrt"), "--memory-limit", "256M", "--threads", "2"});
            qint64 peakKibibytes = 0;
            while (!process.waitForFinished(10)) {
                const QString status = testing::readFile(QString("/proc/%1/status").arg(process.processId()));
                peakKibibytes = std::max(peakKibibytes, status.section("VmHWM:", 1).section("kB", 0, 0).toLongLong());
            }
            QCOMPARE(process.exitCode(), 0);
            QVERIFY2(peakKibibytes > 50 << 10 && peakKibibytes <= 256 << 10,
                     qPrintable(command + QString(" took %1 KiB").arg(peakKibibytes)));
        }
    }

    void tinyAndEmptyImagesGiveAResultOrTheirReason() {
        const float infinite = std::numeric_limits<float>::infinity();
        const auto holed = [&](int i, int j) {
            return i == 9 ? noData : j == 7 ? infinite : j == 20 ? -infinite : 5.0F;
        };
        const auto flat = [](Size size, float value) {
            return testing::makeTile<float>(Region::of(size), [=](int, int) { return value; });
        };
        const std::map<QString, Tile> images{
            {"one", flat({1, 1}, 5)},
            {"row", flat({1, 90}, 5)},
            {"column", flat({90, 1}, 5)},
            {"none", flat({40, 50}, noData)},
            {"holed", testing::makeTile<float>({0, 0, 40, 50}, holed)},
            {"complex-one", makeSpeckle({.size = {1, 1}}).secondary},
            {"complex-row", makeSpeckle({.size = {1, 90}}).secondary},
            {"complex-none", testing::makeTile<CFloat32>({0, 0, 40, 50}, [](int, int) { return CFloat32{}; })},
            {"complex-holed", testing::makeTile<CFloat32>({0, 0, 40, 50}, [&](int i, int j) {
                 return CFloat32{holed(i, j), 1};
             })}};
        for (const auto& [name, pixels] : images) {
            const QString file = path(name + ".tif");
            testing::writeRaster(file, pixels.view);
            const bool complex = name.startsWith("complex");
            for (const QString command : {complex ? "coherence" : "match", "surf", "wavelet", "blur", "spectrum"}) {
                checkResultOrReason(command, name);
            }
        }
    }

private:
    void checkResultOrReason(const QString& command, const QString& name) {
        const bool two = command == "coherence" || command == "match";
        const Outcome outcome = run(QStringList{command} + QStringList(two ? 2 : 1, path(name + ".tif")));
        QVERIFY2(outcome.code == 0 || (command == "spectrum" && outcome.code == 1 && outcome.messages.contains(name)),
                 qPrintable(command + ' ' + name + ": " + outcome.messages));
        // An image is coherent with itself, and a flat one stays flat, whatever its holes hold.
        if (command != "coherence" && command != "blur") return;
        const char* key = command == "coherence" ? "mean" : "max_difference";
        if (name.endsWith("none"))
            QVERIFY(outcome[key].isNull());
        else if (command == "coherence")
            VERIFY_NEAR(outcome.number(key), 1, 1e-6);
        else if (name != "complex-row")
            VERIFY_NEAR(outcome.number(key), 0, 1e-4);
    }
};

REGISTER_SUITE("faults", FaultsTest, Nothing);

}  // namespace
}  // namespace burstlens

#include "faults_test.moc"
