#include "app/window/tabs/keypoints/keypoints_tab.h"

#include <QtMath>

#include "app/inspections/keypoints/keypoints_inspection.h"
#include "app/window/qt_text.h"
#include "widgets/controls.h"

namespace burstlens {
namespace {

constexpr int patchPixels = 160;
constexpr QRgb darkBlob = 0xFF35C8FF;
constexpr QRgb brightBlob = 0xFFFFA020;
/// From SIFT's octave −1 on.
constexpr std::array<QRgb, 6> octaveColours{0xFFFFFFFF, 0xFFFFE040, 0xFF35C8FF, 0xFFFF60C8, 0xFF50E070, 0xFFFF7030};

QRgb colourOf(const Keypoint& keypoint, bool byOctave) {
    if (byOctave || keypoint.laplacian == 0)
        return octaveColours.at(keypoint.octave < 0 ? 0 : 1 + keypoint.octave % (octaveColours.size() - 1));
    return keypoint.laplacian > 0 ? darkBlob : brightBlob;
}

QPointF centreOf(const Keypoint& keypoint) { return {keypoint.x + 0.5, keypoint.y + 0.5}; }

QPixmap patchPicture(const std::vector<float>& patch) {
    constexpr int side = KeypointFindings::patchSide;
    QImage image(side, side, QImage::Format_ARGB32);
    for (int at = 0; at < side * side; ++at) {
        const int grey = std::isnan(patch[at]) ? 0 : qRound(255 * std::clamp(patch[at], 0.0F, 1.0F));
        image.setPixel(at % side, at / side, qRgba(grey, grey, grey, std::isnan(patch[at]) ? 0 : 255));
    }
    return QPixmap::fromImage(image.scaled(patchPixels, patchPixels, Qt::KeepAspectRatio, Qt::SmoothTransformation));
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
    connect(responses_, &Plot::thresholdDragged, this, [&document](double at) {
        const Parameter& threshold = document.parameters().declaration(thresholdNameOf(document.parameters()));
        document.setParameter(threshold.name, std::clamp(parseNumber(roughText(at, 2)).value_or(0), threshold.minimum,
                                                         threshold.maximum));
    });
}

void KeypointsTab::refresh() {
    const Parameters& parameters = document().parameters();
    const double threshold = parameters.number(thresholdNameOf(parameters));
    const auto* findings = details<KeypointFindings>();
    PlotContent content;
    if (findings != nullptr && !document().result()->curves.at("responses").x.empty()) {
        const Curve& curve = document().result()->curves.at("responses");
        const std::size_t count = findings->detection.count;
        const double weakest = findings->detection.limited && count > 0
                                   ? findings->detection.all->keypoints[count - 1].response
                                   : threshold;
        content =
            histogramPlot(curve, tr("Response"), tr("Maxima"), [&](double response) { return response >= weakest; });
        content.bottom = {tr("Response"), std::min(curve.x.front(), threshold > 0 ? threshold : 1) / 2,
                          std::max(curve.x.back(), threshold) * 2, true};
        if (findings->detection.limited) content.marks = {{Qt::Vertical, weakest, tr("limit")}};
    }
    responses_->setContent(content);
    responses_->setThreshold(std::max(threshold, content.bottom.low), tr("threshold %1").arg(threshold));
    showPicked();
}

void KeypointsTab::showPicked() {
    const auto* findings = details<KeypointFindings>();
    if (findings == nullptr || findings->detection.count == 0) {
        patch_->clear();
        facts_->setFacts({});
        return descriptor_->setContent({});
    }
    if (!findings->picked) return;  // The last one stays until this one is described.
    const Keypoint& k = findings->picked->keypoints[0];
    patch_->setPixmap(patchPicture(findings->patch));
    facts_->setFacts(toQt(std::vector<Fact>{{"x, y", fixedText(k.x, 2) + ", " + fixedText(k.y, 2)},
                                            {"Size", fixedText(k.size, 1)},
                                            {"Angle", fixedText(k.angle, 1) + "°"},
                                            {"Response", roughText(k.response)},
                                            {"Octave", std::to_string(k.octave)},
                                            {"Blob", k.laplacian > 0   ? "dark (blue circles)"
                                                     : k.laplacian < 0 ? "bright (orange circles)"
                                                                       : "not known"}}));
    PlotContent::Series bars{PlotContent::Style::Bars,
                             PlotContent::Ink::Main,
                             {},
                             {findings->picked->descriptors.begin(), findings->picked->descriptors.end()}};
    while (bars.x.size() < bars.y.size()) bars.x.push_back(static_cast<double>(bars.x.size()));
    descriptor_->setContent({.bottom = axisAround(tr("Descriptor value"), {&bars.x}, 0.01),
                             .left = axisAround(" ", {&bars.y}),
                             .series = {bars}});
}

MarkOverlay::Source KeypointsTab::marks(const Result& result, const Parameters& parameters) const {
    const auto* findings = std::any_cast<KeypointFindings>(&result.details);
    if (findings == nullptr || findings->detection.count == 0 || picture().shownLayer().id != "keypoints")
        return nullptr;
    return [detection = findings->detection, byOctave = parameters.text("colour-by") == "octave",
            picked = std::min<std::size_t>(parameters.whole("pick"), findings->detection.count - 1),
            upright = parameters.text("detector") == "surf" && parameters.isOn("upright")](const QRectF& visible) {
        Marks marks;
        // The strongest last, on top.
        for (std::size_t index = detection.count; index-- > 0;) {
            const Keypoint& keypoint = detection.all->keypoints[index];
            const float radius = keypoint.size / 2;
            if (visible.adjusted(-radius, -radius, radius, radius).contains(centreOf(keypoint)))
                marks.circles.push_back(
                    {centreOf(keypoint), radius, upright ? noData : keypoint.angle, colourOf(keypoint, byOctave)});
        }
        const Keypoint& keypoint = detection.all->keypoints[picked];
        QPolygonF& ring = marks.highlights.emplace_back();
        for (int degrees = 0; degrees < 360; degrees += 10)
            ring << centreOf(keypoint) + QLineF::fromPolar(keypoint.size / 2, degrees).p2();
        return marks;
    };
}

void KeypointsTab::clicked(QPointF scenePoint) {
    const auto* findings = details<KeypointFindings>();
    if (findings == nullptr || picture().shownLayer().id != "keypoints") return;
    constexpr double reachPixels = 12;
    const ViewTransform& view = picture().view().transform();
    std::optional<std::size_t> nearest;
    double least = qInf();
    for (std::size_t index = 0; index < findings->detection.count; ++index) {
        const Keypoint& keypoint = findings->detection.all->keypoints[index];
        const QPointF apart = view.toWidget(centreOf(keypoint)) - view.toWidget(scenePoint);
        const double squared = QPointF::dotProduct(apart, apart);
        const double reach = std::max(reachPixels, view.zoom * keypoint.size / 2);
        if (squared < least && squared <= reach * reach) std::tie(nearest, least) = std::pair(index, squared);
    }
    if (nearest) document().setParameter("pick", static_cast<double>(*nearest));
}

}  // namespace burstlens
