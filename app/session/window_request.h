#pragma once

#include "app/inspections/measure.h"
#include "app/session/demo.h"
#include "app/session/selection.h"
#include "app/session/task.h"
#include "app/session/workspace.h"

namespace burstlens::session {

inline constexpr Size defaultPictureSize{1000, 1600};

/// A finished picture of a layer, for a paper.
struct FigureRequest {
    Task task;
    std::string layer;
    ColourStyle style;
    std::string title;  ///< By default the layer's.
    Size size = defaultPictureSize;
    bool isOnMap = false;
    std::vector<std::string> overlays;
};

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
    ColourStyle style;  ///< Of that layer.
    bool isOnMap = false;
    std::vector<std::string> overlays;  ///< Vector files for the map.
    std::optional<GivenPlace> at;       ///< A place to go to, or for a command to read.
    inspections::Parameters measure = inspections::measureParameters();

    std::string device = "auto";
    std::int64_t memoryLimit = 0;    ///< In bytes. 0 takes a share of what is free.
    std::string theme;               ///< "light", "dark", or empty for the last one used.
    std::string screenshot;          ///< Saves the finished window there, and ends.
    std::optional<Size> windowSize;  ///< By default the last one used.
    int step = 1;                    ///< Of a lesson.
    bool presents = false;
};

}  // namespace burstlens::session
