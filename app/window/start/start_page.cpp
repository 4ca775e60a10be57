#include "app/window/start/start_page.h"

#include <QAbstractButton>
#include <QBrush>
#include <QFileInfo>
#include <QFrame>
#include <QLabel>
#include <QPaintEvent>
#include <QPainter>
#include <QPen>
#include <QVBoxLayout>
#include <algorithm>

#include "app/demos/demos.h"
#include "app/session/demo.h"
#include "app/session/lesson.h"
#include "app/window/lessons/lesson_files.h"
#include "app/window/qt_text.h"
#include "app/window/start/recent_files.h"
#include "app/window/start/start_tiles.h"
#include "widgets/controls/controls.h"
#include "widgets/controls/labels.h"
#include "widgets/look/painting.h"
#include "widgets/look/theme.h"

namespace burstlens::window {
namespace {

constexpr int usualRecent = 7;

class DropZone : public QWidget {
protected:
    void paintEvent(QPaintEvent*) override {
        const bool isOver = property("over").toBool();
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(QPen(isOver ? colours().accent : colours().edge, 1, Qt::DashLine));
        painter.setBrush(isOver ? QBrush(colours().selected) : QBrush());
        painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), cardRadius, cardRadius);
        drawIcon(painter, QRectF(0, 44, width(), 40), "file_open", 36, colours().accent);
    }
};

/// Two fringes, a little out of step.
class Logo : public QWidget {
public:
    Logo() { setFixedSize(44, 44); }

protected:
    void paintEvent(QPaintEvent*) override {
        QPainter painter(this);
        fillRounded(painter, rect(), 10, colours().field);
        painter.setRenderHint(QPainter::Antialiasing);
        for (const double radius : {6, 12}) {
            painter.setPen(QPen(colours().text, 2.6));
            painter.drawArc(QRectF(20.5 - radius, 21 - radius, 2 * radius, 2 * radius), 0, 180 * 16);
            painter.setPen(QPen(colours().accent, 2.6));
            painter.drawArc(QRectF(23.5 - radius, 23 - radius, 2 * radius, 2 * radius), 0, -180 * 16);
        }
    }
};

QWidget* sectionHeading(const QString& title, const QString& note, QWidget* link) {
    QList<QWidget*> parts;
    for (QLabel* label : {heading(title, 16), dimLabel(note)}) {
        label->setWordWrap(false);
        label->setAlignment(Qt::AlignVCenter);
        parts << label;
    }
    if (link != nullptr) parts << link;
    QWidget* row = lineUp(Qt::Horizontal, parts, 1, 12);
    row->setFixedHeight(28);
    return row;
}

}  // namespace

StartPage::StartPage(FileActions& files, LessonMenu& lessons, QAction* checkDelivery, QAction* goBack)
    : files_(files), back_(new Button("back-to-work", {.text = tr("Back"), .icon = "arrow_back"}, goBack)) {
    setObjectName("start");
    setAccessibleName(tr("Start page"));
    setFrameShape(QFrame::NoFrame);
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    left_ = makeLeftColumn(checkDelivery);
    setWidget(lineUp(Qt::Horizontal, {left_, makeRightColumn(lessons)}, 1));
}

QWidget* StartPage::makeLeftColumn(QAction* checkDelivery) {
    QWidget* name =
        lineUp(Qt::Horizontal,
               {new Logo,
                lineUp(Qt::Vertical, {heading("Burstlens", 24), dimLabel(tr("Radar, image and radio data, live"))}, -1),
                back_},
               1, 14);
    name->setFixedHeight(48);

    dropZone_ = new DropZone;
    dropZone_->setObjectName("drop-zone");
    dropZone_->setFixedHeight(262);
    auto* zone = new QVBoxLayout(dropZone_);
    zone->setContentsMargins(8, 92, 8, 50);
    zone->setSpacing(6);
    for (QLabel* label :
         {heading(tr("Drop files or folders here"), 16),
          dimLabel(tr("Sentinel-1 products, radar images, photographs,\nradio recordings or a saved workspace"))}) {
        label->setAlignment(Qt::AlignHCenter);
        zone->addWidget(label);
    }
    zone->addStretch();
    zone->addWidget(lineUp(Qt::Horizontal,
                           {new Button("open-files", {.text = tr("Open files"), .look = Button::Look::Primary},
                                       files_.openAction()),
                            new Button("open-folder", {.text = tr("Open a folder")}, files_.openFolderAction()),
                            new Button("check-delivery", {.text = tr("Check a delivery")}, checkDelivery)},
                           -1, 8),
                    0, Qt::AlignHCenter);

    showAll_ = new Button("all-recent", {}, [this] {
        showsAll_ = !showsAll_;
        listRecent();
    });
    recentHeading_ = sectionHeading(tr("Recent"), {}, showAll_);
    recent_ = lineUp(Qt::Vertical, {}, -1, 4);
    auto* column = new QVBoxLayout(new QWidget);
    column->setContentsMargins({});
    column->setSpacing(0);
    // The tiles' hover reaches beyond the column's edge.
    for (const auto& [widget, gap] : {std::pair(name, 20), {dropZone_, 30}, {recentHeading_, 6}}) {
        QWidget* inset = lineUp(Qt::Vertical, {widget}, -1);
        inset->setContentsMargins(8, 0, 8, gap);
        column->addWidget(inset);
    }
    column->addWidget(recent_);
    column->addStretch(1);
    return column->parentWidget();
}

