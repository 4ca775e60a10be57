#include <QTest>

#include <gdal_priv.h>
#include <ogrsf_frmts.h>

#include <opencv2/core.hpp>

#include "tests/support/command.h"
#include "tests/support/pictures.h"
#include "tests/support/suite.h"

namespace burstlens {
namespace {

using testing::readJson;
using testing::run;
using testing::texture;
using testing::writeBands;

constexpr Size textureSize{400, 500};

class KeypointsTest : public testing::Suite {
    Q_OBJECT

    QJsonObject keypointsOf(QStringList arguments) {
        QFile::remove(path("out.json"));
        run(QStringList{"surf", "-o", path("out.json")} + arguments);
        QJsonObject json = readJson(path("out.json"));
        json.remove("record");
        return json;
    }

private slots:
    void initTestCase() {
        writeBands(path("a.tif"), textureSize, 1, "Byte", [](int, int y, int x) { return texture(y, x); },
                   {.transform = {{500000, 30, 0, 4100000, 0, -30}}, .crs = "EPSG:32633"});
        // The first image turned by 30° and enlarged by 1.25.
        writeBands(path("b.png"), {450, 470}, 1, "Byte",
                   [](int, int y, int x) {
                       return texture(0.8 * (-0.5 * x + 0.866 * y) + 130, 0.8 * (0.866 * x + 0.5 * y) + 10);
                   },
                   {"PNG"});
        writeBands(path("other.png"), textureSize, 1, "Byte", [](int, int y, int x) { return texture(y, x, 9); },
                   {"PNG"});
    }

    void eachDetectorFindsTheHomography() {
        for (const QString detector : {"surf", "sift", "orb"}) {
            if (detector == "surf" && BURSTLENS_WITH_SURF == 0) continue;
            const testing::Outcome outcome =
                run({"match", path("a.tif"), path("b.png"), "--detector", detector, "-o", path("m.csv")});
            QVERIFY2(outcome.number("inliers") > 100 && outcome.number("inliers") <= outcome.number("matches"),
                     qPrintable(detector));
            QCOMPARE(testing::readFile(path("m.csv")).count('\n'), outcome["matches"].toInt() + 1);
            const auto row = [&](int index, double x, double y) {
                const QJsonValue h = outcome["homography"][index];
                return h[0].toDouble() * x + h[1].toDouble() * y + h[2].toDouble();
            };
            for (const auto& [x, y] : {std::pair(100, 100), std::pair(350, 300)}) {
                const double u = 0.8 * (0.866 * x + 0.5 * y) + 10;
                const double v = 0.8 * (-0.5 * x + 0.866 * y) + 130;
                VERIFY_NEAR(std::hypot(row(0, u, v) / row(2, u, v) - x, row(1, u, v) / row(2, u, v) - y), 0,
                            detector == "surf" ? 0.3 : 1.5);
            }
        }
    }

    void unrelatedImagesHaveNoHomography() {
        const testing::Outcome outcome = run({"match", path("a.tif"), path("other.png"), "--ratio", "0.9"});
        QVERIFY(outcome.code == 0 && outcome["homography"].isNull() && outcome["inliers"] == 0 &&
                outcome.number("matches") > 20);
        VERIFY_CONTAINS(outcome.messages, "no homography");
        VERIFY_CONTAINS(run({"match", path("a.tif")}).messages, "a.tif: this is one image");
        writeBands(path("dot.png"), {1, 1}, 1, "Byte", [](int, int, int) { return 7; }, {"PNG"});
        for (const QString detector : {"sift", "orb"})
            QCOMPARE(run({"match", path("dot.png"), path("a.tif"), "--detector", detector}).number("matches"), 0);
    }

