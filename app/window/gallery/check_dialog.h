#pragma once

#include "app/qa/check.h"

class QWidget;

namespace burstlens::window {

/// None if the user cancels.
std::optional<qa::Check> askForCheck(QWidget* window);

}  // namespace burstlens::window
