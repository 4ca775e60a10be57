#pragma once

#include "app/engine/context.h"
#include "app/inspections/interferogram/cells.h"
#include "gpu/display/histogram.h"

namespace burstlens::inspections {

/// What one pass over all cells of an interferogram counts.
struct CellCounts {
    std::int64_t valid = 0;
    std::int64_t residuesBefore = 0;
    std::int64_t residues = 0;
    std::optional<Histogram> coherence;  ///< None for a raster of phase that comes without one.
};

/// Counts the strips of a pass that may have another purpose too, such as an export.
class CellCounter {
public:
    CellCounter(const InterferogramCells& cells, Context& context);

    void add(Region strip);

    /// Call it once all strips are added. `countCells` then has nothing to do.
    std::shared_ptr<const CellCounts> finish();

private:
    const InterferogramCells& cells_;
    Context& context_;
    Moments phases_;
    Moments before_;
    Moments after_;
    HistogramCounter coherence_;
};

/// It is remembered.
std::shared_ptr<const CellCounts> countCells(const InterferogramCells& cells, Context& context);

}  // namespace burstlens::inspections