    void everyFormatReadsBackToTheSameDescriptors() {
        if (BURSTLENS_WITH_SURF == 0) QSKIP("SURF is left out");
        const QJsonObject first = keypointsOf({path("a.tif"), "--max-features", "150"});
        QVERIFY(first["keypoints"].toArray().size() == 150 && first["descriptors"][149].toArray().size() == 128);
        for (const QString name : {"k.json", "k.csv", "k.yml", "k.xml", "k.gpkg"}) {
            QCOMPARE(run({"surf", path("a.tif"), "--max-features", "150", "-o", path(name)}).number("count"), 150);
            QVERIFY2(keypointsOf({path("a.tif"), "--keypoints", path(name), "--keep-angles"}) == first,
                     qPrintable(name));
        }
        QVERIFY(keypointsOf({path("a.tif"), "--keypoints", path("k.csv")}) == first);
        VERIFY_CONTAINS(run({"surf", path("a.tif"), "--keypoints", path("k.csv"), "-o", path("k.csv")}).messages,
                        "is an input");

        const QJsonValue strongest = first["keypoints"][0];
        const cv::FileStorage storage(path("k.yml").toStdString(), cv::FileStorage::READ);
        std::vector<cv::KeyPoint> keypoints;
        storage["keypoints"] >> keypoints;
        QVERIFY(keypoints.size() == 150 && keypoints[0].pt.x == strongest["x"].toDouble() &&
                storage["descriptors"].mat().size() == cv::Size(128, 150));
        const GDALDatasetUniquePtr package(GDALDataset::Open(qUtf8Printable(path("k.gpkg")), GDAL_OF_VECTOR));
        const OGRFeatureUniquePtr feature(package->GetLayer(0)->GetNextFeature());
        VERIFY_NEAR(feature->GetGeometryRef()->toPoint()->getY(), 4100000 - 30 * (strongest["y"].toDouble() + 0.5),
                    1e-6);
        QCOMPARE(package->GetLayer(0)->GetSpatialRef()->GetAuthorityCode(nullptr), "32633");
    }

    void aTypedCsvReadsInItsVariantsOrNamesTheFault() {
        if (BURSTLENS_WITH_SURF == 0) QSKIP("SURF is left out");
        const auto load = [&](const QByteArray& text) {
            testing::writeFile(path("typed.csv"), text);
            return QStringList{path("a.tif"), "--keypoints", path("typed.csv")};
        };
        const QJsonObject clean = keypointsOf(load("x,y,size\n100.5,80,20\n7,390.25,12\n"));
        QCOMPARE(clean["keypoints"][1]["y"], 390.25);
        for (const char* text : {"\xEF\xBB\xBFSize; X ;\"Y\"\r\n20;100,5;80\r\n\r\n12;7;390,25",
                                 "My points\n\nx\ty\tsize\tnote\n1.005e2\t80\t+20\ta\n7\t390.25\t12\t\n"})
            QVERIFY2(keypointsOf(load(text)) == clean, text);
        for (const auto& [text, cause] : {std::pair("x,y\n1,2\n", "no line names the columns x, y, size"),
                                          {"x,y,size\n1,2\n", "line 2 has 2 fields"},
                                          {"x,y,size\n1,5,2,5,9\n", "line 2 has 5 fields"},
                                          {"x,y,size\n1,two,3\n", "line 2: y is \"two\""},
                                          {"x,y,size\n1,2,0\n", "keypoint 1 has a size of 0"},
                                          {"x,y,size\n900,2,9\n", "keypoint 1 at x 900, y 2 lies outside"},
                                          {"", "the file is empty"}})
            VERIFY_CONTAINS(run(QStringList{"surf"} + load(text)).messages, QString("typed.csv: ") + cause);
    }

    void theHomographyIsGivenAsRotationAndScale() {
        const testing::Outcome turned = run({"match", path("a.tif"), path("b.png")});
        VERIFY_NEAR(turned.number("rotation_deg"), 30, 0.1);
        VERIFY_NEAR(turned.number("scale"), 1.25, 0.003);
        VERIFY_NEAR(turned.number("stretch"), 1, 0.005);
        QVERIFY(turned["mirrored"] == false && turned["mapping_at"] == QJsonArray({249.5, 199.5}));
        VERIFY_NEAR(run({"match", path("b.png"), path("a.tif")}).number("rotation_deg"), -30, 0.1);

        // This one shows only the first image's left, a tenth wider.
        writeBands(path("wide.png"), {400, 220}, 1, "Byte", [](int, int y, int x) { return texture(y + 7, x / 1.1); },
                   {"PNG"});
        const testing::Outcome wide = run({"match", path("a.tif"), path("wide.png")});
        VERIFY_NEAR(wide.number("stretch"), 1.1, 0.005);
        VERIFY_NEAR(wide.number("scale"), std::sqrt(1.1), 0.005);
        QVERIFY(wide["mapping_at"][0].toDouble() < 200);
        VERIFY_NEAR(wide["shift"][0].toDouble(), 0.1 * wide["mapping_at"][0].toDouble(), 0.3);
        VERIFY_NEAR(wide["shift"][1].toDouble(), -7, 0.3);

        const testing::Outcome unrelated = run({"match", path("a.tif"), path("other.png")});
        QVERIFY(unrelated["rotation_deg"].isNull() && unrelated["scale"].isNull());
    }

