#pragma once

#include <QDateTime>
#include <QImage>
#include <QList>
#include <QObject>
#include <QString>
#include <QStringList>

#include "app/window/preferences.h"

namespace burstlens::window {

/// What was opened last, newest first. Their thumbnails lie in the user's cache.
class RecentFiles : public QObject {
    Q_OBJECT

public:
    struct Entry {
        QStringList paths;
        QString description;
        QDateTime opened;

        QString name() const;
    };

    RecentFiles(Preferences preferences, QObject* parent);

    const QList<Entry>& entries() const { return entries_; }
    void remember(const QStringList& paths, const QString& description);

    /// For the newest entry.
    void setThumbnail(const QImage& picture);
    /// Null if there is none.
    QImage thumbnail(const Entry& entry) const;

signals:
    void changed();

private:
    Preferences preferences_;
    QList<Entry> entries_;
};

}  // namespace burstlens::window
