#include "app/window/menus/save_dialog.h"

#include <QFileDialog>

#include "app/window/qt_text.h"

namespace burstlens::window {

std::optional<SavePlace> askWhereToSave(QWidget* window, const QString& title, const QString& suggestion,
                                        const std::vector<FileKind>& kinds) {
    QStringList filters;
    for (const FileKind& kind : kinds) filters << toQt(kind.title + " (*" + kind.extension + ')');
    QFileDialog dialog(window, title);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setNameFilters(filters);
    dialog.selectFile(suggestion);
    const auto chosen = [&] { return std::max<qsizetype>(0, filters.indexOf(dialog.selectedNameFilter())); };
    const auto follow = [&] { dialog.setDefaultSuffix(toQt(kinds.at(chosen()).extension)); };
    follow();
    QObject::connect(&dialog, &QFileDialog::filterSelected, &dialog, follow);
    while (dialog.exec() == QDialog::Accepted) {
        const std::string path = fromQt(dialog.selectedFiles().value(0));
        const auto fits = [name = lowerCase(path)](const FileKind& kind) {
            return name.ends_with(kind.extension) || (kind.extension == ".tif" && name.ends_with(".tiff")) ||
                   (kind.extension == ".jpg" && name.ends_with(".jpeg"));
        };
        const auto kind =
            fits(kinds.at(chosen())) ? kinds.begin() + chosen() : std::find_if(kinds.begin(), kinds.end(), fits);
        if (kind != kinds.end()) return SavePlace{path, static_cast<std::size_t>(kind - kinds.begin())};
        // A name with a dot in it. The dialog must see the whole name, to ask before it replaces a file.
        dialog.selectFile(toQt(path + kinds.at(chosen()).extension));
    }
    return std::nullopt;
}

}  // namespace burstlens::window
