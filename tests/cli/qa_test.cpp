// Checks of deliveries with planted faults.
#include <QCryptographicHash>
#include <QProcess>
#include <QTest>
#include <random>

#include "app/demos/synthetic_product.h"
#include "tests/support/command.h"
#include "tests/support/pictures.h"
#include "tests/support/pixels.h"
#include "tests/support/suite.h"

namespace burstlens {
namespace {

using testing::Outcome;
using testing::run;

constexpr Size deliveredSize{96, 96};
constexpr const char* measurement = "/measurement/s1a-iw1-slc-vv-synthetic.tiff";

/// Each has its own scene, contrast, brightness and noise. `fault` changes a value, given its place.
void writeImage(const QString& path, int seed, const std::function<double(double, int, int)>& fault = nullptr,
                testing::RasterOptions options = {}) {
    std::mt19937 random(seed);
    const double gain = std::uniform_real_distribution(0.6, 0.8)(random);
    const double offset = std::uniform_real_distribution(15.0, 35.0)(random);
    std::normal_distribution noise(0.0, std::uniform_real_distribution(1.5, 2.5)(random));
    testing::writeBands(
        path, deliveredSize, 1, "Byte",
        [&](int, int line, int sample) {
            const double value = offset + gain * testing::texture(line, sample, seed) + noise(random);
            return fault ? fault(value, line, sample) : value;
        },
        std::move(options));
}

/// By the item's name, the reasons of all that does not pass.
QMap<QString, QString> flagged(const QJsonArray& items) {
    QMap<QString, QString> found;
    for (const QJsonValue item : items) {
        if (item["status"] != "pass")
            found[item["kind"] == "pair" ? item["date"].toString() : QFileInfo(item["path"].toString()).fileName()] =
                item["status"].toString() + ": " + item["reasons"].toVariant().toStringList().join(' ');
    }
    return found;
}

void start(QProcess& process, const QStringList& arguments) {
    process.start(QCoreApplication::applicationDirPath() + "/burstlens",
                  arguments + QStringList{"--device", QString::fromStdString(testing::device().id())});
    process.waitForStarted();
}

/// In KiB, without the libraries' pages.
double peakMemoryOf(const QStringList& arguments) {
    QProcess process;
    start(process, arguments);
    const QString status = QString("/proc/%1/status").arg(process.processId());
    double peak = 0;
    while (!process.waitForFinished(2) && process.state() == QProcess::Running) {
        QFile file(status);
        const QString text = file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
        const auto field = [&](const char* name) { return text.section(name, 1).section("kB", 0, 0).toDouble(); };
        peak = std::max(peak, field("VmHWM:") - field("RssFile:"));
    }
    return peak;
}

class QaTest : public testing::Suite {
    Q_OBJECT

    QString writeImages(const QString& folder, int count) const {
        for (int index = 0; index < count; ++index) {
            QDir().mkpath(path(folder + '/' + QString::number(index / 100)));
            writeImage(path(QString("%1/%2/%3.tif").arg(folder).arg(index / 100).arg(index)), index);
        }
        return path(folder);
    }

    /// The name of each, with a word of its reason.
    static QMap<QString, QString> plantFaults(const QString& folder) {
        std::mt19937 random(std::hash<std::string>()("faults"));
        const auto at = [&](const char* name) { return folder + '/' + name; };
        writeImage(at("hole.tif"), 1, [](double v, int line, int) { return line < 30 ? 0 : v; }, {.noData = 0});
        writeImage(at("stripes.tif"), 2, [](double v, int line, int) { return line % 8 == 0 ? 0 : v; }, {.noData = 0});
        writeImage(at("burnt.tif"), 3, [](double v, int, int) { return std::min(255.0, 2 * v); });
        writeImage(at("crushed.tif"), 4, [](double v, int, int) { return std::max(0.0, v - 110); });
        writeImage(at("noisy.tif"), 5,
                   [&](double v, int, int) { return v + std::normal_distribution(0.0, 14.0)(random); });
        writeImage(at("blank.tif"), 6, [](double, int, int) { return 128; });
        writeImage(at("blurred.tif"), 7);
        run({"blur", at("blurred.tif"), "--sigma", "2", "-o", at("soft.tif")});
        QFile::remove(at("blurred.tif"));
        writeImage(at("cut.tif"), 8);
        QFile::resize(at("cut.tif"), 4000);
        testing::writeFile(at("empty.png"), "");
        testing::writeFile(at("text.jpg"), "Not found");
        return {{"hole.tif", "No-data"},  {"stripes.tif", "No-data"},
                {"burnt.tif", "Clipped"}, {"crushed.tif", "Underexposed"},
                {"noisy.tif", "Noisy"},   {"blank.tif", "blank"},
                {"soft.tif", "Blurred"},  {"cut.tif", "error"},
                {"empty.png", "error"},   {"text.jpg", "error"}};
    }

