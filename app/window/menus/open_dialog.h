#pragma once

#include <QStringList>
#include <QWidget>

namespace burstlens::window {

/// Asks for files, products' folders or other folders, several at once. It gives none if the user cancels.
QStringList askForData(QWidget* window, const QString& title, const QString& folder);

/// The dialog's list of kinds: all that opens, then each format, and then any file.
QStringList dataFilters();

}  // namespace burstlens::window
