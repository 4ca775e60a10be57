#include "app/window/menus/raw_iq_dialog.h"

#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFileInfo>
#include <QFormLayout>
#include <QPushButton>
#include <QWidget>
#include <optional>

#include "app/engine/text.h"
#include "app/window/qt_text.h"
#include "widgets/controls/labels.h"

namespace burstlens::window {

std::optional<io::RawIq> askAboutRawIq(const QString& path, QWidget* parent) {
    QDialog dialog(parent);
    dialog.setObjectName("raw-iq");
    dialog.setWindowTitle(QObject::tr("Open a raw IQ file"));
    auto* format = new QComboBox;
    format->setObjectName("sample-format");
    for (const auto& [title, name] :
         {std::pair("int16", "ci16"), {"float32", "cf32"}, {"int8", "ci8"}, {"unsigned 8-bit", "cu8"}})
        format->addItem(title, name);
    format->setCurrentIndex(format->findData(toQt(io::rawIqFormatOf(path.toStdString()).value_or("ci16"))));
    auto* rate = new QComboBox;
    rate->setObjectName("sample-rate");
    rate->setEditable(true);
    rate->addItem(QObject::tr("Not known"));
    for (const int size : lteFftSizes) rate->addItem(toQt(roughText(size * lteSubcarrierHz / 1e6)));
    const auto megahertz = [rate] {
        return parseNumber(rate->currentText().replace(',', '.').toStdString()).value_or(0);
    };
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Open | QDialogButtonBox::Cancel);
    auto* form = new QFormLayout(&dialog);
    form->addRow(plainLabel(QFileInfo(path).fileName()));
    form->addRow(QObject::tr("I and Q are"), format);
    form->addRow(QObject::tr("Rate (MS/s)"), rate);
    form->addRow(buttons);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    QObject::connect(rate, &QComboBox::currentTextChanged, &dialog, [&](const QString& text) {
        buttons->button(QDialogButtonBox::Open)->setEnabled(megahertz() > 0 || text == rate->itemText(0));
    });
    if (dialog.exec() != QDialog::Accepted) return std::nullopt;
    return io::RawIq{.format = fromQt(format->currentData().toString()),
                     .rateHz = megahertz() > 0 ? std::optional(1e6 * megahertz()) : std::nullopt};
}

}  // namespace burstlens::window