    /// Five dates, of which the fourth is late by 0.02 line, and the second has lost a burst.
    QString writeStack() const {
        Context context(testing::device(), 1 << 30);
        const auto name = [this](int date) { return path(QString("stack/date-%1.SAFE").arg(date)); };
        for (int date = 1; date <= 5; ++date) {
            demos::writeSyntheticAnnotation(
                name(date).toStdString(),
                {.day = 6 * date - 5, .bursts = 3, .samples = 256, .sidewaysMetres = 15.0 * (date * date % 7)});
            if (date > 1)
                demos::fillWithSpeckle(name(1).toStdString(), name(date).toStdString(), date == 4 ? 0.02 : 0, context,
                                       date);
        }
        const Tile all = testing::readRaster(name(2) + measurement).bands.at(0);
        testing::writeRaster(name(2) + measurement,
                             testing::makeTile<CInt16>(all.view.region, [&](int line, int sample) {
                                 const CFloat32 z = line < 3000 ? all.as<CFloat32>().at(line, sample) : CFloat32{};
                                 return CInt16{static_cast<std::int16_t>(z.re), static_cast<std::int16_t>(z.im)};
                             }).view);
        return path("stack");
    }

private slots:
    void tenFaultsAmongAThousandImagesAreFlaggedInTheMemoryOfAHundred() {
        const QString many = writeImages("many", 990);
        const QMap<QString, QString> faults = plantFaults(many + "/0");
        const double ofFew = peakMemoryOf({"qa", many + "/0", "-o", path("few-qa")});
        const double ofMany = peakMemoryOf({"qa", many, "-o", path("many-qa")});
        qInfo("Peak memory: %.0f KiB for 110 images, and %.0f KiB for 1,000", ofFew, ofMany);
        QVERIFY(ofFew > 0);
        VERIFY_NEAR(ofMany, ofFew, 8 * 1024);  // An item takes up to 6 KiB. The further images hold 31 MiB of floats.

        const QJsonArray items = testing::readJson(path("many-qa/summary.json"))["items"].toArray();
        const QMap<QString, QString> found = flagged(items);
        QCOMPARE(items.size(), 1000);
        QVERIFY2(found.keys() == faults.keys(), qPrintable((found.keys() + found.values()).join('\n')));
        for (const QString& name : faults.keys()) VERIFY_CONTAINS(found[name], faults[name]);
        QVERIFY(items[0]["status"] == "error" && items[9]["status"] == "fail" && items[10]["status"] == "pass");
        QCOMPARE(testing::readFile(path("many-qa/summary.csv")).count('\n'), 1001);
    }

    void aStacksBadDatesAreNamedOnce() {
        const Outcome check = run({"qa", writeStack(), "-o", path("stack-qa")});
        const QMap<QString, QString> found = flagged(check["items"].toArray());
        QCOMPARE(check.code, 3);
        QCOMPARE(check["items"].toArray().size(), 5 + 7);
        QCOMPARE(check["counts"]["fail"], 2);
        // Of the seven pairs, only that of the first date and the third, and of the third and the fifth, can be used.
        QVERIFY2(found.size() == 2 + 5 && !found.contains("2024-01-01 and 2024-01-13"),
                 qPrintable((found.keys() + found.values()).join('\n')));
        VERIFY_CONTAINS(found["2024-01-13 and 2024-01-19"], "warn: Has a bad date. The fault lies with 2024-01-19");
        VERIFY_CONTAINS(found["date-2.SAFE"], "burst 3 of IW1");
        VERIFY_CONTAINS(found["date-4.SAFE"], "Timing error");
        for (int date = 0; date < 5; ++date)
            VERIFY_NEAR(check["stacks"][0]["dates"][date]["shift_lines"].toDouble(qQNaN()), date == 3 ? 0.02 : 0,
                        0.0005);
        QCOMPARE(testing::readFile(path("stack-qa/report.html")).count("<svg"), 2);
        QCOMPARE(run({"qa", path("stack"), "-o", path("stack-qa"), "--neighbours", "1"})["items"].toArray().size(),
                 5 + 4);
    }

