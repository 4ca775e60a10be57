#include "app/engine/raw_bytes.h"

#include <locale>

namespace burstlens {
namespace {

constexpr char32_t escapeBase = 0xEF00;

struct Character {
    char32_t code = 0;
    std::size_t length = 0;  ///< In bytes. It is 0 where the bytes are not UTF-8.

    bool isEscape() const { return code >= escapeBase + 0x80 && code <= escapeBase + 0xFF; }
    bool isSurrogate() const { return code >= 0xD800 && code <= 0xDFFF; }
};

Character firstCharacter(std::string_view text) {
    const auto first = static_cast<unsigned char>(text.front());
    if (first < 0x80) return {.code = first, .length = 1};
    static const auto& utf8 = std::use_facet<std::codecvt<char32_t, char8_t, std::mbstate_t>>(std::locale::classic());
    const auto* start = reinterpret_cast<const char8_t*>(text.data());
    const char8_t* read = start;
    char32_t code = 0;
    char32_t* written = &code;
    std::mbstate_t state{};
    utf8.in(state, start, start + text.size(), read, &code, &code + 1, written);
    if (written == &code) return {};
    return {.code = code, .length = static_cast<std::size_t>(read - start)};
}

}  // namespace

std::size_t plainCharacterLength(std::string_view text) {
    const Character first = firstCharacter(text);
    return first.isEscape() || first.isSurrogate() ? 0 : first.length;
}

std::string escapeRawBytes(std::string_view text) {
    std::string escaped;
    while (!text.empty()) {
        if (const std::size_t length = plainCharacterLength(text); length > 0) {
            escaped += text.substr(0, length);
            text.remove_prefix(length);
            continue;
        }
        // These are the three bytes of U+EF00 + byte in UTF-8.
        const auto byte = static_cast<unsigned char>(text.front());
        escaped += {'\xEE', static_cast<char>(0xBC | byte >> 6), static_cast<char>(0x80 | (byte & 0x3F))};
        text.remove_prefix(1);
    }
    return escaped;
}

std::string restoreRawBytes(std::string_view text) {
    std::string restored;
    while (!text.empty()) {
        const Character first = firstCharacter(text);
        const std::size_t length = std::max<std::size_t>(first.length, 1);
        if (first.isEscape())
            restored += static_cast<char>(first.code - escapeBase);
        else
            restored += text.substr(0, length);
        text.remove_prefix(length);
    }
    return restored;
}

}  // namespace burstlens
