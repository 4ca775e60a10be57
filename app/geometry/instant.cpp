#include "app/geometry/instant.h"

#include <cmath>

#include "app/engine/text.h"

namespace burstlens {

namespace chrono = std::chrono;

std::optional<Instant> parseInstant(std::string_view text) {
    text = trimmed(text);
    if (text.starts_with("UTC=")) text.remove_prefix(4);
    if (text.ends_with('Z')) text.remove_suffix(1);
    if (text.size() < 19 || text[4] != '-' || text[7] != '-' || text[13] != ':' || text[16] != ':') return std::nullopt;
    const auto field = [&](std::size_t at, std::size_t digits) {
        return parseInteger(text.substr(at, digits)).value_or(-1);
    };
    const chrono::year_month_day date(chrono::year(field(0, 4)), chrono::month(field(5, 2)), chrono::day(field(8, 2)));
    const int hour = field(11, 2);
    const int minute = field(14, 2);
    const double second = parseNumber(text.substr(17)).value_or(-1);
    if (!date.ok() || date.year() < chrono::year(1970) || date.year() > chrono::year(2200) || hour < 0 || hour > 23 ||
        minute < 0 || minute > 59 || second < 0 || second >= 61) {
        return std::nullopt;
    }
    return chrono::sys_days(date) + chrono::hours(hour) + chrono::minutes(minute) +
           chrono::nanoseconds(std::llround(second * 1e9));
}

std::string instantText(Instant instant) {
    const auto day = chrono::floor<chrono::days>(instant);
    const chrono::year_month_day date(day);
    const chrono::hh_mm_ss time(chrono::floor<chrono::microseconds>(instant - day));
    const auto padded = [](std::int64_t number, std::size_t digits) {
        const std::string text = std::to_string(number);
        return std::string(digits - std::min(digits, text.size()), '0') + text;
    };
    return padded(static_cast<int>(date.year()), 4) + '-' + padded(static_cast<unsigned>(date.month()), 2) + '-' +
           padded(static_cast<unsigned>(date.day()), 2) + 'T' + padded(time.hours().count(), 2) + ':' +
           padded(time.minutes().count(), 2) + ':' + padded(time.seconds().count(), 2) + '.' +
           padded(time.subseconds().count(), 6);
}

}  // namespace burstlens
