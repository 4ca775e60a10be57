#pragma once

#include <memory>

#include "app/engine/file_error.h"
#include "app/geometry/places.h"
#include "app/inspections/input.h"
#include "app/session/selection.h"

namespace burstlens::session {

/// Some products, and what a selection makes of them.
struct OpenData {
    std::vector<Product> products;
    Selection selection;  ///< With the defaults filled in.
    inspections::Input input;
    std::vector<std::string> files;  ///< All that it reads: the products' files, the orbits and the DEM.

    std::string title;
    std::vector<std::string> days;  ///< Of a satellite's dates, as in "4 Sep 2023".
    std::string storedType;         ///< Of the first image.
    std::vector<Fact> card;
    /// Set if the pair is chosen among the dates. It is the part of the card that holds for any pair.
    std::optional<std::vector<Fact>> stackCard;
    std::vector<std::string> warnings;
    std::vector<insar::SwathChoice> swaths;  ///< That Sentinel-1 products offer.
    std::optional<std::string> terrain;      ///< Which heights place Sentinel-1 bursts, in words.
    std::int64_t demBytes = 0;               ///< What their DEM takes of the host's memory.

    /// Of all the bursts that Sentinel-1 products offer, whether they are open or not. Only the window and figures get
    /// them.
    std::vector<BurstFootprint> footprints;
    /// The map that the window draws it on, if it lies on the ground.
    std::optional<MapSheet> sheet;
    bool lacksSamples = false;  ///< The scene is blank, since the products hold only annotation.

    bool isSimulated() const { return products.at(0).isSimulated; }
};

using OpenDataPtr = std::shared_ptr<const OpenData>;

/// The reference comes first. Sentinel-1 dates may each have several slices. It reads no samples. Throws Error.
OpenData openData(std::vector<Product> products, const Selection& selection);

/// The same stack with another pair, as --pair names it. Throws Error.
OpenData withPair(OpenData stack, const std::string& pair);

/// A map that holds all of the data, and the bursts that are not open too. None unless it lies on the ground.
std::optional<MapSheet> sheetFor(const OpenData& data);

/// Their names and sizes, for a message.
std::string describeArrays(const std::vector<Listing>& arrays);

/// A file that holds several arrays, of which the user must choose one.
class ImageChoiceNeeded : public FileError {
public:
    explicit ImageChoiceNeeded(const Product& product);

    std::vector<Listing> arrays;
};

}  // namespace burstlens::session
