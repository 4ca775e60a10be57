#pragma once

#include "app/insar/amplitude_offset.h"
#include "app/insar/stack.h"
#include "app/inspections/esd/selector.h"
#include "gpu/esd/estimate.h"

/// The part of ESD that touches pixels. It reads and resamples the overlaps alone.
namespace burstlens::inspections {

struct OverlapBins {
    std::vector<PhasorSum> byBlock;
    std::vector<BinTotal> totals;

    std::int64_t bytes() const { return static_cast<std::int64_t>(byBlock.size() * sizeof(PhasorSum)); }
};

/// What one overlap's pixels say, for every threshold.
struct OverlapSums {
    std::shared_ptr<const OverlapBins> bins;
    std::vector<BlockBins> blocks;  ///< Into `bins`.
    std::optional<insar::AmplitudeOffset> coarse;
};

/// For each overlap. It is remembered.
std::shared_ptr<const std::vector<OverlapSums>> sumOverlaps(const insar::Interferogram& pair, const Selector& selector,
                                                            Context& context);

enum class OverlapMap {
    Coherence,  ///< The selector's measure.
    Phasor,     ///< The double difference, with length 1.
    Kept,       ///< 1 or 0.
    KeptPhase,  ///< The double difference's phase at the kept pixels.
};

/// A map of all overlaps at their places in the scene, blank between them.
Field overlapMosaic(const insar::Interferogram& pair, const Selector& selector, int thresholdStep, OverlapMap map);

}  // namespace burstlens::inspections
