#pragma once

#include "app/io/fetch/download.h"
#include "app/model/acquisition.h"

namespace burstlens::io {

/// Makes sure that the cache has an orbit file for all swaths of a product, and returns the cache's folder of them. A
/// precise orbit is taken if there is one yet, and else a restituted one. Throws NotFetched or FileError.
std::string fetchOrbit(const Acquisition& product, Fetching fetching);

}  // namespace burstlens::io
