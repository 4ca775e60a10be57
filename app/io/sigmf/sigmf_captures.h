#pragma once

#include "app/io/text/json_file.h"
#include "app/model/recording.h"

namespace burstlens::io {

/// Bytes in a SigMF dataset that are not samples.
struct CaptureHeader {
    std::int64_t beforeSample = 0;
    std::int64_t bytes = 0;
};

/// A count of samples or bytes, which is 0 if the key is missing. Throws FileError.
std::int64_t indexOrZero(const JsonEntry& parent, const std::string& key);

/// The index that the metadata gives to the dataset's first sample. Throws FileError.
std::int64_t firstSampleIndex(const JsonEntry& metadata);

/// The captures' headers, in the order in which they lie in the dataset. Throws FileError.
std::vector<CaptureHeader> readCaptureHeaders(const JsonEntry& metadata);

/// Gives a recording its captures and its centre frequency, and a warning for each retune and gap. Its rate and its
/// count of samples must be set. Throws FileError.
void readCaptures(const JsonEntry& metadata, Recording& recording);

/// As SigMF stores them. A recording that lists none gets one.
Json capturesJson(const Recording& recording);

}  // namespace burstlens::io
