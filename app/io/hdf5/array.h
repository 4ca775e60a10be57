#pragma once

#include "app/engine/source.h"
#include "app/io/hdf5/access.h"
#include "app/model/product.h"

namespace burstlens::io::hdf5 {

/// A two-dimensional dataset of real or complex numbers.
struct Array {
    SourcePtr source;  ///< Float32 or CFloat32, with its CF attributes applied.
    std::string storedType;
    Encoding encoding;
};

/// None for any other dataset. `file` is `path`, opened.
std::optional<Array> openArray(hid_t file, const std::string& place, const std::string& path);

}  // namespace burstlens::io::hdf5
