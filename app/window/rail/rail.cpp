#include "app/window/rail/rail.h"

#include <QAbstractItemDelegate>
#include <QColor>
#include <QContextMenuEvent>
#include <QFileInfo>
#include <QFont>
#include <QFontMetricsF>
#include <QFrame>
#include <QImage>
#include <QMenu>
#include <QMouseEvent>
#include <QPalette>
#include <QPushButton>
#include <QStyleOptionViewItem>
#include <algorithm>
#include <filesystem>
#include <utility>

#include "app/io/readers.h"
#include "app/model/product.h"
#include "app/window/qt_text.h"
#include "app/window/rail/thumbnail.h"
#include "app/window/workers.h"
#include "widgets/controls/controls.h"
#include "widgets/look/theme.h"

namespace burstlens::window {

Rail::Rail(const WindowParts& parts)
    : TileList("rail", tr("Files"), parts.workers), document_(parts.document), workers_(parts.workers) {
    connect(&document_, &Document::dataChanged, this, &Rail::followData);
    connect(&parts.workers, &Workers::failed, this, [this](const QString& message, Workers::Lane lane, bool unusable) {
        if (lane == Workers::Opening ? isOpening_ : (unusable && lane == Workers::Picture)) markFailure(message);
    });
}

void Rail::browse(const std::vector<std::string>& paths, const session::Selection& selection, bool keepsTab) {
    firstSelection_ = selection;
    keepsTab_ = keepsTab;
    shownRow_ = -1;
    setPaths(paths);
    emit countChanged();
    setCurrentIndex(tiles().index(0));
}

void Rail::setPaths(const std::vector<std::string>& paths) {
    paths_ = paths;
    QStringList names;
    for (const std::string& path : paths) names << toQt(io::shortName(path));
    const QStringList whole = names;
    // An extension that all have says nothing, and takes room.
    const QString extension = '.' + QFileInfo(names.value(0)).suffix();
    if (std::ranges::all_of(names, [&](const QString& name) { return name.endsWith(extension); })) {
        for (QString& name : names) name.chop(extension.size());
    }
    tiles().setItems(
        names, [paths](int row, QSize size, Context& context) { return makeThumbnail(paths.at(row), size, context); });
    for (int row = 0; row < count(); ++row) tiles().setNote(row, whole[row]);
}

TileList::Tile Rail::tileAt(int row) const {
    return {.isShown = row == shownRow_, .chip = row == secondRow() ? tr("2nd") : QString()};
}

int Rail::rowOf(const std::string& path) const {
    const auto found = std::ranges::find(paths_, path);
    return found != paths_.end() ? static_cast<int>(found - paths_.begin()) : -1;
}

int Rail::secondRow() const {
    return document_.data() && document_.data()->products.size() == 2 ? rowOf(document_.data()->products[1].path) : -1;
}

void Rail::relist(const std::vector<std::string>& paths) {
    setPaths(paths);
    shownRow_ = rowOf(document_.data()->products[0].path);
    // The file is open already.
    const QSignalBlocker quiet(selectionModel());
    setCurrentIndex(tiles().index(shownRow_));
    emit countChanged();
    scrollTo(currentIndex());
}

void Rail::append(const std::string& path) {
    std::vector<std::string> paths = paths_;
    paths.push_back(path);
    relist(paths);
    setCurrentIndex(tiles().index(count() - 1));
}

void Rail::mousePressEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton) QListView::mousePressEvent(event);
}

void Rail::contextMenuEvent(QContextMenuEvent* event) {
    const int row = indexAt(event->pos()).row();
    if (row < 0 || shownRow_ < 0) return;
    QMenu menu(this);
    const std::string shown = paths_.at(shownRow_);
    addCommand(&menu, tr("Use as the second image"), {}, [&] { document_.replace({shown, paths_.at(row)}); });
    addCommand(&menu, tr("Use no second image"), {}, [&] {
        document_.replace({shown});
    })->setEnabled(document_.data()->products.size() > 1);
    menu.exec(event->globalPos());
}

void Rail::step(int by) {
    if (count() == 0 && document_.data() && document_.session().workspace().files.size() == 1) {
        const std::filesystem::path open = document_.data()->products[0].path;
        workers_.attempt([&] {
            std::vector<std::string> paths = io::listDatasets((open.parent_path() / ".").string());
            // In the open file's own spelling.
            for (std::string& path : paths) path = (open.parent_path() / io::shortName(path)).string();
            if (std::ranges::count(paths, open.string()) > 0) relist(paths);
        });
    }
    if (const QModelIndex next = tiles().index(currentIndex().row() + by); next.isValid()) setCurrentIndex(next);
}

void Rail::currentChanged(const QModelIndex& current, const QModelIndex& previous) {
    QListView::currentChanged(current, previous);
    if (current.isValid()) openCurrent();
}

void Rail::openCurrent() {
    std::vector<std::string> paths{paths_.at(currentIndex().row())};
    isOpening_ = true;
    if (shownRow_ < 0) return document_.open(paths, firstSelection_, keepsTab_);
    // A second picture stays, so that each file can be matched with it.
    const std::vector<Product>& products = document_.data()->products;
    if (products.size() == 2 && products[1].satelliteDate() == nullptr) paths.push_back(products[1].path);
    document_.replace(paths);
}

void Rail::followData(bool otherData) {
    const bool isOwn = std::exchange(isOpening_, false);
    if (count() == 0) return;
    const int found = rowOf(document_.data()->products[0].path);
    if (document_.data()->input.hasManyDates() && !isOwn && otherData) return browse({});
    if (found < 0 && (otherData || shownRow_ < 0)) return browse({});
    const int row = found >= 0 ? found : shownRow_;
    const bool isReloaded = std::exchange(shownRow_, row) == row && !isOwn;
    if (isReloaded || !tiles().index(row).data(RailModel::FailureRole).toString().isEmpty())
        tiles().setFailure(row, {});
    viewport()->update();
}

void Rail::markFailure(const QString& message) {
    isOpening_ = false;
    if (!currentIndex().isValid()) return;
    tiles().setFailure(currentIndex().row(), message);
    if (shownRow_ >= 0) return;
    // Until one has opened, there is no rail to see.
    if (currentIndex().row() + 1 < count()) {
        step(1);
    } else {
        browse({});
    }
}

}  // namespace burstlens::window
