#pragma once

#include "app/inspections/json.h"
#include "app/inspections/result.h"

namespace burstlens::session {

/// What a command prints: its own JSON keys, or the same in words.
struct Report {
    io::Json json = io::Json::object();
    inspections::Summary summary;

    /// Appends another's keys, facts and warnings.
    void add(const io::Json& keys, const inspections::Summary& words) {
        json.update(keys, /*merge_objects=*/true);
        summary.facts.insert(summary.facts.end(), words.facts.begin(), words.facts.end());
        summary.warnings.insert(summary.warnings.end(), words.warnings.begin(), words.warnings.end());
    }
};

}  // namespace burstlens::session
