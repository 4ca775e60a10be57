#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

namespace burstlens {

/// A UTC time, exact to the nanosecond. Geometry works in seconds from a nearby one: a microsecond is already
/// 0.0005 line, which a double counted from 1970 barely resolves.
using Instant = std::chrono::sys_time<std::chrono::nanoseconds>;

inline double secondsBetween(Instant from, Instant to) { return std::chrono::duration<double>(to - from).count(); }

/// Reads "2023-09-04T06:37:31.072288", with any number of decimals and an optional "UTC=" or "Z".
std::optional<Instant> parseInstant(std::string_view text);
/// Reads "20141003T225944", as the names of Sentinel-1 files have it.
std::optional<Instant> parseCompactInstant(std::string_view text);
/// Writes "2023-09-04T06:37:31.072288", to the microsecond.
std::string instantText(Instant instant);
/// Reads a day alone, in one of strftime's formats, such as "%d%b%Y".
std::optional<Instant> parseDay(const std::string& text, const char* format);
/// Writes "2023-09-04".
inline std::string isoDayText(Instant instant) { return instantText(instant).substr(0, 10); }

/// Writes "4 Sep 2023".
std::string dayText(Instant instant);

}  // namespace burstlens
