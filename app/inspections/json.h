#pragma once

#include <nlohmann/json.hpp>

#include "app/inspections/result.h"

namespace burstlens::inspections {

/// A value that could not be estimated is null.
template <class T>
io::Json orNull(const std::optional<T>& value) {
    return value ? io::Json(*value) : io::Json();
}

}  // namespace burstlens::inspections
