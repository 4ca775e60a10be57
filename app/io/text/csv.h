#pragma once

#include <string>
#include <vector>

namespace burstlens::io {

/// Quoted where it must be. A spreadsheet would run text that starts like a formula, so that gets an apostrophe.
std::string csvField(std::string text);

/// The named columns of each row. The first `needed` must be there; the others are 0 where they are not.
/// The header is the first line with those names, in any letter case, apart by commas, semicolons, tabs or bars. Other
/// than between commas, a decimal comma is read too. Throws FileError.
std::vector<std::vector<double>> readCsvNumbers(const std::string& path, const std::vector<std::string>& names,
                                                std::size_t needed);

}  // namespace burstlens::io
