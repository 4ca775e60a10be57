#pragma once

#include "app/engine/grid.h"
#include "app/io/output/output_file.h"

namespace burstlens::io {

/// A picture that lies on the globe.
struct GroundOverlay {
    std::string title;
    std::string description;
    MapSheet sheet;      ///< In latitude and longitude.
    std::string png;     ///< Its bytes, with no-data transparent.
    std::string legend;  ///< The same of a picture for the screen's corner. It may be empty.
};

/// The caller commits the file.
void writeKmz(const OutputFile& file, const GroundOverlay& overlay);

}  // namespace burstlens::io
