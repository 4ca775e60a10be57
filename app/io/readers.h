#pragma once

#include <string>
#include <vector>

#include "app/io/reader.h"

namespace burstlens::io {

/// In the order in which they are tried.
std::vector<Reader> allReaders();

/// Whether a folder is one dataset, as a .SAFE product is.
bool isProductFolder(const std::string& path);
/// Whether a path is any other folder.
bool isPlainFolder(const std::string& path);

/// The datasets directly in a folder, by their names' order. Throws FileError if there is none.
std::vector<std::string> listDatasets(const std::string& folder);

/// Opens a file or a folder with the first reader that recognises it. Throws FileError.
Product openProduct(const std::string& path, const RawIq& iq = {});
std::vector<Product> openProducts(const std::vector<std::string>& paths, const RawIq& iq = {});

/// The last part of a path, also of one that ends in a slash or in a product's manifest.
std::string shortName(const std::string& path);

}  // namespace burstlens::io
