#include "app/window/gallery/check_dialog.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QDir>
#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QSpinBox>
#include <QWidget>
#include <optional>
#include <string>

#include "app/session/preset.h"
#include "app/window/qt_text.h"
#include "widgets/controls/button.h"
#include "widgets/controls/controls.h"
#include "widgets/controls/labels.h"

namespace burstlens::window {

namespace {

/// Adds a row with a box for a folder's path, and a button that browses for one.
QLineEdit* addFolderRow(QFormLayout& form, const char* name, const QString& label) {
    auto* edit = new QLineEdit;
    edit->setObjectName(name);
    edit->setAccessibleName(label);
    QWidget* browse = new Button(
        {}, {.text = QObject::tr("Choose the folder: %1").arg(label), .icon = "folder_open", .hidesText = true},
        [edit, label] {
            const QString path = QFileDialog::getExistingDirectory(edit, label, edit->text());
            if (!path.isEmpty()) edit->setText(path);
        });
    form.addRow(label, lineUp(Qt::Horizontal, {edit, browse}, 0, 4));
    return edit;
}

QLineEdit* addPatternRow(QFormLayout& form, const QString& label, const QString& hint) {
    auto* edit = new QLineEdit;
    edit->setAccessibleName(label);
    edit->setPlaceholderText(hint);
    form.addRow(label, lineUp(Qt::Horizontal, {edit}, 0));
    return edit;
}

std::vector<std::string> patternsIn(const QLineEdit& edit) {
    std::vector<std::string> patterns = splitAt(fromQt(edit.text()), ',');
    std::erase(patterns, "");
    return patterns;
}

}  // namespace

std::optional<qa::Check> askForCheck(QWidget* window) {
    QDialog dialog(window);
    dialog.setWindowTitle(QObject::tr("Check a delivery"));
    dialog.setMinimumWidth(520);
    auto* form = new QFormLayout(&dialog);

    const QLineEdit* delivery = addFolderRow(*form, "delivery", QObject::tr("Delivery"));
    QLineEdit* results = addFolderRow(*form, "results", QObject::tr("Results"));
    auto* preset = new QComboBox;
    preset->addItem(QObject::tr("The defaults"));
    for (const std::string& name : session::presetNames()) preset->addItem(toQt(name), toQt(session::presetPath(name)));
    auto* neighbours = new QSpinBox;
    neighbours->setValue(qa::Check().neighbours);
    auto* checksums = new Switch(QObject::tr("Check products against their manifests"));
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    const QLineEdit* include =
        addPatternRow(*form, QObject::tr("Only these files"), QObject::tr("All, or as in *.tif, *.jpg"));
    const QLineEdit* exclude =
        addPatternRow(*form, QObject::tr("Leave out"), QObject::tr("None, or as in previews, *_old.*"));
    form->addRow(QObject::tr("Preset"), preset);
    form->addRow(heading(QObject::tr("For radar products")));
    form->addRow(QObject::tr("Later dates to pair each with"), neighbours);
    form->addRow(checksums);
    form->addRow(buttons);
    buttons->button(QDialogButtonBox::Ok)->setEnabled(false);
    QObject::connect(delivery, &QLineEdit::textChanged, &dialog, [=](const QString& path) {
        results->setPlaceholderText(path.isEmpty() ? "" : QDir::cleanPath(path) + "-qa");
        buttons->button(QDialogButtonBox::Ok)->setEnabled(!path.isEmpty());
    });
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    if (dialog.exec() != QDialog::Accepted) return std::nullopt;
    return qa::Check{.paths = {fromQt(delivery->text())},
                     .results = fromQt(results->text().isEmpty() ? results->placeholderText() : results->text()),
                     .preset = fromQt(preset->currentData().toString()),
                     .neighbours = neighbours->value(),
                     .checksums = checksums->isChecked(),
                     .patterns = {patternsIn(*include), patternsIn(*exclude)}};
}

}  // namespace burstlens::window
