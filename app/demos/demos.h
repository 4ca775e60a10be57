#pragma once

#include "app/session/demo.h"

namespace burstlens::demos {

session::Demos allDemos();

}  // namespace burstlens::demos
