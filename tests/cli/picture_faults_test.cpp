// What `qa` finds in pictures: each fault, the groups, and what it says of the rest.
#include <QDir>
#include <opencv2/imgproc.hpp>

#include "tests/support/command.h"
#include "tests/support/photographs.h"
#include "tests/support/suite.h"

namespace burstlens {
namespace {

using testing::makePhotograph;
using testing::Outcome;
using testing::run;
using testing::writePhotograph;

using Damage = std::function<void(cv::Mat&)>;

/// By the first words of the reason that each must get.
std::map<QString, Damage> damages() {
    const auto addNoise = [](cv::Mat& picture) {
        cv::Mat noise(picture.size(), picture.type());
        cv::RNG(1).fill(noise, cv::RNG::NORMAL, 0, 20);
        picture += noise;
    };
    return {{"Partly flat",
             [](cv::Mat& picture) { picture.rowRange(picture.rows * 3 / 4, picture.rows) = cv::Scalar::all(128); }},
            {"Dropped lines", [](cv::Mat& picture) { picture.rowRange(100, 102) = cv::Scalar::all(0); }},
            {"Repeated lines",
             [](cv::Mat& picture) { cv::repeat(picture.row(60).clone(), 13, 1, picture.rowRange(60, 73)); }},
            {"Motion blur",
             [](cv::Mat& picture) {
                 cv::blur(picture, picture, {15, 1});
             }},
            {"Blurred", [](cv::Mat& picture) { cv::GaussianBlur(picture, picture, {}, 2.5); }},
            {"Noisy", addNoise},
            {"Underexposed", [](cv::Mat& picture) { picture *= 0.15; }},
            {"Overexposed", [](cv::Mat& picture) { picture *= 3; }}};
}

QMap<QString, QJsonValue> itemsByName(const Outcome& check) {
    QMap<QString, QJsonValue> items;
    for (const QJsonValue item : check["items"].toArray())
        items[QFileInfo(item["path"].toString()).completeBaseName()] = item;
    return items;
}

/// The first words of each item's first reason, as "name: words", for all that does not pass.
QStringList firstFaults(const Outcome& check) {
    QStringList faults;
    const QMap<QString, QJsonValue> items = itemsByName(check);
    for (const QString& name : items.keys()) {
        if (items[name]["status"] != "pass")
            faults << name + ": " + items[name]["reasons"][0].toString().replace(':', '.').section('.', 0, 0);
    }
    return faults;
}

class PictureFaultsTest : public testing::Suite {
    Q_OBJECT

    Outcome check(const QString& folder, const QStringList& flags = {}) const {
        return run(QStringList{"qa", path(folder), "-o", path(folder + "-qa")} + flags);
    }

    /// Gives what `firstFaults` must say of them.
    QStringList writeDamaged(const QString& folder, const std::function<cv::Mat()>& next) const {
        QStringList expected{"JPEG blocks: JPEG blocks"};
        for (const auto& [name, damage] : damages()) {
            cv::Mat picture = next();
            damage(picture);
            writePhotograph(path(folder + '/' + name + ".png"), picture);
            expected << name + ": " + name;
        }
        writePhotograph(path(folder + "/JPEG blocks.jpg"), next(), {.creation = {"QUALITY=10"}});
        expected.sort();
        return expected;
    }

    static cv::Mat chart() {
        cv::Mat3f page(240, 320, cv::Vec3f(255, 255, 255));
        for (int bar = 0; bar < 4; ++bar)
            page(cv::Rect(40 + 60 * bar, 40 + 30 * bar, 45, 170 - 30 * bar)) = cv::Vec3f(0, 90, 200);
        return page;
    }

private slots:
    void eachFaultIsNamedAmongSoundPictures() {
        int seed = 0;
        QStringList expected = writeDamaged("mixed", [&] { return makePhotograph(++seed); });
        while (++seed < 30)
            writePhotograph(path(QString("mixed/sound-%1.%2").arg(seed).arg(seed % 2 == 0 ? "png" : "jpg")),
                            makePhotograph(seed));
        writePhotograph(path("mixed/no-green.png"), makePhotograph(40).mul(cv::Scalar(1, 0, 1)));
        writePhotograph(path("mixed/sound-20 (1).jpg"), makePhotograph(20));
        writePhotograph(path("mixed/small.png"), makePhotograph(41, {160, 120}));
        writePhotograph(path("mixed/upright.png"), makePhotograph(42, {240, 320}));
        writePhotograph(path("mixed/chart.png"), chart());
        writePhotograph(path("mixed/saved-chart.jpg"), chart().t());
        expected << "no-green: Dead channels"
                 << "small: Odd size"
                 << "sound-20 (1): Duplicate";

        const Outcome outcome = check("mixed");
        QVERIFY2(firstFaults(outcome) == expected, qPrintable(firstFaults(outcome).join('\n')));
        const QMap<QString, QJsonValue> items = itemsByName(outcome);
        QCOMPARE(items["Dropped lines"]["measures"]["dropped_lines"], 2);
        QCOMPARE(items["Dropped lines"]["fault_place"]["y"], 100);
        QCOMPARE(items["Repeated lines"]["measures"]["repeated_lines"], 12);
        VERIFY_NEAR(items["Partly flat"]["measures"]["flat_share"].toDouble(), 0.25, 0.02);
        VERIFY_NEAR(items["Blurred"]["measures"]["blur_px"].toDouble(), 2.5, 0.5);
        // Noise in each channel is weakened in their grey by the root of the weights' squares.
        VERIFY_NEAR(items["Noisy"]["measures"]["grain"].toDouble(), 20 * 0.669 / 255, 0.01);
        VERIFY_CONTAINS(items["Motion blur"]["reasons"][0].toString(), "about 15 px at 0°");
        VERIFY_CONTAINS(items["no-green"]["reasons"][0].toString(), "green");
    }

