#include "app/radio/broadcast_channel.h"

#include <map>

#include "app/radio/equaliser.h"

namespace burstlens::radio {
namespace {

/// This many frames hold at least two whole blocks. Further on, the untracked timing has drifted too far to help.
constexpr int mostBroadcastFrames = 12;
constexpr int broadcastBlocks = 6;
constexpr int broadcastHalfWidth = 6 * broadcastBlocks;

/// The broadcast symbols of a grid that holds one subframe 0. They are combined at maximum ratio and not equalised, so
/// that a faded subcarrier counts for little.
std::vector<Iq> combineBroadcast(const HostGrid& grid, const LteCell& cell, const PortChannels& channels) {
    std::vector<Element> elements;
    for (int symbol = 0; symbol < cell.format.symbols(); ++symbol) {
        for (int subcarrier = -broadcastHalfWidth; subcarrier < broadcastHalfWidth; ++subcarrier) {
            if (cell.roleOf(0, symbol, subcarrier) == ElementRole::Broadcast)
                elements.push_back({.subcarrier = subcarrier, .value = grid.at(0, symbol, subcarrier)});
        }
    }
    const auto channel = [&](int port, const Element& element) {
        return port < cell.ports ? channels[port][element.subcarrier + broadcastHalfWidth] : Iq();
    };
    std::vector<Iq> symbols;
    for (std::size_t index = 0; index + 1 < elements.size(); index += 2) {
        const auto [p, q] = cell.portsOfPair(static_cast<int>(index / 2));
        const Element& first = elements[index];
        const Element& second = elements[index + 1];
        symbols.push_back(std::conj(channel(p, first)) * first.value + channel(q, second) * std::conj(second.value));
        symbols.push_back(std::conj(channel(p, second)) * second.value - channel(q, first) * std::conj(first.value));
    }
    return symbols;
}

/// Tries the newest frame as each quarter of a block, alone and with the frames before it in that block. The result has
/// the newest frame's number.
std::optional<Mib> decodeNewestFrame(std::span<const std::vector<Iq>> frames, const LteCell& cell) {
    for (int earlier = 0; earlier < std::min<int>(framesPerMib, static_cast<int>(frames.size())); ++earlier) {
        for (int firstQuarter = 0; firstQuarter + earlier < framesPerMib; ++firstQuarter) {
            std::optional<Mib> mib = decodeMib(frames.last(earlier + 1), firstQuarter, cell);
            if (!mib) continue;
            mib->frameNumber += earlier;
            return mib;
        }
    }
    return std::nullopt;
}

}  // namespace

std::optional<Mib> receiveMib(const Recording& recording, const FoundCell& found, const CancelToken& cancel) {
    const OfdmFormat format = found.cell.format;
    const std::int64_t frameSamples = std::int64_t{subframesPerFrame} * format.subframeSamples();
    const int firstSymbol = format.symbols() / 2;
    const LteCell fourPorts{.id = found.cell.id, .format = format, .ports = 4, .blocks = broadcastBlocks};
    std::map<int, std::vector<std::vector<Iq>>> framesByPorts;
    // The frame before the first whole one may still have its broadcast channel in the recording.
    for (int frame = -1; frame < mostBroadcastFrames; ++frame) {
        cancel.throwIfCancelled();
        const std::int64_t start = found.frameStart + frame * frameSamples;
        if (start + format.body(firstSymbol) < 0) continue;
        if (start + format.body(firstSymbol + 3) > recording.samples) break;
        const HostGrid grid(recording, format, start, 1, found.frequency);
        const PortChannels channels = estimateChannels(grid, fourPorts, 0);
        for (const int ports : {1, 2, 4}) {
            LteCell cell = fourPorts;
            cell.ports = ports;
            framesByPorts[ports].push_back(combineBroadcast(grid, cell, channels));
            std::optional<Mib> mib = decodeNewestFrame(framesByPorts[ports], cell);
            if (!mib) continue;
            mib->frameNumber = (mib->frameNumber - frame + frameNumbers) % frameNumbers;
            return mib;
        }
    }
    return std::nullopt;
}

}  // namespace burstlens::radio
