#include "app/insar/offset_fit.h"

#include <Eigen/Dense>
#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <optional>
#include <random>
#include <set>
#include <span>

#include "app/engine/stage.h"
#include "app/insar/network.h"
#include "app/insar/resampled.h"

namespace burstlens::insar {
namespace {

using PatchList = std::vector<const MeasuredPatch*>;

/// Patches that miss a plane by less than this many pixels agree with it.
constexpr double agreementPixels = 1;
/// Chance makes about three agree, since three define a plane.
constexpr std::size_t fewestAgreeing = 6;
constexpr double leastAgreeingShare = 0.2;

int termCount(int degree) { return (degree + 1) * (degree + 2) / 2; }

/// A polynomial of a lower degree uses only the first `termCount`.
std::array<double, 6> polynomialTerms(Position pixel, Position origin) {
    const double y = (pixel.line - origin.line) / 1000;
    const double x = (pixel.sample - origin.sample) / 1000;
    return {1, y, x, y * y, x * y, x * x};
}

/// About the patches' own middle, so that a slope which they do not determine stays 0.
OffsetFit fitLeastSquares(const PatchList& patches, int degree) {
    OffsetFit fit{.degree = degree};
    const Eigen::Index count = std::ssize(patches);
    for (const MeasuredPatch* patch : patches)
        fit.origin = {fit.origin.line + patch->centre.line, fit.origin.sample + patch->centre.sample};
    fit.origin = {fit.origin.line / static_cast<double>(count), fit.origin.sample / static_cast<double>(count)};
    Eigen::MatrixXd design(count, termCount(degree));
    Eigen::MatrixXd offsets(count, 2);
    for (Eigen::Index row = 0; row < count; ++row) {
        const std::array terms = polynomialTerms(patches[row]->centre, fit.origin);
        for (Eigen::Index term = 0; term < design.cols(); ++term) design(row, term) = terms[term];
        offsets(row, 0) = patches[row]->found.offset.line;
        offsets(row, 1) = patches[row]->found.offset.sample;
    }
    Eigen::MatrixXd normal = design.transpose() * design;
    normal.diagonal().array() += 1e-12;
    const Eigen::MatrixXd solved = normal.llt().solve(design.transpose() * offsets);
    for (Eigen::Index term = 0; term < solved.rows(); ++term)
        fit.coefficients.push_back({solved(term, 0), solved(term, 1)});
    return fit;
}

PatchList patchesWithin(PatchList patches, const OffsetFit& fit, double pixels) {
    std::erase_if(patches, [&](const MeasuredPatch* patch) { return !(fit.residualOf(*patch) <= pixels); });
    return patches;
}

/// The most patches that agree with one patch's offset, or with the plane through three.
PatchList findAgreeing(const PatchList& candidates) {
    constexpr int trials = 300;
    std::minstd_rand random(1);  // The same patches always give the same fit.
    const auto pick = [&] { return candidates[random() % candidates.size()]; };
    PatchList best;
    for (int trial = 0; trial < trials && best.size() < candidates.size(); ++trial) {
        const bool triesPlane = trial % 3 != 0 && candidates.size() >= fewestAgreeing;
        const PatchList agreeing = patchesWithin(
            candidates, triesPlane ? fitLeastSquares({pick(), pick(), pick()}, 1) : fitLeastSquares({pick()}, 0),
            agreementPixels);
        if (agreeing.size() > best.size()) best = agreeing;
    }
    return best;
}

int supportedDegree(const PatchList& patches, int wanted) {
    std::set<double> lines;
    std::set<double> samples;
    for (const MeasuredPatch* patch : patches) {
        lines.insert(patch->centre.line);
        samples.insert(patch->centre.sample);
    }
    const bool bearsCurves = patches.size() >= 2 * fewestAgreeing && std::min(lines.size(), samples.size()) >= 3;
    if (bearsCurves) return wanted;
    return std::min(wanted, patches.size() >= fewestAgreeing ? 1 : 0);
}

void describeKept(const PatchGrid& grid, const PatchList& kept, OffsetFit& fit) {
    constexpr double wholeTurn = 2 * std::numbers::pi;
    double squares = 0;
    std::complex<double> down;
    std::complex<double> across;
    fit.isKept.resize(grid.patches.size());
    for (const MeasuredPatch* patch : kept) {
        fit.isKept[patch - grid.patches.data()] = true;
        squares += std::pow(fit.residualOf(*patch), 2);
        down += std::polar(1.0, wholeTurn * patch->found.centroid.line);
        across += std::polar(1.0, wholeTurn * patch->found.centroid.sample);
    }
    fit.rmsPixels = std::sqrt(squares / static_cast<double>(kept.size()));
    fit.centroid = {std::arg(down) / wholeTurn, std::arg(across) / wholeTurn};
}

template <class From, class To>
RasterPtr convertedBy(void (*convert)(View<const From>, View<To>, Stream&), const char* name, const RasterPtr& raster) {
    const auto compute = [convert](std::span<const Tile> in, AnyView out, Stream& stream) {
        convert(in[0].as<From>(), out.as<To>(), stream);
    };
    return makeStage({.name = name,
                      .size = raster->size(),
                      .type = SampleTypeOf<To>::value,
                      .inputs = {StageInput::around(raster)},
                      .compute = compute});
}

}  // namespace

Position OffsetFit::at(Position pixel) const {
    const std::array terms = polynomialTerms(pixel, origin);
    Position offset;
    for (std::size_t term = 0; term < coefficients.size(); ++term)
        offset = {offset.line + terms[term] * coefficients[term].line,
                  offset.sample + terms[term] * coefficients[term].sample};
    return offset;
}

double OffsetFit::residualOf(const MeasuredPatch& patch) const {
    const Position fitted = at(patch.centre);
    return std::hypot(patch.found.offset.line - fitted.line, patch.found.offset.sample - fitted.sample);
}

std::optional<OffsetFit> fitOffsets(const PatchGrid& grid, double leastCorrelation, int degree) {
    PatchList candidates;
    for (const MeasuredPatch& patch : grid.patches) {
        if (patch.found.correlation > 0 && patch.found.correlation >= leastCorrelation) candidates.push_back(&patch);
    }
    if (candidates.empty()) return std::nullopt;
    PatchList kept = findAgreeing(candidates);
    const double share = static_cast<double>(kept.size()) / static_cast<double>(candidates.size());
    const bool areEnough =
        kept.size() >= fewestAgreeing ? share >= leastAgreeingShare : grid.wholeImagesCorrelate && share > 0.5;
    if (!areEnough) return std::nullopt;

    OffsetFit fit = fitLeastSquares(kept, supportedDegree(kept, degree));
    for (int round = 0; round < 4; ++round) {
        // Normal errors exceed three times their median length in one patch of five hundred.
        std::vector<double> residuals;
        for (const MeasuredPatch* patch : kept) residuals.push_back(fit.residualOf(*patch));
        kept = patchesWithin(candidates, fit, std::max(0.1, 3 * medianOf(residuals)));
        fit = fitLeastSquares(kept, supportedDegree(kept, degree));
    }
    describeKept(grid, kept, fit);
    return fit;
}

RasterPtr resampledByFit(const RasterPtr& secondary, Size size, const OffsetFit& fit) {
    if (!isComplex(secondary->type()))
        return convertedBy(takeCarried, "carried",
                           resampledByFit(convertedBy(carryInComplex, "carrier", secondary), size, fit));

    constexpr int nodeStep = 128;
    const auto plan = std::make_shared<Resampling>();
    plan->field = {.step = {nodeStep, nodeStep}, .nodes = {size.lines / nodeStep + 2, size.samples / nodeStep + 2}};
    for (int row = 0; row < plan->field.nodes.lines; ++row) {
        for (int column = 0; column < plan->field.nodes.samples; ++column) {
            const Position pixel{1.0 * row * nodeStep, 1.0 * column * nodeStep};
            const Position offset = fit.at(pixel);
            plan->field.values.push_back({.flat = {pixel.line + offset.line, pixel.sample + offset.sample}});
        }
    }
    for (int sample = 0; sample < secondary->size().samples + DopplerRamp::step; sample += DopplerRamp::step)
        plan->ramp.columns.push_back({.b = fit.centroid.line, .c = fit.centroid.sample * sample});
    plan->valid.assign(secondary->size().lines, {0, secondary->size().samples - 1});
    return resampled({size, secondary, plan})({});
}

}  // namespace burstlens::insar
