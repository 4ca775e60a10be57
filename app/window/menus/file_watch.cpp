#include "app/window/menus/file_watch.h"

#include <QApplication>
#include <utility>

#include "app/io/files/file_stamp.h"
#include "app/window/document.h"
#include "app/window/qt_text.h"
#include "app/window/workers.h"

namespace burstlens::window {
namespace {

constexpr int pollMilliseconds = 700;
/// A mosaic may have thousands of sources.
constexpr std::size_t mostWatched = 64;

}  // namespace

FileWatch::FileWatch(const WindowParts& parts) : QObject(parts.window), parts_(parts) {
    connect(&parts.document, &Document::dataChanged, this, [this] {
        opened_ = lastSeen_ = stamps();
        if (std::exchange(isReloading_, false))
            emit parts_.document.announced(tr("Reloaded %1").arg(toQt(parts_.document.data()->title)));
    });
    connect(&parts.workers, &Workers::failed, this, [this] { isReloading_ = false; });
    connect(&timer_, &QTimer::timeout, this, &FileWatch::poll);
    timer_.start(pollMilliseconds);
}

void FileWatch::reload() {
    if (!canReload()) return;
    opened_ = stamps();
    isReloading_ = true;
    parts_.document.replace(parts_.document.session().workspace().files);
}

std::vector<std::string> FileWatch::stamps() const {
    std::vector<std::string> all;
    if (!canReload()) return all;
    for (const std::string& file : parts_.document.data()->files) {
        if (all.size() < mostWatched) all.push_back(io::FileStamp(file).key());
    }
    return all;
}

void FileWatch::poll() {
    const std::vector<std::string> now = stamps();
    const bool isAtRest = std::exchange(lastSeen_, now) == now;
    // A dialog may be about the data as it is.
    if (isAtRest && now != opened_ && !parts_.workers.isBusy(Workers::Opening) &&
        QApplication::activeModalWidget() == nullptr)
        reload();
}

}  // namespace burstlens::window
