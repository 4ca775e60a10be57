#pragma once

#include "app/engine/context.h"
#include "app/inspections/ofdm/findings.h"

namespace burstlens::inspections {

/// The subframes that are shown and measured.
struct SubframeSpan {
    int first = 0;
    int count = 0;

    /// The settings' subframes, cut to those that the recording has.
    static SubframeSpan of(const OfdmSettings& settings, const Tuning& tuning);
};

/// Collects the points of the settings' channel or region, and fits a modulation to them.
Constellation measureConstellation(const Tuning& tuning, const OfdmSettings& settings, Context& context);
/// The EVM of the equalised broadcast channel. None if the shown subframes do not hold it.
std::optional<double> measureBroadcastEvm(const Tuning& tuning, SubframeSpan shown, Context& context);

}  // namespace burstlens::inspections
