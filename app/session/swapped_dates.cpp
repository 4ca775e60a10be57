#include "app/session/swapped_dates.h"

#include "app/insar/dates.h"

namespace burstlens {

std::vector<Dataset> swapDatasets(std::vector<Dataset> datasets) {
    if (!datasets[0].product) {
        std::reverse(datasets.begin(), datasets.end());
        return datasets;
    }
    // The slices of two dates may have been opened in any order.
    const Date secondary = datesOf(datasets).back();
    std::stable_partition(datasets.begin(), datasets.end(), [&](const Dataset& dataset) {
        return std::find(secondary.begin(), secondary.end(), dataset.product) != secondary.end();
    });
    return datasets;
}

Selection swapSelection(const Scene& pair) {
    Selection selection = pair.selection;
    std::swap(selection.image, selection.secondaryImage);
    if (!selection.bursts || !pair.match) return selection;
    // Each date counts its own bursts, and only those that both have can be chosen from the other side.
    const int offset = static_cast<int>(pair.match->secondary) - static_cast<int>(pair.match->reference);
    const BurstSpan chosen = *selection.bursts;
    for (const SwathChoice& swath : pair.swaths) {
        if (swath.name != selection.swath || swath.polarisation != selection.polarisation) continue;
        selection.bursts = BurstSpan{.first = std::max(chosen.first, swath.bursts.front()) + offset,
                                     .last = std::min(chosen.last, swath.bursts.back()) + offset};
    }
    return selection;
}

}  // namespace burstlens
