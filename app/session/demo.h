#pragma once

#include <functional>
#include <span>

#include "app/inspections/inspection.h"

namespace burstlens::session {

struct Report;

/// Data that is made from a few parameters, and needs no files.
struct Demo {
    std::string name;
    std::string title;
    inspections::Parameters defaults;
    const inspections::Inspection* inspection = nullptr;  ///< That it opens on.
    std::function<void(inspections::Parameters&)>
        tune;  ///< Sets that inspection's parameters to suit it. It may be empty.
    std::function<std::vector<Product>(const inspections::Parameters&)> make;
    /// Writes it into a folder, as files that open like it.
    std::function<Report(const inspections::Parameters&, const std::string& folder, Context&)> write;
    /// What to open in that folder.
    std::function<std::vector<std::string>(const inspections::Parameters&)> files;
    std::string summary;            ///< What there is to see in it.
    std::vector<Fact> windowFlags;  ///< The defaults that differ in the window, by their flags.
    std::string dem;                ///< The file in its folder that holds its heights, if it has any.
    std::string line;               ///< A demo with a line to measure along opens on the map.

    inspections::Parameters forWindow() const;
};

using Demos = std::span<const Demo>;

/// Throws InvalidArgument.
const Demo& findDemo(Demos demos, const std::string& name);

}  // namespace burstlens::session
