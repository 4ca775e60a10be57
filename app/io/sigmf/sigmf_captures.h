#pragma once

#include "app/io/text/json_file.h"
#include "app/model/recording.h"

namespace burstlens::io {

/// Bytes in a SigMF dataset that are not samples.
struct CaptureHeader {
    std::int64_t beforeSample = 0;
    std::int64_t bytes = 0;
};

/// The captures' headers, in the order in which they lie in the dataset. Throws FileError.
std::vector<CaptureHeader> readCaptureHeaders(const JsonEntry& metadata);

/// Gives a recording its captures and its centre frequency, and a warning for each retune and gap. Its rate and its
/// count of samples must be set. Throws FileError.
void readCaptures(const JsonEntry& metadata, Recording& recording);

}  // namespace burstlens::io
