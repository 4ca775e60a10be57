#pragma once

#include <optional>
#include <string>
#include <vector>

class QString;
class QWidget;

namespace burstlens::window {

struct FileKind {
    std::string title;
    std::string extension;  ///< With its dot.
};

struct SavePlace {
    std::string path;
    std::size_t kind = 0;
};

/// The path ends in its kind's extension, and one that is typed chooses the kind. None if the user cancels.
std::optional<SavePlace> askWhereToSave(QWidget* window, const QString& title, const QString& suggestion,
                                        const std::vector<FileKind>& kinds);

}  // namespace burstlens::window
