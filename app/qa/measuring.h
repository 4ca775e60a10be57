#pragma once

#include "app/qa/delivery.h"
#include "app/session/open_data.h"

namespace burstlens::qa {

struct Measuring {
    session::AllParameters parameters;
    session::Selection selection;  ///< For pairs of products.
    bool checksums = false;
};

/// An item's files, opened. It reads no samples.
struct OpenedItem {
    std::vector<Product> products;
    std::optional<session::OpenData> data;  ///< None for an acquisition, whose swaths are each measured alone.
    std::vector<std::string> files;         ///< All that its measures will rest on.
};

/// None if the item cannot be opened, which the item then says.
std::optional<OpenedItem> openItem(QaItem& item, const std::vector<std::string>& paths, const Measuring& how);

/// Fills in the item's measures, and returns its thumbnail as a JPEG in base 64. What cannot be read makes it an error.
std::string measureItem(QaItem& item, const OpenedItem& opened, const Measuring& how, Context& context);

/// Finds what the picture shows, and measures the faults that such a picture can have by itself.
void measurePixels(QaItem& item, const Picture& picture, Context& context);

/// A mask's classes may be the first few levels of the scale, which would all look black.
Layer madeVisible(const QaItem& item, Layer layer, Context& context);

/// These give the layer for the thumbnail.
Layer measurePair(QaItem& item, const session::OpenData& data, const Measuring& how, Context& context);
Layer measureInterferogram(QaItem& item, const inspections::Input& input, Context& context);
Layer measureClosure(QaItem& item, const inspections::Input& input, Context& context);
Layer measureImage(QaItem& item, const inspections::Input& input, const Measuring& how, Context& context);
Layer measureAcquisition(QaItem& item, const Product& product, const Measuring& how, Context& context);
/// Keeps the worst narrow band of a complex raster's range spectrum.
void measureInterference(QaItem& item, const RasterPtr& raster, double rateHz, const std::string& where,
                         Context& context);

}  // namespace burstlens::qa
