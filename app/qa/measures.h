#pragma once

#include "app/qa/delivery.h"

namespace burstlens::qa {

using Limits = std::map<std::string, session::Limit>;

/// One number that a check measures, and how it is judged where a preset fixes no limit.
struct Measure {
    const char* name;
    const char* title;
    const char* fault;     ///< What an item that breaks it is called.
    const char* meaning;   ///< One plain sentence.
    bool isShare = false;  ///< It is shown in per cent.
    int worse = 1;         ///< +1 if more is bad, and −1 if less is.
    std::optional<double> usualLimit;
    Status usualStatus = Status::Fail;
    /// Above 0, outliers in a group are faults. It is the least that matters: a difference from the median, or with a
    /// floor, a factor on values with the floor added.
    double matters = 0;
    double floor = 0;
    /// It says nothing of drawings, cut-outs and interferograms.
    bool isOfScenes = false;
    /// Other faults cause it too, so it is named only where there is none of those.
    bool isSecondary = false;
    /// It is a pair's or a date's, and is judged over the network of pairs.
    bool isOfNetwork = false;

    bool isCount() const;
    /// What a value is multiplied by where it is shown.
    double shownPerUnit() const { return isShare ? 100 : 1; }
    /// With its unit, as in "12 %".
    std::string text(double value) const;
    /// Whether an item has it, and can be judged by it.
    bool suits(const QaItem& item) const;
    session::Limit limitAt(double value) const;
};

/// A cause comes before its effects.
const std::vector<Measure>& allMeasures();
/// Null for a number that only serves others.
const Measure* measureNamed(const std::string& name);

/// The detail that says why an image is blank.
inline constexpr const char* blankDetail = "blank";
/// The detail that holds the id of the image which a duplicate repeats.
inline constexpr const char* originalDetail = "duplicate_of";
/// Whether an image has too few pixels for its faults to show.
bool isTooSmall(const QaItem& item);

/// Throws FileError for a limit on something that is not measured.
void checkLimits(const session::Preset& preset);
/// Puts them into a check's record, in place of those that it has.
void recordLimits(const Limits& limits, std::vector<Fact>& record);
/// Those that a finished check was judged by.
Limits limitsIn(const Delivery& delivery);
/// Why a value breaks its limit, or nothing.
std::string breach(const std::string& measure, double value, const session::Limit& limit);

}  // namespace burstlens::qa
