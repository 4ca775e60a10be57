#pragma once

#include "app/inspections/measure.h"
#include "app/session/demo.h"
#include "app/session/selection.h"
#include "app/session/settings.h"

namespace burstlens::session {

/// What Undo takes back.
struct Edits {
    const inspections::Inspection* inspection = inspections::allInspections().front();
    AllParameters parameters = defaultParameters();
    inspections::Parameters demo;
    inspections::Parameters measure = inspections::measureParameters();

    /// The tab is not part of it.
    bool hasValuesOf(const Edits& other) const {
        return parameters == other.parameters && demo == other.demo && measure == other.measure;
    }
};

inline constexpr std::array comparisonModes{"swipe", "flicker", "difference", "side-by-side"};

/// How the picture lies on the stage.
enum class Orientation {
    AsStored,
    Flipped,  ///< Mirrored so that north is roughly up, and east to the right.
    Map,
};

/// As workspaces store them.
inline constexpr std::array orientationNames{"stored", "flipped", "map"};

struct ViewState {
    std::map<std::string, std::string> layers;  ///< By inspection.
    /// These two go by a layer's `scaleId`. A colour map may also go by its `id`, which wins.
    std::map<std::string, ColourMap> colours;
    std::map<std::string, Range> limits;
    /// Left, top, width and height in the layer's pixels as they lie on the stage, or in the map's. None for all of it.
    std::optional<std::array<double, 4>> visible;
    bool groundProportions = true;
    std::string comparison = comparisonModes[0];
    double swipe = 0.5;  ///< The swipe line's place, as a share of the width.
    Orientation orientation = Orientation::AsStored;
    std::vector<std::string> overlays;  ///< The vector files that are drawn on the map.
};

/// What --colour-map and --range ask of one layer.
struct ColourStyle {
    std::optional<ColourMap> colours;
    std::optional<Range> limits;
};

/// Reads the text of --range, as in "0,0.8". Throws InvalidArgument.
Range parseLimits(const std::string& text);

/// Throws an InvalidArgument that lists the names.
ColourMap parseColourMap(const std::string& name);

/// A choice of data with its settings.
struct Variant {
    Selection selection;
    Edits edits;
    /// Whether the dates have been swapped since the data was opened. A workspace stores the files' order instead.
    bool swapped = false;
};

/// Everything in the window that is the user's doing.
struct Workspace {
    std::vector<std::string> files;
    const Demo* demo = nullptr;  ///< In place of files.
    Variant current;
    std::optional<Variant> pinned;
    ViewState view;

    /// Paths come back absolute. Throws FileError.
    static Workspace read(const std::string& path, Demos demos);
    /// Whole or not at all, with paths relative to the file.
    void write(const std::string& path) const;

    /// Puts each path that it names through `change`.
    void changePaths(const PathChange& change);
};

inline constexpr const char* workspaceExtension = ".burstlens";

/// By its extension, or for a .json file by what it says first.
bool isWorkspace(const std::string& path);

}  // namespace burstlens::session
