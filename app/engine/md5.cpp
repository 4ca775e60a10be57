#include "app/engine/md5.h"

#include <md5.h>

#include <array>
#include <cstdint>

namespace burstlens {

std::string md5Of(const std::string& text) {
    std::array<char, MD5_DIGEST_STRING_LENGTH> digits{};
    return MD5Data(reinterpret_cast<const std::uint8_t*>(text.data()), text.size(), digits.data());
}

}  // namespace burstlens
