#include "app/window/tabs/keypoints/match_tab.h"

#include "app/inspections/keypoints/findings.h"

namespace burstlens::window {
namespace {

constexpr QRgb inlierColour = 0xFF50E070;
constexpr QRgb outlierColour = 0xFFFF5050;
/// More lines than this hide both images. Every match still has its two dots.
constexpr std::size_t mostLines = 200;

/// Where a pixel's centre lies in the layer that shows both images, for an image that starts at `left`.
QPointF onLayer(Point pixel, int left) { return {left + pixel.x + 0.5, pixel.y + 0.5}; }

Marks matchMarks(const inspections::MatchSet& set, int secondLeft, const QRectF& visible) {
    Marks marks;
    for (const inspections::Match& match : set.matches) {
        const QLineF line(onLayer(match.from, 0), onLayer(match.to, secondLeft));
        if (!visible.contains(line.p1()) && !visible.contains(line.p2())) continue;
        const QRgb colour = match.inlier ? inlierColour : outlierColour;
        if (marks.lines.size() < mostLines) marks.lines.push_back({line, colour});
        for (const QPointF end : {line.p1(), line.p2()}) marks.circles.push_back({end, 0, noData, colour});
    }
    return marks;
}

/// The first image's border on the second. It is empty if the homography throws a corner too far to draw.
QPolygonF footprint(const Homography& homography, Size first, int secondLeft) {
    QPolygonF border;
    for (const QPointF& corner : QPolygonF(QRectF(-0.5, -0.5, first.samples, first.lines)))
        border << onLayer(transformed(homography, {corner.x(), corner.y()}), secondLeft);
    const bool isNear = std::ranges::all_of(border, [](QPointF corner) { return corner.manhattanLength() < 1e7; });
    return isNear ? border : QPolygonF();
}

/// Shows counts whose values are kept below a limit.
void showWithLimit(Plot& plot, const inspections::Curve& counts, double limit, const QString& bottom,
                   const QString& left) {
    plot.setContent(histogramPlot(counts, bottom, left, [limit](double value) { return value < limit; }));
    plot.setThreshold(limit, QString::number(limit));
}

}  // namespace

MatchTab::MatchTab(Document& document, LayerView& picture)
    : Tab(document, picture), ratios_(new Plot("ratios")), misses_(new Plot("misses")) {
    arrange({ratios_, misses_}, {1, 1});
    connect(ratios_, &Plot::thresholdDragged, this, [&document](double at) {
        const double ratio = std::round(100 * std::clamp(at, 0.0, 1.0)) / 100;
        document.edit<inspections::MatchSettings>(
            [ratio](inspections::MatchSettings& settings) { settings.ratio = ratio; });
    });
    connect(misses_, &Plot::thresholdDragged, this, [&document](double at) {
        const double tolerance = std::round(10 * std::clamp(at, 0.1, 10.0)) / 10;
        document.edit<inspections::MatchSettings>(
            [tolerance](inspections::MatchSettings& settings) { settings.tolerance = tolerance; });
    });
}

void MatchTab::refresh() {
    const auto& settings = document().parameters().as<inspections::MatchSettings>();
    const auto* found = findings<inspections::MatchFindings>();
    showWithLimit(*ratios_, found != nullptr ? found->ratios : inspections::Curve(), settings.ratio,
                  tr("Lowe's ratio (nearest over second-nearest distance)"), tr("Keypoints"));
    showWithLimit(*misses_, found != nullptr ? found->misses : inspections::Curve(), settings.tolerance,
                  tr("Pixels from the homography (green lines are within, red ones not)"), tr("Matches"));
}

MarkOverlay::Source MatchTab::marks(const inspections::Result& result, const inspections::Parameters&) const {
    const auto* found = result.findings<inspections::MatchFindings>();
    if (found == nullptr || picture().shownLayer().id != "matches") return nullptr;
    const Size first = document().data()->input.first().size();
    return [set = found->set, secondLeft = found->secondLeft, first](const QRectF& visible) {
        Marks marks = matchMarks(*set, secondLeft, visible);
        if (set->homography) marks.highlights = {footprint(*set->homography, first, secondLeft)};
        return marks;
    };
}

}  // namespace burstlens::window
