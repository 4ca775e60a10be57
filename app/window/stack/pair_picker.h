#pragma once

#include <QWidget>
#include <array>

#include "app/window/document.h"

class QComboBox;

namespace burstlens::window {

/// Two lists of a stack's dates, for its reference and its secondary. It is hidden for other data.
class PairPicker : public QWidget {
public:
    explicit PairPicker(Document& document);

private:
    void showPair();
    void take(std::size_t role);

    Document& document_;
    std::array<QComboBox*, 2> lists_;
};

}  // namespace burstlens::window
