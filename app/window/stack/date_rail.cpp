#include "app/window/stack/date_rail.h"

#include <QContextMenuEvent>
#include <QMenu>
#include <algorithm>
#include <array>

#include "app/engine/mosaic.h"
#include "app/inspections/pair_layers.h"
#include "app/session/chosen_pair.h"
#include "app/window/qt_text.h"
#include "app/window/rail/thumbnail.h"
#include "widgets/controls/controls.h"

namespace burstlens::window {
namespace {

/// The middle of a date's amplitude, which takes little reading, or an interferogram that has the date.
Layer layerOfDate(const inspections::Input& input, insar::DateIndex date) {
    if (input.network) {
        const std::vector<insar::Arc>& arcs = input.network->arcs;
        auto arc = std::ranges::find(arcs, date, &insar::Arc::second);
        if (arc == arcs.end()) arc = std::ranges::find(arcs, date, &insar::Arc::first);
        return Picture::of("phase", input.network->products.at(arc - arcs.begin()).values).layer("phase", "Phase");
    }
    const Field slc = input.stack()->slc(date);
    const Region middle =
        Region{slc.size().lines / 2, slc.size().samples / 2, 0, 0}.grown({200, 1200}).intersected(slc.raster->bounds());
    return Picture::of("amplitude", {crop(slc.raster, middle), {.spacing = slc.grid.spacing}, slc.quantity})
        .layer("amplitude", "Amplitude");
}

}  // namespace

DateRail::DateRail(Document& document, Workers& workers, StackSurvey& survey)
    : TileList("dates", tr("Dates"), workers), document_(document), survey_(survey) {
    connect(&document, &Document::dataChanged, this, &DateRail::followData);
    connect(&document, &Document::demoRetuned, this, &DateRail::followData);
    connect(&survey, &StackSurvey::changed, this, [this] {
        const inspections::StackFindings* findings = survey_.findings();
        for (int row = 0; findings != nullptr && row < std::min<int>(count(), static_cast<int>(findings->dates.size()));
             ++row)
            tiles().setNote(row, toQt(findings->dates[row].name + '\n' + findings->dates[row].reason).trimmed());
        viewport()->update();
    });
}

void DateRail::followData() {
    const inspections::Input& input = document_.data()->input;
    if (std::exchange(listedKey_, survey_.stackKey()) != survey_.stackKey()) {
        tiles().setItems(survey_.shortNames(), [input](int row, QSize size, Context& context) {
            return makeThumbnail(layerOfDate(input, row), size, context);
        });
        emit countChanged();
    }
    if (count() == 0) return;
    setCurrentIndex(tiles().index(static_cast<int>(input.chosen[1])));
    viewport()->update();
}

TileList::Tile DateRail::tileAt(int row) const {
    if (!survey_.hasStack()) return {};
    const auto [reference, secondary] = document_.data()->input.chosen;
    const auto date = static_cast<insar::DateIndex>(row);
    Tile tile{.isShown = date == secondary};
    if (date == reference || date == secondary) tile.chip = date == reference ? tr("Ref") : tr("Sec");
    const inspections::StackFindings* findings = survey_.findings();
    if (findings == nullptr || date >= findings->dates.size()) return tile;
    using Status = inspections::StackFindings::Status;
    if (const Status status = findings->dates[date].status; status != Status::Pass)
        tile.verdict = Verdict{status == Status::Fail ? Verdict::Fail : Verdict::Undecided};
    return tile;
}

void DateRail::choose(insar::DateIndex date, std::size_t role) {
    document_.choosePair(session::pairWith(document_.data()->input, date, role));
}

void DateRail::step(int by) {
    const inspections::Input& input = document_.data()->input;
    const auto dates = static_cast<std::ptrdiff_t>(input.dateCount());
    const auto reference = static_cast<std::ptrdiff_t>(input.chosen[0]);
    // All pairs are counted row by row, and a stack of images stays in its reference's row.
    const std::ptrdiff_t first = input.network ? 0 : reference * dates;
    const std::ptrdiff_t end = input.network ? dates * dates : first + dates;
    for (auto at = reference * dates + static_cast<std::ptrdiff_t>(input.chosen[1]) + by; at >= first && at < end;
         at += by) {
        const std::array pair{static_cast<insar::DateIndex>(at / dates), static_cast<insar::DateIndex>(at % dates)};
        if (session::isPair(input, pair)) return document_.choosePair(pair);
    }
}

void DateRail::mousePressEvent(QMouseEvent* event) {
    const int row = indexAt(event->pos()).row();
    if (row < 0 || event->button() != Qt::LeftButton) return;
    const bool isReference = static_cast<insar::DateIndex>(row) == document_.data()->input.chosen[0];
    choose(row, event->modifiers().testFlag(Qt::ShiftModifier) || isReference ? 0 : 1);
}

void DateRail::keyPressEvent(QKeyEvent* event) {
    if (event->key() != Qt::Key_Up && event->key() != Qt::Key_Down) return event->ignore();
    step(event->key() == Qt::Key_Up ? -1 : 1);
}

void DateRail::contextMenuEvent(QContextMenuEvent* event) {
    const int row = indexAt(event->pos()).row();
    if (row < 0) return;
    QMenu menu(this);
    addCommand(&menu, tr("Use as the reference"), {}, [&] { choose(row, 0); });
    addCommand(&menu, tr("Use as the secondary"), {}, [&] { choose(row, 1); });
    menu.exec(event->globalPos());
}

}  // namespace burstlens::window
