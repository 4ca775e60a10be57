#include "app/window/tabs/wavelet/wavelet_tab.h"

#include <QFormLayout>
#include <QtMath>

#include "app/inspections/wavelet/band_values.h"
#include "app/window/qt_text.h"
#include "widgets/controls.h"

namespace burstlens {
namespace {

using Bands = std::vector<WaveletBand>;

enum Scope { AllDetails, OneLevel, OneBand };

}  // namespace

WaveletTab::WaveletTab(Document& document, LayerView& picture)
    : Tab(document, picture),
      table_(new TableView("bands")),
      histogram_(new Plot("band-histogram")),
      scope_(new QComboBox),
      threshold_(new ValueSlider("band-threshold", {})),
      gain_(new ValueSlider("band-gain", {0, 100, 2, 4})) {
    table_->setSelectionBehavior(QAbstractItemView::SelectRows);
    table_->setSelectionMode(QAbstractItemView::SingleSelection);
    scope_->setObjectName("band-scope");
    auto* controls = new QWidget;
    auto* form = new QFormLayout(controls);
    form->addRow(tr("Change"), scope_);
    form->addRow(tr("Threshold"), threshold_);
    form->addRow(tr("Gain"), gain_);
    form->addRow(QString(), makeButton("band-reset", tr("Reset all bands"), [&document] {
                     for (const char* name : {"threshold", "gain"}) document.setParameter(name, std::string());
                 }));
    arrange({table_, histogram_, controls}, {8, 6, 5});
    connect(table_, &QTableWidget::currentCellChanged, this, [this](int row) {
        if (row >= 0) this->document().setParameter("band", table_->table().rows.at(row).key);
    });
    connect(scope_, &QComboBox::activated, this, &WaveletTab::refresh);
    connect(threshold_, &ValueSlider::edited, this, [this](double value) { edit("threshold", value); });
    connect(gain_, &ValueSlider::edited, this, [this](double value) { edit("gain", value); });
    connect(histogram_, &Plot::thresholdDragged, this,
            [this](double at) { edit("threshold", parseNumber(roughText(std::abs(at), 2)).value_or(0)); });
}

const WaveletBand* WaveletTab::band() const {
    const auto* bands = details<Bands>();
    return bands != nullptr ? &bands->at(static_cast<std::size_t>(document().result()->marks.at("band"))) : nullptr;
}

void WaveletTab::edit(const std::string& parameter, double value) {
    const WaveletBand* chosen = band();
    if (chosen == nullptr) return;
    const int scope = scope_->currentData().toInt();
    const std::string level = std::to_string(chosen->level);
    BandValues values = BandValues::parse(document().parameters().text(parameter));
    // What was set for narrower choices within this one would else win over it.
    std::erase_if(values.byName, [&](const auto& entry) {
        const std::string& name = entry.first;
        return !name.starts_with("LL") &&
               (scope == AllDetails || (scope == OneLevel && name.size() > 2 && name.substr(2) == level));
    });
    const double neutral = parameter == "gain" ? 1 : 0;
    if (scope != AllDetails || value != neutral)
        values.byName[scope == AllDetails ? "" : scope == OneLevel ? level : chosen->name()] = value;
    document().setParameter(parameter, values.text());
}

void WaveletTab::refresh() {
    const Result* result = document().result();
    const QSignalBlocker quiet(table_);
    table_->setTable(result != nullptr ? result->table : Table());
    const WaveletBand* chosen = band();
    if (chosen == nullptr) return histogram_->setContent({});
    if (document().resultIsCurrent()) table_->selectRow(static_cast<int>(result->marks.at("band")));
    const QString name = toQt(chosen->name());
    QList<std::pair<QString, QVariant>> scopes{{tr("All detail bands"), AllDetails},
                                               {tr("The details of level %1").arg(chosen->level), OneLevel},
                                               {tr("%1 alone").arg(name), OneBand}};
    if (chosen->kind == BandKind::LL) scopes = scopes.mid(OneBand);
    setItems(*scope_, scopes, scopes.size() == 1 ? OneBand : scope_->currentData().toInt());
    if (const double peak = result->marks.at("peak"); std::exchange(peak_, peak) != peak)
        threshold_->setScale(
            {0, 1e30, std::clamp(4 - static_cast<int>(std::ceil(std::log10(peak))), 0, 12), peak, true});
    const double threshold = BandValues::parse(document().parameters().text("threshold")).of(*chosen, 0);
    threshold_->setValue(threshold);
    gain_->setValue(BandValues::parse(document().parameters().text("gain")).of(*chosen, 1));
    PlotContent content =
        histogramPlot(result->curves.at("histogram"), tr("Coefficients of %1").arg(name), tr("Share"),
                      [threshold](double value) { return threshold == 0 || std::abs(value) > threshold; });
    if (threshold > 0) content.marks = {{Qt::Vertical, -threshold, {}, PlotContent::Ink::Second}};
    histogram_->setContent(content);
    histogram_->setThreshold(threshold, threshold > 0 ? tr("threshold %1").arg(threshold) : tr("drag to threshold"));
}

void WaveletTab::clicked(QPointF scenePoint) {
    const Layer layer = picture().shownLayer();
    if (layer.id == "band") return picture().setLayer("mosaic");
    for (const LayerLabel& label : layer.labels) {
        if (!label.place.contains(qFloor(scenePoint.y()), qFloor(scenePoint.x()))) continue;
        document().setParameter("band", label.text);
        picture().setLayer("band");
    }
}

}  // namespace burstlens
