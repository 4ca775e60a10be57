#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "app/model/phase_product.h"

namespace burstlens::io {

/// How a processor names a finished interferogram.
struct PhaseNaming {
    const char* maker;
    std::string ending;  ///< Of the file's name, in lower case.
    PhaseKind kind;
    /// The endings that its coherence may have in place of that, the best first.
    std::vector<std::string> coherences;
    bool namesFolder = false;  ///< A folder with one such file is that interferogram.
};

/// Null for a name that says nothing. A VRT counts as the file that it describes.
const PhaseNaming* phaseNamingOf(const std::string& path);

/// The interferograms directly in a folder: the files of the most finished kind that it has.
std::vector<std::string> phaseFilesIn(const std::string& folder);

/// The file beside it that holds its coherence, if there is one.
std::optional<std::string> findCoherenceFile(const std::string& path, const PhaseNaming& naming);

/// The days in a name, written as 20180106 or as 06Jan2018.
std::vector<Instant> daysInName(const std::string& name);
/// The first two of them.
std::optional<std::array<Instant, 2>> datesInName(const std::string& name);

}  // namespace burstlens::io
