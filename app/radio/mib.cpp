#include "app/radio/mib.h"

#include <bit>
#include <numbers>

namespace burstlens::radio {
namespace {

/// A block is 24 bits of payload and then 16 of CRC. It is held in an integer, with the first bit highest.
constexpr int payloadBits = 24;
constexpr int crcBits = 16;
constexpr int blockBits = payloadBits + crcBits;
/// Where the payload's fields end, counted from its last bit (TS 36.331, MasterInformationBlock).
constexpr int bandwidthShift = 21;
constexpr int phichDurationShift = 20;
constexpr int phichResourceShift = 18;
constexpr int frameShift = 10;
constexpr std::uint32_t spareMask = (1U << frameShift) - 1;

/// The convolutional code's polynomials. Their highest bit takes the newest bit of the block.
constexpr std::array<unsigned, 3> generators{0133, 0171, 0165};
constexpr int codeMemory = 6;
constexpr unsigned codeStates = 1U << codeMemory;
constexpr int codedBits = 3 * blockBits;

/// Noise passes a 16-bit CRC once in 65,536 tries, and a search makes hundreds. A block must therefore also agree with
/// the soft bits by this many standard deviations, where the best codeword for noise reaches about 7.
constexpr double leastAgreement = 5;
/// The same bound for a block whose spare bits are not zero, as they are before release 13.
constexpr double leastAgreementWithSpareBits = 8;

/// Three values for each bit of the block. Positive stands for 0, and negative for 1.
using SoftBits = std::array<float, codedBits>;

std::uint32_t maskedCrc(std::uint32_t payload, int ports) {
    constexpr std::uint32_t polynomial = 0x11021;
    std::uint64_t remainder = std::uint64_t{payload} << crcBits;
    for (int shift = payloadBits - 1; shift >= 0; --shift) {
        if ((remainder >> (shift + crcBits) & 1) != 0) remainder ^= std::uint64_t{polynomial} << shift;
    }
    if (ports == 2) remainder ^= 0xFFFF;
    if (ports == 4) remainder ^= 0x5555;
    return static_cast<std::uint32_t>(remainder);
}

/// One output of the encoder, as ±1, when its shift register holds these seven bits.
float codeSign(unsigned shiftRegister, int output) {
    return std::popcount(shiftRegister & generators.at(output)) % 2 == 0 ? 1 : -1;
}

/// The code is tail-biting: the register starts with the block's last bits, so it goes round the block twice.
SoftBits convolveBlock(std::uint64_t block) {
    SoftBits coded{};
    unsigned shiftRegister = 0;
    for (int step = 0; step < 2 * blockBits; ++step) {
        const int bit = step % blockBits;
        shiftRegister = shiftRegister >> 1 | static_cast<unsigned>(block >> (blockBits - 1 - bit) & 1) << codeMemory;
        for (int output = 0; output < 3; ++output) coded.at(3 * bit + output) = codeSign(shiftRegister, output);
    }
    return coded;
}

/// Viterbi decoding. The starting state is unknown, so it goes round the block three times and keeps the middle lap.
std::uint64_t likeliestBlock(const SoftBits& soft) {
    constexpr int steps = 3 * blockBits;
    std::vector<std::array<unsigned, codeStates>> previous(steps);
    std::array<float, codeStates> scores{};
    for (int step = 0; step < steps; ++step) {
        std::array<float, codeStates> next{};
        for (unsigned shiftRegister = 0; shiftRegister < 2 * codeStates; ++shiftRegister) {
            const unsigned from = shiftRegister % codeStates;
            const unsigned to = shiftRegister / 2;
            float score = scores.at(from);
            for (int output = 0; output < 3; ++output)
                score += codeSign(shiftRegister, output) * soft.at(3 * (step % blockBits) + output);
            if (shiftRegister % 2 == 1 && score <= next.at(to)) continue;
            next.at(to) = score;
            previous[step].at(to) = from;
        }
        scores = next;
    }
    auto state = static_cast<unsigned>(std::max_element(scores.begin(), scores.end()) - scores.begin());
    std::uint64_t block = 0;
    for (int step = steps - 1; step >= blockBits; --step) {
        if (step < 2 * blockBits) block |= std::uint64_t{state >> (codeMemory - 1)} << (2 * blockBits - 1 - step);
        state = previous[step].at(state);
    }
    return block;
}

/// The coded bits in the order in which rate matching sends them, again and again (TS 36.212, 5.1.4.2).
std::vector<int> rateMatchingOrder() {
    constexpr std::array columns{1, 17, 9, 25, 5, 21, 13, 29, 3, 19, 11, 27, 7, 23, 15, 31,
                                 0, 16, 8, 24, 4, 20, 12, 28, 2, 18, 10, 26, 6, 22, 14, 30};
    constexpr int dummyBits = 2 * 32 - blockBits;
    std::vector<int> order;
    for (int output = 0; output < 3; ++output) {
        for (const int column : columns) {
            for (const int bit : {column - dummyBits, column + 32 - dummyBits}) {
                if (bit >= 0) order.push_back(3 * bit + output);
            }
        }
    }
    return order;
}

int broadcastBitsPerFrame(OfdmFormat format) { return format.extendedPrefix ? 432 : 480; }

/// How far the soft bits lean towards a block, in standard deviations of what chance gives.
double agreementWith(std::uint64_t block, const SoftBits& soft) {
    const SoftBits coded = convolveBlock(block);
    double sum = 0;
    double energy = 0;
    for (int index = 0; index < codedBits; ++index) {
        sum += coded.at(index) * soft.at(index);
        energy += std::pow(soft.at(index), 2);
    }
    return energy > 0 ? sum / std::sqrt(energy) : 0;
}

}  // namespace

std::vector<Iq> encodeMib(const Mib& mib, int cellId, OfdmFormat format) {
    const auto bandwidth = std::find(lteBandwidths.begin(), lteBandwidths.end(), mib.blocks) - lteBandwidths.begin();
    const auto payload = static_cast<std::uint32_t>(
        bandwidth << bandwidthShift | (mib.extendedPhich ? 1 : 0) << phichDurationShift |
        mib.phichResource << phichResourceShift | mib.frameNumber / framesPerMib << frameShift);
    const SoftBits coded = convolveBlock(std::uint64_t{payload} << crcBits | maskedCrc(payload, mib.ports));
    const int bits = broadcastBitsPerFrame(format);
    const std::vector<float> scrambling = goldSequence(cellId, framesPerMib * bits);
    const std::vector<int> order = rateMatchingOrder();
    const auto sent = [&](int index) { return coded.at(order[index % codedBits]) * scrambling[index]; };
    const int first = mib.frameNumber % framesPerMib * bits;
    std::vector<Iq> symbols;
    for (int index = first; index < first + bits; index += 2)
        symbols.push_back(Iq(sent(index), sent(index + 1)) / std::numbers::sqrt2_v<float>);
    return symbols;
}

std::optional<Mib> decodeMib(std::span<const std::vector<Iq>> frames, int firstQuarter, const LteCell& cell) {
    const int bits = broadcastBitsPerFrame(cell.format);
    const std::vector<float> scrambling = goldSequence(cell.id, framesPerMib * bits);
    const std::vector<int> order = rateMatchingOrder();
    SoftBits soft{};
    int index = firstQuarter * bits;
    for (const std::vector<Iq>& frame : frames) {
        for (const Iq symbol : frame) {
            for (const float part : {symbol.real(), symbol.imag()}) {
                soft.at(order[index % codedBits]) += part * scrambling.at(index);
                ++index;
            }
        }
    }
    const std::uint64_t block = likeliestBlock(soft);
    const auto payload = static_cast<std::uint32_t>(block >> crcBits);
    const std::size_t bandwidth = payload >> bandwidthShift;
    if ((block & 0xFFFF) != maskedCrc(payload, cell.ports) || bandwidth >= lteBandwidths.size()) return std::nullopt;
    const double needed = (payload & spareMask) == 0 ? leastAgreement : leastAgreementWithSpareBits;
    if (agreementWith(block, soft) < needed) return std::nullopt;
    return Mib{.ports = cell.ports,
               .blocks = lteBandwidths.at(bandwidth),
               .frameNumber = static_cast<int>(payload >> frameShift & 0xFF) * framesPerMib + firstQuarter,
               .extendedPhich = (payload >> phichDurationShift & 1) != 0,
               .phichResource = static_cast<int>(payload >> phichResourceShift & 3)};
}

}  // namespace burstlens::radio
