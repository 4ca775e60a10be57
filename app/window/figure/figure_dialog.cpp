#include "app/window/figure/figure_dialog.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QObject>
#include <QPushButton>
#include <QString>

#include "app/session/window_request.h"
#include "app/window/picture/layer_view.h"
#include "app/window/qt_text.h"
#include "widgets/controls/labels.h"
#include "widgets/controls/number_box.h"

namespace burstlens::window {

std::optional<Figure> askForFigure(const WindowParts& parts) {
    const LayerView& picture = parts.picture;
    QDialog dialog(parts.window);
    dialog.setWindowTitle(QObject::tr("Export a figure"));
    dialog.setMinimumWidth(420);
    auto* form = new QFormLayout(&dialog);
    form->addRow(
        dimLabel(QObject::tr("What is in view, on white, with a title, the data's name and settings, axes, and any "
                             "colour bar and scale. Next you choose "
                             "PNG or PDF, and where to save it.")));
    auto* title = new QLineEdit(toQt(picture.shownLayer().title));
    title->setObjectName("figure-title");
    title->setAccessibleName(QObject::tr("Title"));
    form->addRow(title->accessibleName(), title);
    const auto addSide = [&](const QString& name, const QString& label, int usual) {
        auto* box = new NumberBox(name, label);
        box->setDecimals(0);
        box->setRange(200, 8192);
        box->setUnit("px");
        box->fitTo("0000", 80);
        box->setValue(parts.preferences.value(name, usual).toInt());
        form->addRow(label, box);
        return box;
    };
    NumberBox* width = addSide("figure-width", QObject::tr("Width"), session::defaultPictureSize.samples);
    NumberBox* height = addSide("figure-height", QObject::tr("Height"), session::defaultPictureSize.lines);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Save | QDialogButtonBox::Cancel);
    buttons->button(QDialogButtonBox::Save)->setText(QObject::tr("Save as…"));
    form->addRow(buttons);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    if (dialog.exec() != QDialog::Accepted) return std::nullopt;

    for (NumberBox* box : {width, height}) {
        box->interpretText();
        parts.preferences.set(box->objectName(), qRound(box->value()));
    }
    return Figure{.recipe = picture.recipe(),
                  .place = picture.view().transform().toScene(picture.view().pictureRect()),
                  .hasGroundProportions = picture.hasGroundProportions(),
                  .title = fromQt(title->text().simplified()),
                  .size = {qRound(height->value()), qRound(width->value())},
                  .overlays = picture.map().overlayFiles()};
}

}  // namespace burstlens::window