QWidget* StartPage::makeRightColumn(LessonMenu& lessons) {
    QList<PictureTile*> demoTiles;
    for (const session::Demo& demo : demos::allDemos()) {
        demoTiles << new PictureTile(toQt(demo.title), toQt(demo.summary),
                                     ":/pictures/demo-" + toQt(demo.name) + ".png", 1);
        demoTiles.back()->setObjectName("demo-" + toQt(demo.name));
        connect(demoTiles.back(), &QAbstractButton::clicked, this, [this, &demo] { files_.openDemo(demo); });
    }
    QList<PictureTile*> lessonTiles;
    for (const QString& path : builtInLessons()) {
        const session::Lesson lesson = readLesson(path);
        const QString name = QFileInfo(path).completeBaseName();
        lessonTiles << new PictureTile(QString("%1  %2").arg(lessonTiles.size() + 1).arg(toQt(lesson.title)),
                                       toQt(lesson.summary), ":/pictures/" + name + ".png", 2);
        lessonTiles.back()->setObjectName("lesson-" + name);
        connect(lessonTiles.back(), &QAbstractButton::clicked, this, [&lessons, path] { lessons.start(path); });
    }
    auto* own = new Button("own-lessons", {.text = tr("Your lessons"), .look = Button::Look::Link});
    own->setMenu(lessons.ownMenu());

    auto* column = new QVBoxLayout(new QWidget);
    column->setContentsMargins(0, 20, 0, 0);
    column->setSpacing(0);
    for (const auto& [widget, gap] :
         {std::pair(sectionHeading(tr("Demos"), tr("Simulated data with a known answer"), nullptr), 20),
          {new TileGrid(demoTiles, 4), 30},
          {sectionHeading(tr("Lessons"), tr("A few minutes each, with no files needed"), own), 14},
          {new TileGrid(lessonTiles, 5), 0}}) {
        column->addWidget(widget);
        column->addSpacing(gap);
    }
    column->addStretch(1);
    return column->parentWidget();
}

void StartPage::showDropTarget(bool isOver) {
    dropZone_->setProperty("over", isOver);
    dropZone_->update();
}

void StartPage::listRecent() {
    // One of them may be the button that is being clicked.
    for (QWidget* tile : recent_->findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
        tile->hide();
        tile->deleteLater();
    }
    const QList<RecentFiles::Entry>& entries = files_.recent().entries();
    for (const RecentFiles::Entry& entry : entries.mid(0, showsAll_ ? -1 : usualRecent)) {
        auto* tile = new RecentTile(entry, files_.recent().thumbnail(entry));
        tile->setObjectName("recent");
        connect(tile, &QAbstractButton::clicked, this, [this, paths = entry.paths] { files_.open(paths); });
        recent_->layout()->addWidget(tile);
    }
    if (entries.isEmpty()) {
        QLabel* hint = dimLabel(tr("What you open will be listed here."));
        hint->setContentsMargins(8, 8, 8, 0);
        recent_->layout()->addWidget(hint);
    }
    showAll_->setFace({.text = showsAll_ ? tr("Show fewer") : tr("Show all"), .look = Button::Look::Link});
    showAll_->setVisible(entries.size() > usualRecent);
}

void StartPage::showEvent(QShowEvent* event) {
    listRecent();
    QScrollArea::showEvent(event);
}

void StartPage::resizeEvent(QResizeEvent* event) {
    constexpr int widestContent = 440 + 64 + 976;
    const bool isWide = width() >= 1280;
    const int side = std::max(isWide ? 32 : 16, (width() - widestContent) / 2);
    widget()->setContentsMargins(side - 8, height() >= 900 ? 44 : 24, side, 24);
    widget()->layout()->setSpacing(isWide ? 56 : 20);
    left_->setFixedWidth(isWide ? 448 : 384);
    QScrollArea::resizeEvent(event);
}

}  // namespace burstlens::window
