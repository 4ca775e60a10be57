#include "app/window/tabs/wavelet/wavelet_tab.h"

#include <QComboBox>
#include <QTableWidget>
#include <QVariant>
#include <QtMath>
#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "app/window/document.h"
#include "app/window/qt_text.h"
#include "app/window/tabs/plots.h"
#include "app/window/tabs/wavelet/rate_plot.h"
#include "widgets/controls/controls.h"
#include "widgets/controls/slider_scale.h"
#include "widgets/controls/track.h"
#include "widgets/controls/value_slider.h"
#include "widgets/look/numbers.h"
#include "widgets/plot/plot.h"
#include "widgets/plot/plot_content.h"

namespace burstlens::window {
namespace {

using enum BandScope;

std::string valuesText(const inspections::WaveletSettings& settings) {
    return settings.thresholds.text() + ';' + settings.gains.text();
}

/// The name that BandValues has for a scope around a band.
std::string scopeName(BandScope scope, const WaveletBand& band) {
    if (scope == AllDetails) return "";
    if (scope == OneKind) return band.name().substr(0, 2);
    return scope == OneLevel ? std::to_string(band.level) : band.name();
}

/// The detail bands of a scope around the shown band.
std::vector<WaveletBand> bandsIn(BandScope scope, const inspections::WaveletFindings& found) {
    const std::string name = scopeName(scope, found.bands.at(found.shownBand).band);
    std::vector<WaveletBand> bands;
    for (const inspections::BandFindings& one : found.bands) {
        if (one.band.kind != BandKind::LL && scopeName(scope, one.band) == name) bands.push_back(one.band);
    }
    return bands;
}

/// The widest scope in which every band has the shown band's threshold and gain.
BandScope widestAlike(const inspections::WaveletFindings& found, const inspections::WaveletSettings& settings) {
    const WaveletBand& shown = found.bands.at(found.shownBand).band;
    const auto isAlike = [&](const WaveletBand& band) {
        return settings.thresholds.of(band, 0) == settings.thresholds.of(shown, 0) &&
               settings.gains.of(band, 1) == settings.gains.of(shown, 1);
    };
    for (const BandScope scope : {AllDetails, OneKind, OneLevel}) {
        if (std::ranges::all_of(bandsIn(scope, found), isAlike)) return scope;
    }
    return OneBand;
}

/// It ends where the band's histogram does, and has about four significant digits at the picture's peak.
SliderScale thresholdScale(double peak, double largest) {
    const int decimals = std::clamp(4 - static_cast<int>(std::ceil(std::log10(peak))), 0, 12);
    return {.minimum = 0,
            .maximum = 1e30,
            .decimals = decimals,
            .sliderMost = std::clamp(largest, peak / 50, 100 * peak),
            .lowest = "None"};
}

const WaveletBand& shownBandOf(const inspections::WaveletFindings& found) {
    return found.bands.at(found.shownBand).band;
}

/// The shares of the coefficients by their magnitude.
Distribution magnitudesOf(const inspections::WaveletFindings& found) {
    const inspections::Curve& shares = found.histogram;
    Distribution shown{.barsTitle = toQt(shownBandOf(found).name())};
    for (std::size_t bin = 0; bin < shares.x.size(); ++bin) {
        if (shares.x[bin] < 0) continue;
        shown.x.push_back(shares.x[bin]);
        shown.heights.push_back(shares.y[bin] +
                                (shownBandOf(found).kind != BandKind::LL ? shares.y[shares.y.size() - 1 - bin] : 0));
    }
    if (const auto zeros = found.bands.at(found.shownBand).zeroShare)
        shown.kept = QObject::tr("%1 kept").arg(percentText(1 - *zeros));
    return shown;
}

PlotContent coefficientsPlot(const inspections::WaveletFindings& found, const inspections::Parameters& parameters) {
    const auto& settings = parameters.as<inspections::WaveletSettings>();
    const double threshold = found.isDenoised ? 0 : settings.thresholds.of(shownBandOf(found), 0);
    const QString band = toQt(shownBandOf(found).name());
    PlotContent content = sharesPlot(
        found.histogram, QObject::tr("Coefficients of %1").arg(band),
        threshold > 0 ? std::function([threshold](double value) { return std::abs(value) > threshold; }) : nullptr);
    content.units = QObject::tr("% of %1").arg(band);
    if (found.isDenoised) return content;
    if (threshold > 0) content.marks = {{.orientation = Qt::Vertical, .at = -threshold}};
    content.threshold = {.orientation = Qt::Vertical,
                         .at = threshold,
                         .label = threshold > 0 ? numberText(threshold) : QObject::tr("Drag to threshold")};
    return content;
}

QString scoreText(std::optional<double> psnrDb) {
    if (!psnrDb) return QObject::tr("No estimate");
    return std::isfinite(*psnrDb) ? decimalText(*psnrDb, 2) + " dB" : QObject::tr("Identical");
}

QString estimateText(std::optional<double> value) { return value ? numberText(*value) : QObject::tr("No estimate"); }

/// The score against the clean picture if there is one, else the noise while denoising, and else the PSNR.
void fillWaveletNumber(const inspections::WaveletFindings& found, Answer& answer) {
    if (found.clean) {
        answer.quantity = QObject::tr("PSNR against the clean picture");
        answer.number = scoreText(found.clean->psnrDb);
        if (!std::isfinite(found.clean->psnrDb.value_or(qQNaN()))) return;
        answer.value = found.clean->psnrDb;
        answer.number = decimalText(*answer.value, 2);
        answer.aside = "dB";
    } else if (found.isDenoised) {
        answer.quantity = QObject::tr("Noise σ");
        answer.value = found.noiseSigma;
        answer.number = estimateText(found.noiseSigma);
    } else {
        answer.value = found.psnrDb;
        answer.number = found.isLossless ? QObject::tr("Lossless") : numberText(found.psnrDb.value_or(qQNaN()));
        if (found.psnrDb) answer.aside = "dB";
    }
}

FactList::Rows waveletFacts(const inspections::WaveletFindings& found) {
    const QStringList rate{QObject::tr("Bits per pixel, by entropy"), estimateText(found.bitsPerPixel)};
    if (found.clean)
        return {{QObject::tr("The input's PSNR"), scoreText(found.clean->inputPsnrDb)},
                {QObject::tr("Noise σ"), estimateText(found.noiseSigma)},
                rate};
    const QStringList largestError{found.isDenoised ? QObject::tr("Largest change") : QObject::tr("Largest error"),
                                   numberText(found.largestError.value_or(qQNaN()))};
    if (found.isDenoised)
        return {{QObject::tr("PSNR against the input"), scoreText(found.isLossless ? qInf() : found.psnrDb)},
                largestError,
                rate};
    return {{QObject::tr("Coefficients that are zero"),
             found.zeroShare ? percentText(*found.zeroShare) : QObject::tr("None")},
            largestError,
            rate};
}

}  // namespace

WaveletTab::WaveletTab(const TabParts& parts)
    : Tab(parts, tr("PSNR of the reconstruction"),
          {"denoise", "strength", "clean", "threshold", "gain", "band", "levels"}),
      table_(new TableView("bands", tr("Bands"), {"entropy_bits", "zero_share"})) {
    addCard(tr("Bands"), table_, 1.2);
    connect(table_, &QTableWidget::currentCellChanged, this, [this](int row) {
        if (row >= 0) showBand(table_->table().rows.at(row).key);
    });
    connect(addPlot<inspections::WaveletFindings>("band-histogram", tr("Coefficients"), coefficientsPlot),
            &Plot::thresholdDragged, this, [this](double at) {
                setForScope(&inspections::WaveletSettings::thresholds, roundDragged(std::abs(at)), 0);
            });
    const auto drawRates = [this](const inspections::WaveletFindings& found,
                                  const inspections::Parameters& parameters) {
        const std::optional<inspections::RateCurves>& curves = found.rateCurves ? found.rateCurves : rateCurves_;
        if (!curves || !found.bitsPerPixel) return PlotContent();
        return ratePlot(*curves, found, parameters.as<inspections::WaveletSettings>().step);
    };
    connect(addPlot<inspections::WaveletFindings>("rate", tr("PSNR against rate"), drawRates, 1.4),
            &Plot::thresholdDragged, this, [this](double at) {
                if (rateCurves_) setStep(roundDragged(stepForRate(*rateCurves_, at)));
                if (picture().shownLayer().id == "mosaic") picture().setLayer("swipe");
            });
}

QWidget* WaveletTab::makeControl(const inspections::Parameter& parameter) {
    if (parameter.name == "threshold") return makeThresholdSlider(toQt(parameter.label));
    if (parameter.name == "gain") return makeGainSlider(toQt(parameter.label));
    if (parameter.name == "step") return makeStepSlider(toQt(parameter.label));
    return parameter.name == "band" ? makeScopeList(toQt(parameter.label)) : nullptr;
}

void WaveletTab::follow(
    QWidget* control,
    const std::function<void(const inspections::WaveletFindings&, const inspections::WaveletSettings&)>& show) {
    const auto update = [this, show] {
        if (const auto* found = findings<inspections::WaveletFindings>())
            show(*found, document().parameters().as<inspections::WaveletSettings>());
    };
    update();
    connect(&document(), &Document::resultToShow, control, update);
}

QWidget* WaveletTab::makeThresholdSlider(const QString& label) {
    auto* slider = new ValueSlider("band-threshold", label, thresholdScale(255, 255));
    slider->track().setDistribution(Distribution());
    follow(slider, [slider](const inspections::WaveletFindings& found, const inspections::WaveletSettings& settings) {
        if (!slider->track().isSliderDown())
            slider->setScale(
                thresholdScale(found.peak, found.histogram.x.empty() ? found.peak : found.histogram.x.back()));
        slider->setValue(settings.thresholds.of(shownBandOf(found), 0));
        slider->track().setDistribution(magnitudesOf(found));
    });
    const auto set = [this](double value) { setForScope(&inspections::WaveletSettings::thresholds, value, 0); };
    connect(slider, &ValueSlider::edited, this, set);
    connect(slider, &ValueSlider::resetWanted, this, [set] { set(0); });
    return slider;
}

QWidget* WaveletTab::makeGainSlider(const QString& label) {
    auto* slider = new ValueSlider("band-gain", label, {.minimum = 0, .maximum = 100, .decimals = 2, .sliderMost = 4});
    follow(slider, [slider](const inspections::WaveletFindings& found, const inspections::WaveletSettings& settings) {
        slider->setValue(settings.gains.of(shownBandOf(found), 1));
    });
    const auto set = [this](double value) { setForScope(&inspections::WaveletSettings::gains, value, 1); };
    connect(slider, &ValueSlider::edited, this, set);
    connect(slider, &ValueSlider::resetWanted, this, [set] { set(1); });
    return slider;
}

QWidget* WaveletTab::makeStepSlider(const QString& label) {
    const auto scaleFor = [](double peak) {
        SliderScale scale = thresholdScale(peak, peak);
        scale.logarithmic = true;
        return scale;
    };
    auto* slider = new ValueSlider("step", label, scaleFor(255));
    follow(slider, [=](const inspections::WaveletFindings& found, const inspections::WaveletSettings& settings) {
        if (!slider->track().isSliderDown()) slider->setScale(scaleFor(found.peak));
        slider->setValue(settings.step);
    });
    connect(slider, &ValueSlider::edited, this, [this](double value) { setStep(value); });
    connect(slider, &ValueSlider::resetWanted, this, [this] { setStep(0); });
    return slider;
}

QWidget* WaveletTab::makeScopeList(const QString& label) {
    QComboBox* box = makeList("band-scope", label);
    follow(box, [this, box](const inspections::WaveletFindings& found, const inspections::WaveletSettings&) {
        box->setEnabled(!found.isDenoised);
        const WaveletBand& band = shownBandOf(found);
        const auto item = [](const QString& text, BandScope scope) {
            return std::pair(text, QVariant(static_cast<int>(scope)));
        };
        QList items{item(tr("All details"), AllDetails),
                    item(tr("%1 at every level").arg(toQt(scopeName(OneKind, band))), OneKind),
                    item(tr("Details of level %1").arg(band.level), OneLevel),
                    item(tr("%1 alone").arg(toQt(band.name())), OneBand)};
        if (band.kind == BandKind::LL) items = {items.back()};
        setItems(*box, items, static_cast<int>(band.kind == BandKind::LL ? OneBand : scope_));
    });
    connect(box, &QComboBox::activated, this,
            [this, box] { scope_ = static_cast<BandScope>(box->currentData().toInt()); });
    return labelledRow(label, box);
}

void WaveletTab::fillAnswer(const inspections::Result& result, Answer& answer) const {
    const auto& found = *result.findings<inspections::WaveletFindings>();
    fillWaveletNumber(found, answer);
    answer.facts = waveletFacts(found);
    // The step's own control is folded away, and it outlasts the file that it was set for.
    if (const double step = document().parameters().as<inspections::WaveletSettings>().step; step > 0)
        answer.facts.back()[0] = tr("Bits per pixel, at step %1").arg(numberText(step));
    const auto reset = [this] {
        document().edit<inspections::WaveletSettings>([](inspections::WaveletSettings& settings) {
            settings.thresholds = settings.gains = {};
            settings.step = 0;
            settings.strength = 1;
        });
    };
    answer.remedy = {found.isDenoised ? tr("Reset the strength and the step") : tr("Reset all bands"), reset, false};
}

void WaveletTab::setStep(double step) {
    document().edit<inspections::WaveletSettings>(
        [step](inspections::WaveletSettings& settings) { settings.step = step; });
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
    const BandScope scope = band.kind == BandKind::LL ? OneBand : scope_;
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

void WaveletTab::refreshOthers() {
    const QSignalBlocker quiet(table_);
    table_->setTable(resultTable());
    const auto* found = findings<inspections::WaveletFindings>();
    if (found == nullptr) {
        rateCurves_.reset();
        return;
    }
    if (found->rateCurves) rateCurves_ = found->rateCurves;
    if (document().resultIsCurrent()) table_->selectRow(static_cast<int>(found->shownBand));
    // Values that were set from elsewhere get a scope that they are true of.
    const auto& settings = document().parameters().as<inspections::WaveletSettings>();
    if (std::exchange(knownValues_, valuesText(settings)) != valuesText(settings))
        scope_ = widestAlike(*found, settings);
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
