#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/insar/tops_stack.h"
#include "app/io/reader.h"

namespace burstlens::session {

/// What to take from some products. What is empty is left to its default.
struct Selection {
    std::string image;
    std::string secondaryImage;
    std::string swath;
    std::string polarisation;
    std::optional<insar::BurstSpan> bursts;
    std::string orbits;  ///< A folder of orbit files.
    std::string dem;
    io::DemDatum demDatum = io::DemDatum::Automatic;
    io::RawIq iq;

    /// The choices that are made, by their flags' names.
    std::vector<Fact> choices() const;
    /// Makes a choice by a flag's name and text. Throws InvalidArgument.
    void choose(const std::string& name, const std::string& text);
};

/// What a choice is made among.
enum class ChoiceOf { Images, Samples, Swaths, Orbits, Bursts };

/// One member of Selection, as a flag.
struct Choice {
    const char* name;
    const char* placeholder;
    const char* help;
    ChoiceOf among;
    std::function<std::string(const Selection&)> load;  ///< Empty if the choice is not made.
    std::function<void(Selection&, const std::string&)> store;

    bool needsSentinel1() const { return among != ChoiceOf::Images && among != ChoiceOf::Samples; }
};

const std::vector<Choice>& allChoices();
/// The choices that a selection makes.
std::vector<const Choice*> madeChoices(const Selection& selection);

}  // namespace burstlens::session
