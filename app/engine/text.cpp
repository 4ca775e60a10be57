#include "app/engine/text.h"

#include <fmt/format.h>

#include <array>
#include <charconv>
#include <cmath>
#include <limits>

namespace burstlens {
namespace {

constexpr std::string_view spaces = " \t\r\n";

template <class... Format>
std::string toChars(double value, Format... format) {
    std::array<char, 400> buffer{};
    return {buffer.data(), std::to_chars(buffer.data(), buffer.data() + buffer.size(), value, format...).ptr};
}

std::string withCase(std::string_view text, char from, char to) {
    std::string result(text);
    for (char& letter : result) {
        if (letter >= from && letter < from + 26) letter = static_cast<char>(letter - from + to);
    }
    return result;
}

}  // namespace

std::string exactText(double value) { return toChars(value); }

std::string fixedText(double value, int decimals) {
    const std::string text = toChars(value, std::chars_format::fixed, decimals);
    return text[0] == '-' && text.find_first_not_of("-0.") == std::string::npos ? text.substr(1) : text;
}

std::string roughText(double value, int digits) { return toChars(value, std::chars_format::general, digits); }

std::string signedText(double value, int decimals) {
    const std::string text = fixedText(value, decimals);
    return text[0] == '-' ? text : '+' + text;
}

std::string countText(std::int64_t count) {
    std::string text = std::to_string(count);
    for (auto at = std::ssize(text) - 3; at > (count < 0 ? 1 : 0); at -= 3) text.insert(at, 1, ',');
    return text;
}

std::string sizeText(Size size) { return fmt::format("{}x{}", size.lines, size.samples); }

std::string pixelSizeText(Size size) { return fmt::format("{} × {} px", size.samples, size.lines); }

std::string joined(const std::vector<std::string>& words, std::string_view between) {
    std::string text;
    for (const std::string& word : words) text.append(&word == words.data() ? "" : between).append(word);
    return text;
}

std::vector<std::string> splitAt(std::string_view text, char separator) {
    std::vector<std::string> parts;
    for (std::size_t from = 0; from <= text.size();) {
        const std::size_t end = std::min(text.find(separator, from), text.size());
        parts.emplace_back(trimmed(text.substr(from, end - from)));
        from = end + 1;
    }
    return parts;
}

std::string_view trimmed(std::string_view text) {
    const std::size_t first = text.find_first_not_of(spaces);
    return first == std::string_view::npos ? "" : text.substr(first, text.find_last_not_of(spaces) - first + 1);
}

std::optional<double> parseNumber(std::string_view text) {
    text = trimmed(text);
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    double value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(value)) return std::nullopt;
    return value;
}

std::optional<int> parseInteger(std::string_view text) {
    const auto value = parseNumber(text);
    if (!value || *value != std::floor(*value) || std::abs(*value) > std::numeric_limits<int>::max())
        return std::nullopt;
    return static_cast<int>(*value);
}

std::vector<std::string_view> splitWords(std::string_view text) {
    std::vector<std::string_view> words;
    for (std::size_t at = text.find_first_not_of(spaces); at != std::string_view::npos;) {
        const std::size_t end = text.find_first_of(spaces, at);
        words.push_back(text.substr(at, end - at));
        at = text.find_first_not_of(spaces, end);
    }
    return words;
}

std::string lowerCase(std::string_view text) { return withCase(text, 'A', 'a'); }

std::string upperCase(std::string_view text) { return withCase(text, 'a', 'A'); }

}  // namespace burstlens
