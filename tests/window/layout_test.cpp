// The window's layout at the sizes of a desktop, a laptop and a projector.
#include <QAbstractSpinBox>
#include <QHeaderView>
#include <QLineEdit>
#include <QProcess>
#include <QScreen>
#include <QScrollArea>
#include <QScrollBar>

#include "app/window/tabs/all_tabs.h"
#include "tests/support/command.h"
#include "tests/support/pictures.h"
#include "tests/support/tone_recording.h"
#include "tests/window/driven.h"
#include "widgets/controls/fitted_label.h"
#include "widgets/look/painting.h"

namespace burstlens {
namespace {

using testing::Driven;

constexpr std::array screenSizes{Size{1080, 1920}, Size{768, 1366}, Size{600, 960}};

template <class... Kinds>
bool isOneOf(const QWidget* widget) {
    return (... || (dynamic_cast<const Kinds*>(widget) != nullptr));
}

/// Looks over all that a window shows, and lists what is wrong with it.
class LayoutSurvey {
public:
    explicit LayoutSurvey(const QWidget& window) : window_(window) {
        for (const QWidget* widget : window.findChildren<QWidget*>()) {
            if (widget->isVisible() && widget->window() == &window && (isControl(widget) || isText(widget)))
                add(widget);
        }
    }

    QStringList faults;

private:
    static bool isControl(const QWidget* widget) {
        if (isOneOf<QAbstractSpinBox, QComboBox>(widget->parentWidget()) || isOneOf<QHeaderView>(widget)) return false;
        return isOneOf<QAbstractButton, QComboBox, QSlider, QAbstractSpinBox, QLineEdit, QTabBar, QAbstractItemView,
                       Plot, ColourBar>(widget);
    }

    static bool isText(const QWidget* widget) { return isOneOf<QLabel, TagLabel, FactList, ResultCard>(widget); }

    static QString nameOf(const QWidget* widget) {
        const auto* label = qobject_cast<const QLabel*>(widget);
        return QString("%1 '%2' '%3'")
            .arg(widget->metaObject()->className(), widget->objectName(),
                 label != nullptr ? label->text() : widget->accessibleName());
    }

    static bool hasRoom(const QWidget* widget) {
        if (const auto* text = dynamic_cast<const FittedLabel*>(widget))
            return text->text().isEmpty() || text->leastHeight() <= text->height();
        if (const auto* card = dynamic_cast<const ResultCard*>(widget)) {
            const auto& verdict = card->answer().verdict;
            return !verdict || widthOf(verdict->text, textFont(13, QFont::DemiBold)) <= card->width() - 62;
        }
        if (const auto* label = qobject_cast<const QLabel*>(widget))
            return label->wordWrap() ? label->heightForWidth(label->width()) <= label->height()
                                     : widthOf(label->text(), label->font()) <= label->width() + 1;
        if (isOneOf<QSlider>(widget)) return widget->width() >= 150 && widget->height() >= widget->sizeHint().height();
        if (isOneOf<Switch, QTabBar>(widget)) return widget->width() >= widget->sizeHint().width();
        const auto* button = dynamic_cast<const Button*>(widget);
        return button == nullptr || button->width() >= button->sizeHint().width() - 4;
    }

    /// The part that is seen, in the window. Only a scroll area may hide any of it, and only along the way that it
    /// scrolls.
    QRect seenPart(const QWidget* widget) {
        QRect seen(widget->mapTo(&window_, QPoint()), widget->size());
        for (const QWidget* above = widget->parentWidget(); above != nullptr && !seen.isEmpty();
             above = above->parentWidget()) {
            const QRect room(above->mapTo(&window_, QPoint()), above->size());
            const auto* area = qobject_cast<const QScrollArea*>(above->parentWidget());
            const auto scrolls = [&](const QScrollBar* bar, Qt::ScrollBarPolicy policy) {
                return policy != Qt::ScrollBarAlwaysOff && bar->maximum() > 0;
            };
            const bool mayCutAcross =
                area != nullptr && scrolls(area->horizontalScrollBar(), area->horizontalScrollBarPolicy());
            const bool mayCutDown =
                area != nullptr && scrolls(area->verticalScrollBar(), area->verticalScrollBarPolicy());
            const bool isCutAcross = seen.left() < room.left() || seen.right() > room.right();
            const bool isCutDown = seen.top() < room.top() || seen.bottom() > room.bottom();
            if ((isCutAcross && !mayCutAcross) || (isCutDown && !mayCutDown)) faults << "clipped: " + nameOf(widget);
            seen &= room;
        }
        return seen;
    }

