// Reviews follow their files, and no others, wherever the results and the delivery are moved.
#include "app/qa/reviews.h"

#include <filesystem>
#include <future>

#include "app/qa/check.h"
#include "tests/support/command.h"
#include "tests/support/pictures.h"
#include "tests/support/suite.h"

namespace burstlens {
namespace {

class ReviewsTest : public testing::Suite {
    Q_OBJECT

    /// Each test has a folder of its own.
    QString at(const QString& name) const {
        return path(QString(QTest::currentTestFunction()) + QTest::currentDataTag() + '/' + name);
    }
    qa::Results results(const QString& name) const { return qa::Results(at(name).toStdString()); }

    void deliver(const QString& folder, int seed) const {
        QDir().mkpath(at(folder));
        for (const QString name : {"/a.tif", "/b.tif"}) {
            testing::writeBands(at(folder + name), {64, 64}, 1, "Byte",
                                [=](int, int line, int sample) { return testing::texture(line, sample, seed); });
            ++seed;
        }
    }

    void move(const QString& from, const QString& to) const {
        QDir().mkpath(QFileInfo(at(to)).path());
        std::filesystem::rename(at(from).toStdString(), at(to).toStdString());
    }

    /// Runs the check, and lists the decisions as "name:decision".
    QString check(const QString& delivery, const QString& folder) const {
        const testing::Outcome outcome = testing::run({"qa", at(delivery), "-o", at(folder)});
        if (outcome["items"].toArray().isEmpty()) return outcome.messages;
        QStringList decisions;
        for (const QJsonValue item : outcome["items"].toArray()) {
            if (item["decision"] != "")
                decisions << QFileInfo(item["path"].toString()).fileName() + ':' + item["decision"].toString();
        }
        return decisions.join(' ');
    }

    qa::QaItem itemNamed(const QString& folder, const std::string& name) const {
        for (const qa::QaItem& item : results(folder).read().items) {
            if (item.path.ends_with(name)) return item;
        }
        return {};
    }

    /// Leaves the folder as a release without fingerprints wrote it.
    void stripToFirstRelease(const QString& folder, const QString& id) const {
        QFile::remove(at(folder + "/origin.json"));
        for (const QFileInfo& file : QDir(at(folder + "/items")).entryInfoList(QDir::Files)) {
            QJsonObject record = testing::readJson(file.filePath());
            record.remove("fingerprint");
            testing::writeJson(file.filePath(), record);
        }
        const QJsonObject entry{{"path", "delivery/a.tif"}, {"decision", "reject"}, {"note", ""}};
        testing::writeJson(at(folder + "/review.json"),
                           {{"format", "burstlens-qa-review"}, {"version", 1}, {"items", QJsonObject{{id, entry}}}});
    }

    void rejectOneFile(bool asFirstRelease) const {
        deliver("site/delivery", 1);
        check("site/delivery", "site/results");
        const qa::QaItem item = itemNamed("site/results", "a.tif");
        qa::Reviews(results("site/results")).change(item, {.decision = "reject"});
        if (asFirstRelease) stripToFirstRelease("site/results", item.id.c_str());
    }

private slots:
    /// Qt cannot remove a file whose name is not UTF-8.
    void cleanup() { std::filesystem::remove_all(at("").toStdString()); }

    void reviewsFollowTheirFiles_data() {
        QTest::addColumn<bool>("asFirstRelease");
        QTest::newRow("fingerprints") << false;
        QTest::newRow("paths") << true;
    }

    void reviewsFollowTheirFiles() {
        QFETCH(const bool, asFirstRelease);
        rejectOneFile(asFirstRelease);
        move("site/results", "site/archive/results");
        const auto files = results("site/archive/results").findFiles(itemNamed("site/archive/results", "a.tif"));
        QCOMPARE(QFileInfo(files.at(0).c_str()), QFileInfo(at("site/delivery/a.tif")));

        deliver("other/delivery", 5);
        QCOMPARE(check("other/delivery", "site/archive/results"), "");
        QCOMPARE(check("site/archive/../delivery/", "site/archive/results"), "a.tif:reject");
        move("site", "elsewhere");
        QCOMPARE(check("elsewhere/delivery", "elsewhere/archive/results"), "a.tif:reject");
        move("elsewhere/delivery", "renamed");
        QCOMPARE(check("renamed", "elsewhere/archive/results"), "a.tif:reject");
        deliver("renamed", 9);
        QCOMPARE(check("renamed", "elsewhere/archive/results"), "a.tif:reject");
    }

    void aNamesakeBesideTheMovedResultsGetsNoReview_data() { reviewsFollowTheirFiles_data(); }

    void aNamesakeBesideTheMovedResultsGetsNoReview() {
        QFETCH(const bool, asFirstRelease);
        rejectOneFile(asFirstRelease);
        deliver("other/delivery", 5);
        move("site/results", "other/results");
        const auto files = results("other/results").findFiles(itemNamed("other/results", "a.tif"));
        if (!asFirstRelease) QCOMPARE(QFileInfo(files.at(0).c_str()), QFileInfo(at("site/delivery/a.tif")));
        QCOMPARE(check("other/delivery", "other/results"), "");
        qa::Reviews(results("other/results")).change(itemNamed("other/results", "a.tif"), {.decision = "accept"});
        QCOMPARE(check("site/delivery", "other/results"), "a.tif:reject");
        QCOMPARE(check("other/delivery", "other/results"), "a.tif:accept");
    }

    void writersAtOnceLoseNothing() {
        rejectOneFile(false);
        constexpr int each = 20;
        const auto write = [this](const std::string& prefix) {
            for (int index = 0; index < each; ++index)
                qa::Reviews(results("site/results")).change({.id = prefix + std::to_string(index)}, {.note = "seen"});
        };
        auto other = std::async(std::launch::async, write, "a");
        write("b");
        other.get();
        QCOMPARE(testing::readJson(at("site/results/review.json"))["items"].toObject().size(), 2 * each + 1);
    }

    void aNameThatIsNotUtf8IsFoundAgain() {
        deliver("delivery", 1);
        const std::string odd = at("delivery").toStdString() + "/caf\xE9.tif";
        std::filesystem::rename(at("delivery/a.tif").toStdString(), odd);
        check("delivery", "results");
        const qa::QaItem item = itemNamed("results", "caf\xE9.tif");
        qa::Reviews(results("results")).change(item, {.decision = "accept"});
        QVERIFY(std::filesystem::equivalent(qa::workspaceOf(item, {}, results("results")).files.at(0), odd));
        move("results", "archive/results");
        QCOMPARE(check("delivery", "archive/results"), "caf\uFFFD.tif:accept");
    }
};

REGISTER_SUITE("reviews", ReviewsTest, Nothing);

}  // namespace
}  // namespace burstlens

#include "reviews_test.moc"
