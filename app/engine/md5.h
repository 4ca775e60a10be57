#pragma once

#include <string>

namespace burstlens {

/// The MD5 of a text, as 32 hexadecimal digits.
std::string md5Of(const std::string& text);

}  // namespace burstlens