    void aFaultNeedsNoPeers() {
        for (const QFileInfo& file : QDir(path("mixed")).entryInfoList({"[A-Z]*"}, QDir::Files | QDir::CaseSensitive))
            QCOMPARE(run({"qa", file.filePath(), "-o", path("alone-qa")})["counts"]["fail"], 1);
    }

    void theFaultsShowInRealPhotographs() {
        if (qEnvironmentVariableIsEmpty("BURSTLENS_TEST_DATA"))
            SKIP_AS_MISSING("the data that BURSTLENS_TEST_DATA names");
        for (const QString scene : {"boat", "graf"}) {
            const QString folder = testing::dataPath("images/oxford/" + scene);
            QCOMPARE(run({"qa", folder, "-o", path("real-qa")})["counts"]["pass"], 4);
            const Tile grey = testing::readRaster(folder + "/img1.png").bands.at(0);
            cv::Mat1f picture(grey.view.region.lines, grey.view.region.samples);
            picture.forEach([&](float& level, const int* at) { level = grey.as<float>().at(at[0], at[1]); });
            const QStringList expected = writeDamaged(scene, [&] { return picture.clone(); });
            QCOMPARE(firstFaults(check(scene)).join('\n'), expected.join('\n'));
        }
    }

    void likeIsJudgedWithLike() {
        for (int index = 0; index < 6; ++index) {
            const QString name = QString::number(index);
            writePhotograph(path("kinds/photo-" + name + ".png"), makePhotograph(index));
            cv::Mat3f tile = makePhotograph(10 + index, {256, 256});
            tile.colRange(0, 30 * index) = cv::Scalar::all(0);
            writePhotograph(path("kinds/tile-" + name + ".tif"), tile,
                            {.transform = {{22, 1e-5, 0, 38, 0, -1e-5}}, .noData = 0});
            cv::Mat1f mask(240, 320, 0.0F);
            if (index > 0) mask(cv::Rect(21 * index, 35, 90, 100)) = static_cast<float>(index);
            writePhotograph(path("kinds/masks/mask-" + name + ".png"), mask);
        }
        const Outcome outcome = check("kinds");
        QCOMPARE(firstFaults(outcome), QStringList());
        const QMap<QString, QJsonValue> items = itemsByName(outcome);
        QCOMPARE(items["photo-1"]["group"], "photographs in " + path("kinds"));
        QCOMPARE(items["tile-5"]["group"], "map tiles in " + path("kinds"));
        QCOMPARE(items["mask-0"]["group"], "masks in " + path("kinds/masks"));
        QVERIFY(items["photo-1"]["judged"] == true && outcome["warnings"].toArray().isEmpty());
    }

    void whatIsSkippedOrNotJudgedIsSaid() {
        writePhotograph(path("few/a.png"), makePhotograph(1));
        writePhotograph(path("few/icon.png"), makePhotograph(2, {40, 40}));
        writePhotograph(path("few/old/b.JPG"), makePhotograph(3));
        testing::writeFile(path("few/notes.txt"), "Flown in June");
        const Outcome all = check("few");
        QVERIFY(all.code == 0 && all["counts"]["pass"] == 3 && all["warnings"].toArray().size() == 2);
        QCOMPARE(all["skipped"][0]["path"], path("few/notes.txt"));
        QCOMPARE(itemsByName(all)["a"]["judged"], false);
        VERIFY_CONTAINS(itemsByName(all)["icon"]["notes"][0].toString(), "Too small");
        const QString report = testing::readFile(path("few-qa/report.html"));
        QVERIFY(report.contains("<h1>few</h1>") && report.contains("notes.txt") &&
                report.contains("Too few to compare"));

        QCOMPARE(itemsByName(check("few", {"--exclude", "old", "--exclude", "i*"})).keys(), QStringList{"a"});
        const Outcome included = check("few", {"--include", "*.jpg"});
        QCOMPARE(itemsByName(included).keys(), QStringList{"b"});
        QCOMPARE(included["skipped"].toArray().size(), 3);
        VERIFY_CONTAINS(check("few", {"--include", "*.tif"}).messages, "the patterns leave no");
    }
};

REGISTER_SUITE("picture_faults", PictureFaultsTest, Nothing);

}  // namespace
}  // namespace burstlens

#include "picture_faults_test.moc"
