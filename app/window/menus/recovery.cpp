#include "app/window/menus/recovery.h"

#include <QDateTime>
#include <QDir>
#include <QMessageBox>
#include <QUuid>

#include "app/window/qt_text.h"

namespace burstlens::window {

Recovery::Recovery(const WindowParts& parts, WorkspaceActions& workspaces)
    : QObject(parts.window),
      parts_(parts),
      workspaces_(workspaces),
      path_(QDir(toQt(session::userFolder("recovery")))
                .filePath(QUuid::createUuid().toString(QUuid::Id128) + session::workspaceExtension)),
      lock_(path_ + ".lock") {
    pause_.setSingleShot(true);
    pause_.setInterval(1000);
    connect(&pause_, &QTimer::timeout, this, &Recovery::keep);
    const auto soon = [this] {
        if (!pause_.isActive()) pause_.start();
    };
    connect(&parts.picture, &LayerView::recipeChanged, this, soon);
    connect(&parts.picture.view(), &RasterView::viewChanged, this, soon);
    connect(&parts.document, &Document::measureChanged, this, soon);
    QTimer::singleShot(0, this, &Recovery::offer);
}

Recovery::~Recovery() { QFile::remove(path_); }

void Recovery::keep() {
    if (!parts_.document.data() || !QDir().mkpath(QFileInfo(path_).path()) || !(lock_.isLocked() || lock_.tryLock()))
        return;
    try {
        parts_.workspace().write(path_.toStdString());
        if (!recovered_.isEmpty()) QFile::remove(std::exchange(recovered_, {}));
    } catch (const Error&) {
        return;  // A full disk must not put a message over the user's work every second.
    }
}

void Recovery::offer() {
    for (const QFileInfo& copy :
         QFileInfo(path_).dir().entryInfoList({QString("*") + session::workspaceExtension}, QDir::Files, QDir::Time)) {
        QLockFile lock(copy.filePath() + ".lock");
        lock.setStaleLockTime(0);  // Only the owner's death frees it, and not its age.
        if (!lock.tryLock()) continue;
        const auto answer =
            QMessageBox::question(parts_.window, tr("Recover your work"),
                                  tr("Burstlens ended without closing on %1. Open what you were working on?")
                                      .arg(QLocale().toString(copy.lastModified(), QLocale::ShortFormat)),
                                  QMessageBox::Open | QMessageBox::Discard | QMessageBox::Ignore, QMessageBox::Open);
        if (answer == QMessageBox::Discard) QFile::remove(copy.filePath());
        if (answer == QMessageBox::Open && workspaces_.open(copy.filePath().toStdString(), false))
            connect(
                &parts_.document, &Document::workspaceOpened, this,
                [this, path = copy.filePath()] { recovered_ = path; }, Qt::SingleShotConnection);
        if (answer != QMessageBox::Discard) return;
    }
}

}  // namespace burstlens::window
