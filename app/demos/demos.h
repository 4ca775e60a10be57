#pragma once

#include "app/inspections/inspection.h"

namespace burstlens {

/// Data that is made from a few parameters, and needs no files.
struct Demo {
    std::string name;
    std::string title;
    Parameters defaults;
    /// The inspection that it opens on, with values for some of its parameters.
    std::string inspection;
    std::vector<Fact> settings;
    std::function<std::vector<Dataset>(const Parameters&)> make;
    /// Into a folder, as files that open like it.
    std::function<Result(const Parameters&, const std::string& folder, Context&)> write;
    /// What to open in that folder.
    std::vector<std::string> files;
};

const std::vector<Demo>& allDemos();
/// Throws InvalidArgument.
const Demo& demoNamed(const std::string& name);

}  // namespace burstlens
