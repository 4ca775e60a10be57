#include "app/window/gallery/filter_bar.h"

#include <QButtonGroup>
#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QHBoxLayout>
#include <QHeaderView>
#include <QLineEdit>
#include <QPainter>
#include <QTreeWidget>

#include "app/window/qt_text.h"
#include "widgets/controls/controls.h"
#include "widgets/look/numbers.h"
#include "widgets/look/painting.h"

namespace burstlens::window {
namespace {

/// The chips' ids. Those of the standings come first.
constexpr int allChip = qa::standingWords.size();
constexpr int reviewChip = allChip + 1;
constexpr int rejectedChip = allChip + 2;
constexpr int widthForChipWords = 1500;

/// A filter, with the number of items that it takes.
class Chip : public QAbstractButton {
public:
    Chip(const QString& words, std::optional<qa::Standing> standing) : standing_(standing) {
        setObjectName("chip-" + words.toLower().replace(' ', '-'));
        setText(words);
        setToolTip(words);
        setAccessibleName(words);
        setCheckable(true);
        setFocusPolicy(Qt::TabFocus);
        setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    }

    /// Without room, its icon stands for its words.
    void showCount(std::int64_t count, bool hasRoom) {
        count_ = decimalText(static_cast<double>(count), 0);
        words_ = hasRoom || !standing_ ? text() : QString();
        setAccessibleDescription(count_);
        updateGeometry();
        update();
    }

    QSize sizeHint() const override {
        const double words = words_.isEmpty() ? 0 : widthOf(words_, textFont(13, QFont::Medium)) + 6;
        return {qCeil(22 + (standing_ ? 21 : 0) + words + widthOf(count_, textFont(13))), 28};
    }

protected:
    void paintEvent(QPaintEvent*) override {
        QPainter painter(this);
        fillRounded(painter, rect(), 14, isChecked() ? colours().selected : colours().panel,
                    isChecked() ? colours().accent : colours().line);
        if (hasKeyboardFocus(*this)) drawFocusRing(painter, rect(), 14);
        QRectF room = rect().adjusted(10, 0, 0, 0);
        if (standing_) {
            drawIcon(painter, {room.left(), 0, 16, room.height()}, iconOf(*standing_), 16,
                     Verdict{verdictKindOf(*standing_)}.ink());
            room.setLeft(room.left() + 21);
        }
        if (!words_.isEmpty())
            room.setLeft(room.left() + 6 +
                         drawLine(painter, room, words_, textFont(13, QFont::Medium), colours().text));
        drawLine(painter, room, count_, textFont(13), colours().dim);
    }

private:
    std::optional<qa::Standing> standing_;
    QString words_;
    QString count_;
};

GalleryFilter filterOfChip(int id) {
    return {.standing = id < allChip ? std::optional(static_cast<qa::Standing>(id)) : std::nullopt,
            .awaitsReview = id == reviewChip,
            .decision = id == rejectedChip ? "reject" : ""};
}

}  // namespace

FilterBar::FilterBar(GalleryModel& model, const QList<QWidget*>& buttons)
    : model_(model),
      chips_(new QButtonGroup(this)),
      skipped_(new Button("skipped", {}, [this] { showSkipped(); })),
      search_(new QLineEdit),
      order_(makeList("order", tr("Order"))) {
    setFixedHeight(40);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(12, 0, 12, 0);
    row->setSpacing(6);
    const auto addChip = [&](int id, const QString& words) {
        auto* chip = new Chip(words, filterOfChip(id).standing);
        chips_->addButton(chip, id);
        row->addWidget(chip);
    };
    addChip(allChip, tr("All"));
    for (int id = 0; id < allChip; ++id) addChip(id, qa::standingWords.at(id));
    addChip(reviewChip, tr("To review"));
    addChip(rejectedChip, tr("Rejected"));
    chips_->button(allChip)->setChecked(true);
    row->addWidget(skipped_);
    row->addStretch(1);

    search_->setObjectName("search");
    search_->setAccessibleName(tr("Find a file or a fault"));
    search_->setPlaceholderText(tr("Find"));
    search_->setToolTip(tr("Find a file, a folder or a fault (Ctrl+F)"));
    search_->addAction(iconNamed("search"), QLineEdit::LeadingPosition);
    search_->findChild<QToolButton*>()->setAccessibleName(tr("Find"));
    search_->setClearButtonEnabled(true);
    search_->findChildren<QToolButton*>().last()->setAccessibleName(tr("Clear the search"));
    search_->setMaximumWidth(200);
    row->addWidget(search_, 8);
    order_->addItems({tr("Worst first"), tr("By name")});
    order_->setFixedWidth(112);
    row->addWidget(order_);
    for (QWidget* button : buttons) row->addWidget(button);

    connect(chips_, &QButtonGroup::idClicked, this, &FilterBar::filter);
    connect(search_, &QLineEdit::textChanged, this, &FilterBar::filter);
    connect(order_, &QComboBox::currentIndexChanged, this, &FilterBar::filter);
    connect(&model, &GalleryModel::itemsChanged, this, &FilterBar::showCounts);
}

void FilterBar::clear() {
    chips_->button(allChip)->setChecked(true);
    search_->clear();
    filter();
}

void FilterBar::filter() {
    GalleryFilter wanted = filterOfChip(chips_->checkedId());
    wanted.search = search_->text().trimmed();
    wanted.isByName = order_->currentIndex() == 1;
    model_.setFilter(wanted);
}

void FilterBar::showCounts() {
    const bool hasRoom = width() >= widthForChipWords;
    for (QAbstractButton* chip : chips_->buttons()) {
        const GalleryFilter own = filterOfChip(chips_->id(chip));
        const auto count =
            std::ranges::count_if(model_.delivery().items, [&](const qa::QaItem& item) { return own.takes(item); });
        static_cast<Chip*>(chip)->showCount(count, hasRoom);
        chip->setVisible(count > 0 || chips_->id(chip) == reviewChip || chip->isChecked());
    }
    const std::size_t skipped = model_.delivery().cover.skipped.size();
    skipped_->setFace({.text = tr("%1 skipped").arg(skipped), .look = Button::Look::Link});
    skipped_->setVisible(skipped > 0);
}

void FilterBar::showSkipped() {
    QDialog dialog(this);
    dialog.setWindowTitle(tr("Skipped, and so not checked"));
    dialog.resize(820, 360);
    auto* files = new QTreeWidget;
    files->setAccessibleName(dialog.windowTitle());
    files->setHeaderLabels({tr("Why"), tr("File")});
    files->setRootIsDecorated(false);
    files->setTextElideMode(Qt::ElideLeft);
    for (const auto& [path, reason] : model_.delivery().cover.skipped)
        files->addTopLevelItem(new QTreeWidgetItem({toQt(reason), toQt(path)}));
    files->resizeColumnToContents(0);
    auto* close = new QDialogButtonBox(QDialogButtonBox::Close);
    connect(close, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    auto* column = new QVBoxLayout(&dialog);
    column->addWidget(files);
    column->addWidget(close);
    dialog.exec();
}

void FilterBar::paintEvent(QPaintEvent*) { QPainter(this).fillRect(0, height() - 1, width(), 1, colours().line); }

}  // namespace burstlens::window
