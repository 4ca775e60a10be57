#pragma once

#include "app/engine/source.h"

namespace burstlens::io {

/// A complex image from two real ones of one size. `type` is CInt16 only if that holds every value.
SourcePtr makeIqSource(SourcePtr i, SourcePtr q, SampleType type);

}  // namespace burstlens::io
