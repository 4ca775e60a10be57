#include "app/window/dataset_panel.h"

#include <QComboBox>
#include <QFormLayout>
#include <QTreeWidget>

#include "app/window/parameter_form.h"
#include "app/window/qt_text.h"
#include "widgets/controls.h"
#include "widgets/labels.h"

namespace burstlens {
namespace {

/// The index of an item's swath in the scene, and the number of its burst, or 0 for the whole swath.
enum Role { SwathRole = Qt::UserRole, BurstRole };

QTreeWidgetItem* makeItem(const QString& text, int swath, int burst) {
    auto* item = new QTreeWidgetItem({text});
    item->setData(0, SwathRole, swath);
    item->setData(0, BurstRole, burst);
    return item;
}

}  // namespace

DatasetPanel::DatasetPanel(Document& document, QWidget* parent)
    : QScrollArea(parent),
      document_(document),
      tree_(new QTreeWidget),
      pickers_(new QWidget),
      reference_(new QComboBox),
      secondary_(new QComboBox),
      card_(new FactList),
      warnings_(new Banner(Banner::Warning)) {
    tree_->setObjectName("datasets");
    tree_->setAccessibleName(tr("Swaths and bursts"));
    tree_->setHeaderHidden(true);
    tree_->setIndentation(12);
    tree_->setMinimumHeight(130);
    tree_->setTextElideMode(Qt::ElideMiddle);
    tree_->setSelectionMode(QAbstractItemView::ContiguousSelection);
    tree_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    auto* form = new QFormLayout(pickers_);
    form->setContentsMargins({});
    form->setRowWrapPolicy(QFormLayout::WrapAllRows);
    form->addRow(tr("Reference image"), reference_);
    form->addRow(tr("Secondary image"), secondary_);
    reference_->setObjectName("image");
    secondary_->setObjectName("secondary-image");
    for (QComboBox* box : {reference_, secondary_}) {
        box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        connect(box, &QComboBox::activated, this, [this, box] { takeImages(box == reference_); });
    }
    for (std::size_t index = 0; index < colours_.size(); ++index) {
        QComboBox* box = colours_.at(index) = new QComboBox;
        box->setObjectName(std::array{"red", "green", "blue"}.at(index));
        box->setAccessibleName(box->objectName());
        box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        connect(box, &QComboBox::activated, this, &DatasetPanel::takeColours);
    }
    form->addRow(tr("Red, green and blue"), lineUp(Qt::Horizontal, {colours_.begin(), colours_.end()}, -1, 4));
    pickers_->hide();

    auto* content = new QWidget;
    auto* layout = new QVBoxLayout(content);
    layout->addWidget(tree_, 1);
    for (QWidget* widget :
         std::initializer_list<QWidget*>{new ParameterForm(document, nullptr), pickers_, warnings_, card_})
        layout->addWidget(widget);
    setWidget(content);
    setWidgetResizable(true);
    setFrameShape(QFrame::NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setMinimumWidth(220);
    connect(&document, &Document::sceneChanged, this, &DatasetPanel::showScene);
    for (const auto remade : {&Document::demoRetuned, &Document::datesSwapped})
        connect(&document, remade, this, [this] { showScene(true); });
    connect(tree_, &QTreeWidget::itemSelectionChanged, this, &DatasetPanel::takeSelection);
}

void DatasetPanel::showScene(bool otherData) {
    const Scene& scene = *document_.scene();
    const QSignalBlocker quiet(tree_);
    if (otherData) {
        fillTree(scene);
        markSelection(scene);
    }
    fillImages(scene);
    card_->setFacts(toQt(scene.card));
    warnings_->setText(toQt(joined(scene.warnings, "\n")));
}

void DatasetPanel::fillTree(const Scene& scene) {
    tree_->clear();
    for (const Dataset& dataset : scene.datasets) {
        auto* item = new QTreeWidgetItem(tree_, {toQt(shortName(dataset.path))});
        item->setToolTip(0, plainToolTip(toQt(dataset.path + " (" + dataset.format + ')')));
        item->setFlags(Qt::ItemIsEnabled);
        for (std::size_t index = 0; dataset.bursts && index < dataset.bursts->bursts.size(); ++index) {
            item->addChild(
                makeItem(tr("Burst %1").arg(dataset.bursts->bursts[index].number), -1, static_cast<int>(index)));
        }
        item->setExpanded(true);
    }
    for (int index = 0; index < std::ssize(scene.swaths); ++index) {
        const SwathChoice& swath = scene.swaths[index];
        const QString state = !swath.hasSamples ? tr(" (no samples)") : swath.bursts.empty() ? "" : tr(", all bursts");
        QTreeWidgetItem* item = makeItem(toQt(swath.name + ' ' + swath.polarisation) + state, index, 0);
        for (const int burst : swath.bursts) item->addChild(makeItem(tr("Burst %1").arg(burst), index, burst));
        tree_->addTopLevelItem(item);
        item->setDisabled(!swath.hasSamples);
    }
}

void DatasetPanel::markSelection(const Scene& scene) {
    const Selection& selection = scene.selection;
    for (std::size_t index = 0; index < scene.swaths.size(); ++index) {
        const SwathChoice& swath = scene.swaths[index];
        if (swath.name != selection.swath || swath.polarisation != selection.polarisation) continue;
        QTreeWidgetItem* item = tree_->topLevelItem(static_cast<int>(scene.datasets.size() + index));
        const bool whole =
            !selection.bursts || *selection.bursts == BurstSpan{swath.bursts.front(), swath.bursts.back()};
        item->setExpanded(true);
        item->setSelected(whole);
        for (int child = 0; !whole && child < item->childCount(); ++child) {
            item->child(child)->setSelected(swath.bursts[child] >= selection.bursts->first &&
                                            swath.bursts[child] <= selection.bursts->last);
        }
    }
}

void DatasetPanel::takeSelection() {
    const QList<QTreeWidgetItem*> items = tree_->selectedItems();
    if (items.isEmpty()) return;
    const Scene& scene = *document_.scene();
    const int swath = items[0]->data(0, SwathRole).toInt();
    BurstSpan span{items[0]->data(0, BurstRole).toInt(), 0};
    for (const QTreeWidgetItem* item : items) {
        const int burst = item->data(0, BurstRole).toInt();
        if (item->data(0, SwathRole).toInt() == swath) span = {std::min(span.first, burst), std::max(span.last, burst)};
    }
    if (swath < 0) {
        const Pair& pair = scene.pair.value();
        emit linesPicked(pair.shownLines(span.first).first, pair.shownLines(span.last).end);
        return;
    }
    Selection selection = scene.selection;
    selection.swath = scene.swaths.at(swath).name;
    selection.polarisation = scene.swaths.at(swath).polarisation;
    selection.bursts = span.first > 0 ? std::optional(span) : std::nullopt;
    document_.select(selection);
}

void DatasetPanel::fillImages(const Scene& scene) {
    const auto fill = [](QComboBox* box, const Dataset& dataset, const std::string& chosen, bool offerNone) {
        box->clear();
        if (offerNone) box->addItem(tr("None"), QString());
        if (dataset.whole && dataset.images.size() > 1) box->addItem(tr("All bands"), allBandsChoice);
        if (chosen.find(',') != std::string::npos) box->addItem(tr("Bands %1").arg(toQt(chosen)), toQt(chosen));
        for (const Image& image : dataset.images) box->addItem(toQt(image.name), toQt(image.name));
        box->setCurrentIndex(std::max(0, box->findData(toQt(chosen))));
    };
    const Dataset& second = scene.datasets.back();
    const bool marksSecondary =
        std::any_of(second.images.begin(), second.images.end(), [](const Image& image) { return image.isSecondary; });
    fill(reference_, scene.datasets.front(), scene.selection.image, false);
    fill(secondary_, second, scene.selection.secondaryImage,
         scene.datasets.size() == 1 && (!marksSecondary || !scene.pair));
    pickers_->setVisible(scene.datasets.front().images.size() > 1 || second.images.size() > 1);
    fillColours(scene);
}

void DatasetPanel::fillColours(const Scene& scene) {
    const Dataset& dataset = scene.datasets.front();
    const bool real = !isComplex(scene.reference.raster->type());
    auto* form = static_cast<QFormLayout*>(pickers_->layout());
    static_cast<QLabel*>(form->labelForField(reference_))->setText(real ? tr("Bands") : tr("Reference image"));
    form->setRowVisible(secondary_, !real || scene.datasets.size() > 1 || !scene.selection.secondaryImage.empty());
    form->setRowVisible(colours_[0]->parentWidget(), real && dataset.whole && dataset.whole->bands.size() >= 3);
    const Picture& picture = scene.pictures[0];
    for (std::size_t colour = 0; colour < colours_.size(); ++colour) {
        QList<std::pair<QString, QVariant>> items;
        QVariant chosen;
        for (const Image& image : dataset.images) {
            items.emplace_back(toQt(image.name), items.size() + 1);
            if (image.raster == picture.bands[picture.shown[colour % picture.shown.size()]].raster)
                chosen = items.back().second;
        }
        setItems(*colours_.at(colour), items, chosen);
    }
}

void DatasetPanel::takeColours() {
    std::vector<std::string> numbers;
    for (const QComboBox* box : colours_) numbers.push_back(std::to_string(std::max(0, box->currentIndex()) + 1));
    document_.select({joined(numbers, ",")});
}

void DatasetPanel::takeImages(bool referenceChanged) {
    Selection selection{fromQt(reference_->currentData().toString()), fromQt(secondary_->currentData().toString())};
    // The secondary follows the reference: to the same image of another file, or to its own in a stack.
    if (referenceChanged) selection.secondaryImage.clear();
    fillImages(*document_.scene());  // Until the choice has opened, and for good if it does not.
    document_.select(selection);
}

}  // namespace burstlens
