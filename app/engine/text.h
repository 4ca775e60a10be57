#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gpu/runtime/region.h"

/// Numbers and words as text, the same in every locale.
namespace burstlens {

/// The shortest text that reads back as the same number.
std::string exactText(double value);
std::string fixedText(double value, int decimals);
/// With that many significant digits.
std::string roughText(double value, int digits = 4);
/// With its sign, also when positive.
std::string signedText(double value, int decimals);
/// With thousands apart: 1,234,567.
std::string countText(std::int64_t count);
/// "5x19": lines, then samples.
std::string sizeText(Size size);
/// "1600 × 1000 px": the width, then the height.
std::string pixelSizeText(Size size);
std::string joined(const std::vector<std::string>& words, std::string_view between = ", ");

/// The whole text as one finite number. Spaces around it and a leading plus are allowed.
std::optional<double> parseNumber(std::string_view text);
/// The same for a whole number that fits an int.
std::optional<int> parseInteger(std::string_view text);
std::vector<std::string_view> splitWords(std::string_view text);
/// Each part trimmed. Empty parts count, so there is at least one.
std::vector<std::string> splitAt(std::string_view text, char separator);
std::string_view trimmed(std::string_view text);

/// These change ASCII letters only.
std::string lowerCase(std::string_view text);
std::string upperCase(std::string_view text);

/// A named line of a card or a summary.
struct Fact {
    std::string label;
    std::string text;

    bool operator==(const Fact&) const = default;
};

}  // namespace burstlens
