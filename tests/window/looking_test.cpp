// Looking at files: the rail, the clipboard, colours, plots and help.
#include <QClipboard>
#include <QFileDialog>
#include <QListView>
#include <QScrollBar>
#include <QTextBrowser>
#include <QWheelEvent>
#include <atomic>

#include "app/demos/synthetic_product.h"
#include "app/inspections/image/findings.h"
#include "app/window/menus/open_dialog.h"
#include "tests/support/pictures.h"
#include "tests/window/driven.h"
#include "widgets/look/numbers.h"
#include "widgets/picture/band_painting.h"

namespace burstlens {
namespace {

using testing::Answers;
using testing::Driven;

class LookingTest : public testing::Suite {
    Q_OBJECT

    /// Each pixel's value is `base` and its x.
    void writeRamp(const QString& name, int base, Size size = {60, 100}, const char* type = "Byte") const {
        testing::writeBands(path(name), size, 1, type, [=](int, int, int sample) { return base + sample; });
    }

    session::WindowRequest on(const QString& name) const { return {.paths = {path(name).toStdString()}}; }

    static QStringList shownTabs(const Driven& window) {
        const auto& tabs = window.part<QTabBar>("inspections");
        QStringList titles;
        for (int index = 0; index < tabs.count(); ++index) {
            if (tabs.isTabVisible(index)) titles << tabs.tabText(index);
        }
        return titles;
    }

private slots:
    void initTestCase() {
        qputenv("XDG_CONFIG_HOME", path("config").toUtf8());
        qputenv("XDG_CACHE_HOME", path("cache").toUtf8());
        QDir().mkpath(path("shots"));
        testing::writeFile(path("shots/shot0.tif"), "II*");
        writeRamp("shots/shot1.tif", 10);
        writeRamp("shots/shot2.tif", 20);
        testing::writeFile(path("shots/shot3.tif"), "II*");
        writeRamp("shots/shot10.tif", 30, {120, 200});
        testing::writeFile(path("shots/notes.txt"), "Not a picture");
        writeRamp("heights.tif", 1000, {60, 100}, "Float32");
    }

    void numbersReadAsTheDesignHasThem() {
        QCOMPARE(numberText(4.525e9), "4.53 × 10⁹");
        QCOMPARE(numberText(537565), "537,565");
        QCOMPARE(numberText(-0.012345), "−0.0123");
        QCOMPARE(signedDecimalText(0.010034, decimalsForError(0.000031)), "+0.01003");
        QCOMPARE(signedDecimalText(-1e-9, 3), "0.000");
        QCOMPARE(percentText(0.9996), "> 99.9 %");
        QCOMPARE(typeset("from -2 to 1.5e-07, 1-2"), "from −2 to 1.5 × 10⁻⁷, 1-2");
    }

    void onlyTheTabsThatApplyAreShown() {
        Driven photograph(on("shots/shot1.tif"));
        Driven pair(Driven::demo(2, 256));
        Driven recording(Driven::demo("ofdm"));
        QVERIFY(photograph.settle() && pair.settle() && recording.settle());
        QCOMPARE(shownTabs(photograph).join(' '), "Image Keypoints Matches Wavelets Blur Spectrum");
        QCOMPARE(shownTabs(pair).join(' '), "Image Coherence Interferogram ESD Spectrum");
        QCOMPARE(shownTabs(recording).join(' '), "Spectrogram OFDM");
        QVERIFY(pair.part<QWidget>("more-tabs").isVisible() && !photograph.part<QWidget>("more-tabs").isVisible());
        QVERIFY(photograph.document().inspection().about().name == "view" &&
                photograph.view().overlay().image.isNull());
        photograph.hover(photograph.view(), photograph.view().transform().toWidget(QPointF(7.5, 30.5)));
        QCOMPARE(photograph.part<TagLabel>("readout").text(), "x 7 y 30 Value 17");
    }

