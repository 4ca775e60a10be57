#include "app/inspections/ofdm/constellation.h"

#include "app/inspections/ofdm/streaming.h"
#include "app/inspections/shapes.h"
#include "app/radio/equaliser.h"

namespace burstlens::inspections {
namespace {

constexpr std::size_t mostPlottedPoints = 6000;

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
        const radio::HostGrid grid(tuning.waveform, tuning.format, tuning.startOf(shown.first), shown.count,
                                   tuning.turnsPerSample() * tuning.format.fftSize);
        if (!equalised || !tuning.found) return listRawElements(grid, tuning, shown);
        return radio::equalise(grid, tuning.found->cell, tuning.numberOf(shown.first), context.hooks().cancel);
    });
}

std::vector<Iq> selectPoints(const std::vector<radio::Element>& elements,
                             const std::function<bool(const radio::Element&)>& wanted) {
    std::vector<Iq> points;
    for (const radio::Element& element : elements) {
        if (wanted(element)) points.push_back(element.value);
    }
    return points;
}

/// A denser constellation is near to anything, so each error is judged against the distance between its points.
Modulation fitModulation(std::vector<Iq>& points) {
    const auto misfit = [&](Modulation modulation) {
        const int side = static_cast<int>(modulation);
        return radio::errorVectorMagnitude(points, side) * std::sqrt(side * side - 1);
    };
    return std::min({Modulation::Qpsk, Modulation::Qam16, Modulation::Qam64},
                    [&](Modulation a, Modulation b) { return misfit(a) < misfit(b); });
}

void plot(Iq point, Curve& curve) {
    curve.x.push_back(point.real());
    curve.y.push_back(point.imag());
}

}  // namespace

SubframeSpan SubframeSpan::of(const OfdmSettings& settings, const Tuning& tuning) {
    const int first = std::min(settings.firstSubframe, tuning.subframes - 1);
    return {first, std::min(settings.subframes, tuning.subframes - first)};
}

Constellation measureConstellation(const Tuning& tuning, const OfdmSettings& settings, Context& context) {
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
    std::vector<Iq> points =
        selectPoints(*listElements(tuning, SubframeSpan::of(settings, tuning), settings.equalises, context), isWanted);
    constellation.points = points.size();
    if (points.empty()) return constellation;

    constellation.modulation = settings.modulation;
    if (!settings.modulation)
        constellation.modulation = constellation.isBroadcast ? Modulation::Qpsk : fitModulation(points);
    const int side = static_cast<int>(*constellation.modulation);
    constellation.evm = radio::errorVectorMagnitude(points, side);
    // An odd step keeps the plotted points from all lying on a few subcarriers.
    for (std::size_t at = 0; at < points.size(); at += divideUp(points.size(), mostPlottedPoints) | 1)
        plot(points[at], constellation.plotted);
    for (int at = 0; at < side * side; ++at) plot(radio::qamPoint(side, at % side, at / side), constellation.ideal);
    return constellation;
}

std::optional<double> measureBroadcastEvm(const Tuning& tuning, SubframeSpan shown, Context& context) {
    std::vector<Iq> points =
        selectPoints(*listElements(tuning, shown, true, context),
                     [](const radio::Element& element) { return element.role == radio::ElementRole::Broadcast; });
    if (points.empty()) return std::nullopt;
    return radio::errorVectorMagnitude(points, static_cast<int>(Modulation::Qpsk));
}

}  // namespace burstlens::inspections
