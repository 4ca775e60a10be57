#pragma once

#include "app/engine/file_error.h"

namespace burstlens::io {

/// A sound zip or folder that holds something else.
class NoSentinel1Product : public FileError {
public:
    using FileError::FileError;
};

}  // namespace burstlens::io