    void theRailStepsWithTheSameSettingsAndZoom() {
        Driven window(on("shots"));
        QVERIFY(window.settle());
        const auto title = [&] { return window.document().data()->title; };
        QVERIFY(window.workbench().rail().count() == 5 && title() == "shot1.tif");
        window.command("Blur");
        window.command("Pin as A");
        window.document().setParameter("radius", 5.0);
        window.picture().setStyle({.limits = Range{0, 100}});
        window.view().zoomBy(3, {300, 300});
        QVERIFY(window.settle());
        const ViewTransform before = window.view().transform();

        window.pressKey(Qt::Key_PageDown);
        QVERIFY(title() == "shot2.tif" && window.document().parameters().text("radius") == "5" &&
                window.pin().parameters().text("radius") == "3");
        QVERIFY(window.view().transform().origin == before.origin && window.view().transform().zoom == before.zoom);
        QVERIFY(window.picture().limits() == (Range{0, 100}) && window.pin().data() == window.document().data());
        window.pressKey(Qt::Key_PageDown);
        VERIFY_CONTAINS(window.failure(), "shot3.tif");
        QVERIFY(title() == "shot2.tif" && window.workbench().rail().shownRow() == 2);
        window.pressKey(Qt::Key_PageDown);
        QVERIFY(title() == "shot10.tif" && window.failure().isEmpty() && window.view().transform().zoom == before.zoom);

        const QAbstractItemModel& files = *window.workbench().rail().model();
        QTRY_VERIFY(!files.index(1, 0).data(Qt::DecorationRole).value<QImage>().isNull());
        VERIFY_CONTAINS(files.index(0, 0).data(window::RailModel::FailureRole).toString(), "shot0.tif");
        window.dropFiles({path("heights.tif")});
        QVERIFY(!window.part<QWidget>("rail").isVisible() && window.document().inspection().about().name == "view");
    }

    void pageDownListsTheFolderOfOneFileAndAReloadListsItAgain() {
        QDir().mkpath(path("mixed"));
        writeRamp("mixed/a.tif", 0);
        writeRamp("mixed/b.tif", 3000, {60, 100}, "UInt16");
        Driven one(on("mixed/a.tif"));
        QVERIFY(one.settle());
        one.picture().setStyle({.limits = Range{0, 100}});
        one.pressKey(Qt::Key_PageDown);
        QVERIFY(one.document().data()->title == "b.tif" && one.picture().limits().high > 3099);

        Driven all(on("mixed"));
        QVERIFY(all.settle());
        writeRamp("mixed/0.tif", 0);
        all.command("Reload");
        QVERIFY(all.workbench().rail().count() == 3 && all.workbench().rail().shownRow() == 1 &&
                all.document().data()->title == "a.tif");
    }

    void aPinLeavesATabAloneUntilItDiffers() {
        Driven window(on("heights.tif"));
        QVERIFY(window.settle());
        window.command("Pin as A");
        window.command("Blur");
        QVERIFY(!window.picture().isCompared() && window.picture().shownLayer().before->title == "Original" &&
                window.notices().isEmpty());
    }

    void stripesAreFoundInASpectrumOnlyWhereThereAreSome() {
        testing::writeBands(path("stripes.tif"), {256, 1024}, 1, "Float32", [](int, int y, int x) {
            return testing::texture(y, x) + 20 * std::sin(2 * std::numbers::pi * x / 10);
        });
        Driven window(on("stripes.tif"));
        QVERIFY(window.settle());
        window.command("Spectrum");
        QCOMPARE(window.answer().number, "10 px");
        QCOMPARE(window.answer().facts.at(0).at(1), "None");
    }

    void aFileThatChangesIsReloaded() {
        writeRamp("live.tif", 0);
        Driven window(on("live.tif"));
        QVERIFY(window.settle());
        window.view().zoomBy(2, {100, 100});
        const double zoom = window.view().transform().zoom;
        writeRamp("next.tif", 100);
        std::filesystem::rename(path("next.tif").toStdString(), path("live.tif").toStdString());
        QTRY_VERIFY_WITH_TIMEOUT(window.answer().value == 149.5, 20000);
        QVERIFY(window.settle() && window.failure().isEmpty() && window.view().transform().zoom == zoom);
    }

