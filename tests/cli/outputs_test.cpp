// An output replaces nothing that was read and leaves nothing stale, and a process's limits hold.
#include <gdal_priv.h>
#include <sys/stat.h>

#include "gpu/runtime/system.h"
#include "tests/support/command.h"
#include "tests/support/pictures.h"
#include "tests/support/suite.h"

namespace burstlens {
namespace {

using testing::Outcome;
using testing::run;

class OutputsTest : public testing::Suite {
    Q_OBJECT

    QString picture(const QString& name, int seed = 0, const char* driver = "GTiff") const {
        QDir().mkpath(QFileInfo(path(name)).path());
        testing::writeBands(path(name), {200, 200}, 1, "Byte",
                            [=](int, int y, int x) { return testing::texture(y, x, seed); }, {driver});
        return path(name);
    }

    QString view(const QString& name, const QString& source) const {
        testing::writeFile(path(name), ("<VRTDataset rasterXSize='200' rasterYSize='200'><VRTRasterBand "
                                        "dataType='Byte' band='1'><SimpleSource><SourceFilename relativeToVRT='1'>" +
                                        source + "</SourceFilename></SimpleSource></VRTRasterBand></VRTDataset>")
                                           .toUtf8());
        return path(name);
    }

private slots:
    void noInputIsReplaced() {
        const QString photo = picture("photo.tif");
        const QString source = picture("source.tif");
        const QString mask = picture("mask.png", 1, "PNG");
        view("inner.vrt", "source.tif");
        const QString outer = view("outer.vrt", "inner.vrt");
        testing::writeFile(path("p.json"), R"({"format": "burstlens-preset", "version": 1})");
        const std::vector<QStringList> commands{
            {"blur", outer, "-o", source},
            {"blur", photo, "--source", "surf:mask,mask=" + outer, "--export-layer", source},
            {"blur", photo, "--source", "blur:blurred,source=surf:mask,mask=" + mask, "-o", mask},
            {"surf", photo, "--mask", mask, "--screenshot", mask},
            {"surf", photo, "--preset", path("p.json"), "-o", path("p.json")}};
        for (const QStringList& command : commands) {
            const QByteArray before = testing::readFile(command.last());
            VERIFY_CONTAINS(run(command).messages, "is an input");
            QCOMPARE(testing::readFile(command.last()), before);
        }
        QCOMPARE(run({"blur", photo, "-o", path("x.tif"), "--export-layer", path("./x.tif")}).code, 2);
    }

    void theSourceOfAVrtsMaskIsNotReplaced() {
        picture("pixels.tif");
        const QString mask = picture("holes.tif", 1);
        const QString masked = view("masked.vrt", "pixels.tif");
        testing::replaceInFile(
            masked, "</VRTDataset>",
            "<MaskBand><VRTRasterBand dataType='Byte'><SimpleSource><SourceFilename relativeToVRT='1'>"
            "holes.tif</SourceFilename></SimpleSource></VRTRasterBand></MaskBand></VRTDataset>");
        const QByteArray before = testing::readFile(mask);
        const Outcome refused = run({"blur", masked, "-o", mask});
        QCOMPARE(refused.code, 1);
        VERIFY_CONTAINS(refused.messages, "is an input");
        QCOMPARE(testing::readFile(mask), before);
    }

    void aReplacedPicturesWorldFileGoesWithIt() {
        const QString unplaced = picture("unplaced.tif");
        for (const char* name : {"placed.pgw", "placed.pngw", "placed.wld"}) {
            picture("placed.png", 1, "PNG");
            testing::writeFile(path(name), "10\n0\n0\n-10\n500005\n4000005\n");
            QCOMPARE(testing::readRaster(path("placed.png")).transform[0], 500000);
            QCOMPARE(run({"blur", unplaced, "-o", path("placed.png")}).code, 0);
            QVERIFY2(!QFile::exists(path(name)), name);
            QCOMPARE(testing::readRaster(path("placed.png")).transform[0], 0);
        }
        // This one may be another picture's.
        picture("placed.jpg", 1, "JPEG");
        testing::writeFile(path("placed.wld"), "10\n0\n0\n-10\n500005\n4000005\n");
        QCOMPARE(run({"blur", unplaced, "-o", path("placed.png")}).code, 0);
        QVERIFY(QFile::exists(path("placed.wld")));
    }

