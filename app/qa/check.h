#pragma once

#include "app/qa/plan.h"
#include "app/qa/results.h"
#include "app/session/workspace.h"

namespace burstlens::qa {

struct Shard {
    int index = 1;  ///< From 1.
    int count = 1;

    /// "I/N". Throws InvalidArgument.
    static Shard parse(const std::string& text);
};

struct Check {
    std::vector<std::string> paths;
    std::string results;
    std::string preset;  ///< A file or a name. Empty for the defaults.
    session::Selection selection;
    int neighbours = 2;
    bool checksums = false;
    std::optional<Shard> shard;
    Patterns patterns;
};

struct CheckOutcome {
    /// Of a shard, only its own items, which are not judged yet.
    Delivery delivery;
    std::int64_t measured = 0;
    std::int64_t reused = 0;
};

/// Measures what has no record yet, or has changed. Unless it is a shard, it then judges all, and writes the summaries.
CheckOutcome runCheck(const Check& check, Context& context);

/// Judges what the shards in the results' folder have measured, with their preset unless the check names one. Throws a
/// FileError that names the shards that are missing.
CheckOutcome mergeShards(const Check& check);

/// Those that a finished check measured with.
session::AllParameters parametersOf(const Delivery& delivery);

/// The item in the tab that measured it, with the check's parameters.
session::Workspace workspaceOf(const QaItem& item, const Delivery& delivery, const Results& results);

}  // namespace burstlens::qa
