#include "app/inspections/interferogram/cell_counts.h"

#include "app/engine/stage.h"
#include "app/engine/strips.h"
#include "app/insar/wrapped_phase.h"

namespace burstlens::inspections {
namespace {

std::string countsKey(const InterferogramCells& cells) {
    return makeKey("cell counts", cells.filtered, cells.coherence);
}

}  // namespace

CellCounter::CellCounter(const InterferogramCells& cells, Context& context)
    : cells_(cells), context_(context), coherence_({0, 1}, 10000, context.stream()) {}

void CellCounter::add(Region strip) {
    const auto count = [&](const RasterPtr& raster, Moments& total) {
        addMoments(raster->read(strip, context_).as<float>(), total, context_.stream());
    };
    // The filter needs the most cells around the strip, so what follows it finds its own in the cache.
    count(insar::residuesOf(cells_.filtered), after_);
    count(insar::residuesOf(cells_.unfiltered), before_);
    count(quantityOf(cells_.unfiltered, Quantity::Phase), phases_);
    if (cells_.coherence) coherence_.add(cells_.coherence->read(strip, context_).as<float>(), context_.stream());
}

std::shared_ptr<const CellCounts> CellCounter::finish() {
    return context_.remember(countsKey(cells_), [&] {
        return CellCounts{
            .valid = phases_.count,
            .residuesBefore = before_.count - before_.zeros,
            .residues = after_.count - after_.zeros,
            .coherence = cells_.coherence ? std::optional(coherence_.result(context_.stream())) : std::nullopt};
    });
}

std::shared_ptr<const CellCounts> countCells(const InterferogramCells& cells, Context& context) {
    CellCounter counter(cells, context);
    if (context.remembers(countsKey(cells))) return counter.finish();
    for (const Region strip : stripsOf({cells.filtered}, cells.filtered->bounds(), context)) {
        context.checkpoint({"Counting residues", 1.0 * strip.line / cells.size().lines});
        counter.add(strip);
    }
    return counter.finish();
}

}  // namespace burstlens::inspections
