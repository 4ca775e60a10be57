#include "app/window/tabs/measure_cards.h"

#include <QApplication>
#include <QClipboard>
#include <QLineF>
#include <QMenu>
#include <QStringList>
#include <QWidget>
#include <algorithm>
#include <cmath>
#include <optional>

#include "app/engine/context.h"
#include "app/engine/text.h"
#include "app/inspections/esd/esd_inspection.h"
#include "app/inspections/esd/settings.h"
#include "app/inspections/json.h"
#include "app/inspections/result.h"
#include "app/inspections/shapes.h"
#include "app/io/text/json_file.h"
#include "app/session/open_data.h"
#include "app/window/qt_text.h"
#include "app/window/tabs/plots.h"
#include "widgets/controls/controls.h"
#include "widgets/look/numbers.h"
#include "widgets/plot/plot_content.h"

namespace burstlens::window {
namespace {

QString measuredTitle(const inspections::LayerMeasurement& measurement) {
    return withUnit(toQt(measurement.layerTitle), measurement.unit);
}

PlotContent profilePlot(const inspections::LayerMeasurement& measurement) {
    if (!measurement.profile) return {};
    const inspections::Curve& curve = *measurement.profile;
    return {.bottom = axisAround(QObject::tr("Along the line (px)"), {&curve.x}, 0),
            .left = axisAround(measuredTitle(measurement), {&curve.y}),
            .series = {{.x = curve.x, .y = curve.y}}};
}

FactList::Rows regionFacts(const inspections::RegionStatistics& region) {
    const auto text = [](const std::optional<double>& value) { return numberText(value.value_or(qQNaN())); };
    QString pixels = decimalText(static_cast<double>(region.pixels), 0);
    if (region.maskedPixels > 0)
        pixels = QObject::tr("%1, and %2 masked").arg(pixels, decimalText(static_cast<double>(region.maskedPixels), 0));
    return {{region.meanIsOfPower ? QObject::tr("Mean power, deviation") : QObject::tr("Mean, deviation"),
             text(region.mean) + ",  " + text(region.deviation)},
            region.median
                ? QStringList{QObject::tr("Least, median, most"),
                              QStringList{text(region.minimum), text(region.median), text(region.maximum)}.join(",  ")}
                : QStringList{QObject::tr("Least, most"), text(region.minimum) + ",  " + text(region.maximum)},
            {QObject::tr("Pixels"), pixels}};
}

}  // namespace

MeasureCards::MeasureCards(const TabParts& parts, Workers& workers)
    : QObject(parts.home),
      document_(parts.document),
      workers_(workers),
      picture_(parts.picture),
      limit_(new Button("limit-esd", {.text = tr("Limit ESD to it")}, [this] { limitEsd(); })),
      facts_(new FactList),
      histogram_(new Plot("measure-histogram", tr("Region's histogram"))),
      profile_(new Plot("measure-profile", tr("Profile of the line"))) {
    setObjectName("measure-cards");
    auto* clearRegion = new Button("clear-region", {.text = tr("Clear the region")},
                                   [this] { clear(&inspections::MeasureSettings::region); });
    QWidget* region = lineUp(Qt::Vertical, {facts_, lineUp(Qt::Horizontal, {clearRegion, limit_}, 2, 8)}, 2, 8);
    region->setObjectName("measure-region");
    region->setContentsMargins(4, 0, 6, 0);
    cards_ = {new Card(tr("Measured"), region, 0.3), new Card(histogram_->accessibleName(), histogram_),
              new Card(profile_->accessibleName(), profile_, 2)};
    for (Card* card : cards_) {
        card->setParent(parts.home);
        card->setWanted(false);
        card->hide();
    }
    cards_[0]->menu()->addAction(tr("Copy with every digit"), this, [this] {
        QApplication::clipboard()->setText(toQt(io::jsonText(inspections::toJson(measurement_), 1)));
    });
    cards_[2]->menu()->addAction(tr("Clear the line"), this, [this] { clear(&inspections::MeasureSettings::line); });
    connect(profile_, &Plot::pointed, this, &MeasureCards::markAlongLine);
    connect(&document_, &Document::measureChanged, this, &MeasureCards::measure);
    connect(&picture_, &LayerView::recipeChanged, this, &MeasureCards::measure);
}

void MeasureCards::limitEsd() {
    document_.setInspection(inspections::esdInspection());
    document_.edit<inspections::EsdSettings>(
        [this](inspections::EsdSettings& settings) { settings.selection.region = document_.measure().region; });
    // It is now ESD's region, and two outlines in one place could not be told apart.
    clear(&inspections::MeasureSettings::region);
}

void MeasureCards::clear(std::vector<Point> inspections::MeasureSettings::*shape) {
    inspections::MeasureSettings shapes = document_.measure();
    (shapes.*shape).clear();
    document_.setMeasure(shapes);
}

void MeasureCards::markAlongLine(double distance) {
    const std::vector<Point>& ends = document_.measure().line;
    if (std::isnan(distance) || ends.size() != 2) return picture_.highlight({});
    // The profile's distances are between the layer's blocks of looks.
    const Size looks = picture_.shownLayer().looks;
    const double length = std::hypot((ends[1].x - ends[0].x) / looks.samples, (ends[1].y - ends[0].y) / looks.lines);
    const QLineF line(ends[0].x + 0.5, ends[0].y + 0.5, ends[1].x + 0.5, ends[1].y + 0.5);
    picture_.highlight(QList{line.pointAt(distance / std::max(1e-9, length))});
}

void MeasureCards::measure() {
    inspections::MeasureSettings shapes = document_.measure();
    // Such a tab has a profile of its own.
    if (document_.inspection().about().followsLine) shapes.line.clear();
    const session::OpenDataPtr& opened = document_.data();
    for (Card* card : cards_)
        card->setWanted(opened && !(card->body() == profile_ ? shapes.line : shapes.region).empty());
    if (!opened || (shapes.region.empty() && shapes.line.empty())) {
        if (workers_.isBusy(Workers::Measuring)) workers_.cancel(Workers::Measuring);
        measurement_ = {};
        return;
    }
    limit_->setVisible(inspections::esdInspection().refusal(opened->input).empty() && picture_.shownLayer().onScene);
    workers_.cancel(Workers::Measuring);
    facts_->setEnabled(false);
    workers_.compute(Workers::Measuring,
                     [this, shapes, recipe = picture_.recipe()](Context& context, const Workers::Post& post) {
                         post([this, measurement = inspections::measureLayer(recipe.make(context), shapes, context)] {
                             showMeasurement(measurement);
                         });
                     });
}

void MeasureCards::showMeasurement(const inspections::LayerMeasurement& measurement) {
    measurement_ = measurement;
    const inspections::MeasureSettings& shapes = document_.measure();
    const Region box = inspections::boundsOf(shapes.region);
    cards_[0]->setUnits(tr("%1 at %2, %3").arg(toQt(pixelSizeText(box.size()))).arg(box.sample).arg(box.line));
    facts_->setRows(measurement.region ? regionFacts(*measurement.region) : FactList::Rows());
    facts_->setEnabled(true);
    histogram_->setContent(measurement.region ? sharesPlot(measurement.region->histogram, measuredTitle(measurement))
                                              : PlotContent());
    PlotContent profile = profilePlot(measurement);
    if (const std::vector<Point>& ends = shapes.line; ends.size() == 2)
        profile.units = tr("%1, over %2 px from %3, %4")
                            .arg(measuredTitle(measurement),
                                 decimalText(std::hypot(ends[1].x - ends[0].x, ends[1].y - ends[0].y), 1))
                            .arg(ends[0].x)
                            .arg(ends[0].y);
    if (measurement.profileIsCut) profile.units += tr(", cut to the image");
    if (std::ranges::all_of(profile.series, [](const PlotContent::Series& series) { return series.x.empty(); }))
        profile.units = tr("the line lies outside this layer");
    profile_->setContent(profile);
}

}  // namespace burstlens::window
