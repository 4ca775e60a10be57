#include <QDialogButtonBox>
#include <QPushButton>

#include "app/demos/synthetic_product.h"
#include "app/inspections/interferogram/findings.h"
#include "app/inspections/interferogram/settings.h"
#include "tests/support/files.h"
#include "tests/support/mock_server.h"
#include "tests/support/suite.h"
#include "tests/window/driven.h"

namespace burstlens {

namespace {

using testing::Answers;
using testing::Driven;

class MapWindowTest : public testing::Suite {
    Q_OBJECT

    static session::WindowRequest quake() {
        session::WindowRequest request = Driven::demo("quake");
        request.windowSize = Size{1000, 1800};
        return request;
    }

    static QPointF onStage(Driven& window, GeoPoint place) {
        return window.picture().projection().toScene(place).value();
    }
    static GeoPoint middleOf(Driven& window) {
        return window.picture().projection().toGround(window.view().visibleRect().center()).value();
    }

    static void goTo(Driven& window, const QString& text) {
        window.part<QLineEdit>("go-to").setText(text);
        QTest::keyClick(&window.part<QLineEdit>("go-to"), Qt::Key_Return);
        window.settle();
    }

private slots:
    void theEarthquakeGoesFromTheMapToAFigure() {
        Driven window(quake());
        QVERIFY(window.settle());
        QCOMPARE(window.view().map().value().footprints.size(), 6);
        VERIFY_NEAR(window.answer().value.value(), 26, 0.6);

        window.command("Measure a line");
        window.drag(onStage(window, {32.335, -39.855}), onStage(window, {32.45, -39.93}));
        const auto profile = window.found<inspections::InterferogramFindings>().profile.value();
        VERIFY_NEAR(profile.values.back(), -23, 0.6);
        VERIFY_NEAR(profile.length, distanceBetween({32.335, -39.855}, {32.45, -39.93}), 150);

        window.answer().remedy.value().act();
        window.click(onStage(window, {32.55, -40.15}));
        QCOMPARE(window.document().parameters().as<inspections::InterferogramSettings>().reference.size(), 1);

        window.command("Export a figure…", {&QDialog::accept, Answers::type(path("figure.png"))});
        QCOMPARE(QImage(path("figure.png")).size(), QSize(1600, 1000));
        const auto inUtm = [](QDialog& dialog) {
            dialog.findChild<QComboBox*>("map-crs")->setCurrentIndex(1);
            dialog.findChild<QLineEdit*>("map-pixel")->setText("200");
            dialog.findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Save)->click();
        };
        window.command("Export a map…", {inUtm, Answers::type(path("map.tif"))});
        QCOMPARE(testing::readRaster(path("map.tif")).crs, "32624");
        QCOMPARE(testing::readRaster(path("map.tif")).transform[1], 200);
        QCOMPARE(window.failure(), "");
    }

    void thePlaceInViewCarriesOver() {
        Driven window(quake());
        QVERIFY(window.settle());
        const GeoPoint site{32.46, -39.7};
        goTo(window, "32.46, -39.7");
        QVERIFY(distanceBetween(middleOf(window), site) < 1);
        VERIFY_CONTAINS(window.workbench().stage().reading().place.value().text, "32.4600° N, 39.7000° W");
        const QString onMap = window.workbench().stage().reading().values.at(0).exact;

        QVERIFY(onMap.endsWith(" rad"));

        const auto groundUnderMiddle = [&] { return GeoPoint{middleOf(window).latitude, middleOf(window).longitude}; };
        window.press("radar");
        QVERIFY(!window.view().map() && distanceBetween(groundUnderMiddle(), site) < 5);
        goTo(window, "32.46N 39.7W");
        QCOMPARE(window.workbench().stage().reading().values.at(0).exact, onMap);
        const QImage stored = window.frame();

        // A descending pass has east on the left.
        window.command("Flip to look like the map");
        QVERIFY(distanceBetween(groundUnderMiddle(), site) < 5);
        QVERIFY(onStage(window, {32.46, -39.6}).x() > onStage(window, site).x());
        QCOMPARE(window.frame().size(), stored.size());
        const QImage back = window.frame().mirrored(true, false);
        int same = 0;
        for (int x = 0; x < stored.width(); ++x) same += back.pixel(x, 200) == stored.pixel(x, 200) ? 1 : 0;
        QVERIFY(same > 0.9 * stored.width());

        goTo(window, "10, 10");
        VERIFY_CONTAINS(window.failure(), "outside the scene");
    }

