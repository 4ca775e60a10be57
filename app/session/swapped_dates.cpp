#include "app/session/swapped_dates.h"

#include "app/session/open_sentinel1.h"

namespace burstlens::session {

std::vector<Product> swapProducts(std::vector<Product> products) {
    if (products[0].satelliteDate() == nullptr || !products[0].satelliteDate()->hasBurstGeometry()) {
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
    if (selection.bursts.empty()) return selection;

    // Each date counts its own bursts, and only those that both have can be chosen from the other side.
    selection.bursts.clear();
    for (const std::string& name : splitAt(selection.swath, ',')) {
        const auto isChosen = [&](const insar::SwathChoice& swath) {
            return swath.name == name && swath.polarisation == selection.polarisation;
        };
        const insar::SwathChoice& swath = *std::ranges::find_if(pair.swaths, isChosen);
        const insar::BurstSpan chosen = pair.selection.bursts[selection.bursts.size() % pair.selection.bursts.size()];
        selection.bursts.push_back({.first = std::max(chosen.first, swath.bursts.front()) + swath.secondaryLead,
                                    .last = std::min(chosen.last, swath.bursts.back()) + swath.secondaryLead});
    }
    return selection;
}

}  // namespace burstlens::session