    void aPictureIsPastedAndCopied() {
        Driven window({});
        window.command("Paste a picture or files");
        QVERIFY(!window.document().data());
        QImage picture(40, 30, QImage::Format_RGB32);
        picture.fill(qRgb(200, 100, 50));
        QApplication::clipboard()->setImage(picture);
        window.pressKey(Qt::Key_V, Qt::ControlModifier);
        QCOMPARE(window.colourAt({20, 15}), qRgb(200, 100, 50));
        QApplication::clipboard()->clear();
        window.pressKey(Qt::Key_C, Qt::ControlModifier);
        const QImage copied = QApplication::clipboard()->image();
        QVERIFY(copied.size() == picture.size() && copied.pixel(copied.rect().center()) == qRgb(200, 100, 50));
    }

    void oneDialogTakesProductsAndFilesAndKnowsEveryFormat() {
        QDir().mkpath(path("products"));
        demos::writeSyntheticAnnotation(path("products/a.SAFE").toStdString(), {.bursts = 1, .samples = 64});
        demos::writeSyntheticAnnotation(path("products/b.SAFE").toStdString(), {.day = 13, .bursts = 1, .samples = 64});
        Context context(testing::device(), 1 << 30);
        demos::fillWithSpeckle(path("products/a.SAFE").toStdString(), path("products/b.SAFE").toStdString(), 0,
                               context);
        Driven window({});
        const auto selectAll = [this](QDialog& dialog) {
            dynamic_cast<QFileDialog&>(dialog).setDirectory(path("products"));
            auto* list = dialog.findChild<QListView*>("listView");
            QTRY_COMPARE(list->model()->rowCount(list->rootIndex()), 2);
            list->selectAll();
            dialog.accept();
        };
        window.command("Open…", {selectAll});
        QVERIFY(window.document().data() && window.document().data()->input.pair());
        for (const char* pattern : {"*.zip", "*.h5", "*.dim", "*.sigmf-meta", "*.cf32", "*.wav", "*.jp2", "*.xml",
                                    "*.par", "*.int", "*.lesson", "*.grd"})
            VERIFY_CONTAINS(window::dataFilters().first(), pattern);
    }

    void recentFilesComeBackOnTheStartPage() {
        {
            Driven window(on("shots"), true);
            QVERIFY(window.settle());
        }
        Driven window({}, true);
        QCOMPARE(window.part<QAbstractButton>("recent").accessibleDescription(), "Folder · 5 files");
        QCOMPARE(QDir(path("cache/burstlens/recent")).entryList({"*.png"}).size(), 1);
        window.press("recent");
        QCOMPARE(window.workbench().rail().count(), 5);
    }

    void limitsAreTypedDraggedFittedAndStored() {
        Driven window(on("heights.tif"));
        QVERIFY(window.settle());
        window.part<QDoubleSpinBox>("lower-limit").setValue(1020);
        window.part<QDoubleSpinBox>("upper-limit").setValue(1060);
        window.choose("colour-map", "magma");
        QCOMPARE(window.colourAt({10.5, 30}), paletteOf(ColourMap::Magma).front());
        QCOMPARE(window.colourAt({40.5, 30}), paletteOf(ColourMap::Magma)[128]);
        auto& bar = window.part<ColourBar>("colour-bar");
        window.dragAcross(bar, bar.placeOf(1060).toPoint(), bar.placeOf(1080).toPoint());
        VERIFY_NEAR(window.picture().limits().high, 1080, 1);

        window.command("Save the workspace", {Answers::type(path("colours"))});
        Driven again(on("colours.burstlens"));
        QVERIFY(again.settle() && again.picture().limits() == window.picture().limits() &&
                again.picture().shownLayer().colourMap == ColourMap::Magma);

        window.view().zoomTo({50, 20, 20, 5});
        QVERIFY(window.settle());
        QTest::mouseDClick(&bar, Qt::LeftButton, {}, bar.placeOf(1050).toPoint());
        QVERIFY(window.settle());
        VERIFY_NEAR(window.picture().limits().low, 1050, 1);
        VERIFY_NEAR(window.picture().limits().high, 1069, 1);
    }

