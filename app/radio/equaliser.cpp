#include "app/radio/equaliser.h"

#include <Eigen/Cholesky>
#include <map>
#include <numbers>

namespace burstlens::radio {
namespace {

/// A subcarrier's channel comes from this many of the nearest pilots.
constexpr int neighbours = 16;

/// A port's channel at its pilots, which lie three subcarriers apart, from some of a subframe's symbols.
std::vector<Pilot> channelOf(const HostGrid& grid, const LteCell& cell, int port, int subframe, int number, int first,
                             int end) {
    std::map<int, std::pair<Iq, float>> sums;
    for (int symbol = first; symbol < end; ++symbol) {
        for (const Pilot& pilot : grid.channelAt(cell, port, subframe, number, symbol)) {
            sums[pilot.subcarrier].first += pilot.value;
            ++sums[pilot.subcarrier].second;
        }
    }
    std::vector<Pilot> pilots;
    for (const auto& [subcarrier, sum] : sums) pilots.push_back({subcarrier, sum.first / sum.second});
    return pilots;
}

/// For echoes that are spread evenly over `spread` of a symbol, of which an eighth comes before the strongest.
class WienerFilter {
public:
    WienerFilter(const std::vector<Pilot>& pilots, int blocks, double spread, double noiseShare) : half_(6 * blocks) {
        const auto likeness = [&](int from, int to) {
            const double x = std::numbers::pi * spread * (toneOf(from) - toneOf(to));
            return std::polar(1.0, -0.75 * x) * (x == 0 ? 1 : std::sin(x) / x);
        };
        Eigen::LLT<Eigen::Matrix<std::complex<double>, neighbours, neighbours>> solver;
        for (int subcarrier = -half_; subcarrier < half_; ++subcarrier) {
            const int first =
                std::clamp((subcarrier + half_) / 3 - neighbours / 2, 0, static_cast<int>(pilots.size()) - neighbours);
            const Pilot* near = &pilots[first];
            if (firsts_.empty() || firsts_.back() != first) {
                solver.compute(decltype(solver)::MatrixType::NullaryExpr([&](Eigen::Index i, Eigen::Index j) {
                    return likeness(near[i].subcarrier, near[j].subcarrier) + (i == j ? noiseShare : 0);
                }));
            }
            firsts_.push_back(first);
            using Column = Eigen::Matrix<std::complex<double>, neighbours, 1>;
            const Column weights = solver.solve(
                Column(Column::NullaryExpr([&](Eigen::Index i) { return likeness(near[i].subcarrier, subcarrier); })));
            for (const std::complex<double> weight : weights) weights_.emplace_back(std::conj(weight));
        }
    }

