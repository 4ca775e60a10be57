#pragma once

namespace burstlens::io {

enum class NetworkAccess { Refused, Allowed };

/// Starts GDAL, libtiff and Exiv2, and keeps their messages off the terminal. This changes the whole process, so every
/// program calls it once from `main`, before it starts a thread or opens a file. It takes about 3 ms.
void startFileLibraries(NetworkAccess network);

}  // namespace burstlens::io
