#pragma once

#include <QTimer>
#include <QUndoStack>

#include "app/window/document.h"

namespace burstlens::window {

/// Undo and redo of the document's values. All that one drag, one held key or one turn of the wheel changes is a step.
class History : public QUndoStack {
public:
    History(Document& document, QObject* parent);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    class Step;

    void record();

    Document& document_;
    session::Variant last_;
    int gesture_ = 0;
    bool held_ = false;
    QTimer gestureEnd_;
};

}  // namespace burstlens::window
