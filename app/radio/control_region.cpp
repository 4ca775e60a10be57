#include "app/radio/control_region.h"

#include <algorithm>
#include <map>

namespace burstlens::radio {
namespace {

constexpr int pcfichGroups = 4;
constexpr int pcfichElements = 16;
constexpr int highestCfi = 3;
/// Other symbols agree with a codeword by 0.18 RMS.
constexpr double leastPcfichAgreement = 0.65;

/// The subcarriers of the PCFICH in the order of its symbols. It leaves room for two ports' reference signals.
std::vector<int> pcfichSubcarriers(int cellId, int blocks) {
    std::vector<int> subcarriers;
    for (int group = 0; group < pcfichGroups; ++group) {
        const int first = 6 * (cellId % (2 * blocks) + group * blocks / 2) % (12 * blocks);
        for (int index = first; index < first + 6; ++index) {
            if (index % 3 != cellId % 3) subcarriers.push_back(index - 6 * blocks);
        }
    }
    return subcarriers;
}

/// The control format indicator, from 1 to 3, or 0 if no codeword fits (36.212, 5.3.4).
int decodeCfi(const std::array<Iq, pcfichElements>& received, int cellId, int number) {
    const std::vector<float> scrambling =
        goldSequence((number + 1) * (2 * cellId + 1) * 512 + cellId, 2 * pcfichElements);
    for (int cfi = 1; cfi <= highestCfi; ++cfi) {
        double agreement = 0;
        double energy = 0;
        for (int bit = 0; bit < 2 * pcfichElements; ++bit) {
            const double soft = bit % 2 == 0 ? received.at(bit / 2).real() : received.at(bit / 2).imag();
            agreement += soft * scrambling[bit] * (bit % 3 == cfi - 1 ? 1 : -1);
            energy += soft * soft;
        }
        if (agreement > leastPcfichAgreement * std::sqrt(2 * pcfichElements * energy)) return cfi;
    }
    return 0;
}

}  // namespace

std::vector<int> countControlSymbols(std::span<const Element> elements, const LteCell& cell, int cellBlocks,
                                     int firstNumber, int subframes) {
    std::map<int, int> orderOf;
    for (const int subcarrier : pcfichSubcarriers(cell.id, cellBlocks))
        orderOf.emplace(subcarrier, static_cast<int>(orderOf.size()));
    std::vector<std::array<Iq, pcfichElements>> received(subframes);
    for (const Element& element : elements) {
        if (element.symbol == 0 && orderOf.contains(element.subcarrier))
            received.at(element.subframe).at(orderOf.at(element.subcarrier)) = element.value;
    }
    std::vector<int> symbols(subframes);
    for (int subframe = 0; subframe < subframes; ++subframe)
        symbols[subframe] = decodeCfi(received[subframe], cell.id, (firstNumber + subframe) % subframesPerFrame);
    const bool isWhollyRecorded = cell.blocks == cellBlocks;
    const auto sent = subframes - std::ranges::count(received, std::array<Iq, pcfichElements>());
    const auto decoded = subframes - std::ranges::count(symbols, 0);
    if (isWhollyRecorded && 2 * decoded < sent) return std::vector<int>(subframes);
    // The narrowest cells use one symbol more.
    for (int& count : symbols) count = (count > 0 ? count : highestCfi) + (cellBlocks <= 10 ? 1 : 0);
    return symbols;
}

}  // namespace burstlens::radio
