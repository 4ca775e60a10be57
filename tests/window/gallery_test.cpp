// A data team's review in the real window.
#include <QLineEdit>
#include <QListView>
#include <QTest>

#include "tests/support/command.h"
#include "tests/support/photographs.h"
#include "tests/window/driven.h"
#include "widgets/controls/track.h"

namespace burstlens {
namespace {

using testing::Answers;
using testing::Driven;

class GalleryTest : public testing::Suite {
    Q_OBJECT

    session::WindowRequest results() const { return {.paths = {path("tiles-qa").toStdString()}}; }
    QJsonObject summary() const { return testing::readJson(path("tiles-qa/summary.json")); }
    static QListView& listOf(const Driven& window) { return window.part<QListView>("gallery"); }
    static int listed(const Driven& window) { return listOf(window).model()->rowCount(); }
    static QString verdictIn(const Driven& window) {
        return window.part<ResultCard>("item-answer").answer().verdict.value().text;
    }

    static void clickTile(Driven& window, int row, Qt::KeyboardModifiers modifiers = {}) {
        const QListView& list = listOf(window);
        QTest::mouseClick(list.viewport(), Qt::LeftButton, modifiers,
                          list.visualRect(list.model()->index(row, 0)).center());
        window.settle();
    }

private slots:
    void initTestCase() {
        qputenv("XDG_CONFIG_HOME", path("config").toUtf8());
        for (int index = 0; index < 9; ++index) {
            cv::Mat picture = testing::makePhotograph(index, {640, 480});
            if (index < 3) picture.rowRange(0, 48 * (index + 1)) = cv::Scalar::all(128);
            testing::writePhotograph(path(QString("tiles/%1.png").arg(index)), picture);
        }
    }

    void init() {
        QFile::remove(path("tiles-qa/review.json"));
        QCOMPARE(testing::run({"qa", path("tiles"), "-o", path("tiles-qa")})["counts"]["fail"], 3);
    }

    void theStageShowsTheFileItself() {
        Driven window(results());
        window.settle();
        clickTile(window, 5);
        auto& view = window.part<RasterView>("item-picture");
        view.zoomToPixels();
        window.settle();
        const QPointF pixel(300.5, 200.5);
        const Tile red = testing::readRaster(path("tiles/5.png")).bands.at(0);
        QCOMPARE(
            qRed(view.picture().image.pixel((pixel - view.picture().place.topLeft() - QPointF(0.5, 0.5)).toPoint())),
            static_cast<int>(red.as<float>().at(200, 300)));
        QVERIFY(window.part<QWidget>("detail").isVisible());
    }

    void filtersAndTheSearchChooseTheItems() {
        Driven window(results());
        window.settle();
        window.press("chip-fail");
        QCOMPARE(listed(window), 3);
        window.press("chip-all");
        QTest::keyClicks(&window.part<QLineEdit>("search"), "/7.P");
        QVERIFY(listed(window) == 1 && verdictIn(window) == "Pass");
        QTest::keyClicks(&window.part<QLineEdit>("search"), "x");
        QVERIFY(listed(window) == 0 && !window.part<QWidget>("accept").isEnabled());
    }

    void severalAreDecidedAtOnceAndUndone() {
        Driven window(results());
        window.settle();
        window.press("chip-to-review");
        clickTile(window, 0);
        clickTile(window, 1, Qt::ShiftModifier);
        window.press("reject");
        QCOMPARE(listed(window), 1);
        QCOMPARE(listOf(window).currentIndex().data(), "2.png");
        QCOMPARE(testing::readFile(path("tiles-qa/review.json")).count("reject"), 2);
        window.command("Undo the decision");
        QCOMPARE(listed(window), 3);
        QCOMPARE(testing::readFile(path("tiles-qa/review.json")).count("reject"), 0);

        window.press("accept");
        const Answers answers({Answers::type(path("usable.txt"))});
        window.part<QToolButton>("export-items").menu()->actions().last()->trigger();
        const QString usable = testing::readFile(path("usable.txt"));
        QVERIFY(usable.count('\n') == 7 && usable.contains("/0.png") && !usable.contains("/1.png"));
    }

    void aDraggedLimitJudgesAgainAndBecomesAPreset() {
        Driven window(results());
        window.settle();
        QCOMPARE(verdictIn(window), "Fails: partly flat");
        auto& track = window.part<Track>("limit");
        const auto at = [&](double percent) { return QPoint(qRound(track.pixelOf(percent)), 40); };
        window.dragAcross(track, at(2), at(25));
        QCOMPARE(verdictIn(window), "Pass");
        QCOMPARE(summary()["counts"].toObject()["fail"], 3);
        window.command("Undo the limit");
        QCOMPARE(verdictIn(window), "Fails: partly flat");
        window.command("Redo the limit");

        const Answers answers({Answers::type("lenient")});
        window.press("save-limits");
        QCOMPARE(summary()["counts"].toObject()["fail"], 1);
        QCOMPARE(testing::run({"qa", path("tiles"), "-o", path("again-qa"), "--preset", "lenient"})["counts"]["fail"],
                 1);
        window.command("Defaults");
        QCOMPARE(verdictIn(window), "Fails: partly flat");
        window.command("lenient");
        QCOMPARE(verdictIn(window), "Pass");
    }

    void aFileThatHasGoneLeavesItsThumbnail() {
        QVERIFY(QFile::rename(path("tiles/0.png"), path("0.away")));
        Driven window(results());
        window.settle();
        VERIFY_CONTAINS(window.part<TagLabel>("item-notice").text(), "Only its thumbnail");
        QVERIFY(!window.part<RasterView>("item-picture").picture().image.isNull() && window.failure().isEmpty());
    }
};

REGISTER_SUITE("gallery", GalleryTest, Nothing);

}  // namespace
}  // namespace burstlens

#include "gallery_test.moc"
