#pragma once

#include "app/inspections/ofdm/settings.h"
#include "app/model/recording.h"

namespace burstlens::demos {

struct LteDemoSettings {
    inspections::Modulation modulation = inspections::Modulation::Qam16;
    double snrDb = 30;
    double echo = 0.3;
    int echoDelay = 12;
    double carrierHz = 1200;
    bool extendedPrefix = false;
    int ports = 1;
    int fftSize = 512;
    int cell = 42;
    int start = 1000;
    int seed = 1;
};

inspections::Parameters lteDemoParameters();

/// Twenty subframes of an LTE downlink with its MIB and random data, through a channel with an echo, noise and a
/// frequency offset.
Recording lteDemo(const LteDemoSettings& settings);

}  // namespace burstlens::demos
