#include "app/geometry/field_fit.h"

#include <array>

#include "gpu/runtime/parallel.h"

namespace burstlens {
namespace {

/// Coefficients of the parabola through three values at middle − half, middle and middle + half.
std::array<double, 3> parabola(double low, double centre, double high, double middle, double half) {
    const double curve = (low - 2 * centre + high) / (2 * half * half);
    const double slope = (high - low) / (2 * half);
    return {centre - slope * middle + curve * middle * middle, slope - 2 * curve * middle, curve};
}

}  // namespace

PositionField fitField(Size size, Size step, Range heights, const ExactPositions& exact) {
    PositionField field{step, {divideUp(size.lines, step.lines) + 1, divideUp(size.samples, step.samples) + 1}, {}};
    field.values.resize(field.nodes.pixels());
    const double middle = (double{heights.low} + heights.high) / 2;
    const double half = heights.high - middle;
    parallelFor(field.nodes.lines, [&](int row) {
        std::vector<Position> pixels(field.nodes.samples);
        for (int column = 0; column < field.nodes.samples; ++column) {
            pixels[column] = {1.0 * row * step.lines, 1.0 * column * step.samples};
        }
        FieldNode* nodes = &field.values[row * pixels.size()];
        const std::vector<Position> centre = exact(pixels, middle);
        for (std::size_t i = 0; i < pixels.size(); ++i) nodes[i].flat = centre[i];
        if (half == 0) return;
        const std::vector<Position> low = exact(pixels, middle - half);
        const std::vector<Position> high = exact(pixels, middle + half);
        for (std::size_t i = 0; i < pixels.size(); ++i) {
            const auto line = parabola(low[i].line, centre[i].line, high[i].line, middle, half);
            const auto sample = parabola(low[i].sample, centre[i].sample, high[i].sample, middle, half);
            nodes[i] = {{line[0], sample[0]}, {line[1], sample[1]}, {line[2], sample[2]}};
        }
    });
    return field;
}

}  // namespace burstlens
