#pragma once

#include <QStatusBar>
#include <QTimer>

#include "app/window/picture/layer_view.h"

class QLabel;
class QProgressBar;
class QToolButton;

namespace burstlens::window {

/// The readout of the pixel under the pointer, the progress of long work with its Cancel button, and the device.
class StatusLine : public QStatusBar {
public:
    StatusLine(Document& document, Workers& workers, LayerView& picture, QWidget* parent = nullptr);

private:
    void probe();
    void showBusy();
    void showProgress(bool shown);

    Document& document_;
    Workers& workers_;
    LayerView& picture_;
    QPoint pixel_{-1, -1};
    QLabel* readout_;
    QLabel* activity_;
    QProgressBar* progress_;
    QToolButton* cancel_;
    QTimer patience_;
};

}  // namespace burstlens::window
