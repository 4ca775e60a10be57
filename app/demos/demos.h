#pragma once

#include "app/session/demo.h"

namespace burstlens {

Demos allDemos();

}  // namespace burstlens
