#pragma once

#include <QWidget>

#include "app/window/export_queue.h"

namespace burstlens {
class Banner;
}  // namespace burstlens

namespace burstlens::window {

/// Asks before the window closes on unfinished exports or a running check, and can close it once they are done.
class CloseGuard : public QObject {
public:
    /// While the window waits to close, `notice` says so.
    CloseGuard(QWidget* window, Workers& workers, const ExportQueue& exports, Banner& notice);

    /// True if nothing is unfinished, or the user gives it up.
    bool mayClose();

private:
    QStringList unfinished() const;
    void setClosesWhenDone(bool closes);
    void closeIfDone();

    QWidget* window_;
    Workers& workers_;
    const ExportQueue& exports_;
    Banner& notice_;
    bool closesWhenDone_ = false;
    bool hasFailed_ = false;  ///< Whether work has failed since the user was asked.
};

}  // namespace burstlens::window
