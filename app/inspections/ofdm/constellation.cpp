#include "app/inspections/ofdm/constellation.h"

#include "app/engine/host_work.h"
#include "app/inspections/ofdm/streaming.h"
#include "app/inspections/shapes.h"
#include "app/radio/control_region.h"
#include "app/radio/equaliser.h"
#include "app/radio/modulation.h"

namespace burstlens::inspections {
namespace {

constexpr std::size_t mostPlottedPoints = 6000;
/// A resource block carries data if it has this much of the reference signals' power, and that many times its noise.
constexpr double leastPowerOfUsedBlock = 0.1;
constexpr double noiseMarginOfUsedBlock = 2.5;

using Elements = std::vector<radio::Element>;
using ElementTest = std::function<bool(const radio::Element&)>;

/// Without a cell, these are the elements of the widest band that LTE gives this FFT size.
std::vector<radio::Element> listRawElements(const radio::HostGrid& grid, const Tuning& tuning, SubframeSpan shown) {
    const OfdmFormat format = tuning.format;
    const int half = 6 * (tuning.found ? tuning.found->cell.blocks
                                       : std::min(radio::bandwidthsOf(format.fftSize).back(), format.fftSize / 17));
    std::vector<radio::Element> all;
    for (int line = 0; line < shown.count * format.symbols(); ++line) {
        const int subframe = line / format.symbols();
        const int symbol = line % format.symbols();
        for (int subcarrier = -half; subcarrier < half; ++subcarrier) {
            const radio::ElementRole role =
                tuning.found ? tuning.found->cell.roleOf(tuning.numberOf(shown.first + subframe), symbol, subcarrier)
                             : radio::ElementRole::Data;
            if (role == radio::ElementRole::Data || role == radio::ElementRole::Broadcast)
                all.push_back({subframe, symbol, subcarrier, role, grid.at(subframe, symbol, subcarrier)});
        }
    }
    return all;
}

std::shared_ptr<const std::vector<radio::Element>> listElements(const Tuning& tuning, SubframeSpan shown,
                                                                bool equalised, Context& context) {
    return context.remember(makeKey("resource elements", equalised, gridRaster(tuning, shown.first, shown.count)), [&] {
        return runOnHost(context, [&, cancel = context.hooks().cancel] {
            const radio::HostGrid grid = tuning.hostGrid(shown.first, shown.count);
            if (!equalised || !tuning.found) return listRawElements(grid, tuning, shown);
            return radio::equalise(grid, tuning.found->cell, tuning.numberOf(shown.first), cancel);
        });
    });
}

std::vector<Iq> selectPoints(const Elements& elements, const ElementTest& wanted) {
    std::vector<Iq> points;
    for (const radio::Element& element : elements) {
        if (wanted(element)) points.push_back(element.value);
    }
    return points;
}

/// The resource blocks that carry data in each shown subframe, with their modulations. They are judged by their
/// equalised elements.
class UsedBlocks {
public:
    UsedBlocks(const Tuning& tuning, SubframeSpan shown, const Elements& equalised, const ElementTest& wanted,
               std::optional<Modulation> given)
        : blocks_(tuning.cellBlocks()),
          controlSymbols_(radio::countControlSymbols(equalised, tuning.found.value().cell, blocks_,
                                                     tuning.numberOf(shown.first), shown.count)),
          modulations_(static_cast<std::size_t>(shown.count) * blocks_) {
        std::vector<std::vector<Iq>> all(modulations_.size());
        std::vector<double> surplus(modulations_.size());
        for (const radio::Element& element : equalised) {
            if (isControl(element) || !wanted(element)) continue;
            all.at(indexOf(element)).push_back(element.value);
            surplus.at(indexOf(element)) +=
                std::norm(element.value) - leastPowerOfUsedBlock - noiseMarginOfUsedBlock * element.noise;
        }
        std::vector<std::vector<Iq>> used;
        std::vector<std::size_t> indices;
        for (std::size_t index = 0; index < all.size(); ++index) {
            if (surplus[index] > 0) {
                used.push_back(std::move(all[index]));
                indices.push_back(index);
            } else if (!all[index].empty()) {
                ++emptyBlocks_;
            }
        }
        const std::vector<int> sides =
            given ? std::vector(used.size(), static_cast<int>(*given)) : radio::classifyBlocks(used);
        for (std::size_t at = 0; at < sides.size(); ++at)
            modulations_[indices[at]] = static_cast<Modulation>(sides[at]);
    }

    bool carries(const radio::Element& element, Modulation modulation) const {
        return !isControl(element) && modulations_.at(indexOf(element)) == modulation;
    }
    std::size_t count(Modulation modulation) const {
        return std::ranges::count(modulations_, std::optional(modulation));
    }
    std::size_t emptyBlocks() const { return emptyBlocks_; }

private:
    bool isControl(const radio::Element& element) const {
        return element.symbol < controlSymbols_.at(element.subframe);
    }
    std::size_t indexOf(const radio::Element& element) const {
        return static_cast<std::size_t>(element.subframe) * blocks_ + (element.subcarrier + 6 * blocks_) / 12;
    }

