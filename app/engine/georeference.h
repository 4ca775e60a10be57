#pragma once

#include <array>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "gpu/runtime/region.h"

namespace burstlens {

/// Degrees on WGS 84, and metres above its ellipsoid.
struct GeoPoint {
    double latitude = 0;
    double longitude = 0;
    double height = 0;
};

/// In GDAL's convention: the first pixel's centre is at (0.5, 0.5).
struct ControlPoint {
    double line = 0;
    double sample = 0;
    double x = 0;
    double y = 0;
    double z = 0;
};

/// The ground size of a pixel in metres.
struct PixelSpacing {
    double line = 1;
    double sample = 1;
};

struct Georeference {
    std::optional<std::array<double, 6>> transform;  ///< GDAL's geotransform.
    std::vector<ControlPoint> controlPoints;
    std::string crs;  ///< Of either, as WKT or "EPSG:n".
    std::optional<PixelSpacing> spacing;
    /// Where a position lies, with whole numbers at pixel centres. Empty if that is not known.
    std::function<std::optional<GeoPoint>(double line, double sample)> locate;

    /// The same for blocks of `looks` pixels.
    Georeference inBlocks(Size looks) const {
        Georeference blocks{transform, controlPoints, crs};
        if (auto& t = blocks.transform) {
            for (const int i : {1, 4}) t->at(i) *= looks.samples;
            for (const int i : {2, 5}) t->at(i) *= looks.lines;
        }
        for (ControlPoint& point : blocks.controlPoints) {
            point.line /= looks.lines;
            point.sample /= looks.samples;
        }
        if (spacing) blocks.spacing = {spacing->line * looks.lines, spacing->sample * looks.samples};
        if (locate)
            blocks.locate = [fine = locate, looks](double line, double sample) {
                return fine((line + 0.5) * looks.lines - 0.5, (sample + 0.5) * looks.samples - 0.5);
            };
        return blocks;
    }
};

}  // namespace burstlens