    void stretchWorksOnASmallPhotograph() {
        testing::writeBands(path("dull.png"), {20, 30}, 3, "Byte", [](int, int, int sample) { return 100 + sample; },
                            {"PNG"});
        Driven window(on("dull.png"));
        QVERIFY(window.settle() && !window.part<ColourBar>("colour-bar").isVisible());
        window.pressKey(Qt::Key_T, Qt::ControlModifier);
        QVERIFY(qRed(window.colourAt({0.5, 10})) < 10 && qRed(window.colourAt({29.5, 10})) > 245);
        window.command("Reset the colour limits");
        QCOMPARE(window.colourAt({0.5, 10}), qRgb(100, 100, 100));
    }

    void layersOfOneQuantityShareAScale() {
        Driven window(Driven::demo(2, 256));
        QVERIFY(window.settle());
        window.choose("layer", "Reference amplitude");
        const Range stretched = window.picture().limits();
        window.choose("colour-map", "inferno");
        window.choose("layer", "Secondary amplitude");
        QVERIFY(window.picture().limits() == stretched &&
                window.picture().shownLayer().colourMap == ColourMap::Inferno);
        window.choose("layer", "Phase");
        QVERIFY(window.picture().shownLayer().colourMap == ColourMap::Twilight &&
                window.part<QComboBox>("colour-map").findText("viridis") < 0);
    }

    void theOldMapsNamesStillOpen() {
        testing::writeFile(
            path("old.burstlens"),
            R"({"format": "burstlens-workspace", "version": 1, "demo": "tops", "demo_parameters": {"samples": "64"},
            "view": {"layers": {"coherence": "secondary-amplitude"}, "colours": {"secondary-amplitude": "ember"}}})");
        Driven window(on("old.burstlens"));
        QVERIFY(window.settle() && window.picture().shownLayer().colourMap == ColourMap::Inferno);
    }

    void aPlotZoomsReadsOutEnlargesAndShowsA() {
        Driven window(on("heights.tif"));
        QVERIFY(window.settle());
        window.command("Blur");
        auto& plot = window.part<Plot>("blur-profile");
        QWidget& canvas = *plot.findChild<QWidget*>();
        window.hover(canvas, QPointF(plot.pixelOf(40), 50));
        VERIFY_CONTAINS(window.part<TagLabel>("blur-profile-readout").text(), "1,040 at 40");
        QCOMPARE(window.view().highlight(), QPolygonF(QList{QPointF(40.5, 30.5)}));

        const QPoint pointer(plot.pixelOf(40), 50);
        const int apart = plot.pixelOf(45) - pointer.x();
        QWheelEvent wheel(pointer, canvas.mapToGlobal(pointer), {}, {0, 480}, Qt::NoButton, {}, Qt::NoScrollPhase,
                          false);
        QApplication::sendEvent(&canvas, &wheel);
        QVERIFY(std::abs(plot.pixelOf(40) - pointer.x()) <= 2 && plot.pixelOf(45) - pointer.x() > 2 * apart);

        window.press("blur-profile-enlarge");
        QVERIFY(plot.height() > 500 && !window.view().isVisible());
        window.pressKey(Qt::Key_Escape);
        QVERIFY(plot.height() < 200 && plot.isVisible() && window.view().isVisible());

        window.command("Pin as A");
        window.document().setParameter("radius", 6.0);
        QVERIFY(window.settle());
        const std::vector<PlotContent::Series>& kernels = window.part<Plot>("blur-kernel").content().series;
        QVERIFY(kernels.at(0).name == "A" && kernels.at(0).x.size() == 7 && kernels.at(2).name == "B" &&
                kernels.at(2).x.size() == 13);
        VERIFY_CONTAINS(window.part<FactList>("pinned").text(), "Radius\t3\t6");
        window.press("back-to-a");
        QCOMPARE(window.document().parameters().text("radius"), "3");
    }

