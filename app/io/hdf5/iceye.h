#pragma once

#include <optional>
#include <string>

#include "app/io/hdf5/access.h"
#include "app/model/product.h"

namespace burstlens::io::hdf5 {

/// ICEYE's SLC, whose image is the arrays s_i and s_q. None for any other file. `file` is `path`, opened.
std::optional<Product> readIceye(hid_t file, const std::string& path);

}  // namespace burstlens::io::hdf5
