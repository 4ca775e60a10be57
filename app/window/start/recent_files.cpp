#include "app/window/start/recent_files.h"

#include <QDir>
#include <QFile>
#include <QFileInfo>
#include <QStandardPaths>
#include <QVariant>
#include <QVariantList>

#include "app/engine/md5.h"
#include "app/io/readers.h"
#include "app/window/qt_text.h"

namespace burstlens::window {
namespace {

constexpr int mostRecent = 20;

QString thumbnailPath(const QStringList& paths) {
    return QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation) + "/burstlens/recent/" +
           toQt(md5Of(fromQt(paths.join('\n')))) + ".png";
}

}  // namespace

QString RecentFiles::Entry::name() const {
    QStringList names;
    for (const QString& path : paths.mid(0, 2)) names << toQt(io::shortName(fromQt(path)));
    return names.join(", ") + (paths.size() > 2 ? tr(" and %1 more").arg(paths.size() - 2) : QString());
}

RecentFiles::RecentFiles(Preferences preferences, QObject* parent) : QObject(parent), preferences_(preferences) {
    const QVariantList details = preferences.value("recent-details").toList();
    for (const QVariant& paths : preferences.value("recent").toList()) {
        const QVariantList own = details.value(entries_.size()).toList();
        entries_.push_back({.paths = paths.toStringList(),
                            .description = own.value(0).toString(),
                            .opened = own.value(1).toDateTime()});
    }
}

void RecentFiles::remember(const QStringList& paths, const QString& description) {
    entries_.removeIf([&paths](const Entry& entry) { return entry.paths == paths; });
    entries_.prepend({.paths = paths, .description = description, .opened = QDateTime::currentDateTime()});
    while (entries_.size() > mostRecent) {
        const Entry oldest = entries_.takeLast();
        if (preferences_.remembers) QFile::remove(thumbnailPath(oldest.paths));
    }
    QVariantList all;
    QVariantList details;
    for (const Entry& entry : entries_) {
        all.push_back(entry.paths);
        details.push_back(QVariantList{entry.description, entry.opened});
    }
    preferences_.set("recent", all);
    preferences_.set("recent-details", details);
    emit changed();
}

void RecentFiles::setThumbnail(const QImage& picture) {
    if (!preferences_.remembers || entries_.isEmpty() || picture.isNull()) return;
    // Without it, the entry has an icon.
    const QString path = thumbnailPath(entries_[0].paths);
    if (QDir().mkpath(QFileInfo(path).path()))
        picture.scaled(152, 96, Qt::KeepAspectRatioByExpanding, Qt::SmoothTransformation).save(path);
}

QImage RecentFiles::thumbnail(const Entry& entry) const {
    return preferences_.remembers ? QImage(thumbnailPath(entry.paths)) : QImage();
}

}  // namespace burstlens::window
