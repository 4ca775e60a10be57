#include "app/window/menus/open_dialog.h"

#include <QFileDialog>
#include <QFileInfo>
#include <QHeaderView>
#include <QListView>
#include <QTreeView>
#include <algorithm>
#include <string>
#include <vector>

#include "app/io/gdal/gdal_reader.h"
#include "app/io/reader.h"
#include "app/io/readers.h"
#include "app/session/workspace.h"
#include "app/window/qt_text.h"

namespace burstlens::window {
namespace {

/// Qt's own dialog, since no desktop's takes files and folders together.
class DataDialog : public QFileDialog {
public:
    DataDialog(QWidget* window, const QString& title, const QString& folder) : QFileDialog(window, title, folder) {
        setOptions(DontUseNativeDialog | HideNameFilterDetails);
        setFileMode(ExistingFiles);
        setNameFilters(dataFilters());
        resize(QSize(860, 540).boundedTo(window->size()));
        QHeaderView* columns = findChild<QTreeView*>("treeView")->header();
        columns->setSectionResizeMode(QHeaderView::ResizeToContents);
        columns->setSectionResizeMode(0, QHeaderView::Stretch);
        columns->setStretchLastSection(false);
        // A double click on a product opens it, as one on a file does.
        connect(this, &QFileDialog::directoryEntered, this, [this](const QString& path) {
            if (io::isProductFolder(fromQt(path)) && path.endsWith(".safe", Qt::CaseInsensitive)) finishWith({path});
        });
    }

    QStringList chosen() const { return chosen_; }

    /// Open takes whatever is selected. A folder whose name is typed is entered, unless it is a product.
    void accept() override {
        const QStringList paths = selectedFiles();
        const auto* list = findChild<QListView*>("listView");
        const bool isSelected = list != nullptr && list->selectionModel()->hasSelection() && !list->hasFocus() &&
                                !findChild<QTreeView*>("treeView")->hasFocus();
        const auto isData = [isSelected](const QString& path) {
            return QFileInfo(path).isFile() || io::isProductFolder(fromQt(path)) ||
                   (isSelected && QFileInfo(path).isDir());
        };
        if (!paths.isEmpty() && std::ranges::all_of(paths, isData)) return finishWith(paths);
        QFileDialog::accept();
    }

private:
    void finishWith(const QStringList& paths) {
        chosen_ = paths;
        done(Accepted);
    }

    QStringList chosen_;
};

QString filterOf(const QString& title, const std::vector<std::string>& extensions) {
    QStringList patterns;
    for (const std::string& extension : extensions) patterns << '*' + toQt(extension);
    patterns.removeDuplicates();
    return QString("%1 (%2)").arg(title, patterns.join(' '));
}

}  // namespace

QStringList dataFilters() {
    const std::vector<std::string> stored{session::workspaceExtension, ".lesson"};
    std::vector<std::string> all = stored;
    QStringList filters;
    for (const io::Reader& reader : io::allReaders()) {
        std::vector<std::string> extensions = reader.extensions;
        std::ranges::copy(reader.sidecars, std::back_inserter(extensions));
        std::ranges::copy(extensions, std::back_inserter(all));
        if (!extensions.empty()) filters << filterOf(reader.name, extensions);
    }
    std::ranges::copy(io::gdalExtensions(), std::back_inserter(all));
    filters.sort(Qt::CaseInsensitive);
    return QStringList{filterOf(QObject::tr("All that Burstlens reads"), all)} + filters +
           QStringList{filterOf(QObject::tr("Workspaces and lessons"), stored), QObject::tr("Any file (*)")};
}

QStringList askForData(QWidget* window, const QString& title, const QString& folder) {
    DataDialog dialog(window, title, folder);
    dialog.exec();
    return dialog.chosen();
}

}  // namespace burstlens::window