    void add(const QWidget* widget) {
        if (!hasRoom(widget)) faults << "squeezed: " + nameOf(widget);
        if (isControl(widget) && widget->accessibleName().isEmpty()) faults << "unnamed: " + nameOf(widget);
        const QRect seen = seenPart(widget);
        for (const auto& [other, place] : before_) {
            // Qt lets a rectangle without height intersect others.
            if (!place.isEmpty() && !seen.isEmpty() && place.intersects(seen) && !other->isAncestorOf(widget))
                faults << nameOf(widget) + " overlaps " + nameOf(other);
            if (isControl(widget) && isControl(other) && other->accessibleName() == widget->accessibleName())
                faults << "two are called " + nameOf(widget);
        }
        before_.emplace_back(widget, seen);
    }

    const QWidget& window_;
    QList<std::pair<const QWidget*, QRect>> before_;
};

class LayoutTest : public testing::Suite {
    Q_OBJECT

    /// At each size in turn.
    static void survey(Driven& window, const QString& what) {
        for (const Size size : screenSizes) {
            window.resize(size.samples, size.lines);
            QVERIFY(window.settle());
            window.hover(window.view(), window.view().rect().center());
            QCOMPARE(window.size(), window::toQt(size));
            const QStringList faults = LayoutSurvey(window).faults;
            if (!faults.isEmpty())
                QTest::qFail(qPrintable(QString("%1 at %2: %3").arg(what).arg(size.samples).arg(faults.join("; "))),
                             __FILE__, __LINE__);
        }
    }

    static void surveyTabs(Driven& window) {
        QVERIFY(window.settle());
        for (Fold* fold : window.findChildren<Fold*>()) fold->setOpen(true);
        window.command("Pin as A");
        window.document().setMeasure({.region = {{10, 10}, {60, 60}}, .line = {{5, 5}, {90, 70}}});
        for (const window::TabKind& kind : window::allTabs()) {
            window.document().setInspection(*kind.inspection);
            survey(window, kind.inspection->about().name.c_str());
        }
    }

private slots:
    void initTestCase() {
        qputenv("XDG_CONFIG_HOME", path("config").toUtf8());
        qputenv("XDG_CACHE_HOME", path("cache").toUtf8());
        QDir().mkpath(path("photographs"));
        for (const int seed : {1, 2, 3}) {
            testing::writeBands(path(QString("photographs/%1.tif").arg(seed)), {150, 200}, 1, "Byte",
                                [=](int, int line, int sample) { return testing::texture(line, sample, seed); });
        }
    }

    void theStageHasMostOfTheScreen() {
        for (const auto& [size, share] : {std::pair(screenSizes[0], 0.6), {screenSizes[1], 0.5}}) {
            Driven window({.paths = {path("photographs").toStdString()}, .windowSize = size});
            QVERIFY(window.settle());
            QVERIFY(window.part<QWidget>("rail").isVisible() && window.part<Plot>("image-histogram").isVisible() &&
                    window.part<QWidget>("inspector").isVisible());
            QVERIFY(window.view().width() * window.view().height() >= share * static_cast<double>(size.pixels()));
        }
    }

    void theSurveyFindsWhatIsWrong() {
        QWidget window;
        window.resize(200, 100);
        for (const int left : {100, 150}) {
            auto* button = new Button("twin", {.text = "Twin"});
            button->setParent(&window);
            button->setGeometry(left, 10, 80, 28);
        }
        (new QSlider(&window))->setGeometry(0, 60, 14, 20);
        window.show();
        for (const char* fault : {"clipped", "overlaps", "two are called", "squeezed", "unnamed"})
            VERIFY_CONTAINS(LayoutSurvey(window).faults.join(' '), fault);
    }

    void theStartPageFits() {
        Driven window({});
        survey(window, "start");
    }

    void everyTabFits() {
        for (const session::WindowRequest& request :
             {Driven::demo(3, 256), Driven::demo("ofdm"),
              session::WindowRequest{.paths = {path("photographs").toStdString()}}}) {
            Driven window(request);
            surveyTabs(window);
        }
        session::WindowRequest two = Driven::demo("image");
        two.demoParameters.assign("width", "200");
        two.inspection = inspections::inspectionNamed("match");
        Driven window(two);
        survey(window, "two pictures");
    }

