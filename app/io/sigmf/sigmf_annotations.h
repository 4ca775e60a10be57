#pragma once

#include "app/io/text/json_file.h"
#include "app/model/recording.h"

namespace burstlens::io {

/// Gives a recording its annotations. Its captures must be set. Those that make no sense are left out with a warning,
/// since the samples are of use without them.
void readAnnotations(const JsonEntry& metadata, Recording& recording);

/// As SigMF stores them.
Json annotationsJson(const Recording& recording);

}  // namespace burstlens::io
