#pragma once

#include <optional>

#include "app/engine/picture.h"
#include "app/inspections/inspection.h"
#include "gpu/image/image.h"

/// What can be measured on any layer of any inspection.
namespace burstlens::inspections {

struct MeasureSettings {
    std::vector<Point> region;
    std::vector<Point> line;
};

Parameters measureParameters();

struct RegionStatistics {
    std::int64_t pixels = 0;
    std::int64_t maskedPixels = 0;  ///< Further ones, which the layer's threshold hides.
    /// The rest is known only if there are pixels. A phase's mean and deviation are those on the circle, and it has no
    /// median. A mean of decibels is that of the power.
    std::optional<double> mean;
    std::optional<double> deviation;
    std::optional<double> median;
    std::optional<double> minimum;
    std::optional<double> maximum;
    bool meanIsOfPower = false;
    Curve histogram;
};

struct LayerMeasurement {
    std::string layerId;
    std::string layerTitle;
    std::string unit;
    std::optional<RegionStatistics> region;
    std::optional<Curve> profile;
    bool profileIsCut = false;
};

/// Measures a whole raster. `kind` says whether its values are whole numbers, a phase or a power.
RegionStatistics measureValues(const RasterPtr& values, const Picture& kind, Context& context);

/// A colour layer counts as its grey.
LayerMeasurement measureLayer(const Layer& layer, const MeasureSettings& shapes, Context& context);

io::Json toJson(const LayerMeasurement& measurement);
Summary summarise(const LayerMeasurement& measurement);

}  // namespace burstlens::inspections