    int blocks_;
    std::vector<int> controlSymbols_;
    std::vector<std::optional<Modulation>> modulations_;
    std::size_t emptyBlocks_ = 0;
};

/// Measures each modulation's blocks against it, and returns the points of the most used.
std::vector<Iq> measureShares(const Elements& elements, const ElementTest& wanted, const UsedBlocks& used,
                              Constellation& constellation) {
    std::vector<Iq> mostUsed;
    for (const Modulation modulation : {Modulation::Qpsk, Modulation::Qam16, Modulation::Qam64}) {
        if (used.count(modulation) == 0) continue;
        std::vector<Iq> points = selectPoints(elements, [&](const radio::Element& element) {
            return used.carries(element, modulation) && wanted(element);
        });
        constellation.shares.push_back({.modulation = modulation,
                                        .blocks = used.count(modulation),
                                        .points = points.size(),
                                        .evm = radio::errorVectorMagnitude(points, static_cast<int>(modulation))});
        if (points.size() <= mostUsed.size()) continue;
        mostUsed = std::move(points);
        constellation.modulation = modulation;
    }
    std::ranges::stable_sort(constellation.shares, std::greater(), &ModulationShare::points);
    if (!mostUsed.empty()) constellation.emptyBlocks = used.emptyBlocks();
    return mostUsed;
}

void plot(Iq point, Curve& curve) {
    curve.x.push_back(point.real());
    curve.y.push_back(point.imag());
}

Constellation measureElements(const Tuning& tuning, const OfdmSettings& settings, const Elements& elements,
                              const Elements& equalised) {
    const OfdmFormat format = tuning.format;
    const std::vector<Point> region = polygonOf(settings.region);
    Constellation constellation{.isBroadcast = region.empty() && tuning.found && settings.showsBroadcast,
                                .isEqualised = settings.equalises};
    const auto isWanted = [&](const radio::Element& element) {
        if (region.empty()) return (element.role == radio::ElementRole::Broadcast) == constellation.isBroadcast;
        return isInside(region.data(), static_cast<int>(region.size()),
                        element.subframe * format.symbols() + element.symbol,
                        format.fftSize / 2 + radio::toneOf(element.subcarrier));
    };
    const SubframeSpan shown = SubframeSpan::of(settings, tuning);
    std::vector<Iq> points;
    if (tuning.found && !constellation.isBroadcast) {
        const UsedBlocks used(tuning, shown, equalised, isWanted, settings.modulation);
        points = measureShares(elements, isWanted, used, constellation);
    }

    // Where no block stands out of the noise, or a region holds control channels alone, every element counts.
    if (points.empty()) points = selectPoints(elements, isWanted);
    constellation.points = points.size();
    if (points.empty()) return constellation;

    if (settings.modulation) constellation.modulation = settings.modulation;
    if (!constellation.modulation)
        constellation.modulation =
            constellation.isBroadcast ? Modulation::Qpsk : static_cast<Modulation>(radio::likeliestQamSide(points));
    const int side = static_cast<int>(*constellation.modulation);
    constellation.evm = radio::errorVectorMagnitude(points, side);
    // An odd step keeps the plotted points from all lying on a few subcarriers.
    for (std::size_t at = 0; at < points.size(); at += divideUp(points.size(), mostPlottedPoints) | 1)
        plot(points[at], constellation.plotted);
    for (int at = 0; at < side * side; ++at) plot(radio::qamPoint(side, at % side, at / side), constellation.ideal);
    return constellation;
}

}  // namespace

SubframeSpan SubframeSpan::of(const OfdmSettings& settings, const Tuning& tuning) {
    const int first = std::min(settings.firstSubframe, tuning.subframes - 1);
    return {first, std::min(settings.subframes, tuning.subframes - first)};
}

Constellation measureConstellation(const Tuning& tuning, const OfdmSettings& settings, Context& context) {
    const SubframeSpan shown = SubframeSpan::of(settings, tuning);
    const std::shared_ptr<const Elements> elements = listElements(tuning, shown, settings.equalises, context);
    const std::shared_ptr<const Elements> equalised = listElements(tuning, shown, true, context);
    return runOnHost(context, [&] { return measureElements(tuning, settings, *elements, *equalised); });
}

std::optional<double> measureBroadcastEvm(const Tuning& tuning, SubframeSpan shown, Context& context) {
    std::vector<Iq> points =
        selectPoints(*listElements(tuning, shown, true, context),
                     [](const radio::Element& element) { return element.role == radio::ElementRole::Broadcast; });
    if (points.empty()) return std::nullopt;
    return radio::errorVectorMagnitude(points, static_cast<int>(Modulation::Qpsk));
}

}  // namespace burstlens::inspections
