#pragma once

#include <string>
#include <string_view>

/// A file's name is any bytes, while JSON and Qt's strings hold only Unicode. These carry the one through the other.
namespace burstlens {

/// The length in bytes of the text's first character, or 0 if its first byte has to be escaped.
std::size_t plainCharacterLength(std::string_view text);

/// Gives valid UTF-8, in which a byte that was not UTF-8 is the private-use character U+EF00 + byte. Other text stays
/// as it is, except for those 128 characters themselves, whose bytes are escaped in turn.
std::string escapeRawBytes(std::string_view text);

/// Undoes `escapeRawBytes`.
std::string restoreRawBytes(std::string_view text);

}  // namespace burstlens
