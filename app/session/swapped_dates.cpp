#include "app/session/swapped_dates.h"

#include "app/session/open_sentinel1.h"

namespace burstlens::session {

std::vector<Product> swapProducts(std::vector<Product> products) {
    if (products[0].satelliteDate() == nullptr) {
        std::ranges::reverse(products);
        return products;
    }
    // The slices of two dates may have been opened in any order.
    const insar::Date secondary = sortIntoDates(products).back();
    std::stable_partition(products.begin(), products.end(), [&](const Product& product) {
        return std::ranges::count(secondary.slices, product.satelliteDate()->path, &Acquisition::path) > 0;
    });
    return products;
}

Selection swapSelection(const OpenData& pair) {
    Selection selection = pair.selection;
    std::swap(selection.image, selection.secondaryImage);
    const std::optional<insar::BurstMatch>& match = pair.input.stack()->dates.at(1).match;
    if (!selection.bursts || !match) return selection;

    // Each date counts its own bursts, and only those that both have can be chosen from the other side.
    const int offset = static_cast<int>(match->secondary) - static_cast<int>(match->reference);
    const insar::BurstSpan chosen = *selection.bursts;
    for (const insar::SwathChoice& swath : pair.swaths) {
        if (swath.name != selection.swath || swath.polarisation != selection.polarisation) continue;
        selection.bursts = insar::BurstSpan{.first = std::max(chosen.first, swath.bursts.front()) + offset,
                                            .last = std::min(chosen.last, swath.bursts.back()) + offset};
    }
    return selection;
}

}  // namespace burstlens::session
