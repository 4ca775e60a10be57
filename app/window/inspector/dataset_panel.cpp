#include "app/window/inspector/dataset_panel.h"

#include <QAbstractItemView>
#include <QComboBox>
#include <QFormLayout>
#include <QFrame>
#include <QLabel>
#include <QPalette>
#include <QSizePolicy>
#include <QTreeWidget>
#include <QTreeWidgetItem>
#include <QTreeWidgetItemIterator>
#include <QVBoxLayout>
#include <QVariant>
#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "app/engine/picture.h"
#include "app/engine/raster.h"
#include "app/engine/text.h"
#include "app/insar/dates.h"
#include "app/insar/tops_stack.h"
#include "app/io/readers.h"
#include "app/model/image.h"
#include "app/model/product.h"
#include "app/session/selection.h"
#include "app/window/qt_text.h"
#include "app/window/stack/pair_picker.h"
#include "gpu/coherence/window_scanner.h"
#include "widgets/controls/controls.h"

namespace burstlens::window {
namespace {

/// An item holds the index of its swath, and the number of its burst or 0 for the whole swath.
enum Role { SwathRole = Qt::UserRole, BurstRole };

/// Stands for the swath of a burst that another processor has coregistered. Its item holds the burst's index.
constexpr int noSwath = -1;
constexpr int wholeFrame = -2;

QTreeWidgetItem* makeItem(const QString& text, int swath, int burst) {
    auto* item = new QTreeWidgetItem({text});
    item->setData(0, SwathRole, swath);
    item->setData(0, BurstRole, burst);
    return item;
}

QTreeWidgetItem* makeProductItem(const Product& product) {
    auto* item = new QTreeWidgetItem({toQt(io::shortName(product.path))});
    item->setToolTip(0, plainToolTip(QString("%1 (%2)").arg(toQt(product.path), toQt(product.format))));
    item->setFlags(Qt::ItemIsEnabled);
    if (!product.hasCoregisteredBursts()) return item;
    const SegmentLayout& layout = product.acquisitions()->dates.at(0).channels.at(0).layout;
    for (int index = 0; index < std::ssize(layout.segments); ++index)
        item->addChild(makeItem(QObject::tr("Burst %1").arg(layout.segments[index].number), noSwath, index));
    return item;
}

QTreeWidgetItem* makeSwathItem(const insar::SwathChoice& swath, int index) {
    QString text = toQt(swath.name + ' ' + swath.polarisation);
    if (!swath.hasSamples) {
        text += QObject::tr(" (no samples)");
    } else if (!swath.bursts.empty()) {
        text += QObject::tr(", all bursts");
    }
    QTreeWidgetItem* item = makeItem(text, index, 0);
    for (const int burst : swath.bursts) item->addChild(makeItem(QObject::tr("Burst %1").arg(burst), index, burst));
    return item;
}

/// The bursts that some items stand for, in the polarisation of the first.
std::map<std::string, insar::BurstSpan> burstsOfItems(const QList<QTreeWidgetItem*>& items,
                                                      const std::vector<insar::SwathChoice>& swaths) {
    std::map<std::string, insar::BurstSpan> bursts;
    for (const QTreeWidgetItem* item : items) {
        const int index = item->data(0, SwathRole).toInt();
        if (index < 0) continue;
        const insar::SwathChoice& swath = swaths.at(index);
        if (swath.bursts.empty() || swath.polarisation != swaths.at(items[0]->data(0, SwathRole).toInt()).polarisation)
            continue;
        const int burst = item->data(0, BurstRole).toInt();
        const insar::BurstSpan own =
            burst > 0 ? insar::BurstSpan{burst, burst} : insar::BurstSpan{swath.bursts.front(), swath.bursts.back()};
        insar::BurstSpan& span = bursts.try_emplace(swath.name, own).first->second;
        span = {std::min(span.first, own.first), std::max(span.last, own.last)};
    }
    return bursts;
}

/// The picture of all a product's bands, or null if they make none.
const Picture* wholePicture(const Product& product) {
    const Image* image = product.image();
    return image != nullptr && image->whole ? &*image->whole : nullptr;
}

void listImages(QComboBox& box, const Product& product, const std::string& chosen, bool offersNone) {
    const std::vector<Listing> images = product.list();
    const bool isColourChoice = chosen.find(',') != std::string::npos;
    box.clear();
    if (offersNone) box.addItem(QObject::tr("None"), QString());
    if (wholePicture(product) != nullptr && images.size() > 1) box.addItem(QObject::tr("All bands"), allBandsChoice);
    if (isColourChoice) box.addItem(QObject::tr("Bands %1").arg(toQt(chosen)), toQt(chosen));
    for (const Listing& image : images) box.addItem(toQt(image.name), toQt(image.name));
    box.setCurrentIndex(std::max(0, box.findData(toQt(chosen))));
}

}  // namespace

DatasetPanel::DatasetPanel(Document& document, QWidget* parent)
    : QWidget(parent),
      document_(document),
      tree_(new QTreeWidget),
      pickers_(new QWidget),
      reference_(makeList("image", tr("Reference image"))),
      secondary_(makeList("secondary-image", tr("Secondary image"))),
      holds_(makeList("holds", tr("Its values are"))),
      card_(new FactList) {
    connect(holds_, &QComboBox::activated, this, &DatasetPanel::takeHolds);
    tree_->setObjectName("datasets");
    tree_->setAccessibleName(tr("Swaths and bursts"));
    tree_->setHeaderHidden(true);
    tree_->setIndentation(12);
    tree_->setFrameShape(QFrame::NoFrame);
    tree_->viewport()->setBackgroundRole(QPalette::Window);
    tree_->setTextElideMode(Qt::ElideMiddle);
    tree_->setSelectionMode(QAbstractItemView::ContiguousSelection);
    tree_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    auto* form = new QFormLayout(pickers_);
    form->setContentsMargins({});
    form->setRowWrapPolicy(QFormLayout::WrapAllRows);
    form->addRow(tr("Reference image"), reference_);
    form->addRow(tr("Secondary image"), secondary_);
    for (QComboBox* box : {reference_, secondary_}) {
        connect(box, &QComboBox::activated, this, [this, box] { takeImages(box == reference_); });
    }
    for (std::size_t index = 0; index < colours_.size(); ++index) {
        QComboBox* box = colours_.at(index) = makeList(std::array{"red", "green", "blue"}.at(index),
                                                       std::array{tr("Red"), tr("Green"), tr("Blue")}.at(index));
        connect(box, &QComboBox::activated, this, &DatasetPanel::takeColours);
    }
    form->addRow(tr("Red, green and blue"), lineUp(Qt::Horizontal, {colours_.begin(), colours_.end()}, -1, 4));
    form->addRow(holds_->accessibleName(), holds_);
    pickers_->hide();

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    for (QWidget* widget : std::initializer_list<QWidget*>{new PairPicker(document), pickers_, tree_, card_})
        layout->addWidget(widget);
    connect(&document, &Document::dataChanged, this, &DatasetPanel::showData);
    for (const auto remade : {&Document::demoRetuned, &Document::datesSwapped, &Document::filesReplaced})
        connect(&document, remade, this, [this] { showData(true); });
    connect(tree_, &QTreeWidget::itemSelectionChanged, this, &DatasetPanel::takeSelection);
}

void DatasetPanel::showData(bool otherData) {
    const session::OpenData& opened = *document_.data();
    const QSignalBlocker quiet(tree_);
    if (otherData) fillTree(opened);
    markSelection(opened);
    fillImages(opened);
    card_->setRows(toQt(opened.card));
    int rows = 0;
    for (QTreeWidgetItemIterator item(tree_); *item != nullptr; ++item) ++rows;
    tree_->setFixedHeight(std::min(rows, 10) * (fontMetrics().height() + 1) + 8);
    tree_->setVisible(!opened.swaths.empty() || opened.products.front().hasCoregisteredBursts());
}

void DatasetPanel::fillTree(const session::OpenData& opened) {
    tree_->clear();
    // The rail lists the many files of a stack.
    const bool listsFiles = opened.products.size() == 1 || !opened.input.hasManyDates();
    for (const Product& product : std::span(opened.products).first(listsFiles ? opened.products.size() : 0)) {
        QTreeWidgetItem* item = makeProductItem(product);
        tree_->addTopLevelItem(item);
        item->setExpanded(true);
    }
    for (int index = 0; index < std::ssize(opened.swaths); ++index) {
        QTreeWidgetItem* item = makeSwathItem(opened.swaths[index], index);
        tree_->addTopLevelItem(item);
        item->setDisabled(!opened.swaths[index].hasSamples);
    }
    if (!opened.footprints.empty() && opened.footprints.front().swath != opened.footprints.back().swath)
        tree_->insertTopLevelItem(tree_->topLevelItemCount() - static_cast<int>(opened.swaths.size()),
                                  makeItem(tr("All swaths, as one frame"), wholeFrame, 0));
}

void DatasetPanel::markSelection(const session::OpenData& opened) {
    const session::Selection& selection = opened.selection;
    const auto open = selection.burstsBySwath();
    for (QTreeWidgetItemIterator next(tree_); *next != nullptr; ++next) {
        QTreeWidgetItem& item = **next;
        const QVariant index = item.data(0, SwathRole);
        if (!index.isValid() || index.toInt() == noSwath) continue;
        item.setSelected(false);
        if (index.toInt() == wholeFrame) continue;

        const insar::SwathChoice& swath = opened.swaths.at(index.toInt());
        if (swath.polarisation != selection.polarisation ||
            (swath.name != selection.swath && !open.contains(swath.name)))
            continue;
        const int burst = item.data(0, BurstRole).toInt();
        const bool isWhole =
            open.empty() || open.at(swath.name) == insar::BurstSpan{swath.bursts.front(), swath.bursts.back()};
        item.setSelected(burst == 0 ? isWhole : !isWhole && open.at(swath.name).holds(burst));
        if (burst == 0 && (open.size() <= 1 || !isWhole)) item.setExpanded(true);
    }
}

void DatasetPanel::takeSelection() {
    const QList<QTreeWidgetItem*> items = tree_->selectedItems();
    if (items.isEmpty()) return;
    const session::OpenData& opened = *document_.data();
    const int first = items[0]->data(0, SwathRole).toInt();
    session::Selection selection = opened.selection;
    if (first == noSwath) {
        const auto [low, high] =
            std::minmax({items.front()->data(0, BurstRole).toInt(), items.back()->data(0, BurstRole).toInt()});
        if (opened.input.stack() == nullptr || high >= std::ssize(opened.input.stack()->layout.segments)) return;
        const SegmentLayout& layout = opened.input.stack()->layout;
        emit linesPicked(layout.shownLines(low).first, layout.shownLines(high).end);
        return;
    }

    if (first != wholeFrame) selection.polarisation = opened.swaths.at(first).polarisation;
    selection.chooseBursts(first == wholeFrame ? std::map<std::string, insar::BurstSpan>()
                                               : burstsOfItems(items, opened.swaths));
    if (selection.swath.empty())
        selection.swath = first == wholeFrame ? insar::allSwaths : opened.swaths.at(first).name;
    document_.select(selection);
}

void DatasetPanel::fillImages(const session::OpenData& opened) {
    const Product& first = opened.products.front();
    const Product& last = opened.products.back();
    const bool isOneFile = opened.products.size() == 1;
    const bool holdsItsSecondary =
        last.acquisitions() != nullptr && last.acquisitions()->dates.size() > 1 && opened.input.pair();
    listImages(*reference_, first, opened.selection.image, false);
    listImages(*secondary_, last, opened.selection.secondaryImage, isOneFile && !holdsItsSecondary);
    // Swaths are chosen in the tree.
    const bool hasImages = opened.swaths.empty() && (first.list().size() > 1 || last.list().size() > 1);
    const bool mayBePhase = opened.input.stack() == nullptr && opened.input.imageCount() == 1 &&
                            (opened.input.phase || opened.storedType.starts_with("Float"));
    pickers_->setVisible(hasImages || mayBePhase);

    const bool isReal = opened.input.realImages() != nullptr && opened.input.stack() == nullptr;
    auto* form = static_cast<QFormLayout*>(pickers_->layout());
    static_cast<QLabel*>(form->labelForField(reference_))->setText(isReal ? tr("Bands") : tr("Reference image"));
    static_cast<QLabel*>(form->labelForField(secondary_))
        ->setText(isReal ? tr("Bands of the second image") : tr("Secondary image"));
    const bool takesSecondary = !opened.stackCard && !opened.input.phase && !first.hasCoregisteredBursts();
    form->setRowVisible(reference_, hasImages);
    form->setRowVisible(holds_, mayBePhase);
    fillHolds(opened.selection);
    form->setRowVisible(
        secondary_, hasImages && takesSecondary && (!isReal || !isOneFile || !opened.selection.secondaryImage.empty()));
    const bool hasColours = isReal && wholePicture(first) != nullptr && wholePicture(first)->bands.size() >= 3;
    form->setRowVisible(colours_[0]->parentWidget(), hasColours);
    if (hasColours) fillColours(opened);
}

void DatasetPanel::fillColours(const session::OpenData& opened) {
    const Picture& picture = opened.input.realImages()->all.at(0);
    for (std::size_t colour = 0; colour < colours_.size(); ++colour) {
        const RasterPtr& shown = picture.bands[picture.shown[colour % picture.shown.size()]].raster;
        QList<std::pair<QString, QVariant>> items;
        QVariant chosen;
        for (const Band& band : opened.products.front().image()->bands) {
            const QVariant number = items.size() + 1;
            items.emplace_back(toQt(band.name), number);
            if (band.field.raster == shown) chosen = number;
        }
        setItems(*colours_.at(colour), items, chosen);
    }
}

void DatasetPanel::fillHolds(const session::Selection& selection) {
    const auto valueOf = [](PhaseKind kind) { return QVariant(static_cast<int>(kind)); };
    setItems(*holds_,
             {{tr("What the file says"), -1},
              {tr("Wrapped phase, in radians"), valueOf(PhaseKind::Wrapped)},
              {tr("Unwrapped phase, in radians"), valueOf(PhaseKind::Unwrapped)},
              {tr("Metres away from the satellite"), valueOf(PhaseKind::MetresAway)},
              {tr("Metres towards the satellite"), valueOf(PhaseKind::MetresTowards)}},
             selection.holds ? valueOf(*selection.holds) : QVariant(-1));
}

void DatasetPanel::takeHolds() {
    session::Selection selection = document_.data()->selection;
    const int kind = holds_->currentData().toInt();
    fillHolds(selection);
    selection.holds = kind >= 0 ? std::optional(static_cast<PhaseKind>(kind)) : std::nullopt;
    document_.select(selection);
}

void DatasetPanel::takeColours() {
    std::vector<std::string> numbers;
    for (const QComboBox* box : colours_) numbers.push_back(std::to_string(std::max(0, box->currentIndex()) + 1));
    document_.select({.image = joined(numbers, ",")});
}

void DatasetPanel::takeImages(bool referenceChanged) {
    session::Selection selection{.image = fromQt(reference_->currentData().toString()),
                                 .secondaryImage = fromQt(secondary_->currentData().toString())};
    // The secondary follows the reference: to the same image of another file, or to its own in a stack.
    if (referenceChanged) selection.secondaryImage.clear();
    selection.holds = document_.data()->selection.holds;
    fillImages(*document_.data());  // Until the choice has opened, and for good if it does not.
    document_.select(selection);
}

}  // namespace burstlens::window
