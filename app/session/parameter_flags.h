#pragma once

#include <CLI/CLI.hpp>

#include "app/inspections/parameters.h"

namespace burstlens::session {

/// Which switches get a --no- form.
enum class SwitchFlags { OffWhereOnByDefault, OnAndOff };

/// Gives a parser a flag for each parameter. They must outlive it.
void addParameterFlags(CLI::App& parser, inspections::Parameters& parameters,
                       SwitchFlags switches = SwitchFlags::OffWhereOnByDefault);

/// What stands after a parameter's flag in the help: its choices, or its default.
std::string placeholderFor(const inspections::Parameter& parameter, const inspections::Parameters& defaults);

}  // namespace burstlens::session
