#pragma once

#include <QObject>
#include <QTimer>
#include <string>
#include <vector>

#include "app/window/menus/window_parts.h"

namespace burstlens::window {

/// Opens the open files afresh once they have changed and come to rest, and says so. They are polled, because a change
/// from another machine on a shared disk sends no notification.
class FileWatch : public QObject {
public:
    explicit FileWatch(const WindowParts& parts);

    bool canReload() const { return parts_.document.data() && parts_.document.session().demo() == nullptr; }
    void reload();

private:
    /// Each file's size, time and inode.
    std::vector<std::string> stamps() const;
    void poll();

    WindowParts parts_;
    std::vector<std::string> opened_;
    std::vector<std::string> lastSeen_;
    bool isReloading_ = false;
    QTimer timer_;
};

}  // namespace burstlens::window