    void bandsPaintWhatOnePainterDoes() {
        struct Canvas : QWidget {
            std::function<void(QPainter&)> paint;
            void paintEvent(QPaintEvent*) override {
                QPainter painter(this);
                paint(painter);
            }
        };
        std::atomic<int> calls = 0;
        const auto paintRings = [&](QPainter& painter) {
            ++calls;
            painter.fillRect(0, 0, 900, 700, QRadialGradient(400, 300, 500));
            painter.setClipRect(100, 50, 333, 555, Qt::IntersectClip);
            painter.fillRect(0, 0, 900, 700, QColor(200, 0, 0, 100));
        };
        Canvas canvas;
        canvas.resize(900, 700);
        for (const double pixelRatio : {1.0, 1.5, 2.0}) {
            const auto rendered = [&] {
                QImage image(QSize(1000, 800) * pixelRatio, QImage::Format_RGB32);
                image.setDevicePixelRatio(pixelRatio);
                image.fill(Qt::green);
                canvas.render(&image, {30, 20}, QRegion(canvas.rect()) - QRect(200, 100, 50, 400));
                return image;
            };
            canvas.paint = paintRings;
            const QImage plain = rendered();
            calls = 0;
            canvas.paint = [&](QPainter& painter) { paintInBands(painter, paintRings); };
            QCOMPARE(rendered(), plain);
            QVERIFY(calls > 1);
        }
    }

    void anEmptyPlotHasNoAxis() {
        Plot plot("empty", "Empty");
        plot.resize(300, 150);
        plot.setContent({.bottom = {.logarithmic = true}});
        plot.show();
        QTest::qWait(20);
        const QImage picture = plot.grab().toImage();
        QImage blank = picture;
        blank.fill(picture.pixel(0, 0));
        QCOMPARE(picture, blank);
    }

    void thePictureHasAMenu() {
        Driven window(on("heights.tif"));
        QVERIFY(window.settle());
        const QPoint point = window.view().transform().toWidget(QPointF(7.5, 30.5)).toPoint();
        window.hover(window.view(), point);
        QContextMenuEvent click(QContextMenuEvent::Mouse, point, window.view().mapToGlobal(point));
        QApplication::sendEvent(&window.view(), &click);
        auto& menu = window.part<QMenu>("picture-menu");
        QVERIFY(menu.isVisible());
        Driven::itemIn(menu, "Copy the values at the pointer")->trigger();
        QCOMPARE(QApplication::clipboard()->text(), "x\t7\ny\t30\nValue\t1007");
        menu.close();
    }

    void helpOpensAtTheTabsPageAndListsTheKeys() {
        Driven window(Driven::demo(2, 256));
        window.command("ESD");
        window.command("Manual");
        const auto& page = window.part<QTextBrowser>("manual-text");
        QVERIFY(page.isVisible() && page.toPlainText().startsWith("Enhanced spectral diversity") &&
                page.verticalScrollBar()->value() > 0);
        QVERIFY(
            !page.document()->resource(QTextDocument::ImageResource, QUrl("images/esd.png")).value<QImage>().isNull());
        emit window.part<QTextBrowser>("manual-text").anchorClicked(QUrl("tuning.md#figures"));
        QVERIFY(page.toPlainText().startsWith("Tuning"));
        window.command("Keys");
        for (const char* key : {"Ctrl+2", "Ctrl+Shift+X", "Alt+Right", "F11", "Backspace"})
            VERIFY_CONTAINS(page.toPlainText(), key);
    }
};

REGISTER_SUITE("looking", LookingTest, Nothing);

}  // namespace
}  // namespace burstlens

#include "looking_test.moc"
