#pragma once

#include <QAbstractButton>
#include <QApplication>
#include <QDialog>
#include <QLineEdit>
#include <QListView>
#include <QMessageBox>
#include <QScopedValueRollback>
#include <QTest>
#include <QTimer>

namespace burstlens::testing {

/// While it lives, it answers the dialogs that open, in turn. One that has no answer left is cancelled.
class Answers {
public:
    using Answer = std::function<void(QDialog&)>;

    Answers(std::initializer_list<Answer> answers) : left_(answers) {
        QObject::connect(&timer_, &QTimer::timeout, [this] {
            auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
            // An answer may wait for its dialog to fill, and this timer goes on meanwhile.
            if (dialog == nullptr || isAnswering_) return;
            const QScopedValueRollback answering(isAnswering_, true);
            const Answer answer = left_.isEmpty() ? Answer(&QDialog::reject) : left_.takeFirst();
            answer(*dialog);
        });
        timer_.start(10);
    }

    bool allGiven() const { return left_.isEmpty(); }

    /// Types a path or a name, and confirms.
    static Answer type(const QString& text) {
        return [text](QDialog& dialog) {
            // A selected file wins over the text, and only typing with the focus drops the selection.
            if (auto* files = dialog.findChild<QListView*>("listView")) files->clearSelection();
            auto* edit = dialog.findChild<QLineEdit*>("fileNameEdit");
            (edit != nullptr ? edit : dialog.findChild<QLineEdit*>())->setText(text);
            dialog.accept();
        };
    }
    static Answer press(QMessageBox::StandardButton button) {
        return [button](QDialog& dialog) { dynamic_cast<QMessageBox&>(dialog).button(button)->click(); };
    }

private:
    QList<Answer> left_;
    QTimer timer_;
    bool isAnswering_ = false;
};

}  // namespace burstlens::testing
