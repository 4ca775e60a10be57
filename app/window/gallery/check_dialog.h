#pragma once

#include "app/qa/check.h"

class QWidget;

namespace burstlens {

/// None if the user cancels.
std::optional<Check> askForCheck(QWidget* window);

}  // namespace burstlens
