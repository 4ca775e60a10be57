#pragma once

#include <vector>

#include "app/model/product.h"

namespace burstlens::io {

/// Recognises the finished interferograms in an opened file, by its name, its bands and its metadata. It opens the file
/// of their coherence too. If that cannot be used, they get a warning.
std::vector<PhaseProduct> findPhases(const Product& product);

/// A band or a channel as a phase of some kind, with the dates and the wavelength that the file gives. Throws FileError
/// if it has no such one.
PhaseProduct takeAsPhase(const Product& product, const std::string& name, PhaseKind kind);

}  // namespace burstlens::io
