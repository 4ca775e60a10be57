#include <QDir>
#include <QDirIterator>
#include <QFileInfo>
#include <QJsonArray>
#include <QProcess>
#include "app/io/files/container.h"

#include "tests/support/command.h"
#include "tests/support/files.h"
#include "tests/support/mock_server.h"
#include "tests/support/suite.h"

namespace burstlens {

namespace {

// Orbits and DEM tiles come from a mock on 127.0.0.1. The real services are never called.

using testing::MockServer;
using testing::Outcome;
using testing::run;

class FetchingTest : public testing::Suite {
    Q_OBJECT

    const QByteArray tileName_ = "Copernicus_DSM_COG_10_N31_00_W009_00_DEM";
    QStringList pair_;
    QByteArray tile_;
    QMap<QByteArray, QByteArray> orbits_;

    QStringList cached() const {
        QStringList names;
        for (QDirIterator files(qEnvironmentVariable("XDG_CACHE_HOME"), QDir::Files | QDir::Hidden,
                                QDirIterator::Subdirectories);
             files.hasNext();)
            names << files.nextFileInfo().fileName();
        return names;
    }

    Outcome esd(const QStringList& flags) const { return run(QStringList{"esd"} + pair_ + flags); }
    Outcome fetchDem() const { return esd({"--dem", "auto", "--allow-network"}); }

    MockServer::Reply serveTiles(const QByteArray& path) const {
        if (path == "/tileList.txt") return {.body = tileName_ + "\r\n"};
        return path == '/' + tileName_ + '/' + tileName_ + ".tif" ? MockServer::Reply{.body = tile_}
                                                                  : MockServer::Reply{404};
    }

    MockServer::Reply serveOrbitFile(const QByteArray& path) const {
        const QByteArray name = path.split('/').back();
        return orbits_.contains(name) ? MockServer::Reply{.body = orbits_[name]} : MockServer::Reply{404};
    }

private slots:
    void initTestCase() {
        QProcess::execute("/usr/bin/python3", {testing::dataPath("../tools/simulate_pair.py"), "-o", path("pair"),
                                               "--bursts", "2", "--samples", "256", "--shift", "0.004", "--downlink"});
        const QJsonObject truth = testing::readJson(path("pair/truth.json"));
        pair_ = {path("pair/" + truth["reference"].toString()), path("pair/" + truth["secondary"].toString())};
        for (const QFileInfo& file : QDir(path("pair/orbits")).entryInfoList(QDir::Files))
            orbits_[file.fileName().toUtf8()] = testing::readFile(file.filePath());
        QCOMPARE(orbits_.size(), 2);

        constexpr int posts = 120;
        const Tile heights = Tile::onHost({0, 0, posts, posts}, SampleType::Float32);
        for (int line = 0; line < posts; ++line) std::fill_n(heights.as<float>().pointer(line, 0), posts, 194.0F);
        testing::writeRaster(
            path("tile.tif"), heights.view,
            {.transform = std::array{-9 - 0.5 / posts, 1.0 / posts, 0.0, 32 + 0.5 / posts, 0.0, -1.0 / posts}});
        tile_ = testing::readFile(path("tile.tif"));
    }

    void init() {
        qputenv("XDG_CACHE_HOME",
                path(QString("cache-%1-%2").arg(QTest::currentTestFunction(), QTest::currentDataTag())).toUtf8());
    }

    void nothingIsFetchedUnasked() {
        const MockServer server([this](const QByteArray& path) { return serveTiles(path); });
        for (const char* flag : {"--dem", "--orbits"}) {
            const Outcome refused = esd({flag, "auto"});
            QCOMPARE(refused.code, 1);
            VERIFY_CONTAINS(refused.messages, "--allow-network");
        }
        testing::writeJson(path("w.burstlens"), {{"format", "burstlens-workspace"},
                                                 {"version", 1},
                                                 {"files", QJsonArray::fromStringList(pair_)},
                                                 {"selection", QJsonObject{{"dem", "auto"}, {"orbits", "auto"}}}});
        QCOMPARE(testing::runPlain({path("w.burstlens"), "--allow-network", "--screenshot", path("w.png")}).code, 0);
        QVERIFY(server.requests().isEmpty());
    }

