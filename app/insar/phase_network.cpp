#include "app/insar/phase_network.h"

#include <fmt/format.h>
#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <optional>
#include <set>
#include "app/engine/file_error.h"
#include "app/engine/image_stages.h"
#include "app/engine/stage.h"
#include "app/engine/strips.h"
#include "app/io/readers.h"

namespace burstlens::insar {
namespace {

/// Where a product's pixels lie among those of the first.
Region placeAmong(const PhaseProduct& product, const PhaseProduct& first) {
    const MapGrid* own = product.values.grid.map();
    const MapGrid* other = first.values.grid.map();
    const Region bounds = product.values.raster->bounds();
    if (own == nullptr && other == nullptr && bounds == first.values.raster->bounds()) return bounds;
    if (own != nullptr && other != nullptr && own->crs == other->crs) {
        const std::array<double, 6>& a = own->transform;
        const std::array<double, 6>& b = other->transform;
        const double line = (a[3] - b[3]) / b[5];
        const double sample = (a[0] - b[0]) / b[1];
        // In pixels: the misfit of the first corner, and what the pixels' sizes add to it at the last.
        const double misfit = std::abs(std::remainder(line, 1)) + std::abs(std::remainder(sample, 1)) +
                              (std::abs(a[5] - b[5]) + std::abs(a[2] - b[2])) / std::abs(b[5]) * bounds.lines +
                              (std::abs(a[1] - b[1]) + std::abs(a[4] - b[4])) / std::abs(b[1]) * bounds.samples;
        if (misfit < 0.1 && std::abs(line) + std::abs(sample) < 1e8)
            return bounds.moved(static_cast<int>(std::lround(line)), static_cast<int>(std::lround(sample)));
    }
    throw FileError(product.path, "its pixels do not lie on those of " + first.path);
}

void cutToCommonGround(std::vector<PhaseProduct>& products) {
    const PhaseProduct first = products.at(0);
    Region common = first.values.raster->bounds();
    for (const PhaseProduct& product : products) {
        common = common.intersected(placeAmong(product, first));
        if (common.empty()) throw FileError(product.path, "it shares no ground with all the interferograms before it");
    }
    for (PhaseProduct& product : products) {
        const Region place = placeAmong(product, first);
        product = product.cropped(common.moved(-place.line, -place.sample));
    }
}

/// The earlier day and the later.
std::array<Instant, 2> daysOf(const PhaseProduct& product) {
    if (product.isWrapped())
        throw FileError(product.path, "this interferogram is wrapped, and a stack needs unwrapped ones");
    if (!product.dates)
        throw FileError(product.path, "nothing gives its dates. Put them in its name, as in 20180106-20180130");
    const auto day = [](Instant time) -> Instant { return std::chrono::floor<std::chrono::days>(time); };
    const auto [earlier, later] = std::ranges::minmax(*product.dates);
    if (day(earlier) == day(later)) throw FileError(product.path, "its two dates are the same day");
    return {day(earlier), day(later)};
}

/// Of equal ones, it is the nearest to the middle.
Region findBestPixel(const RasterPtr& score, Context& context) {
    return *context.remember(makeKey("best pixel", score), [&] {
        std::optional<std::pair<float, double>> best;
        Region pixel;
        forEachStrip({score}, score->bounds(), context, "Choosing a reference",
                     [&](Region strip, const std::vector<Tile>& tiles) {
                         if (tiles[0].view.region.empty()) return;
                         const Tile values = download(tiles[0].view, context.stream());
                         for (int line = strip.line; line < strip.endLine(); ++line) {
                             for (int sample = 0; sample < strip.samples; ++sample) {
                                 const std::pair rank(values.as<float>().at(line, sample),
                                                      -std::abs(line - score->size().lines / 2.0) -
                                                          std::abs(sample - strip.samples / 2.0));
                                 if (std::isnan(rank.first) || (best && rank <= *best)) continue;
                                 best = rank;
                                 pixel = {line, sample, 1, 1};
                             }
                         }
                     });
        require(best.has_value(), "no pixel has data in all interferograms. Give a place with --reference");
        return pixel;
    });
}

Region chooseReference(const PhaseNetwork& network, Context& context) {
    std::vector<RasterPtr> rasters;
    std::vector<float> weights;
    for (const PhaseProduct& product : network.products) {
        rasters.push_back(product.values.raster);
        weights.push_back(0);  // Only its no-data counts.
        if (!product.coherence) continue;
        rasters.push_back(filled(product.coherence, 0));
        weights.push_back(1);
    }
    return findBestPixel(weightedSum(rasters, weights), context);
}

}  // namespace

PhaseNetwork PhaseNetwork::of(std::vector<PhaseProduct> products) {
    std::set<Instant> days;
    for (const PhaseProduct& product : products) days.insert({daysOf(product)[0], daysOf(product)[1]});
    std::ranges::stable_sort(products, {}, daysOf);
    cutToCommonGround(products);

    PhaseNetwork network{.dates = {days.begin(), days.end()}};
    const auto indexOf = [&](Instant day) {
        return static_cast<std::size_t>(std::distance(days.begin(), days.find(day)));
    };
    for (const PhaseProduct& product : products) {
        if (!network.products.empty() && daysOf(network.products.back()) == daysOf(product)) {
            network.warnings.push_back(fmt::format("{} repeats the pair of {}, which is used once.",
                                                   io::shortName(product.path),
                                                   io::shortName(network.products.back().path)));
            continue;
        }
        network.arcs.push_back({indexOf(daysOf(product)[0]), indexOf(daysOf(product)[1])});
        network.products.push_back(product);
    }
    return network;
}

PhaseNetwork PhaseNetwork::cropped(Region region) const {
    PhaseNetwork part = *this;
    part.key = uniqueKey();
    for (PhaseProduct& product : part.products) product = product.cropped(region);
    return part;
}

ReferredNetwork::ReferredNetwork(const PhaseNetwork& network, std::optional<Region> place, double wavelength,
                                 Context& context)
    : dates_(network.dates.size()), place_(place ? *place : chooseReference(network, context)) {
    require(network.products.at(0).values.raster->bounds().contains(place_),
            "the reference place lies outside the scene");
    for (std::size_t index = 0; index < network.arcs.size(); ++index) {
        const PhaseProduct& product = network.products[index];
        const RasterPtr phase = product.radians(wavelength);
        const float there = valueAt(phase, Quantity::Value, place_.line, place_.sample, context);
        if (std::isnan(there)) continue;
        const float sign = product.runsBackwards() ? -1 : 1;
        arcs_.push_back(network.arcs[index]);
        phases_.push_back(mixed({phase}, {.weights = {sign}, .offset = -sign * there}));
    }
    require(!arcs_.empty(), "no interferogram has data at the reference place");
}

std::vector<RasterPtr> ReferredNetwork::closures() const {
    std::vector<RasterPtr> all;
    for (const auto& [ab, bc, ac] : trianglesOf(arcs_))
        all.push_back(
            quantityOf(mixed({phases_[ab], phases_[bc], phases_[ac]}, {.weights = {1, 1, -1}}), Quantity::Amplitude));
    return all;
}

RasterPtr ReferredNetwork::phaseOf(std::size_t date) const {
    const std::vector<double> all = weightsOfNode(dates_, arcs_, date);
    std::vector<RasterPtr> rasters;
    std::vector<float> weights;
    for (std::size_t arc = 0; arc < all.size(); ++arc) {
        if (std::abs(all[arc]) < 1e-9) continue;
        rasters.push_back(phases_[arc]);
        weights.push_back(static_cast<float>(all[arc]));
    }
    return rasters.empty() ? blankRaster(phases_[0]->size(), SampleType::Float32) : weightedSum(rasters, weights);
}

std::vector<std::optional<double>> ReferredNetwork::historyAt(Region pixel, Context& context) const {
    std::vector<Arc> known;
    for (std::size_t index = 0; index < arcs_.size(); ++index) {
        const float phase = valueAt(phases_[index], Quantity::Value, pixel.line, pixel.sample, context);
        if (!std::isnan(phase)) known.push_back({arcs_[index].first, arcs_[index].second, phase});
    }
    const std::vector<std::optional<NodeValue>> solved = solveNetwork(dates_, known, 2);
    std::vector<std::optional<double>> history(dates_);
    if (!solved[0]) return history;
    const std::vector<std::size_t> joined = groupsOf(dates_, known)[0];
    for (const std::size_t date : joined) history[date] = solved[date].value().value - solved[0]->value;
    return history;
}

RasterPtr countClosureErrors(const std::vector<RasterPtr>& closures) {
    std::vector<RasterPtr> errors;
    std::vector<RasterPtr> valid;
    for (const RasterPtr& closure : closures) {
        errors.push_back(
            mixed({closure},
                  {.weights = {0.5F * std::numbers::inv_pi_v<float>}, .fill = 0, .rounds = true, .limits = {0, 1}}));
        valid.push_back(validityOf(closure));
    }
    const std::vector ones(closures.size(), 1.0F);
    return quantityOf(weightedSum(errors, ones), Quantity::Value, weightedSum(valid, ones));
}

}  // namespace burstlens::insar
