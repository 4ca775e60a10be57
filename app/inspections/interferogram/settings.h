#pragma once

#include "app/inspections/esd/settings.h"
#include "app/inspections/offsets/settings.h"

namespace burstlens::inspections {

/// What shades the phase's colours.
enum class Backdrop { Relief, Amplitude, None };

struct InterferogramSettings {
    Size looks{4, 20};
    double filter = 0.5;
    double threshold = 0.3;
    double profileMetres = 200;
    std::vector<Point> reference;  ///< One place, or none.
    Backdrop backdrop = Backdrop::Relief;
    double wavelength = 0;  ///< In metres, for data that does not give its own. 0 if it is not known.
    EsdStep esd;
    CoregistrationStep coregistration;
};

Parameters interferogramParameters();
/// Those that a stack shares with it.
Parameter referenceParameter();
Parameter wavelengthParameter();

}  // namespace burstlens::inspections
