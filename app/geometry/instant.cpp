#include "app/geometry/instant.h"

// GCC 12 takes a variable of the library's for uninitialised, in the branch for %S that is not used here.
#pragma GCC diagnostic push
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif
#include <date/date.h>
#pragma GCC diagnostic pop

#include <cmath>
#include <sstream>

#include "app/engine/text.h"

namespace burstlens {
namespace {

namespace chrono = std::chrono;

/// Reads a time whose `format` ends with the minutes. The rest is the seconds, which are read as a number, because the
/// library's %S refuses a leap second and stops at nine decimals.
std::optional<Instant> parseWithFormat(const std::string& text, const char* format) {
    std::istringstream stream(text);
    date::sys_time<chrono::minutes> minute;
    std::string rest;
    if (!date::from_stream(stream, format, minute) || !std::getline(stream, rest)) return std::nullopt;

    const std::optional<double> seconds = parseNumber(rest);
    if (rest.size() < 2 || !seconds || *seconds < 0 || *seconds >= 61) return std::nullopt;
    // Nanoseconds since 1970 overflow in 2262.
    const date::year year = date::year_month_day(chrono::floor<date::days>(minute)).year();
    if (year < date::year(1970) || year > date::year(2200)) return std::nullopt;
    return minute + chrono::nanoseconds(std::llround(*seconds * 1e9));
}

}  // namespace

std::optional<Instant> parseInstant(std::string_view text) {
    text = trimmed(text);
    if (text.starts_with("UTC=")) text.remove_prefix(4);
    if (text.ends_with('Z')) text.remove_suffix(1);

    // Some writers put a space or an underscore between the date and the time.
    constexpr std::size_t dateLength = 10;
    std::string iso(text);
    if (iso.size() > dateLength) iso[dateLength] = 'T';
    return parseWithFormat(iso, "%FT%H:%M:");
}

std::optional<Instant> parseCompactInstant(std::string_view text) {
    return parseWithFormat(std::string(text), "%Y%m%dT%H%M");
}

std::optional<Instant> parseDay(const std::string& text, const char* format) {
    return parseWithFormat(text + "T00:00:00", (std::string(format) + "T%H:%M:").c_str());
}

std::string dayText(Instant instant) {
    const std::string text = date::format(std::locale::classic(), "%d %b %Y", date::floor<date::days>(instant));
    return text.starts_with('0') ? text.substr(1) : text;
}

std::string instantText(Instant instant) { return date::format("%FT%T", chrono::floor<chrono::microseconds>(instant)); }

}  // namespace burstlens
