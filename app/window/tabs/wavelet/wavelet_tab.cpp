#include "app/window/tabs/wavelet/wavelet_tab.h"

#include <QFormLayout>
#include <QtMath>

#include "app/window/qt_text.h"
#include "widgets/controls.h"

namespace burstlens::window {
namespace {

/// From the widest to the narrowest.
enum Scope { AllDetails, OneKind, OneLevel, OneBand };

std::string valuesText(const inspections::WaveletSettings& settings) {
    return settings.thresholds.text() + ';' + settings.gains.text();
}

/// The name that BandValues has for a scope around a band.
std::string scopeName(Scope scope, const WaveletBand& band) {
    if (scope == AllDetails) return "";
    if (scope == OneKind) return band.name().substr(0, 2);
    return scope == OneLevel ? std::to_string(band.level) : band.name();
}

/// The detail bands of a scope around the shown band.
std::vector<WaveletBand> bandsIn(Scope scope, const inspections::WaveletFindings& found) {
    const std::string name = scopeName(scope, found.bands.at(found.shownBand).band);
    std::vector<WaveletBand> bands;
    for (const inspections::BandFindings& one : found.bands) {
        if (one.band.kind != BandKind::LL && scopeName(scope, one.band) == name) bands.push_back(one.band);
    }
    return bands;
}

/// The widest scope in which every band has the shown band's threshold and gain.
Scope widestAlike(const inspections::WaveletFindings& found, const inspections::WaveletSettings& settings) {
    const WaveletBand& shown = found.bands.at(found.shownBand).band;
    const auto isAlike = [&](const WaveletBand& band) {
        return settings.thresholds.of(band, 0) == settings.thresholds.of(shown, 0) &&
               settings.gains.of(band, 1) == settings.gains.of(shown, 1);
    };
    for (const Scope scope : {AllDetails, OneKind, OneLevel}) {
        if (std::ranges::all_of(bandsIn(scope, found), isAlike)) return scope;
    }
    return OneBand;
}

/// A logarithmic scale up to the picture's peak, with about four significant digits there.
ValueSlider::Scale thresholdScale(double peak) {
    const int decimals = std::clamp(4 - static_cast<int>(std::ceil(std::log10(peak))), 0, 12);
    return {.minimum = 0, .maximum = 1e30, .decimals = decimals, .sliderMost = peak, .logarithmic = true};
}

}  // namespace

WaveletTab::WaveletTab(Document& document, LayerView& picture)
    : Tab(document, picture),
      table_(new TableView("bands")),
      histogram_(new Plot("band-histogram")),
      scope_(new QComboBox),
      threshold_(new ValueSlider("band-threshold", {})),
      gain_(new ValueSlider("band-gain", {.minimum = 0, .maximum = 100, .decimals = 2, .sliderMost = 4})) {
    table_->setSelectionBehavior(QAbstractItemView::SelectRows);
    table_->setSelectionMode(QAbstractItemView::SingleSelection);
    scope_->setObjectName("band-scope");
    QWidget* reset = makeButton("band-reset", tr("Reset all bands"), [&document] {
        document.edit<inspections::WaveletSettings>([](inspections::WaveletSettings& settings) {
            settings.thresholds = {};
            settings.gains = {};
        });
    });
    auto* controls = new QWidget;
    auto* form = new QFormLayout(controls);
    form->addRow(tr("Change"), scope_);
    form->addRow(tr("Threshold"), threshold_);
    form->addRow(tr("Gain"), gain_);
    form->addRow(QString(), reset);
    arrange({table_, histogram_, controls}, {8, 6, 5});

    const auto setThreshold = [this](double value) {
        setForScope(&inspections::WaveletSettings::thresholds, value, 0);
    };
    connect(table_, &QTableWidget::currentCellChanged, this, [this](int row) {
        if (row >= 0) showBand(table_->table().rows.at(row).key);
    });
    connect(scope_, &QComboBox::activated, this, &WaveletTab::refresh);
    connect(threshold_, &ValueSlider::edited, this, setThreshold);
    connect(gain_, &ValueSlider::edited, this,
            [this](double value) { setForScope(&inspections::WaveletSettings::gains, value, 1); });
    connect(histogram_, &Plot::thresholdDragged, this, [=](double at) { setThreshold(roundDragged(std::abs(at))); });
}

void WaveletTab::showBand(const std::string& name) {
    document().edit<inspections::WaveletSettings>(
        [&name](inspections::WaveletSettings& settings) { settings.band = name; });
}

void WaveletTab::setForScope(inspections::BandValues inspections::WaveletSettings::*member, double value,
                             double neutral) {
    const auto* found = findings<inspections::WaveletFindings>();
    if (found == nullptr) return;
    const WaveletBand band = found->bands.at(found->shownBand).band;
    const auto scope = static_cast<Scope>(scope_->currentData().toInt());
    document().edit<inspections::WaveletSettings>([&](inspections::WaveletSettings& settings) {
        inspections::BandValues& values = settings.*member;
        const std::vector<WaveletBand> bands = bandsIn(scope, *found);
        if (scope == AllDetails)
            std::erase_if(values.byName, [](const auto& entry) { return !entry.first.starts_with("LL"); });
        for (const WaveletBand& inside : bands) values.byName.erase(inside.name());
        if (scope != AllDetails || value != neutral) values.byName[scopeName(scope, band)] = value;
        // A level's value wins over a kind's.
        for (const WaveletBand& inside : bands) {
            if (values.of(inside, neutral) != value) values.byName[inside.name()] = value;
        }
        knownValues_ = valuesText(settings);
    });
}

void WaveletTab::listScopes(const inspections::WaveletFindings& found) {
    const WaveletBand& band = found.bands.at(found.shownBand).band;
    const std::pair<QString, QVariant> alone(tr("%1 alone").arg(toQt(band.name())), OneBand);
    if (band.kind == BandKind::LL) {
        setItems(*scope_, {alone}, OneBand);
        return;
    }
    const auto& settings = document().parameters().as<inspections::WaveletSettings>();
    const bool setElsewhere = std::exchange(knownValues_, valuesText(settings)) != valuesText(settings);
    setItems(*scope_,
             {{tr("All detail bands"), AllDetails},
              {tr("%1 at every level").arg(toQt(scopeName(OneKind, band))), OneKind},
              {tr("The details of level %1").arg(band.level), OneLevel},
              alone},
             setElsewhere ? widestAlike(found, settings) : scope_->currentData().toInt());
}

void WaveletTab::refresh() {
    const QSignalBlocker quiet(table_);
    table_->setTable(resultTable());
    const auto* found = findings<inspections::WaveletFindings>();
    if (found == nullptr) {
        histogram_->setContent({});
        return;
    }
    const WaveletBand& band = found->bands.at(found->shownBand).band;
    if (document().resultIsCurrent()) table_->selectRow(static_cast<int>(found->shownBand));
    listScopes(*found);
    if (std::exchange(peak_, found->peak) != found->peak) threshold_->setScale(thresholdScale(peak_));

    const auto& settings = document().parameters().as<inspections::WaveletSettings>();
    const double threshold = settings.thresholds.of(band, 0);
    threshold_->setValue(threshold);
    gain_->setValue(settings.gains.of(band, 1));
    PlotContent content =
        histogramPlot(found->histogram, tr("Coefficients of %1").arg(toQt(band.name())), tr("Share"),
                      [threshold](double value) { return threshold == 0 || std::abs(value) > threshold; });
    if (threshold > 0)
        content.marks = {{.orientation = Qt::Vertical, .at = -threshold, .ink = PlotContent::Ink::Second}};
    histogram_->setContent(content);
    histogram_->setThreshold(threshold, threshold > 0 ? tr("threshold %1").arg(threshold) : tr("drag to threshold"));
}

/// A click on a band of the mosaic shows it alone, and a click on that goes back.
void WaveletTab::clicked(QPointF scenePoint) {
    const std::string layer = picture().shownLayer().id;
    if (layer == "band") {
        picture().setLayer("mosaic");
        return;
    }
    const auto* found = findings<inspections::WaveletFindings>();
    if (layer != "mosaic" || found == nullptr) return;
    const auto hit = std::ranges::find_if(found->bands, [scenePoint](const inspections::BandFindings& one) {
        return one.band.place.contains(qFloor(scenePoint.y()), qFloor(scenePoint.x()));
    });
    if (hit == found->bands.end()) return;
    showBand(hit->band.name());
    picture().setLayer("band");
}

}  // namespace burstlens::window
