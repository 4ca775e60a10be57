#pragma once

#include <nlohmann/json.hpp>

#include "app/inspections/result.h"

namespace burstlens {

/// A value that could not be estimated is null.
template <class T>
Json orNull(const std::optional<T>& value) {
    return value ? Json(*value) : Json();
}

}  // namespace burstlens
