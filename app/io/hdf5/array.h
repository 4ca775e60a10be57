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

/// The encoding of a dataset of signed bytes with two dimensions or more, and none for any other. `place` is spelled as
/// GDAL does, with underscores for spaces, and may be empty if the file has only one such dataset.
std::optional<Encoding> signedByteEncoding(const std::string& path, const std::string& place);

}  // namespace burstlens::io::hdf5
