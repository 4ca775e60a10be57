#include "app/window/tabs/interferogram/interferogram_tab.h"

#include "app/geometry/orbit.h"
#include "app/inspections/interferogram/findings.h"
#include "app/inspections/interferogram/settings.h"
#include "app/window/picture/projection.h"
#include "app/window/tabs/offsets/offsets_tab.h"
#include "app/window/tabs/plots.h"
#include "widgets/look/numbers.h"
#include "widgets/picture/shape_tool.h"

namespace burstlens::window {

namespace {

using inspections::InterferogramFindings;
using inspections::MotionProfile;

/// In kilometres, or in pixels.
double plottedDistance(const MotionProfile& profile, double distance) {
    return profile.isInMetres ? distance / 1000 : distance;
}

QString distanceText(const MotionProfile& profile, double distance) {
    return numberText(plottedDistance(profile, distance)) + (profile.isInMetres ? " km" : " px");
}

PlotContent motionPlot(const InterferogramFindings& found) {
    if (!found.profile) return {.units = QObject::tr("draw a line with the ruler")};
    const MotionProfile& profile = *found.profile;
    PlotContent::Series curve{.y = profile.values};
    for (const double distance : profile.distances) curve.x.push_back(plottedDistance(profile, distance));
    const QString quantity = profile.isInCentimetres ? QObject::tr("cm towards the satellite") : QObject::tr("rad");
    const double length = plottedDistance(profile, profile.length);
    PlotContent content{
        .units = QObject::tr("%1 from the line's start, by %2").arg(quantity, profile.isInMetres ? "km" : "px"),
        .bottom = {profile.isInMetres ? QObject::tr("Along the line (km)") : QObject::tr("Along the line (px)"),
                   -0.03 * length, 1.03 * length},
        .left =
            axisAround(profile.isInCentimetres ? QObject::tr("Towards the satellite (cm)") : QObject::tr("Phase (rad)"),
                       {&curve.y}, 0.4),
        .series = {curve}};
    if (profile.stop) {
        const double stop = curve.x.at(profile.unwrapped);
        content.spans = {{stop, content.bottom.high}};
        content.marks = {{.orientation = Qt::Vertical, .at = stop, .label = QObject::tr("Not unwrapped")}};
    }
    const auto places = profile.extremes();
    if (!places) return content;

    PlotContent::Series& extremes =
        content.series.emplace_back(PlotContent::Series{.style = PlotContent::Style::Points});
    for (const std::size_t at : {std::ranges::min(*places), std::ranges::max(*places)}) {
        extremes.x.push_back(curve.x[at]);
        extremes.y.push_back(curve.y[at]);
        extremes.labels << signedDecimalText(curve.y[at], 1);
    }
    return content;
}

PlotContent cellCoherencePlot(const InterferogramFindings& found, const inspections::Parameters& parameters) {
    if (!found.coherence) return {};
    const double threshold = parameters.as<inspections::InterferogramSettings>().threshold;
    PlotContent content = sharesPlot(found.coherence->histogram, QObject::tr("Coherence"),
                                     [threshold](double value) { return value >= threshold; });
    content.units = QObject::tr("% of cells");
    content.threshold = {.orientation = Qt::Vertical, .at = threshold, .label = decimalText(threshold, 3)};
    return content;
}

void answerWithProfile(const InterferogramFindings& found, const MotionProfile& profile, Answer& answer) {
    answer.quantity = QObject::tr("Peak to trough along the profile");
    answer.value = profile.peakToTrough();
    answer.number = answer.value ? decimalText(*answer.value, 1) : QObject::tr("None");
    if (answer.value) answer.aside = profile.isInCentimetres ? QObject::tr("cm") : QObject::tr("rad");

    answer.verdict = {Verdict::Pass, QObject::tr("Unwrapped without a gap")};
    if (profile.hasGaps()) answer.verdict = {Verdict::Warning, QObject::tr("The line has gaps")};
    if (profile.unwrapped > 0 && profile.distances.back() - profile.distances.front() < 0.99 * profile.length)
        answer.verdict = {Verdict::Warning, QObject::tr("Part of the line is outside")};
    if (profile.stop)
        answer.verdict = {
            Verdict::Warning,
            QObject::tr("Stops after %1").arg(distanceText(profile, profile.distances[profile.unwrapped]))};
    if (profile.unwrapped == 0) answer.verdict = {Verdict::Warning, QObject::tr("No phase at the line's start")};
    if (answer.verdict->kind == Verdict::Pass && found.remains == InterferogramFindings::Remains::Topography)
        answer.verdict = {Verdict::Warning, QObject::tr("The topography is in it")};

    const double fringe = found.fringeCm.value_or(2 * std::numbers::pi);
    if (found.hasPhase && answer.value)
        answer.facts.push_back({QObject::tr("In fringes"), decimalText(*answer.value / fringe, 1)});
    if (profile.lowestCoherence)
        answer.facts.push_back({QObject::tr("Lowest coherence on the line"), decimalText(*profile.lowestCoherence, 2)});
    if (!profile.isInCentimetres || profile.values.empty() ||
        std::isnan(profile.values.front() + profile.values.back()))
        return;
    const double end = profile.values.back();
    answer.facts.push_back(
        {QObject::tr("End against start"),
         (end < 0 ? QObject::tr("%1 cm away") : QObject::tr("%1 cm towards")).arg(decimalText(std::abs(end), 1))});
}

void answerOfUnwrapped(const InterferogramFindings& found, Answer& answer) {
    const std::optional<Range> range = found.displacementCm ? found.displacementCm : found.values;
    answer.quantity = QObject::tr("Peak to trough");
    answer.number = QObject::tr("None");
    if (range) {
        answer.value = range->high - range->low;
        answer.number = decimalText(*answer.value, 1);
        answer.aside = found.displacementCm ? QObject::tr("cm") : QObject::tr("rad");
    }
    if (found.coherence && found.coherence->mean)
        answer.facts.push_back({QObject::tr("Mean coherence"), decimalText(*found.coherence->mean, 2)});
    if (found.fringeCm) answer.facts.push_back({QObject::tr("One fringe"), decimalText(*found.fringeCm, 2) + " cm"});
}

void answerWithoutProfile(const InterferogramFindings& found, Answer& answer) {
    if (found.product && !found.product->isWrapped()) return answerOfUnwrapped(found, answer);
    const auto count = [](std::int64_t number) { return decimalText(static_cast<double>(number), 0); };
    if (found.coherence) {
        answer.value = found.coherence->mean;
        answer.number = answer.value ? decimalText(*answer.value, 2) : QObject::tr("None");
        answer.facts = {{QObject::tr("Residues"), count(found.residues)}};
    } else {
        answer.quantity = QObject::tr("Residues");
        answer.value = static_cast<double>(found.residues);
        answer.number = count(found.residues);
    }
    answer.facts.push_back({QObject::tr("Residues before the filter"), count(found.residuesBefore)});
    if (found.fringeCm) answer.facts.push_back({QObject::tr("One fringe"), decimalText(*found.fringeCm, 2) + " cm"});
}

}  // namespace

InterferogramTab::InterferogramTab(const TabParts& parts)
    : Tab(parts, tr("Mean coherence"), {"threshold", "filter", "looks", "profile-width", "apply-esd"}) {
    markOnPicture(addPlot<InterferogramFindings>("motion-profile", tr("Profile"), motionPlot, 2),
                  [this](double distance) { return placeAlongLine(distance); });
    cards().back()->menu()->addAction(tr("Clear the line"), this,
                                      [this] { document().setMeasure({.region = document().measure().region}); });
    connect(addPlot<InterferogramFindings>("cell-coherence", tr("Coherence"), cellCoherencePlot),
            &Plot::thresholdDragged, this, [this](double at) {
                document().edit<inspections::InterferogramSettings>([at](inspections::InterferogramSettings& settings) {
                    settings.threshold = std::clamp(at, 0.0, 1.0);
                });
            });
}

void InterferogramTab::refreshOthers() {
    const inspections::Input* input = document().data() ? &document().data()->input : nullptr;
    cards().back()->setWanted(input != nullptr && (input->pair() || (input->phase && input->phase->coherence)));
}

QPolygonF InterferogramTab::placeAlongLine(double distance) const {
    const std::optional<MotionProfile>& profile = findings<InterferogramFindings>()->profile;
    const std::vector<Point>& ends = document().measure().line;
    if (!profile || ends.size() != 2) return {};
    const double share = distance / plottedDistance(*profile, std::max(1e-9, profile->length));
    const Grid grid = document().data()->input.grid();
    const std::optional<GeoPoint> start = grid.locate ? grid.locate(ends[0].y, ends[0].x) : std::nullopt;
    const std::optional<GeoPoint> end = grid.locate ? grid.locate(ends[1].y, ends[1].x) : std::nullopt;
    const std::optional<QPointF> onGround =
        start && end ? pointOn(grid, pointBetween(*start, *end, share)) : std::nullopt;
    return QList{
        onGround.value_or(QLineF(ends[0].x + 0.5, ends[0].y + 0.5, ends[1].x + 0.5, ends[1].y + 0.5).pointAt(share))};
}

std::optional<Distribution> InterferogramTab::distribution(const inspections::Parameter& parameter) const {
    if (parameter.name != "threshold") return std::nullopt;
    const auto* found = findings<InterferogramFindings>();
    if (found == nullptr || !found->coherence || !found->coherence->keptShare) return Distribution();
    const InterferogramFindings::Coherence& coherence = *found->coherence;
    Distribution shown{.x = coherence.histogram.x,
                       .heights = coherence.histogram.y,
                       .kept = tr("%1 kept").arg(percentText(coherence.keptShare.value()))};
    if (coherence.noise) shown.marks = {{*coherence.noise, tr("Noise")}};
    return shown;
}

void InterferogramTab::fillAnswer(const inspections::Result& result, Answer& answer) const {
    const auto& found = *result.findings<InterferogramFindings>();
    found.profile ? answerWithProfile(found, *found.profile, answer) : answerWithoutProfile(found, answer);
    if (found.coherence && found.coherence->misregistration) {
        answer.verdict = {Verdict::Warning, tr("Not coregistered")};
        answer.remedy = offerCoregistration(document());
    } else if (found.remains == InterferogramFindings::Remains::Topography) {
        answer.remedy = {tr("Download a DEM"), [this] { document().fetch(&session::Selection::dem); }};
    } else if (!found.profile) {
        answer.remedy = {tr("Draw a profile"), [this] { shapes().drawMeasure(ShapeTool::Shape::Line); }};
    } else if (found.profile->isInCentimetres) {
        answer.remedy = {found.reference ? tr("Move the reference place") : tr("Set a reference place"),
                         [this] { shapes().drawParameter("reference", ShapeTool::Shape::Point); }, false};
    }
}

Annotations annotateLineEnds(const Annotated& subject) {
    Annotations annotations;
    const auto* found = subject.findings<InterferogramFindings>();
    if (const std::vector<Point>& ends = subject.task.line; found != nullptr && found->profile && ends.size() == 2)
        annotations.outlines = {spotAt(ends[0], found->profile->isInMetres ? "0 km" : "0 px"),
                                spotAt(ends[1], distanceText(*found->profile, found->profile->length))};
    for (const Point& place : subject.task.parameters.as<inspections::InterferogramSettings>().reference)
        annotations.outlines << spotAt(place, QObject::tr("Reference, 0 cm"));
    return annotations;
}

}  // namespace burstlens::window