    void rpcsPassThroughABlur() {
        const auto coefficients = [](const QString& first) { return first + QString(" 0").repeated(17); };
        const QMap<QString, QString> rpc{{"LINE_OFF", "100"},
                                         {"SAMP_OFF", "101"},
                                         {"LAT_OFF", "47.5"},
                                         {"LONG_OFF", "8.25"},
                                         {"HEIGHT_OFF", "400"},
                                         {"LINE_SCALE", "102"},
                                         {"SAMP_SCALE", "103"},
                                         {"LAT_SCALE", "0.125"},
                                         {"LONG_SCALE", "0.25"},
                                         {"HEIGHT_SCALE", "500"},
                                         {"LINE_NUM_COEFF", coefficients("0 0.5 -1")},
                                         {"LINE_DEN_COEFF", coefficients("1 0 0")},
                                         {"SAMP_NUM_COEFF", coefficients("0 1 0.25")},
                                         {"SAMP_DEN_COEFF", coefficients("1 0 0")}};
        {
            const GDALDatasetUniquePtr input(
                GDALDataset::Open(qPrintable(picture("rpc.tif")), GDAL_OF_RASTER | GDAL_OF_UPDATE));
            CPLStringList items;
            for (const QString& name : rpc.keys()) items.SetNameValue(qPrintable(name), qPrintable(rpc[name]));
            input->SetMetadata(items.List(), "RPC");
        }
        QCOMPARE(run({"blur", path("rpc.tif"), "-o", path("rpc-blurred.tif")}).code, 0);
        const GDALDatasetUniquePtr output(GDALDataset::Open(qPrintable(path("rpc-blurred.tif"))));
        for (const QString& name : rpc.keys())
            QCOMPARE(QString(output->GetMetadataItem(qPrintable(name), "RPC")).trimmed(), rpc[name]);
    }

    void aReplacedFilesOverviewsAndMaskGoWithIt() {
        picture("old.tif");
        for (const QString suffix : {".ovr", ".msk"}) picture("old.tif" + suffix);
        VERIFY_CONTAINS(run({"blur", path("old.tif.msk"), "-o", path("old.tif")}).messages, "which is an input");
        QCOMPARE(run({"blur", picture("new.tif"), "-o", path("old.tif")}).code, 0);
        QCOMPARE(QDir(path("")).entryList({"old.*"}), QStringList{"old.tif"});
    }

    /// The scratch TIFF is smaller than these files, so it is their own last bytes that find no room.
    void aCutPictureIsNeverCommitted() {
        testing::writeBands(path("noise.tif"), {256, 256}, 1, "Byte",
                            [](int, int y, int x) { return qHash(y * 256 + x, 7) >> 8 & 255; });
        for (const QString name : {"whole.png", "whole.bmp", "whole.jp2", "whole.pgm"}) {
            QCOMPARE(run({"wavelet", path("noise.tif"), "--reconstruction", "-o", path(name)}).code, 0);
            const QByteArray good = testing::readFile(path(name));
            const QString limit = "-f " + QString::number((good.size() - 1) / 1024);
            const Outcome cut =
                testing::runLimited(limit, {"wavelet", path("noise.tif"), "--reconstruction", "-o", path(name)});
            VERIFY_CONTAINS(cut.messages, "cannot be written");
            QCOMPARE(testing::readFile(path(name)), good);
        }
    }

