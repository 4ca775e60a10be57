#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "app/engine/text.h"
#include "app/geometry/instant.h"

namespace burstlens::io {

/// What a name such as S1_372326_IW3_20180815T151558_VV_6BD3-BURST.tiff says.
struct GranuleName {
    std::string swath;
    Instant time;
    std::string polarisation;
    std::string parent;  ///< The last four characters of the product's name.

    /// None for any other name.
    static std::optional<GranuleName> of(const std::filesystem::path& file) {
        const std::vector<std::string> words = splitAt(upperCase(file.stem().string()), '_');
        if (words.size() != 6 || words[0] != "S1" || !words[5].ends_with("-BURST")) return std::nullopt;
        const std::optional<Instant> time = parseCompactInstant(words[3]);
        if (!time) return std::nullopt;
        return GranuleName{words[2], *time, words[4], words[5].substr(0, 4)};
    }
};

}  // namespace burstlens::io
