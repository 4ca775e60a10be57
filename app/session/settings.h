#pragma once

#include "app/inspections/inspection.h"

namespace burstlens::session {

/// The parameters of every inspection.
using AllParameters = std::map<const inspections::Inspection*, inspections::Parameters>;

AllParameters defaultParameters();

/// Gives a value to every parameter that is linked to `changed`.
void shareBetweenTabs(const inspections::Parameter& changed, const inspections::ParameterValue& value,
                      AllParameters& all);

/// How a stored path reads here, or how a path here is stored.
using PathChange = std::function<std::string(const std::string&)>;

/// By the flags' names, each as the text that follows its flag. `change` sees the paths of files.
io::Json storedForm(const inspections::Parameters& parameters, const PathChange& change = nullptr);
/// Takes numbers and switches as they are or as text. Throws FileError for an unknown name or a wrong value.
void readParameters(const io::JsonEntry& stored, inspections::Parameters& parameters,
                    const PathChange& change = nullptr);
void readParameters(const io::JsonEntry& stored, AllParameters& all, const PathChange& change = nullptr);

/// The user's own folder of that name, which need not exist yet.
std::string userFolder(const std::string& name);

/// With slashes. A path on another drive stays absolute.
std::string relativePath(const std::string& path, const std::string& folder);
std::string resolvedPath(const std::string& stored, const std::string& folder);

/// Throws FileError unless the root is of this format, at a version that this release reads.
void requireFormat(const io::JsonEntry& root, const std::string& format, int newest, const std::string& path);

}  // namespace burstlens::session
