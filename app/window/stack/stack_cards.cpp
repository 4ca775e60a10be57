#include "app/window/stack/stack_cards.h"

#include <QMenu>
#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include "app/inspections/stack/stack_inspection.h"
#include "app/window/picture/annotations.h"
#include "app/window/tabs/plots.h"

namespace burstlens::window {
namespace {

using inspections::StackFindings;

/// In days since the first date, or else by the dates' numbers.
double plottedTime(const StackFindings& findings, std::size_t date) {
    return findings.daysOf({.first = 0, .second = date}).value_or(static_cast<double>(date) + 1);
}

PlotContent::Axis timeAxis(const StackFindings& findings) {
    const std::vector ends{plottedTime(findings, 0), plottedTime(findings, findings.dates.size() - 1)};
    const std::optional<Instant>& first = findings.dates[0].time;
    return axisAround(first ? QObject::tr("Days since %1").arg(toQt(dayText(*first))) : QObject::tr("Date"), {&ends},
                      0.05);
}

QString overTime(const StackFindings& findings) {
    return findings.dates[0].time ? QObject::tr("by day") : QObject::tr("by date");
}

PlotContent historyPlot(const StackFindings& findings, bool hasPlace) {
    if (!hasPlace) return {.units = QObject::tr("click a pixel")};
    if (findings.history.empty()) return {.units = QObject::tr("waits for the pairs")};
    const bool isInCentimetres =
        std::ranges::any_of(findings.history, [](const auto& moment) { return moment.displacementCm.has_value(); });
    PlotContent::Series curve{.style = PlotContent::Style::Thin};
    for (std::size_t date = 0; date < findings.history.size(); ++date) {
        const StackFindings::Moment& moment = findings.history[date];
        const std::optional<double> value = isInCentimetres ? moment.displacementCm : moment.phase;
        if (!value) continue;
        curve.x.push_back(plottedTime(findings, date));
        curve.y.push_back(*value);
    }
    if (curve.x.empty()) return {.units = QObject::tr("no data at this pixel")};
    PlotContent::Series points = curve;
    points.style = PlotContent::Style::Points;
    const QString unit = isInCentimetres ? QObject::tr("cm towards the satellite") : QObject::tr("rad");
    return {.units = unit + ", " + overTime(findings),
            .bottom = timeAxis(findings),
            .left = axisAround(isInCentimetres ? QObject::tr("Towards the satellite (cm)") : QObject::tr("Phase (rad)"),
                               {&curve.y}, 0.2),
            .series = {curve, points}};
}

}  // namespace

StackCards::StackCards(const TabParts& parts, StackSurvey& survey)
    : QObject(parts.home),
      document_(parts.document),
      picture_(parts.picture),
      survey_(survey),
      history_(new Plot("history", tr("History"))),
      matrix_(new MatrixView("coherence-matrix", tr("Coherence matrix"))),
      baselines_(new Plot("baselines", tr("Baselines"))) {
    for (QWidget* body : std::initializer_list<QWidget*>{history_, matrix_, baselines_}) {
        Card* card = cards_.emplace_back(new Card(body->accessibleName(), body));
        card->setParent(parts.home);
        card->hide();
    }
    cards_[0]->menu()->addAction(tr("Clear the place"), this, [this] { survey_.setHistoryPlace({}); });
    connect(matrix_, &MatrixView::chosen, this, [this](int first, int second) {
        document_.choosePair({static_cast<insar::DateIndex>(first), static_cast<insar::DateIndex>(second)});
    });
    connect(baselines_, &Plot::seriesClicked, this,
            [this](std::size_t series) { document_.choosePair(pairsOfSeries_.at(series)); });
    connect(&survey, &StackSurvey::changed, this, &StackCards::refresh);
    connect(&document_, &Document::dataChanged, this, &StackCards::refresh);
    connect(&document_, &Document::inspectionChanged, this, &StackCards::refresh);
    refresh();
}

bool StackCards::liesOnScene(const Layer& layer) const {
    return survey_.hasStack() && layer.colour.raster && layer.size() == document_.data()->input.first().size();
}

QList<SceneOutline> StackCards::outlinesOn(const Layer& layer) const {
    if (!survey_.hasStack() || survey_.settings().history.empty() || !liesOnScene(layer)) return {};
    return {spotAt(survey_.settings().history[0], tr("History"))};
}

void StackCards::clicked(QPointF point) {
    const Layer& layer = picture_.shownLayer();
    if (liesOnScene(layer) && QRectF({}, toQt(layer.size())).adjusted(0, 0, -1e-6, -1e-6).contains(point))
        survey_.setHistoryPlace({{std::floor(point.x()), std::floor(point.y())}});
}

void StackCards::refresh() {
    const bool hasStack = survey_.hasStack();
    const bool hasPlace = hasStack && !survey_.settings().history.empty();
    const StackFindings* findings = hasStack ? survey_.findings() : nullptr;
    const insar::Stack* stack = hasStack ? document_.data()->input.stack() : nullptr;
    cards_[0]->setWanted(hasPlace || (hasStack && &document_.inspection() == &inspections::stackInspection()));
    cards_[1]->setWanted(hasStack);
    cards_[2]->setWanted(stack != nullptr && stack->dates[0].perpendicularBaseline);
    if (findings == nullptr) {
        history_->setContent({});
        matrix_->setContent({});
        baselines_->setContent({});
        return;
    }
    history_->setContent(historyPlot(*findings, hasPlace));
    showMatrix(*findings);
    showBaselines(*findings);
}

void StackCards::showMatrix(const StackFindings& findings) {
    const auto [first, second] = std::ranges::minmax(document_.data()->input.chosen);
    const Palette& colours = paletteOf(ColourMap::Viridis);
    MatrixView::Content content{.names = survey_.shortNames(),
                                .chosen = {static_cast<int>(first), static_cast<int>(second)},
                                .ramp = QImage(static_cast<int>(colours.size()), 1, QImage::Format_RGB32)};
    for (int index = 0; index < content.ramp.width(); ++index) content.ramp.setPixel(index, 0, colours.at(index));
    for (const StackFindings::Pair& pair : findings.pairs)
        content.cells.push_back(
            {static_cast<int>(pair.first), static_cast<int>(pair.second), pair.coherence.value_or(qQNaN())});
    matrix_->setContent(std::move(content));
    const bool hasChosen = std::ranges::any_of(findings.pairs, [this](const StackFindings::Pair& pair) {
        return std::ranges::is_permutation(std::array{pair.first, pair.second}, document_.data()->input.chosen);
    });
    cards_[1]->setUnits(hasChosen ? tr("click a pair") : tr("this pair is no neighbour"));
    if (findings.measuredPairs() < std::ssize(findings.pairs))
        cards_[1]->setUnits(tr("%1 of %2 pairs").arg(findings.measuredPairs()).arg(findings.pairs.size()));
}

void StackCards::showBaselines(const StackFindings& findings) {
    using enum PlotContent::Ink;
    const std::array<insar::DateIndex, 2> chosen = document_.data()->input.chosen;
    std::vector<double> metres;
    for (const StackFindings::Date& date : findings.dates) metres.push_back(date.baselineMetres.value_or(qQNaN()));
    PlotContent content{.units = tr("m, %1 · click a pair").arg(overTime(findings)),
                        .bottom = timeAxis(findings),
                        .left = axisAround(tr("Perpendicular baseline (m)"), {&metres}, 0.2)};
    pairsOfSeries_.clear();
    const auto add = [&](const std::vector<std::size_t>& dates, PlotContent::Style style, PlotContent::Ink ink) {
        PlotContent::Series& series = content.series.emplace_back(PlotContent::Series{.style = style, .ink = ink});
        for (const std::size_t date : dates) {
            series.x.push_back(plottedTime(findings, date));
            series.y.push_back(metres[date]);
        }
        // A date alone becomes the secondary.
        pairsOfSeries_.push_back({dates.size() == 1 ? chosen[0] : dates[0], dates.back()});
    };
    for (const StackFindings::Pair& pair : findings.pairs) {
        if (pair.isMeasured && pair.isGood) add({pair.first, pair.second}, PlotContent::Style::Thin, Faint);
    }
    add({std::ranges::min(chosen), std::ranges::max(chosen)}, PlotContent::Style::Thin, Main);
    for (std::size_t date = 0; date < metres.size(); ++date) {
        const PlotContent::Ink ink = std::ranges::count(chosen, date) > 0 ? Main : Faint;
        add({date}, PlotContent::Style::Points, findings.dates[date].status == StackFindings::Status::Fail ? Bad : ink);
    }
    baselines_->setContent(std::move(content));
}

}  // namespace burstlens::window
