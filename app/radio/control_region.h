#pragma once

#include "app/radio/equaliser.h"

namespace burstlens::radio {

/// For each of a grid's subframes, how many symbols at its start carry the control channels, as its PCFICH says (3GPP
/// TS 36.211, 6.7). One that cannot be read gets the most that there can be. All get 0 if the cell sends no PCFICH.
///
/// The elements are equalised. `cellBlocks` is the cell's whole width, of which they may cover only the middle.
std::vector<int> countControlSymbols(std::span<const Element> elements, const LteCell& cell, int cellBlocks,
                                     int firstNumber, int subframes);

}  // namespace burstlens::radio
