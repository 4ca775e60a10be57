#pragma once

#include <optional>
#include <string>

#include "app/inspections/settings_table.h"
#include "app/model/recording.h"

/// Spans of a recording's time and frequency.
namespace burstlens::inspections {

/// In seconds from the first sample, or in hertz. A recording without a rate counts as one sample a second.
struct Interval {
    double from = 0;
    double to = 0;

    double length() const { return to - from; }
    double middle() const { return (from + to) / 2; }
    bool operator==(const Interval&) const = default;
};

struct SampleRange {
    std::int64_t first = 0;
    std::int64_t end = 0;

    std::int64_t count() const { return end - first; }
};

inline constexpr const char* timeFlag = "time";
inline constexpr const char* frequencyFlag = "frequency";

/// The tabs of a recording share its value.
Parameter timeParameter(const std::string& help);
Parameter frequencyParameter(const std::string& help);

/// Reads "FROM,TO". An empty text gives none. Throws InvalidArgument.
std::optional<Interval> parseInterval(const std::string& flag, const std::string& text);
std::string intervalText(const std::optional<Interval>& interval);

template <class Settings>
SettingsTable<Settings>& addInterval(SettingsTable<Settings>& table, std::optional<Interval> Settings::*member,
                                     const Parameter& parameter) {
    return table.addText(
        member, parameter, [flag = parameter.name](const std::string& text) { return parseInterval(flag, text); },
        intervalText);
}

/// Cut to the recording. Throws InvalidArgument if that leaves no sample.
SampleRange samplesDuring(const Recording& recording, Interval time);

/// A number in the unit that suits it.
struct Scaled {
    double value = 0;
    std::string unit;
    int decimals = 0;

    std::string text() const;
};

/// These have the decimals that `resolution` needs, or without one four significant digits.
Scaled scaledSeconds(double seconds, double resolution = 0);
Scaled scaledHertz(double hertz, double resolution = 0);
inline std::string secondsText(double seconds) { return scaledSeconds(seconds).text(); }

}  // namespace burstlens::inspections
