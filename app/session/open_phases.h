#pragma once

#include <optional>
#include "app/session/open_data.h"

/// @file
/// Opening finished interferograms.

namespace burstlens::session {

/// The interferogram that an image of a product is, by what the file says or else by what the user says it `holds`.
/// "all" is the product's default. Throws FileError if it cannot hold that.
std::optional<PhaseProduct> findPhase(const Product& product, const std::string& image, std::optional<PhaseKind> holds);

/// Marks the bands of a product's picture that are wrapped phase, so that nothing averages them as plain numbers.
/// `chosen` is the interferogram that the picture is, if it is one.
void markWrappedBands(const Product& product, const std::optional<PhaseProduct>& chosen, Picture& picture);

/// Makes an interferogram of real values the input's only image.
void showPhase(const PhaseProduct& phase, inspections::Input& input);

/// Fills in data whose products are unwrapped interferograms. Throws FileError for one that is not.
void openNetwork(OpenData& data);

}  // namespace burstlens::session
