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
    QPolygonF& ring = marks.highlights.emplace_back();
    for (int degrees = 0; degrees < 360; degrees += 10)
        ring << centreOf(picked) + QLineF::fromPolar(picked.size / 2, degrees).p2();
    return marks;
}

/// Where a pixel's centre lies in the layer that shows both images, for an image that starts at `left`.
QPointF onLayer(Point pixel, int left) { return {left + pixel.x + 0.5, pixel.y + 0.5}; }

Marks matchMarks(const inspections::MatchSet& set, int secondLeft, const QRectF& visible) {
    Marks marks;
    for (const inspections::Match& match : set.matches) {
        const QLineF line(onLayer(match.from, 0), onLayer(match.to, secondLeft));
        if (!visible.contains(line.p1()) && !visible.contains(line.p2())) continue;
        const QRgb colour = match.inlier ? inlierColour : outlierColour;
        if (marks.lines.size() < mostLines) marks.lines.push_back({line, colour});
        for (const QPointF end : {line.p1(), line.p2()}) marks.dots.push_back({end, colour});
    }
    return marks;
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
    Annotations annotations{
        .marks = [set = found->set, secondLeft = found->secondLeft, first, second](const QRectF& visible) {
            Marks marks = matchMarks(*set, secondLeft, visible);
            if (set->homography) marks.highlights = {footprint(*set->homography, first, second, secondLeft)};
            return marks;
        }};
    addLegendEntry(annotations.legend, inlierColour, QObject::tr("Inlier"));
    addLegendEntry(annotations.legend, outlierColour, QObject::tr("Outlier"));
    annotations.legend.parts.push_back(
        {.kind = TagPart::Kind::Dim, .text = QObject::tr("Lines: the strongest"), .startsGroup = true});
    return annotations;
}

}  // namespace burstlens::window
