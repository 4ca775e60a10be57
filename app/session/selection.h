#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/insar/tops_stack.h"
#include "app/io/reader.h"
#include "app/model/phase_product.h"

namespace burstlens::session {

/// What to take from some products. What is empty is left to its default.
struct Selection {
    std::string image;
    std::string secondaryImage;
    std::string pair;                ///< Two dates of a stack, by their days or their numbers from 1.
    std::optional<PhaseKind> holds;  ///< What a raster's values are, whatever its file says.
    std::string swath;
    std::string polarisation;
    std::vector<insar::BurstSpan> bursts;  ///< One for all the swaths, or one for each.
    std::string area;                      ///< Places, or the path of a vector file.
    std::string orbits;                    ///< A folder of orbit files, or "auto", as the DEM may be.
    std::string dem;
    io::DemDatum demDatum = io::DemDatum::Automatic;
    io::RawIq iq;

    // The rest are no choices, and are never stored.
    /// The window shows what it can where samples or fetched files are missing.
    bool isForWindow = false;
    bool needsFootprints = false;  ///< For a figure. The window always has them.
    bool prefersFrame = false;     ///< All swaths are the default, and not the first.
    io::Fetching fetching = io::Fetching::Refused;

    /// The members that are paths, and not empty.
    std::vector<std::string*> paths();

    /// The choices that are made, by their flags' names.
    std::vector<Fact> choices() const;
    /// Makes a choice by a flag's name and text. Throws InvalidArgument.
    void choose(const std::string& name, const std::string& text);
    /// Chooses some bursts of each of some swaths, in place of an area.
    void chooseBursts(const std::map<std::string, insar::BurstSpan>& bySwath);
    /// The bursts that are chosen, once the defaults are filled in.
    std::map<std::string, insar::BurstSpan> burstsBySwath() const;
    /// Whether the pixels of both count from the same place.
    bool hasSceneOf(const Selection& other) const {
        return swath == other.swath && bursts == other.bursts && area == other.area;
    }
};

/// What a choice is made among.
enum class ChoiceOf { Images, Values, Dates, Samples, Swaths, Orbits, Bursts, Ground };

/// One member of Selection, as a flag.
struct Choice {
    const char* name;
    const char* placeholder;
    const char* help;
    ChoiceOf among;
    std::function<std::string(const Selection&)> load;  ///< Empty if the choice is not made.
    std::function<void(Selection&, const std::string&)> store;

    bool needsSentinel1() const {
        return among == ChoiceOf::Swaths || among == ChoiceOf::Orbits || among == ChoiceOf::Bursts;
    }
};

const std::vector<Choice>& allChoices();
/// The choices that a selection makes.
std::vector<const Choice*> madeChoices(const Selection& selection);

}  // namespace burstlens::session