    void aLimitThatCutsTheKeypointsIsNamed() {
        const QStringList command{"match", path("a.tif"), path("b.png")};
        const testing::Outcome all = run(command + QStringList{"--features-ratio", "1"});
        QVERIFY(all["limited"] == false && all["keypoints_matched"] == all["keypoints"] && all.messages.isEmpty());
        for (const auto& [flag, value] :
             {std::pair("--max-features", "200"), {"--features-ratio", "0.001"}, {"--most-matched", "200"}}) {
            const testing::Outcome cut = run(command + QStringList{flag, value});
            QVERIFY(cut["limited"] == true && cut["keypoints_matched"][0] == 200);
            VERIFY_CONTAINS(cut.messages, QString(", %1)").arg(flag));
        }
    }

    void inliersAreExportedAloneAndAMatchIsPicked() {
        const testing::Outcome outcome = run({"match", path("a.tif"), path("b.png"), "--ratio", "0.95",
                                              "--inliers-only", "--pick", "40", "--details", "-o", path("m.json")});
        const QJsonArray written = readJson(path("m.json"))["matches"].toArray();
        QVERIFY(written.size() == outcome["inliers"].toInt() && written.size() < outcome["matches"].toInt());
        QVERIFY(
            std::all_of(written.begin(), written.end(), [](const QJsonValue& one) { return one["inlier"] == true; }));
        const auto wanted = std::find_if(written.begin(), written.end(),
                                         [](const QJsonValue& one) { return one["first"].toInt() >= 40; });
        QJsonObject picked = outcome["picked"].toObject();
        QVERIFY(picked.take("error_pixels").toDouble(9) <= 3 && picked == wanted->toObject());
    }

    void masksRegionsAndHolesKeepKeypointsOut() {
        if (BURSTLENS_WITH_SURF == 0) QSKIP("SURF is left out");
        const QStringList plain{path("a.tif"), "--features-ratio", "1", "--upright", "--no-extended"};
        QJsonArray left;
        for (const QJsonValue keypoint : keypointsOf(plain)["keypoints"].toArray()) {
            if (keypoint["x"].toDouble() <= 199.5) left << keypoint;
        }
        writeBands(path("mask.png"), textureSize, 1, "Byte", [](int, int, int x) { return x < 200 ? 1 : 0; }, {"PNG"});
        const QJsonObject masked = keypointsOf(plain + QStringList{"--mask", path("mask.png")});
        QVERIFY(left.size() > 100 && masked["keypoints"] == left && masked["descriptors"][0].toArray().size() == 64);
        QVERIFY(keypointsOf(plain + QStringList{"--region", "0,0 199,399"}) == masked);
        VERIFY_CONTAINS(run({"surf", path("b.png"), "--mask", path("mask.png")}).messages,
                        "mask.png: the mask is 400x500 and the image is 450x470");
        writeBands(path("holes.tif"), textureSize, 1, "Float32",
                   [](int, int y, int x) { return x < 200 ? 1e-3 * texture(y, x) : NAN; });
        const QJsonArray found = keypointsOf({path("holes.tif")})["keypoints"].toArray();
        QVERIFY(found.size() > 100 && std::all_of(found.begin(), found.end(),
                                                  [](const QJsonValue& k) { return k["x"].toDouble() <= 199.5; }));
    }

    void stripsGiveTheSameKeypoints() {
        if (BURSTLENS_WITH_SURF == 0) QSKIP("SURF is left out");
        writeBands(path("tall.png"), {1500, 700}, 1, "Byte", [](int, int y, int x) { return texture(y, x); }, {"PNG"});
        const QStringList arguments{path("tall.png"), "--features-ratio", "0.001"};
        const QJsonObject whole = keypointsOf(arguments);
        QVERIFY(whole["keypoints"].toArray().size() == 1050 &&
                keypointsOf(arguments + QStringList{"--memory-limit", "16M"}) == whole);
    }
};

REGISTER_SUITE("keypoints", KeypointsTest, Nothing);

}  // namespace
}  // namespace burstlens

#include "keypoints_test.moc"
