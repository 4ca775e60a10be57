#pragma once

#include "app/engine/context.h"
#include "app/engine/grid.h"
#include "app/geometry/places.h"
#include "app/inspections/input.h"
#include "app/inspections/result.h"
#include "app/io/text/json_file.h"
#include "gpu/image/image.h"

namespace burstlens::inspections {

/// What lies at one place.
struct PlaceReading {
    struct Value {
        std::string layerId;
        std::string title;
        std::string unit;
        std::vector<float> channels;  ///< One, or a colour picture's three. NaN is no-data.
    };

    Point pixel;  ///< In the scene.
    std::optional<GeoPoint> ground;
    std::string swath;
    std::optional<int> burst;
    Position own;  ///< In that burst as its product stores it, or else in the scene.
    std::vector<Value> values;
};

/// Reads the layers that lie in the input's scene. Throws Error for a place outside it.
PlaceReading readPlace(const Input& input, const std::vector<Layer>& layers, const GivenPlace& place, Context& context);

io::Json toJson(const PlaceReading& reading);
Summary summarise(const PlaceReading& reading);

}  // namespace burstlens::inspections
