#pragma once

#include <optional>
#include <string>
#include <vector>

namespace burstlens::qa {

/// What says which files an item is. Its id alone does not, since that changes when the results folder moves.
struct ItemIdentity {
    std::string id;
    std::string path;                    ///< As the check spelt it.
    std::vector<std::string> files;      ///< From the results folder.
    std::vector<std::string> locations;  ///< The same files as absolute paths, or none if those are not known.
    std::string fingerprint;             ///< It is empty for a record that holds none.
    /// Hashes of the thumbnail and the measures, which stand in for a missing fingerprint.
    std::vector<std::string> appearance;

    /// The name of its last file, which no move changes.
    std::string fileName() const;
};

/// Finds for each reviewed item the index of the present item that is the same file. It gives none where there is
/// doubt, and no index twice.
std::vector<std::optional<std::size_t>> matchItems(const std::vector<ItemIdentity>& reviewed,
                                                   const std::vector<ItemIdentity>& present);

/// Drops the leading "../" of a relative path. What remains is the end of the file's absolute path.
std::string withoutParentSteps(std::string path);

bool allExist(const std::vector<std::string>& paths);

}  // namespace burstlens::qa
