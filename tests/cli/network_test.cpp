// No file makes the program reach a server or run code. Every address here is this test's own listener.
#include <arpa/inet.h>
#include <unistd.h>

#include <QTest>
#include <atomic>
#include <thread>

#include "tests/support/command.h"
#include "tests/support/files.h"
#include "tests/support/suite.h"

namespace burstlens {
namespace {

/// Counts the callers at a port of the loopback interface, and hangs up.
class Listener {
public:
    Listener() {
        sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
        socklen_t length = sizeof(address);
        auto* general = reinterpret_cast<sockaddr*>(&address);
        require(bind(socket_, general, length) == 0 && listen(socket_, 64) == 0 &&
                    getsockname(socket_, general, &length) == 0,
                "there is no loopback interface");
        port = QByteArray::number(ntohs(address.sin_port));
        thread_ = std::jthread([this] {
            for (int caller = 0; (caller = accept(socket_, nullptr, nullptr)) >= 0; close(caller)) ++calls;
        });
    }
    Listener(const Listener&) = delete;
    Listener& operator=(const Listener&) = delete;
    ~Listener() {
        shutdown(socket_, SHUT_RDWR);
        thread_.join();
        close(socket_);
    }

    QByteArray port;
    std::atomic<int> calls = 0;

private:
    int socket_ = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    std::jthread thread_;
};

QByteArray vrt(const QByteArray& band, const QByteArray& before = {}) {
    return "<VRTDataset rasterXSize='8' rasterYSize='8'>" + before + "<VRTRasterBand band='1' dataType='Byte'" + band +
           "</VRTRasterBand></VRTDataset>";
}

QByteArray vrtFrom(const QByteArray& source) {
    return vrt("><SimpleSource><SourceFilename>" + source + "</SourceFilename></SimpleSource>");
}

class NetworkTest : public testing::Suite {
    Q_OBJECT

    Listener listener_;
    const QByteArray host_ = "127.0.0.1:" + listener_.port;
    const QByteArray url_ = "http://" + host_ + "/a.tif";

    testing::Outcome blur(const QByteArray& content, const QStringList& flags = {}) const {
        testing::writeFile(path("remote.vrt"), content);
        return testing::run(QStringList{"blur", path("remote.vrt")} + flags);
    }

private slots:
    void initTestCase() {
        for (const char* name : {"no_proxy", "NO_PROXY"}) qputenv(name, "*");
        qputenv("AWS_S3_ENDPOINT", host_);
        qputenv("AWS_NO_SIGN_REQUEST", "YES");
        qputenv("AWS_VIRTUAL_HOSTING", "FALSE");
        qunsetenv("GDAL_VRT_ENABLE_PYTHON");
    }

    void sourcesOnServersAreRefused() {
        for (const QByteArray& source :
             QByteArrayList{url_, "/vsicurl/" + url_, "/vsicurl_streaming/" + url_,
                            "/vsicurl?url=" + url_.toPercentEncoding(), "/vsizip//vsicurl/" + url_ + ".zip/a.tif",
                            "/vsis3/bucket/a.tif", "NETCDF:\"" + url_ + "\":v", "WMS:" + url_}) {
            for (const QByteArray& content : {vrtFrom(source), vrt(" subClass='VRTRawRasterBand'><SourceFilename>" +
                                                                   source + "</SourceFilename>")}) {
                const testing::Outcome outcome = blur(content);
                QVERIFY2(outcome.code == 1 && outcome.messages.contains("remote.vrt") && listener_.calls == 0,
                         content.constData());
            }
            VERIFY_CONTAINS(blur(vrtFrom(source)).messages, "--allow-network");
        }
    }

    void servicesAndDatabasesAreNotCalled() {
        for (const QByteArray& content :
             QByteArrayList{vrtFrom("PG:host=127.0.0.1 port=" + listener_.port + " dbname=a table=b"),
                            "<GDAL_WMS><Service name='TMS'><ServerUrl>" + url_ +
                                "</ServerUrl></Service><DataWindow><UpperLeftX>0</UpperLeftX>"
                                "<UpperLeftY>1</UpperLeftY><LowerRightX>1</LowerRightX><LowerRightY>0</"
                                "LowerRightY><TileLevel>0</TileLevel></DataWindow></GDAL_WMS>",
                            "<WCS_GDAL><ServiceURL>" + url_ + "</ServiceURL><CoverageName>a</CoverageName></WCS_GDAL>"})
            QCOMPARE(blur(content).code, 1);
        blur(vrt(">", "<SRS>" + url_ + "</SRS>"));
        testing::writeFile(
            path("remote.burstlens"),
            QByteArray("{'format': 'burstlens-workspace', 'version': 1, 'files': ['/vsicurl/" + url_ + "']}")
                .replace("'", "\""));
        QCOMPARE(testing::runPlain({path("remote.burstlens"), "--screenshot", path("shot.png")}).code, 1);
        QCOMPARE(listener_.calls.load(), 0);
    }

    void aScriptIsNotRun() {
        const testing::Outcome outcome = blur(
            vrt(" subClass='VRTDerivedRasterBand'><PixelFunctionType>f</PixelFunctionType><PixelFunctionLanguage>Python"
                "</PixelFunctionLanguage><PixelFunctionCode>def f(*a, **k): open('" +
                path("ran").toUtf8() + "', 'w')</PixelFunctionCode>"));
        QVERIFY(outcome.code == 1 && !QFile::exists(path("ran")));
        VERIFY_CONTAINS(outcome.messages, "Python");
    }

    void theUserMayAllowIt() {
        blur(vrtFrom("/vsicurl/" + url_), {"--allow-network"});
        QVERIFY(listener_.calls > 0);
    }
};

REGISTER_SUITE("network", NetworkTest, Nothing);

}  // namespace
}  // namespace burstlens

#include "network_test.moc"
