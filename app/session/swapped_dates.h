#pragma once

#include "app/session/open_data.h"

namespace burstlens::session {

/// The same products, with the secondary's first.
std::vector<Product> swapProducts(std::vector<Product> products);

/// The selection that shows the same images and ground once a pair's products are swapped.
Selection swapSelection(const OpenData& pair);

}  // namespace burstlens::session
