#pragma once

#include "app/radio/host_grid.h"

namespace burstlens::radio {

struct Element {
    int subframe = 0;  ///< Of the grid.
    int symbol = 0;
    int subcarrier = 0;
    ElementRole role = ElementRole::Data;
    Iq value;
    float noise = 0;  ///< The power of noise in an equalised value, from the reference signals near it.
};

/// For each port, the channel at each of a cell's subcarriers, from the lowest up.
using PortChannels = std::vector<std::vector<Iq>>;

/// The channels in the first of the grid's subframes in which the cell sends. The grid starts with subframe `number` of
/// its frame.
PortChannels estimateChannels(const HostGrid& grid, const LteCell& cell, int number);

/// The data and broadcast elements of each subframe, without the channel. That is taken as steady for a subframe, and
/// comes from its reference signals through a Wiener filter across frequency. With more than one port, elements are
/// taken to be Alamouti pairs, as the broadcast and control channels are. `firstNumber` is the first subframe's within
/// its frame. Subframes in which the cell is silent, as around a burst, give no elements.
std::vector<Element> equalise(const HostGrid& grid, const LteCell& cell, int firstNumber, const CancelToken& cancel);

/// Scales the points to a mean power of 1, and returns their RMS distance to the nearest point of a square QAM.
double errorVectorMagnitude(std::span<Iq> points, int side);

}  // namespace burstlens::radio