    Iq at(const std::vector<Pilot>& pilots, int subcarrier) const {
        const std::size_t index = subcarrier + half_;
        Iq sum;
        for (int i = 0; i < neighbours; ++i) sum += weights_[index * neighbours + i] * pilots[firsts_[index] + i].value;
        return sum;
    }

private:
    int half_;
    std::vector<int> firsts_;
    std::vector<Iq> weights_;
};

/// All but those whose pilots are both weak and unsteady beside the best subframe's. There is at least one.
std::vector<int> listSentSubframes(const HostGrid& grid, const LteCell& cell, int firstNumber) {
    constexpr double leastPowerShare = 0.5;
    constexpr double leastSteadyShare = 0.05;
    const int symbols = cell.format.symbols();
    std::vector<double> powers(grid.subframes());
    std::vector<double> steady(grid.subframes());
    for (int subframe = 0; subframe < grid.subframes(); ++subframe) {
        const int number = (firstNumber + subframe) % subframesPerFrame;
        const std::vector<Pilot> first = channelOf(grid, cell, 0, subframe, number, 0, symbols / 2);
        const std::vector<Pilot> second = channelOf(grid, cell, 0, subframe, number, symbols / 2, symbols);
        std::complex<double> product;
        for (std::size_t i = 0; i < first.size(); ++i) {
            powers[subframe] += std::norm(first[i].value);
            product += first[i].value * std::conj(second[i].value);
        }
        steady[subframe] = std::abs(product);
    }
    const double leastPower = leastPowerShare * std::ranges::max(powers);
    const double leastSteady = leastSteadyShare * std::ranges::max(steady);
    std::vector<int> sent;
    for (int subframe = 0; subframe < grid.subframes(); ++subframe) {
        if (!(powers[subframe] < leastPower && steady[subframe] < leastSteady)) sent.push_back(subframe);
    }
    return sent;
}

/// The spread of echoes with which the first slot's pilots best foretell the second's, in the first few of `subframes`.
WienerFilter fitFilter(const HostGrid& grid, const LteCell& cell, int firstNumber, std::span<const int> subframes) {
    const int symbols = cell.format.symbols();
    std::vector<std::array<std::vector<Pilot>, 2>> slots;
    double power = 0;
    double noise = 0;
    for (const int subframe : subframes.first(std::min<std::size_t>(4, subframes.size()))) {
        const int number = (firstNumber + subframe) % subframesPerFrame;
        slots.push_back({channelOf(grid, cell, 0, subframe, number, 0, symbols / 2),
                         channelOf(grid, cell, 0, subframe, number, symbols / 2, symbols)});
        for (std::size_t i = 0; i < slots.back()[0].size(); ++i) {
            power += std::norm(slots.back()[0][i].value);
            noise += std::norm(slots.back()[0][i].value - slots.back()[1][i].value) / 4;
        }
    }
    std::optional<std::pair<double, WienerFilter>> best;
    for (const double spread : {0.02, 0.08, 0.16, 0.3}) {
        const WienerFilter filter(slots[0][0], cell.blocks, spread, power > 0 ? std::max(1e-7, noise / power) : 1);
        double error = 0;
        for (const auto& [first, second] : slots) {
            for (const Pilot& pilot : second) error += std::norm(filter.at(first, pilot.subcarrier) - pilot.value);
        }
        if (!best || error < best->first) best.emplace(error, filter);
    }
    return best->second;
}

PortChannels filterChannels(const HostGrid& grid, const LteCell& cell, const WienerFilter& filter, int subframe,
                            int number) {
    PortChannels channels(cell.ports);
    for (int port = 0; port < cell.ports; ++port) {
        const std::vector<Pilot> pilots = channelOf(grid, cell, port, subframe, number, 0, cell.format.symbols());
        for (int subcarrier = -6 * cell.blocks; subcarrier < 6 * cell.blocks; ++subcarrier)
            channels[port].push_back(filter.at(pilots, subcarrier));
    }
    return channels;
}

/// The power of noise in each resource block: what the channels leave unexplained of the pilots in and around it.
std::vector<float> estimateNoise(const HostGrid& grid, const LteCell& cell, const PortChannels& channels, int subframe,
                                 int number) {
    constexpr int reach = 2;
    std::vector<float> sums(cell.blocks);
    std::vector<float> counts(cell.blocks);
    for (int at = 0; at < cell.ports * cell.format.symbols(); ++at) {
        const int port = at / cell.format.symbols();
        for (const Pilot& pilot : grid.channelAt(cell, port, subframe, number, at % cell.format.symbols())) {
            const int index = pilot.subcarrier + 6 * cell.blocks;
            for (int block = std::max(0, index / 12 - reach); block <= std::min(cell.blocks - 1, index / 12 + reach);
                 ++block) {
                sums[block] += std::norm(pilot.value - channels[port][index]);
                ++counts[block];
            }
        }
    }
    std::ranges::transform(sums, counts, sums.begin(), std::divides());
    return sums;
}

/// Replaces the received values of one subframe's elements of one role with those that were sent.
void decodeAlamoutiPairs(std::span<Element> elements, const LteCell& cell, const PortChannels& channels,
                         const std::vector<float>& noise) {
    const auto channel = [&](int port, const Element& element) {
        return port < cell.ports ? channels[port][element.subcarrier + 6 * cell.blocks] : Iq();
    };
    const float gain = std::sqrt(cell.ports > 1 ? 2.0F : 1.0F);
    for (std::size_t pair = 0; pair < elements.size() / 2; ++pair) {
        Element& first = elements[2 * pair];
        Element& second = elements[2 * pair + 1];
        const auto [p, q] = cell.portsOfPair(static_cast<int>(pair));
        // The pair's two equations, solved as they stand, since the channel differs a little between its subcarriers.
        const Iq determinant =
            channel(p, first) * std::conj(channel(p, second)) + channel(q, first) * std::conj(channel(q, second));
        const Iq scale =
            std::norm(determinant) > 1e-30F ? std::conj(determinant) * (gain / std::norm(determinant)) : Iq();
        const Iq sentFirst = std::conj(channel(p, second)) * first.value + channel(q, first) * std::conj(second.value);
        const Iq sentSecond = std::conj(channel(p, first)) * second.value - channel(q, second) * std::conj(first.value);
        first.value = sentFirst * scale;
        second.value = sentSecond * std::conj(scale);
        first.noise = second.noise =
            noise[(first.subcarrier + 6 * cell.blocks) / 12] * gain * std::sqrt(std::norm(scale));
    }
}

}  // namespace

PortChannels estimateChannels(const HostGrid& grid, const LteCell& cell, int number) {
    const std::vector<int> sent = listSentSubframes(grid, cell, number);
    return filterChannels(grid, cell, fitFilter(grid, cell, number, sent), sent.front(),
                          (number + sent.front()) % subframesPerFrame);
}

std::vector<Element> equalise(const HostGrid& grid, const LteCell& cell, int firstNumber, const CancelToken& cancel) {
    const std::vector<int> sent = listSentSubframes(grid, cell, firstNumber);
    // All ports' pilots lie on the same subcarriers.
    const WienerFilter filter = fitFilter(grid, cell, firstNumber, sent);
    const int half = 6 * cell.blocks;
    std::vector<Element> all;
    for (const int subframe : sent) {
        cancel.throwIfCancelled();
        const int number = (firstNumber + subframe) % subframesPerFrame;
        const PortChannels channels = filterChannels(grid, cell, filter, subframe, number);
        const std::vector<float> noise = estimateNoise(grid, cell, channels, subframe, number);
        for (const ElementRole role : {ElementRole::Broadcast, ElementRole::Data}) {
            const std::size_t start = all.size();
            for (int at = 0; at < cell.format.symbols() * 2 * half; ++at) {
                const int symbol = at / (2 * half);
                const int subcarrier = at % (2 * half) - half;
                if (cell.roleOf(number, symbol, subcarrier) == role)
                    all.push_back({subframe, symbol, subcarrier, role, grid.at(subframe, symbol, subcarrier)});
            }
            decodeAlamoutiPairs(std::span(all).subspan(start), cell, channels, noise);
        }
    }
    return all;
}

double errorVectorMagnitude(std::span<Iq> points, int side) {
    double power = 0;
    double error = 0;
    for (const Iq z : points) power += std::norm(std::complex<double>(z));
    const auto scale = static_cast<float>(power > 0 ? std::sqrt(static_cast<double>(points.size()) / power) : 0);
    for (Iq& z : points) {
        z *= scale;
        error += std::norm(z - nearestQamPoint(side, z));
    }
    return std::sqrt(error / static_cast<double>(points.size()));
}

}  // namespace burstlens::radio
