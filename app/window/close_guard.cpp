#include "app/window/close_guard.h"

#include <QMessageBox>
#include <QPushButton>
#include <QStringList>

#include "app/window/workers.h"
#include "widgets/controls/labels.h"

namespace burstlens::window {

CloseGuard::CloseGuard(QWidget* window, Workers& workers, const ExportQueue& exports, Banner& notice)
    : QObject(window), window_(window), workers_(workers), exports_(exports), notice_(notice) {
    // After a failure the window stays open, so that its message can be read.
    connect(&workers, &Workers::failed, this, [this](const QString&, Workers::Lane lane) {
        if (lane == Workers::Export || lane == Workers::Checking) hasFailed_ = true;
    });
    connect(&exports, &ExportQueue::cancelled, this, [this] { setClosesWhenDone(false); });
    connect(&workers, &Workers::busyChanged, this, &CloseGuard::closeIfDone, Qt::QueuedConnection);
}

void CloseGuard::setClosesWhenDone(bool closes) {
    closesWhenDone_ = closes;
    notice_.setText(closes ? tr("The window will close when Burstlens has written %1.").arg(unfinished().join(", "))
                           : QString());
}

void CloseGuard::closeIfDone() {
    if (!closesWhenDone_) return;
    setClosesWhenDone(!hasFailed_ && !unfinished().isEmpty());
    if (!closesWhenDone_ && !hasFailed_) window_->close();
}

QStringList CloseGuard::unfinished() const {
    QStringList names = exports_.unfinished();
    if (workers_.isBusy(Workers::Checking)) names << tr("the check of a delivery");
    return names;
}

bool CloseGuard::mayClose() {
    setClosesWhenDone(false);
    hasFailed_ = false;
    if (unfinished().isEmpty()) return true;
    QMessageBox box(QMessageBox::Question, tr("Unfinished work"),
                    tr("Burstlens is still writing %1.").arg(unfinished().join(", ")),
                    QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, window_);
    box.setTextFormat(Qt::PlainText);
    box.button(QMessageBox::Save)->setText(tr("Finish, then close"));
    box.button(QMessageBox::Discard)->setText(tr("Stop and close"));
    box.setDefaultButton(QMessageBox::Save);
    const int answer = box.exec();
    if (answer != QMessageBox::Save) return answer == QMessageBox::Discard;
    // The work went on while the question was open.
    setClosesWhenDone(!unfinished().isEmpty());
    return !closesWhenDone_ && !hasFailed_;
}

}  // namespace burstlens::window
