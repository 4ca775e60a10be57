#pragma once

#include <QEvent>
#include <QObject>

namespace burstlens {

class RasterView;

/// Moves a view's swipe line: by a drag that starts on it, or with the keys [ and ].
class SwipeLine : public QObject {
public:
    explicit SwipeLine(RasterView* view);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    RasterView* view_;
    bool held_ = false;
};

}  // namespace burstlens