    void aMeasuredRecordingFits() {
        session::WindowRequest request{
            .paths = {testing::writeToneRecording(path("tone"),
                                                  testing::toneSamples(50000, 30, {{20000, 9000, 0.1, 900}}),
                                                  R"({"core:sample_start": 20000, "core:label": "Tone"})")
                          .toStdString()}};
        request.inspection = inspections::inspectionNamed("spectrogram");
        request.parameters = request.inspection->defaults();
        request.parameters.assign("time", "0.005,0.02");
        request.parameters.assign("frequency", "434e6,434.3e6");
        Driven window(request);
        survey(window, "a measured recording");
    }

    void theGalleryFits() {
        testing::run({"qa", path("photographs"), "-o", path("results")});
        Driven window({.paths = {path("results").toStdString()}});
        survey(window, "the gallery");
        QVERIFY(window.part<QAbstractItemView>("gallery").isVisible());
    }

    void everyLessonStepFits() {
        for (const bool presents : {false, true}) {
            for (const QString& lesson : window::builtInLessons()) {
                Driven window({.paths = {lesson.toStdString()}, .presents = presents});
                for (const session::LessonStep& step : window::readLesson(lesson).steps) {
                    survey(window, step.title.c_str());
                    const QWidget& sliders = window.part<QWidget>("step-sliders");
                    QCOMPARE(sliders.isVisible(), presents);
                    if (presents)
                        QCOMPARE(static_cast<const window::ParameterForm&>(sliders).shownCount(),
                                 std::ssize(step.sliders));
                    window.command("Next step");
                }
            }
        }
    }

    void theWindowFitsASmallScreen() {
        // The offscreen platform's screen is smaller than the window's usual least width, as one at a scale factor of 2
        // is.
        Driven window(Driven::demo(2, 256));
        window.fitScreen(std::nullopt);
        QVERIFY(window.settle());
        QVERIFY(window.screen()->availableSize().width() < 960 || QGuiApplication::platformName() != "offscreen");
        QCOMPARE(window.size().boundedTo(window.screen()->availableSize()), window.size());
        window.setMinimumSize(1, 1);
        window.resize(940, 480);
        QVERIFY(window.settle());
        QCOMPARE(LayoutSurvey(window).faults, QStringList());
    }

    void itsSizeAndItsFoldsAreRemembered() {
        {
            Driven window(Driven::demo(2, 256), true);
            window.fitScreen(Size{610, 700});
            QVERIFY(window.settle());
            window.press("details-fold-head");
            window.command("Show the inspector");
            QVERIFY(window.close());
        }
        Driven window(Driven::demo(2, 256), true);
        window.fitScreen(std::nullopt);
        QVERIFY(window.settle());
        QCOMPARE(window.height(), 610);
        QVERIFY(!window.part<QWidget>("inspector").isVisible() && window.part<Fold>("details-fold").isOpen() &&
                !window.part<Fold>("advanced").isOpen());
    }

    void textKeepsItsContrastInBothThemes() {
        const auto luminance = [](const QColor& colour) {
            const auto linear = [](double value) {
                return value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
            };
            return 0.05 + 0.2126 * linear(colour.redF()) + 0.7152 * linear(colour.greenF()) +
                   0.0722 * linear(colour.blueF());
        };
        for (const Theme theme : {Theme::Light, Theme::Dark}) {
            const Colours& c = coloursOf(theme);
            for (const auto& [ink, ground] : {std::pair(c.text, c.field),
                                              {c.dim, c.field},
                                              {c.dim, c.stage},
                                              {c.accent, c.selected},
                                              {c.onAccent, c.accent},
                                              {c.pass, c.passTint},
                                              {c.fail, c.failTint},
                                              {c.undecided, c.undecidedTint}}) {
                QVERIFY2(std::max(luminance(ink) / luminance(ground), luminance(ground) / luminance(ink)) >= 4.5,
                         qPrintable(ink.name() + ground.name()));
            }
        }
        QCOMPARE(QFontInfo(textFont(13)).family(), "Inter");
        QCOMPARE(QFontInfo(QFont("Material Icons")).family(), "Material Icons");
    }
};

REGISTER_SUITE("layout", LayoutTest, Nothing);

}  // namespace
}  // namespace burstlens

#include "layout_test.moc"