    void aTileIsFetchedOnceAndLiesAboveTheGeoid() {
        const MockServer server([this](const QByteArray& path) { return serveTiles(path); });
        const Outcome first = esd({"--dem", "auto", "--allow-network", "--at", "128,1000"});
        VERIFY_NEAR(first.number("shift_lines"), 0.004, 0.0005);
        VERIFY_CONTAINS(first["terrain"].toString(), "EGM96");
        const Outcome own = esd({"--dem", path("tile.tif"), "--dem-datum", "geoid", "--at", "128,1000"});
        VERIFY_NEAR(first["at"]["longitude"].toDouble(), own["at"]["longitude"].toDouble(), 1e-5);

        const qsizetype requests = server.requests().size();
        QCOMPARE(esd({"--dem", "auto"}).code, 0);
        QCOMPARE(server.requests().size(), requests);
    }

    void aTileThatIsNotListedIsSea() {
        const MockServer server(
            [](const QByteArray&) { return MockServer::Reply{.body = "Copernicus_DSM_COG_10_N00_00_E006_00_DEM\n"}; });
        QCOMPARE(fetchDem().code, 0);
        QCOMPARE(server.requests(), QByteArrayList{"/tileList.txt"});
    }

    void whatMayPassIsTriedAgain() {
        int attempts = 0;
        const MockServer server([&](const QByteArray& path) {
            MockServer::Reply reply = serveTiles(path);
            if (!path.endsWith(".tif")) return reply;
            reply.isCutShort = ++attempts == 2;
            return attempts == 1 ? MockServer::Reply{503} : reply;
        });
        QCOMPARE(fetchDem().code, 0);
        QCOMPARE(server.requests().size(), 4);
    }

    void aFailureIsNoSea_data() {
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("cause");
        QTest::newRow("busy") << 503 << "503";
        QTest::newRow("forbidden") << 403 << "403";
        QTest::newRow("listed and missing") << 404 << "does not have it";
        QTest::newRow("another file") << 200 << "is no GeoTIFF";
    }

    void aFailureIsNoSea() {
        QFETCH(const int, status);
        QFETCH(const QString, cause);
        const MockServer server([&](const QByteArray& path) {
            return path.endsWith(".tif") ? MockServer::Reply{status, "<html>Log in</html>"} : serveTiles(path);
        });
        const Outcome failed = fetchDem();
        QCOMPARE(failed.code, 1);
        VERIFY_CONTAINS(failed.messages, cause);
        VERIFY_CONTAINS(failed.messages, tileName_);
        QCOMPARE(cached(), QStringList{"tileList.txt"});
    }

    void orbitsComeByTheProductsName() {
        const MockServer server([this](const QByteArray& path) {
            if (!path.startsWith("/scene/")) return serveOrbitFile(path);
            return MockServer::Reply{
                .status = 302,
                .location = "/AUX_POEORB/" + (path.contains("20230904") ? orbits_.firstKey() : orbits_.lastKey())};
        });
        const Outcome fetched = esd({"--orbits", "auto", "--allow-network"});
        QCOMPARE(fetched.number("shift_lines"), esd({"--orbits", path("pair/orbits")}).number("shift_lines"));
        QVERIFY(!fetched.messages.contains("Downlink"));
        QCOMPARE(cached().size(), 2);
        QCOMPARE(esd({"--orbits", "auto"}).code, 0);
        QCOMPARE(server.requests().size(), 4);
    }

    void orbitsAreFoundInThePagesOfTheBucket() {
        const MockServer server([this](const QByteArray& path) {
            if (!path.startsWith("/?prefix=AUX_POEORB")) return serveOrbitFile(path);
            const bool isFirst = !path.contains("marker=");
            return MockServer::Reply{
                .body = "<ListBucketResult><IsTruncated>" + QByteArray(isFirst ? "true" : "false") +
                        "</IsTruncated><Contents><Key>AUX_POEORB/" +
                        (isFirst ? orbits_.firstKey() : orbits_.lastKey()) + "</Key></Contents></ListBucketResult>"};
        });
        QCOMPARE(esd({"--orbits", "auto", "--allow-network"}).code, 0);
        QCOMPARE(cached().size(), 2);
    }

    void anOrbitOfAnotherDayIsNotKept() {
        const MockServer server([this](const QByteArray& path) {
            return path.startsWith("/scene/") ? MockServer::Reply{.status = 302, .location = '/' + orbits_.lastKey()}
                                              : serveOrbitFile(path);
        });
        const Outcome failed = esd({"--orbits", "auto", "--allow-network"});
        QCOMPARE(failed.code, 1);
        VERIFY_CONTAINS(failed.messages, "does not cover");
        QVERIFY(cached().isEmpty());
    }
};

REGISTER_SUITE("fetching", FetchingTest, Simulator);

}  // namespace

}  // namespace burstlens

#include "fetching_test.moc"
