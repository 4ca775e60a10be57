#pragma once

#include "app/inspections/json.h"
#include "app/inspections/result.h"

namespace burstlens {

/// What a command prints: its own JSON keys, or the same in words.
struct Report {
    Json json = Json::object();
    Summary summary;

    /// Appends another's keys, facts and warnings.
    void add(const Json& keys, const Summary& words) {
        json.update(keys);
        summary.facts.insert(summary.facts.end(), words.facts.begin(), words.facts.end());
        summary.warnings.insert(summary.warnings.end(), words.warnings.begin(), words.warnings.end());
    }
};

}  // namespace burstlens
