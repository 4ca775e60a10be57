#pragma once

#include <string>
#include <vector>

#include "app/io/reader.h"

namespace burstlens::io {

/// Opens a file or a folder with the first reader that recognises it. Throws FileError.
Product openProduct(const std::string& path, const RawIq& iq = {});
std::vector<Product> openProducts(const std::vector<std::string>& paths, const RawIq& iq = {});

/// The last part of a path, also of one that ends in a slash or in a product's manifest.
std::string shortName(const std::string& path);

}  // namespace burstlens::io
