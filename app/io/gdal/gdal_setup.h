#pragma once

namespace burstlens {

/// Registers the drivers once, and keeps GDAL's messages off the terminal. No file can then make GDAL reach a server,
/// nor run Python unless the environment sets GDAL_VRT_ENABLE_PYTHON.
void startGdal();

/// Leaves GDAL its network. For before it starts.
void allowNetwork();

}  // namespace burstlens
