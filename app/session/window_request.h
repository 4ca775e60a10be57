#pragma once

#include "app/inspections/measure.h"
#include "app/session/demo.h"
#include "app/session/selection.h"

namespace burstlens::session {

/// What the window opens on. It lies here so that the command line and the window need not know each other.
struct WindowRequest {
    std::vector<std::string> paths;
    const Demo* demo = nullptr;  ///< In place of paths.
    inspections::Parameters demoParameters;
    Selection selection;
    const inspections::Inspection* inspection = nullptr;  ///< The tab, if one is asked for.
    inspections::Parameters parameters;                   ///< Of that inspection.
    std::vector<std::string> presetFiles;  ///< That the parameters were read from, and that no output may replace.
    std::string layer;
    inspections::Parameters measure = inspections::measureParameters();

    std::string device = "auto";
    std::int64_t memoryLimit = 0;  ///< In bytes. 0 takes a share of what is free.
    std::string theme;             ///< "light", "dark", or empty for the last one used.
    std::string screenshot;        ///< Saves the finished window there, and ends.
    Size windowSize{1000, 1600};
};

}  // namespace burstlens::session
