#include "app/window/tabs/keypoints/keypoints_tab.h"

#include <fmt/format.h>

#include <QtMath>

#include "app/inspections/keypoints/keypoints_inspection.h"
#include "app/window/qt_text.h"
#include "widgets/controls.h"

namespace burstlens::window {
namespace {

constexpr int patchPixels = 160;
constexpr QRgb darkBlob = 0xFF35C8FF;
constexpr QRgb brightBlob = 0xFFFFA020;
/// The octaves' colours, from SIFT's octave −1 on.
constexpr std::array<QRgb, 6> octaveColours{0xFFFFFFFF, 0xFFFFE040, 0xFF35C8FF, 0xFFFF60C8, 0xFF50E070, 0xFFFF7030};

QRgb colourOf(const Keypoint& keypoint, bool byOctave) {
    if (byOctave || keypoint.laplacian == 0)
        return octaveColours.at(keypoint.octave < 0 ? 0 : 1 + keypoint.octave % (octaveColours.size() - 1));
    return keypoint.laplacian > 0 ? darkBlob : brightBlob;
}

QPointF centreOf(const Keypoint& keypoint) { return {keypoint.x + 0.5, keypoint.y + 0.5}; }

QPixmap patchPicture(const std::vector<float>& patch) {
    constexpr int side = inspections::KeypointFindings::patchSide;
    QImage image(side, side, QImage::Format_ARGB32);
    for (int at = 0; at < side * side; ++at) {
        const int grey = std::isnan(patch[at]) ? 0 : qRound(255 * std::clamp(patch[at], 0.0F, 1.0F));
        image.setPixel(at % side, at / side, qRgba(grey, grey, grey, std::isnan(patch[at]) ? 0 : 255));
    }
    return QPixmap::fromImage(image.scaled(patchPixels, patchPixels, Qt::KeepAspectRatio, Qt::SmoothTransformation));
}

/// The histogram of responses, faint below the threshold, or below the weakest that a limit keeps.
PlotContent responsesPlot(const inspections::KeypointFindings& found, double threshold) {
    const inspections::Curve& counts = found.responses;
    if (counts.x.empty()) return {};
    const inspections::Detection& detection = found.detection;
    double weakest = threshold;
    if (detection.limited && detection.count > 0) weakest = detection.all->keypoints[detection.count - 1].response;
    PlotContent content = histogramPlot(counts, QObject::tr("Response"), QObject::tr("Maxima"),
                                        [weakest](double response) { return response >= weakest; });
    content.bottom.low = std::min(counts.x.front(), threshold > 0 ? threshold : 1) / 2;
    content.bottom.high = std::max(counts.x.back(), threshold) * 2;
    content.bottom.logarithmic = true;
    if (detection.limited)
        content.marks = {{.orientation = Qt::Vertical, .at = weakest, .label = QObject::tr("limit")}};
    return content;
}

std::vector<Fact> describeKeypoint(const Keypoint& keypoint) {
    std::string blob = "not known";
    if (keypoint.laplacian > 0) blob = "dark (blue circles)";
    if (keypoint.laplacian < 0) blob = "bright (orange circles)";
    return {{"x, y", fmt::format("{:.2f}, {:.2f}", keypoint.x, keypoint.y)},
            {"Size", fixedText(keypoint.size, 1)},
            {"Angle", fmt::format("{:.1f}°", keypoint.angle)},
            {"Response", roughText(keypoint.response)},
            {"Octave", std::to_string(keypoint.octave)},
            {"Blob", blob}};
}

PlotContent descriptorPlot(const io::Features& picked) {
    PlotContent::Series bars{.style = PlotContent::Style::Bars};
    for (const auto value : picked.descriptors) {
        bars.x.push_back(static_cast<double>(bars.x.size()));
        bars.y.push_back(value);
    }
    return {.bottom = axisAround(QObject::tr("Descriptor value"), {&bars.x}, 0.01),
            .left = axisAround(" ", {&bars.y}),
            .series = {bars}};
}

/// A circle for each keypoint in view, and a ring around the picked one.
Marks keypointMarks(const inspections::Detection& detection, const inspections::KeypointSettings& settings,
                    const QRectF& visible) {
    const bool byOctave = settings.colouring == inspections::KeypointColouring::Octave;
    const bool upright = settings.detector.kind == inspections::Detector::Surf && settings.detector.upright;
    Marks marks;
    // The strongest come last, so that they lie on top.
    for (std::size_t index = detection.count; index-- > 0;) {
        const Keypoint& keypoint = detection.all->keypoints[index];
        const float radius = keypoint.size / 2;
        if (!visible.adjusted(-radius, -radius, radius, radius).contains(centreOf(keypoint))) continue;
        marks.circles.push_back(
            {centreOf(keypoint), radius, upright ? noData : keypoint.angle, colourOf(keypoint, byOctave)});
    }
    const Keypoint& picked = detection.all->keypoints[std::min<std::size_t>(settings.pick, detection.count - 1)];
    QPolygonF& ring = marks.highlights.emplace_back();
    for (int degrees = 0; degrees < 360; degrees += 10)
        ring << centreOf(picked) + QLineF::fromPolar(picked.size / 2, degrees).p2();
    return marks;
}

}  // namespace

KeypointsTab::KeypointsTab(Document& document, LayerView& picture)
    : Tab(document, picture),
      responses_(new Plot("responses")),
      patch_(new QLabel),
      facts_(new FactList),
      descriptor_(new Plot("descriptor")) {
    patch_->setObjectName("patch");
    patch_->setFixedWidth(patchPixels);
    patch_->setToolTip(
        tr("What the descriptor sees, with the keypoint's direction to the right. Click a keypoint to choose it"));
    arrange({responses_, lineUp(Qt::Horizontal, {patch_, lineUp(Qt::Vertical, {facts_}, 1)}, 1, 8), descriptor_},
            {4, 3, 4});
    connect(responses_, &Plot::thresholdDragged, this, [this](double at) { setThreshold(roundDragged(at)); });
}

/// Each detector has a threshold of its own, with its own limits.
void KeypointsTab::setThreshold(double threshold) {
    const inspections::Parameters& parameters = document().parameters();
    inspections::KeypointSettings changed = parameters.as<inspections::KeypointSettings>();
    changed.detector.threshold() = threshold;
    for (const auto& [name, value] : parameters.differences(changed)) {
        const inspections::Parameter& limits = parameters.declaration(name);
        document().setParameter(name, std::clamp(threshold, limits.minimum, limits.maximum));
    }
}

void KeypointsTab::refresh() {
    const double threshold = document().parameters().as<inspections::KeypointSettings>().detector.threshold();
    const auto* found = findings<inspections::KeypointFindings>();
    const PlotContent content = found != nullptr ? responsesPlot(*found, threshold) : PlotContent();
    responses_->setContent(content);
    responses_->setThreshold(std::max(threshold, content.bottom.low), tr("threshold %1").arg(threshold));
    showPicked();
}

void KeypointsTab::showPicked() {
    const auto* found = findings<inspections::KeypointFindings>();
    if (found == nullptr || found->detection.count == 0) {
        patch_->clear();
        facts_->setFacts({});
        descriptor_->setContent({});
        return;
    }
    if (!found->picked) return;  // The last one stays until this one is described.
    patch_->setPixmap(patchPicture(found->patch));
    facts_->setFacts(toQt(describeKeypoint(found->picked->keypoints[0])));
    descriptor_->setContent(descriptorPlot(*found->picked));
}

MarkOverlay::Source KeypointsTab::marks(const inspections::Result& result,
                                        const inspections::Parameters& parameters) const {
    const auto* found = result.findings<inspections::KeypointFindings>();
    if (found == nullptr || found->detection.count == 0 || !showsKeypoints()) return nullptr;
    return [detection = found->detection, settings = parameters.as<inspections::KeypointSettings>()](
               const QRectF& visible) { return keypointMarks(detection, settings, visible); };
}

void KeypointsTab::clicked(QPointF scenePoint) {
    const auto* found = findings<inspections::KeypointFindings>();
    if (found == nullptr || !showsKeypoints()) return;
    constexpr double reachPixels = 12;
    const ViewTransform& view = picture().view().transform();
    std::optional<int> nearest;
    double least = qInf();
    for (std::size_t index = 0; index < found->detection.count; ++index) {
        const Keypoint& keypoint = found->detection.all->keypoints[index];
        const QPointF apart = view.toWidget(centreOf(keypoint)) - view.toWidget(scenePoint);
        const double squared = QPointF::dotProduct(apart, apart);
        const double reach = std::max(reachPixels, view.zoom * keypoint.size / 2);
        if (squared >= least || squared > reach * reach) continue;
        nearest = static_cast<int>(index);
        least = squared;
    }
    if (nearest)
        document().edit<inspections::KeypointSettings>(
            [&](inspections::KeypointSettings& settings) { settings.pick = *nearest; });
}

}  // namespace burstlens::window