    void aClickChoosesBurstsAndShapesStayOnTheirGround() {
        Driven window(quake());
        QVERIFY(window.settle());
        const auto lineStart = [&] {
            const Point start = window.document().measure().line.at(0);
            return window.document().data()->input.grid().locate(start.y, start.x).value();
        };
        const GeoPoint before = lineStart();
        const auto middleOfBurst = [&](int index) {
            return window.view().map().value().footprints.at(index).ring.boundingRect().center();
        };

        window.command("Choose bursts on the map");
        window.click(middleOfBurst(4));
        QCOMPARE(window.document().data()->selection.burstsBySwath(),
                 (std::map<std::string, insar::BurstSpan>{{"IW2", {2, 2}}}));
        VERIFY_CONTAINS(window.part<Banner>("reset").text(), "Apply the ESD shift");
        window.click(middleOfBurst(3));
        QCOMPARE(window.document().data()->selection.bursts.at(0).text(), "1-2");
        window.command("Open all swaths and bursts");
        QCOMPARE(window.document().data()->selection.swath, "IW1,IW2");
        QVERIFY(distanceBetween(lineStart(), before) < 30);
    }

    void aWorkspaceKeepsTheMapAndItsVectorFiles() {
        testing::writeFile(
            path("site.geojson"),
            R"({"type": "Feature", "properties": {"name": "Dam"}, "geometry": {"type": "Point", "coordinates": [-39.75, 32.4]}})");
        const auto showsDam = [](Driven& window) {
            return std::ranges::any_of(window.view().outlines(),
                                       [](const SceneOutline& outline) { return outline.label == "Dam"; });
        };
        {
            Driven window(quake());
            QVERIFY(window.settle());
            window.dropFiles({path("site.geojson")});
            QVERIFY(showsDam(window));
            goTo(window, "32.4, -39.75");
            window.command("Save the workspace as…", {Answers::type(path("map.burstlens"))});
        }
        Driven window({.paths = {path("map.burstlens").toStdString()}});
        QVERIFY(window.settle() && showsDam(window));
        QVERIFY(distanceBetween(middleOf(window), {32.4, -39.75}) < 10);
    }

    void footprintsNeedNoSamplesAndCrossTheAntiMeridian() {
        const std::string product = path("bare.SAFE").toStdString();
        demos::writeSyntheticAnnotation(product, {.bursts = 3, .nodeLongitude = -0.65});
        Driven window({.paths = {product}});
        QVERIFY(window.settle());
        QCOMPARE(window.failure(), "");
        const MapDrawing map = window.view().map().value();
        QCOMPARE(map.footprints.size(), 3);
        QStringList labels;
        for (const MapDrawing::GridLine& meridian : map.meridians) labels << meridian.label;
        QVERIFY2(labels.front().endsWith('E') && labels.back().endsWith('W'), qPrintable(labels.join(' ')));
        QVERIFY(window.picture().projection().sheet()->size.samples < 25000);
    }

    void aDownloadWaitsToBeAskedForAndCanBeCancelled() {
        qputenv("XDG_CACHE_HOME", path("cache").toUtf8());
        const testing::MockServer server([](const QByteArray&) { return testing::MockServer::Reply{503}; });
        const std::string product = path("plain.SAFE").toStdString();
        demos::writeSyntheticAnnotation(product, {.bursts = 2});
        Driven window({.paths = {product}, .selection = {.orbits = "auto"}});
        QVERIFY(window.settle() && server.requests().isEmpty());
        VERIFY_CONTAINS(window.part<Banner>("warnings").text(), "Nothing is fetched unless you ask");

        const session::OpenDataPtr before = window.document().data();
        Driven::itemIn(*window.menuBar(), "Download precise orbits")->trigger();
        QTRY_VERIFY(!server.requests().isEmpty());
        window.command("Cancel");
        QVERIFY(window.document().data() == before && window.failure().isEmpty());
    }
};

REGISTER_SUITE("map_window", MapWindowTest, Nothing);

}  // namespace

}  // namespace burstlens

#include "map_window_test.moc"
