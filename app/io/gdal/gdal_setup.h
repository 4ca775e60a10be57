#pragma once

#include "app/io/libraries.h"

namespace burstlens::io {

/// Does GDAL's part of `startFileLibraries`: it registers the drivers, and keeps their messages off the terminal. No
/// file can then make GDAL reach a server unless that is allowed, nor run Python unless the environment sets
/// GDAL_VRT_ENABLE_PYTHON.
void startGdal(NetworkAccess network);

}  // namespace burstlens::io
