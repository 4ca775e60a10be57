#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "app/geometry/instant.h"

namespace burstlens::io {

/// The folder that topsApp ran in.
struct RunFolder {
    struct Pair {
        std::array<Instant, 2> dates;
        double wavelength = 0;
        std::optional<double> perpendicularBaseline;
    };

    std::filesystem::path path;
    /// The folders of the two dates, whose names the user chooses in topsApp.xml.
    std::filesystem::path reference;
    std::filesystem::path secondary;

    explicit RunFolder(std::filesystem::path folder);

    /// Those that were coregistered, such as "IW2". None if this is no such folder.
    std::vector<std::string> swaths() const;
    std::string referenceXml(const std::string& swath) const { return (reference / (swath + ".xml")).string(); }
    /// Throws FileError.
    Pair readPair(const std::string& swath) const;
};

}  // namespace burstlens::io
