#include "app/window/tabs/keypoints/keypoint_marks.h"

#include <QLineF>
#include <QObject>
#include <QPolygonF>
#include <QString>
#include <algorithm>
#include <array>
#include <span>

#include "app/inspections/keypoints/detector.h"
#include "app/inspections/keypoints/findings.h"
#include "app/inspections/keypoints/matches.h"
#include "app/inspections/keypoints/settings.h"
#include "widgets/look/numbers.h"
#include "widgets/look/tag.h"
#include "widgets/picture/marks.h"

namespace burstlens::window {
namespace {

constexpr QRgb darkBlob = 0xFF4FE0FF;
constexpr QRgb brightBlob = 0xFFFFD23F;
/// The octaves' colours, from SIFT's octave −1 on.
constexpr std::array<QRgb, 6> octaveColours{0xFFFFFFFF, brightBlob, darkBlob, 0xFFFF60C8, 0xFFB48CFF, 0xFFFF9040};
constexpr QRgb inlierColour = brightBlob;
constexpr QRgb outlierColour = 0xFFFF60C8;

constexpr std::size_t mostCircles = 40;
/// More lines than this hide both images.
constexpr std::size_t mostLines = 20;

QRgb octaveColour(int octave) { return octaveColours.at(octave < 0 ? 0 : 1 + octave % (octaveColours.size() - 1)); }

void addLegendEntry(Tag& legend, QRgb colour, const QString& text) {
    legend.parts << TagPart{.kind = TagPart::Kind::Dot, .colour = colour, .startsGroup = true} << TagPart{.text = text};
}

QPolygonF ringAround(QPointF centre, double radius) {
    QPolygonF ring;
    for (int degrees = 0; degrees < 360; degrees += 10) ring << centre + QLineF::fromPolar(radius, degrees).p2();
    return ring;
}

Marks keypointMarks(const inspections::Detection& detection, const inspections::KeypointSettings& settings,
                    bool byOctave, const QRectF& visible) {
    const bool isUpright = settings.detector.kind == inspections::Detector::Surf && settings.detector.upright;
    Marks marks;
    for (const Keypoint& keypoint : std::span(detection.all->keypoints).first(detection.count)) {
        const QPointF centre = centreOf(keypoint);
        if (!visible.contains(centre)) continue;
        const QRgb blobColour = keypoint.laplacian > 0 ? darkBlob : brightBlob;
        const QRgb colour = byOctave ? octaveColour(keypoint.octave) : blobColour;
        marks.dots.push_back({centre, colour});
        const auto overlaps = [&](const Marks::Circle& circle) {
            return QLineF(circle.centre, centre).length() < circle.radius + keypoint.size / 2;
        };
        if (marks.circles.size() < mostCircles && std::ranges::none_of(marks.circles, overlaps))
            marks.circles.push_back({centre, keypoint.size / 2, isUpright ? noData : keypoint.angle, colour});
    }
    std::ranges::reverse(marks.dots);  // The strongest lie on top.

    const Keypoint& picked = detection.all->keypoints[std::min<std::size_t>(settings.pick, detection.count - 1)];
    marks.highlights = {ringAround(centreOf(picked), picked.size / 2)};
    return marks;
}

/// Where a pixel's centre lies in the layer that shows both images, for an image that starts at `left`.
QPointF onLayer(Point pixel, int left) { return {left + pixel.x + 0.5, pixel.y + 0.5}; }

QLineF matchLine(const inspections::Match& match, int secondLeft) {
    return {onLayer(match.from, 0), onLayer(match.to, secondLeft)};
}

/// The strongest come first, and the first `mostLines` get a line.
std::vector<inspections::Match> matchesInView(const inspections::MatchSet& set, bool inliersOnly, int secondLeft,
                                              const QRectF& visible) {
    std::vector<inspections::Match> matches = set.shown(inliersOnly);
    std::erase_if(matches, [&](const inspections::Match& match) {
        const QLineF line = matchLine(match, secondLeft);
        return !visible.contains(line.p1()) && !visible.contains(line.p2());
    });
    return matches;
}

Marks matchMarks(const std::vector<inspections::Match>& matches, int secondLeft) {
    Marks marks;
    for (const inspections::Match& match : matches) {
        const QLineF line = matchLine(match, secondLeft);
        const QRgb colour = match.inlier ? inlierColour : outlierColour;
        if (marks.lines.size() < mostLines) marks.lines.push_back({line, colour});
        for (const QPointF end : {line.p1(), line.p2()}) marks.dots.push_back({end, colour});
    }
    return marks;
}

/// A ring of each keypoint's size, and the line between the two.
std::vector<QPolygonF> pickedMatchShapes(const inspections::PickedMatch& picked, int secondLeft) {
    const QLineF line = matchLine(picked.match, secondLeft);
    return {ringAround(line.p1(), picked.keypoints[0].size / 2), ringAround(line.p2(), picked.keypoints[1].size / 2),
            QPolygonF({line.p1(), line.center(), line.p2()})};
}

double distanceToSegment(QPointF point, const QLineF& line) {
    const QPointF along = line.p2() - line.p1();
    const double share = QPointF::dotProduct(point - line.p1(), along) / QPointF::dotProduct(along, along);
    return QLineF(point, line.pointAt(std::clamp(share, 0.0, 1.0))).length();
}

/// It is empty if the homography throws a corner too far to draw.
QPolygonF footprint(const Homography& homography, Size first, Size second, int secondLeft) {
    QPolygonF border;
    for (const QPointF& corner : QPolygonF(QRectF(-0.5, -0.5, first.samples, first.lines)))
        border << onLayer(transformed(homography, {corner.x(), corner.y()}), secondLeft);
    const bool isNear = std::ranges::all_of(border, [](QPointF corner) { return corner.manhattanLength() < 1e7; });
    return isNear ? border.intersected(QRectF(secondLeft, 0, second.samples, second.lines)) : QPolygonF();
}

}  // namespace

Annotations annotateKeypoints(const Annotated& subject) {
    const auto* found = subject.findings<inspections::KeypointFindings>();
    if (found == nullptr || found->detection.count == 0 || subject.layer.id != "keypoints") return {};
    const auto& settings = subject.task.parameters.as<inspections::KeypointSettings>();
    const bool byOctave = settings.colouring == inspections::KeypointColouring::Octave || !found->darkCount;

    Annotations annotations{.marks = [detection = found->detection, settings, byOctave](const QRectF& visible) {
        return keypointMarks(detection, settings, byOctave, visible);
    }};
    Tag& legend = annotations.legend;
    if (byOctave) {
        legend.parts.push_back({.kind = TagPart::Kind::Dim, .text = QObject::tr("Octave")});
        for (const auto& [octave, count] : found->countByOctave)
            addLegendEntry(legend, octaveColour(octave), decimalText(octave, 0));
    } else {
        addLegendEntry(legend, darkBlob, QObject::tr("Dark blob"));
        addLegendEntry(legend, brightBlob, QObject::tr("Bright blob"));
    }
    legend.parts.push_back(
        {.kind = TagPart::Kind::Dim, .text = QObject::tr("Circles: the strongest"), .startsGroup = true});
    return annotations;
}

Annotations annotateMatches(const Annotated& subject) {
    const auto* found = subject.findings<inspections::MatchFindings>();
    if (found == nullptr || subject.layer.id != "matches") return {};
    const Size first = subject.task.data->input.first().size();
    const Size second = subject.task.data->input.picture(1).size();
    const bool inliersOnly = subject.task.parameters.as<inspections::MatchSettings>().inliersOnly;
    std::vector<QPolygonF> highlights;
    if (found->picked) highlights = pickedMatchShapes(*found->picked, found->secondLeft);
    if (const auto& homography = found->set->homography)
        highlights.push_back(footprint(*homography, first, second, found->secondLeft));
    Annotations annotations{
        .marks = [set = found->set, secondLeft = found->secondLeft, inliersOnly, highlights](const QRectF& visible) {
            Marks marks = matchMarks(matchesInView(*set, inliersOnly, secondLeft, visible), secondLeft);
            marks.highlights = highlights;
            return marks;
        }};
    addLegendEntry(annotations.legend, inlierColour, QObject::tr("Inlier"));
    if (!inliersOnly) addLegendEntry(annotations.legend, outlierColour, QObject::tr("Outlier"));
    annotations.legend.parts.push_back(
        {.kind = TagPart::Kind::Dim, .text = QObject::tr("Lines: the strongest"), .startsGroup = true});
    return annotations;
}

std::optional<inspections::Match> matchNear(QPointF point, const inspections::MatchFindings& found, bool inliersOnly,
                                            const ViewTransform& view, const QRectF& visible) {
    // A line counts as this much further away, since it may pass over many dots.
    constexpr double lineHandicap = clickReach / 2;
    const std::vector<inspections::Match> matches = matchesInView(*found.set, inliersOnly, found.secondLeft, visible);
    const QPointF pointer = view.toWidget(point);
    std::optional<inspections::Match> nearest;
    double least = clickReach;
    for (std::size_t index = 0; index < matches.size(); ++index) {
        const QLineF inLayer = matchLine(matches[index], found.secondLeft);
        const QLineF line(view.toWidget(inLayer.p1()), view.toWidget(inLayer.p2()));
        double distance = std::min(QLineF(pointer, line.p1()).length(), QLineF(pointer, line.p2()).length());
        if (index < mostLines) distance = std::min(distance, distanceToSegment(pointer, line) + lineHandicap);
        if (distance >= least) continue;
        nearest = matches[index];
        least = distance;
    }
    return nearest;
}

}  // namespace burstlens::window
