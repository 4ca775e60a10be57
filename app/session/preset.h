#pragma once

#include "app/session/settings.h"

namespace burstlens::session {

struct Limit {
    std::optional<double> least;
    std::optional<double> most;
};

/// Parameters that suit any data, so without files, regions and sources, and the limits of a check.
struct Preset {
    AllParameters parameters = defaultParameters();
    std::map<std::string, Limit> limits;
    std::string path;  ///< That it was read from.

    /// A file, or the name of one of the user's presets. Throws FileError.
    static Preset read(const std::string& nameOrPath);
    static Preset of(const io::JsonEntry& root, const std::string& path);
    io::Json json() const;
    /// As the user's preset of that name. One that is there already keeps its limits.
    void save(const std::string& name) const;

    /// Sets what a preset holds, but for what was given as a flag.
    void applyTo(const inspections::Inspection& inspection, inspections::Parameters& own) const;
};

/// Sorted.
std::vector<std::string> presetNames();
std::string presetPath(const std::string& name);

}  // namespace burstlens::session
