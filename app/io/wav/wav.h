#pragma once

#include "app/io/files/byte_source.h"
#include "app/model/product.h"

namespace burstlens {

/// Whether the file starts as a WAV, RF64 or Wave64 file does, or is named .wav.
bool isWav(const ByteSource& file);

/// Reads the left channel as I and the right as Q, in the units in which they are stored. 24-bit samples become ci32.
/// Throws FileError, also if `given` names another sample type.
Dataset readWav(const ByteSource& file, const RawIq& given);

}  // namespace burstlens
