#include "app/window/tabs/keypoints/match_tab.h"

#include "app/inspections/keypoints/match_inspection.h"

namespace burstlens {
namespace {

using Findings = std::shared_ptr<const MatchFindings>;

constexpr QRgb inlierColour = 0xFF50E070;
constexpr QRgb outlierColour = 0xFFFF5050;
/// More lines than this hide both images. Every match still has its two dots.
constexpr std::size_t mostLines = 200;

}  // namespace

MatchTab::MatchTab(Document& document, LayerView& picture)
    : Tab(document, picture), ratios_(new Plot("ratios")), misses_(new Plot("misses")) {
    arrange({ratios_, misses_}, {1, 1});
    connect(ratios_, &Plot::thresholdDragged, this, [&document](double at) {
        document.setParameter("ratio", std::round(100 * std::clamp(at, 0.0, 1.0)) / 100);
    });
    connect(misses_, &Plot::thresholdDragged, this, [&document](double at) {
        document.setParameter("tolerance", std::round(10 * std::clamp(at, 0.1, 10.0)) / 10);
    });
}

void MatchTab::refresh() {
    const Result* result = document().result();
    for (const auto& [plot, curve, name, bottom, left] :
         {std::tuple(ratios_, "ratios", "ratio", tr("Distance to the nearest over that to the next"), tr("Keypoints")),
          std::tuple(misses_, "misses", "tolerance",
                     tr("Pixels from the homography (green lines are within, red ones not)"), tr("Matches"))}) {
        const double most = document().parameters().number(name);
        plot->setContent(result != nullptr ? histogramPlot(result->curves.at(curve), bottom, left,
                                                           [most](double value) { return value < most; })
                                           : PlotContent());
        plot->setThreshold(most, QString::number(most));
    }
}

MarkOverlay::Source MatchTab::marks(const Result& result, const Parameters&) const {
    const auto* findings = std::any_cast<Findings>(&result.details);
    if (findings == nullptr || picture().shownLayer().id != "matches") return nullptr;
    return [found = *findings, first = document().scene()->pictures[0].size()](const QRectF& visible) {
        const auto onFirst = [](Point p) { return QPointF(p.x + 0.5, p.y + 0.5); };
        const auto onSecond = [&](Point p) { return onFirst(p) + QPointF(found->secondLeft, 0); };
        Marks marks;
        for (const Match& match : found->matches) {
            const QLineF line(onFirst(match.from), onSecond(match.to));
            if (!visible.contains(line.p1()) && !visible.contains(line.p2())) continue;
            const QRgb colour = match.inlier ? inlierColour : outlierColour;
            if (marks.lines.size() < mostLines) marks.lines.push_back({line, colour});
            for (const QPointF end : {line.p1(), line.p2()}) marks.circles.push_back({end, 0, noData, colour});
        }
        QPolygonF frame;
        for (const QPointF& corner :
             found->homography ? QPolygonF(QRectF(-0.5, -0.5, first.samples, first.lines)) : QPolygonF())
            frame << onSecond(transformed(*found->homography, {corner.x(), corner.y()}));
        if (std::all_of(frame.begin(), frame.end(), [](QPointF corner) { return corner.manhattanLength() < 1e7; }))
            marks.highlights = {frame};
        return marks;
    };
}

}  // namespace burstlens