    void aCheckSeesEveryFileBehindAnItem() {
        picture("far/source.tif");
        view("far/inner.vrt", "source.tif");
        const QStringList check{"qa", view("top.vrt", "far/inner.vrt"), "-o", path("results")};
        QCOMPARE(run(check)["measured"], 1);
        QCOMPARE(run(check)["reused"], 1);
        testing::writeBands(path("far/source.tif"), {200, 200}, 1, "Byte", [](int, int, int) { return 0; });
        QCOMPARE(run(check)["items"][0]["status"], "fail");
    }

    void aPipeAsASidecarStopsNothing() {
        const QString file = picture("piped/a.png", 0, "PNG");
        QCOMPARE(mkfifo(qPrintable(file + ".aux.xml"), 0600), 0);
        VERIFY_CONTAINS(run({"qa", path("piped"), "-o", path("piped-results")})["items"][0]["reasons"][0].toString(),
                        "pipe");
    }

    void manyBurstsNeedFewOpenFiles() {
        QJsonArray bursts;
        for (int index = 0; index < 300; ++index) {
            const QString name = QString("burst-%1.tif").arg(index);
            testing::writeBands(path(name), {16, 8}, 1, "CFloat32", [](int, int, int) { return 1; });
            bursts << QJsonObject{
                {"reference", name}, {"secondary", name}, {"first_line", 12 * index}, {"spectral_separation_hz", 4800}};
        }
        testing::writeJson(
            path("bursts.json"),
            {{"format", "burstlens-burst-list"}, {"version", 1}, {"line_interval_s", 0.002}, {"bursts", bursts}});
        QCOMPARE(testing::runLimited("-n 200", {"coherence", path("bursts.json")})["valid_pixels"],
                 (12 * 299 + 16) * 8);
    }

    void theLongestChainOfWaveletsFitsInLittleMemory() {
        const QString chain = QStringList(8, "wavelet:reconstruction").join(",source=");
        QCOMPARE(testing::runLimited("-d 300000", {"wavelet", picture("small.tif"), "--source", chain})["max_error"],
                 0);
    }

    void aLimitOnMemoryGivesAResultOrAMessage() {
        testing::writeBands(path("large.tif"), {3000, 3000}, 1, "Byte",
                            [](int, int y, int x) { return (x * y) % 251; });
        for (const char* limit : {"-d 60000", "-d 100000", "-d 200000", "-v 500000"}) {
            const Outcome outcome = testing::runLimited(limit, {"blur", path("large.tif")});
            QVERIFY2(outcome.code == 0 || (outcome.code > 0 && !outcome.messages.isEmpty()), limit);
        }
        QCOMPARE(testing::runLimited("-d 300000", {"blur", path("large.tif")}).code, 0);
    }

    void bothVersionsOfControlGroupsAreHeeded() {
        const auto room = [&] { return controlGroupRoom(path("root").toStdString()); };
        testing::writeFile(path("root/proc/self/cgroup"), "5:cpu,cpuacct:/\n4:memory:/slurm/job/step\n0::/job\n");
        testing::writeFile(path("root/sys/fs/cgroup/memory/slurm/job/step/memory.limit_in_bytes"),
                           "9223372036854771712\n");
        testing::writeFile(path("root/sys/fs/cgroup/memory/slurm/job/memory.limit_in_bytes"), "5000\n");
        testing::writeFile(path("root/sys/fs/cgroup/memory/slurm/job/memory.stat"), "rss 1\ntotal_rss 1000\n");
        testing::writeFile(path("root/sys/fs/cgroup/job/memory.max"), "max\n");
        QCOMPARE(room(), 4000);
        testing::writeFile(path("root/sys/fs/cgroup/job/memory.max"), "3000\n");
        QCOMPARE(room(), 3000);
    }
};

REGISTER_SUITE("outputs", OutputsTest, Nothing);

}  // namespace
}  // namespace burstlens

#include "outputs_test.moc"
