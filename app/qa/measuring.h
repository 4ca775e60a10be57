#pragma once

#include "app/qa/delivery.h"

namespace burstlens {

struct Measuring {
    AllParameters parameters;
    Selection selection;  ///< For pairs of products.
    bool checksums = false;
};

/// Fills in the item's measures, and returns its thumbnail as a PNG in base 64. What cannot be read makes it an error.
std::string measureItem(QaItem& item, const std::vector<std::string>& paths, const Measuring& how, Context& context);

/// These two give the layer for the thumbnail.
Layer measureImage(QaItem& item, const Scene& scene, const Measuring& how, Context& context);
Layer measureAcquisition(QaItem& item, const Dataset& dataset, const Measuring& how, Context& context);
/// Keeps the worst narrow band of a complex raster's range spectrum.
void measureInterference(QaItem& item, const RasterPtr& raster, double rateHz, const std::string& where,
                         Context& context);

}  // namespace burstlens
