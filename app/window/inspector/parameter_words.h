#pragma once

#include <QString>
#include <string>

#include "app/inspections/parameters.h"

namespace burstlens::window {

/// A choice as a list shows it: "Coherence" for coherence, and "SNAP" for snap.
QString choiceTitle(const std::string& choice);

/// A parameter's value as its control shows it.
QString valueText(const inspections::Parameters& parameters, const std::string& name);

}  // namespace burstlens::window
