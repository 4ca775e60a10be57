#pragma once

#include <complex>
#include <vector>

/// An LTE cell for tests. Its broadcast channel follows the text of 3GPP TS 36.211 and 36.212 step by step, and shares
/// no code with the decoder. Its waveform is the sum of its subcarriers at each instant, so it can have any rate.
namespace burstlens::testing {

struct Transmission {
    int cellId = 77;
    int ports = 2;
    bool extendedPrefix = false;
    int blocks = 50;  ///< What the MIB says. Only the central six are sent.
    int firstFrame = 0;
    int frames = 2;
    double rateHz = 1.92e6;
    double delaySeconds = 250e-6;  ///< Of the first frame.
    double carrierHz = 3000;
    double broadcastNoise = 0;  ///< The power of noise on the broadcast elements alone, relative to theirs.
    bool spoilsCrc = false;
};

std::vector<std::complex<float>> transmit(const Transmission& sent);

}  // namespace burstlens::testing