    void aPresetFixesLimitsAndTheManifestIsCheckedOnRequest() {
        const QStringList pair{"qa", path("stack/date-3.SAFE"), path("stack/date-5.SAFE"), "-o", path("pair-qa")};
        QCOMPARE(run(pair).code, 0);
        const QByteArray preset =
            R"({"format": "burstlens-preset", "version": 1, "limits": {"coherence": {"min": 0.95}}})";
        testing::writeFile(path("strict.json"), preset);
        const Outcome strict = run(pair + QStringList{"--preset", path("strict.json")});
        VERIFY_CONTAINS(flagged(strict["items"].toArray()).values().join('\n'), "Mean coherence");
        QCOMPARE(strict["measured"], 0);
        testing::writeFile(path("strict.json"), QByteArray(preset).replace("coherence", "beauty"));
        VERIFY_CONTAINS(run(pair + QStringList{"--preset", path("strict.json")}).messages, "beauty");

        const QString product = path("stack/date-3.SAFE");
        const QByteArray samples = testing::readFile(product + measurement);
        testing::replaceInFile(product + "/manifest.safe", "</xfdu:XFDU>",
                               "<dataObjectSection><dataObject><byteStream size=\"" +
                                   QByteArray::number(samples.size()) + "\"><fileLocation href=\"." + measurement +
                                   "\"/><checksum checksumName=\"MD5\">" +
                                   QCryptographicHash::hash(samples, QCryptographicHash::Md5).toHex() +
                                   "</checksum></byteStream></dataObject></dataObjectSection></xfdu:XFDU>");
        const QStringList sums{"qa", product, "-o", path("sums-qa"), "--checksums"};
        QCOMPARE(run(sums).code, 0);
        testing::writeFile(product + measurement, QByteArray(samples).replace(samples.size() / 2, 4, "oops"));
        VERIFY_CONTAINS(flagged(run(sums)["items"].toArray()).value("date-3.SAFE"), "synthetic.tiff");
    }

    void aKilledRunRedoesOnlyWhatIsMissingOrChanged() {
        const QStringList arguments{"qa", path("many/1"), path("many/2"), path("many/3"), "-o", path("killed-qa")};
        const auto records = [this] { return QDir(path("killed-qa/items")).entryList({"*.json"}, QDir::Files).size(); };
        QProcess process;
        start(process, arguments);
        while (records() < 5 && !process.waitForFinished(1)) {
        }
        process.kill();
        process.waitForFinished();
        const qsizetype kept = records();
        const Outcome resumed = run(arguments);
        QCOMPARE(resumed["reused"].toInt(), kept);
        QCOMPARE(resumed["measured"].toInt(), 300 - kept);
        writeImage(path("many/2/222.tif"), 6, [](double, int, int) { return 7; });
        const Outcome changed = run(arguments);
        QCOMPARE(changed["measured"], 1);
        QCOMPARE(flagged(changed["items"].toArray()).keys(), QStringList{"222.tif"});
    }

    void mergedShardsEqualOneRunAndAMissingOneIsNamed() {
        const QStringList delivery{"qa", path("many/0"), path("stack")};
        run(delivery + QStringList{"-o", path("single")});
        const auto shard = [&](const char* share) {
            return run(delivery + QStringList{"-o", path("shards"), "--shard", share}).code;
        };
        QCOMPARE(shard("1/3") + shard("3/3"), 0);
        const QStringList merge{"qa", "-o", path("shards"), "--merge"};
        VERIFY_CONTAINS(run(merge).messages, "shard 2/3 is missing");
        QCOMPARE(shard("2/3"), 0);
        QCOMPARE(run(merge).code, 3);
        for (const QString name : {"/summary.json", "/summary.csv", "/report.html"})
            QCOMPARE(testing::readFile(path("shards") + name), testing::readFile(path("single") + name));
        QCOMPARE(shard("4/3"), 2);
    }

    void namesStayTextInTheReportAndTheTable() {
        QDir().mkpath(path("odd"));
        writeImage(path("odd/<img src=x>, \"é\".tif"), 1);
        QCOMPARE(run({"qa", path("odd"), "-o", path("odd-qa")}).code, 0);
        const QByteArray report = testing::readFile(path("odd-qa/report.html"));
        VERIFY_CONTAINS(report, "&lt;img src=x&gt;, &quot;é&quot;.tif");
        QVERIFY(!report.contains("<img src=x") && !report.contains("=\"http"));
        VERIFY_CONTAINS(testing::readFile(path("odd-qa/summary.csv")), "<img src=x>, \"\"é\"\".tif\",pass");
    }
};

REGISTER_SUITE("qa", QaTest, Nothing);

}  // namespace
}  // namespace burstlens

#include "qa_test.moc"
