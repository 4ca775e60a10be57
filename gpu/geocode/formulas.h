#pragma once

#include "gpu/geocode/geocode.h"

/// Each formula has two steps. `prepare` does what is the same for a map line between two columns of nodes, and
/// `finish` does one pixel. The CPU prepares once for each such span. A kernel's thread does both, which costs it
/// little.
namespace burstlens {

/// A Position in float.
struct Place {
    float line;
    float sample;
};

BURSTLENS_SHARED Place between(Place from, Place to, float share) {
    return {from.line + share * (to.line - from.line), from.sample + share * (to.sample - from.sample)};
}

/// A FieldNode in float.
struct MapNode {
    Place flat;
    Place slope;
    Place curve;

    BURSTLENS_SHARED Place at(float height) const {
        return {flat.line + height * (slope.line + height * curve.line),
                flat.sample + height * (slope.sample + height * curve.sample)};
    }
};

BURSTLENS_SHARED MapNode between(const MapNode& from, const MapNode& to, float share) {
    return {between(from.flat, to.flat, share), between(from.slope, to.slope, share),
            between(from.curve, to.curve, share)};
}

/// One map line between two neighbouring columns of nodes.
struct NodeSpan {
    MapNode left;
    MapNode right;
    int firstSample;
    float sharePerSample;

    BURSTLENS_SHARED MapNode at(int sample) const {
        return between(left, right, static_cast<float>(sample - firstSample) * sharePerSample);
    }
};

/// The radar positions between two opposite edges of a map pixel, as offsets from its centre.
struct EdgePair {
    float samplesPerLine;  ///< The edges' slope.
    float halfWidth;       ///< In samples.

    /// From how much a map coordinate changes with each radar line and sample. The edges are where it is ±0.5.
    BURSTLENS_SHARED static EdgePair of(Place gradient) {
        // Edges that run along a radar line are turned by a hair, so that they have a slope.
        const float least = 1e-7F * std::abs(gradient.line);
        const float perSample = std::abs(gradient.sample) > least ? gradient.sample : least;
        return {-gradient.line / perSample, 0.5F / std::abs(perSample)};
    }

    BURSTLENS_SHARED float left(float line) const { return samplesPerLine * line - halfWidth; }
    BURSTLENS_SHARED float right(float line) const { return samplesPerLine * line + halfWidth; }
};

/// The parallelogram that a map pixel covers in the radar image.
struct MapFootprint {
    Place halfSize;  ///< Of the box around it.
    EdgePair northAndSouth;
    EdgePair westAndEast;

    /// Where it starts and ends on a line. All three are offsets from its centre.
    BURSTLENS_SHARED float left(float line) const { return std::max(northAndSouth.left(line), westAndEast.left(line)); }
    BURSTLENS_SHARED float right(float line) const {
        return std::min(northAndSouth.right(line), westAndEast.right(line));
    }
};

/// The nodes around a region of the map.
struct NodeView {
    View<const MapNode> nodes;
    Size step;

    BURSTLENS_SHARED NodeSpan span(int line, int column) const {
        const int row = line / step.lines;
        const float share = static_cast<float>(line - row * step.lines) / static_cast<float>(step.lines);
        return {between(nodes.at(row, column), nodes.at(row + 1, column), share),
                between(nodes.at(row, column + 1), nodes.at(row + 1, column + 1), share), column * step.samples,
                1.0F / static_cast<float>(step.samples)};
    }

    /// All map pixels between four nodes share one footprint.
    BURSTLENS_SHARED MapFootprint footprint(int row, int column, Range heights) const {
        const float height = (heights.low + heights.high) / 2;
        const Place corner = nodes.at(row, column).at(height);
        const Place below = nodes.at(row + 1, column).at(height);
        const Place beside = nodes.at(row, column + 1).at(height);
        const auto lines = static_cast<float>(step.lines);
        const auto samples = static_cast<float>(step.samples);
        const Place down{(below.line - corner.line) / lines, (below.sample - corner.sample) / lines};
        const Place across{(beside.line - corner.line) / samples, (beside.sample - corner.sample) / samples};
        const float inverse = 1.0F / (down.line * across.sample - down.sample * across.line);
        return {
            {(std::abs(down.line) + std::abs(across.line)) / 2, (std::abs(down.sample) + std::abs(across.sample)) / 2},
            EdgePair::of({across.sample * inverse, -across.line * inverse}),
            EdgePair::of({-down.sample * inverse, down.line * inverse})};
    }
};

/// By value, as a kernel needs. NaN becomes `low`.
template <class Number>
BURSTLENS_SHARED Number limited(Number value, Number low, Number high) {
    const Number raised = value > low ? value : low;
    return raised < high ? raised : high;
}

/// False for NaN too.
BURSTLENS_SHARED bool isFinitePlace(Place place) { return std::abs(place.line) + std::abs(place.sample) < 1e30F; }

struct MapHeightFormula {
    /// A change of height that moves a pixel by well under a metre ends the search.
    static constexpr float toleranceMetres = 0.25F;
    /// Full steps converge on gentle slopes. On steep ones they swing about the answer, so later steps are halved.
    static constexpr int fullSteps = 5;
    static constexpr int mostSteps = 50;

    NodeView field;
    View<const float> posts;  ///< Those in reach. The heights are level beyond them.
    Range heights;
    View<float> out;

    BURSTLENS_SHARED float heightAt(Place place) const {
        const Region held = posts.region;
        const float y = limited(place.line, static_cast<float>(held.line), static_cast<float>(held.endLine() - 1));
        const float x =
            limited(place.sample, static_cast<float>(held.sample), static_cast<float>(held.endSample() - 1));
        const int top = static_cast<int>(y);
        const int left = static_cast<int>(x);
        const int bottom = limited(top + 1, top, held.endLine() - 1);
        const int right = limited(left + 1, left, held.endSample() - 1);
        const float share = x - static_cast<float>(left);
        const float upper = posts.at(top, left) + share * (posts.at(top, right) - posts.at(top, left));
        const float lower = posts.at(bottom, left) + share * (posts.at(bottom, right) - posts.at(bottom, left));
        return upper + (y - static_cast<float>(top)) * (lower - upper);
    }

    BURSTLENS_SHARED NodeSpan prepare(int line, int column) const { return field.span(line, column); }

    BURSTLENS_SHARED void finish(const NodeSpan& span, int line, int sample) const {
        const MapNode node = span.at(sample);
        float height = (heights.low + heights.high) / 2;
        if (!isFinitePlace(node.at(height))) {
            out.at(line, sample) = noData;
            return;
        }
        for (int step = 0; step < mostSteps; ++step) {
            const float change = heightAt(node.at(height)) - height;
            height += step < fullSteps ? change : change / 2;
            if (std::abs(change) < toleranceMetres) break;
        }
        out.at(line, sample) = height;
    }

    BURSTLENS_SHARED void operator()(int line, int sample) const {
        finish(prepare(line, sample / field.step.samples), line, sample);
    }
};

template <class T>
struct GeocodeFormula {
    NodeView field;
    Range heightRange;
    const BurstLines* bursts;
    const SwathSamples* swaths;
    int swathCount;
    View<const T> radar;
    Quantity quantity;
    View<const float> heights;
    View<float> out;

    struct Prepared {
        NodeSpan span;
        MapFootprint footprint;
    };

    BURSTLENS_SHARED Prepared prepare(int line, int column) const {
        return {field.span(line, column), field.footprint(line / field.step.lines, column, heightRange)};
    }

    /// The sum of the pixels of `burst` under a footprint, or else its nearest pixel.
    template <Quantity Kind>
    BURSTLENS_SHARED Cell sumAround(Place centre, const MapFootprint& footprint, Region burst) const {
        // The first pixel after an edge. Adding 1 first lets a cast round down.
        const auto after = [](float edge, int low, int high) {
            return static_cast<int>(limited(edge + 1, static_cast<float>(low), static_cast<float>(high)));
        };
        const int top = after(centre.line - footprint.halfSize.line, burst.line, burst.endLine());
        const int bottom = after(centre.line + footprint.halfSize.line, burst.line, burst.endLine());
        Cell sum{0, 0, 0};
        bool coversAny = false;
        for (int line = top; line < bottom; ++line) {
            const float down = static_cast<float>(line) - centre.line;
            const int left = after(centre.sample + footprint.left(down), burst.sample, burst.endSample());
            const int right = after(centre.sample + footprint.right(down), burst.sample, burst.endSample());
            const T* run = radar.pointer(line, left);
            for (int i = 0; i < right - left; ++i) add(sum, cellOf(run[i], Kind));
            coversAny |= left < right;
        }
        if (coversAny) return sum;
        return cellOf(radar.at(after(centre.line - 0.5F, burst.line, burst.endLine() - 1),
                               after(centre.sample - 0.5F, burst.sample, burst.endSample() - 1)),
                      Kind);
    }

    /// Chooses among the three ways to sum, which keeps that choice out of the innermost loop.
    BURSTLENS_SHARED float averageAround(Place centre, const MapFootprint& footprint, Region burst) const {
        switch (quantity) {
            case Quantity::Value: return valueOf(sumAround<Quantity::Value>(centre, footprint, burst), quantity);
            case Quantity::Phase: return valueOf(sumAround<Quantity::Phase>(centre, footprint, burst), quantity);
            default: return valueOf(sumAround<Quantity::Amplitude>(centre, footprint, burst), quantity);
        }
    }

    /// `centre` lies in the swath, whose samples and bursts start where those of `before` end.
    BURSTLENS_SHARED float valueInSwath(Place centre, const MapFootprint& footprint, SwathSamples before,
                                        SwathSamples swath) const {
        if (!(centre.line + bursts[before.endBurst].offset >= -0.5F)) return noData;
        int firstLine = 0;
        for (int index = before.endBurst; index < swath.endBurst; ++index) {
            const BurstLines burst = bursts[index];
            if (centre.line + burst.offset < static_cast<float>(burst.end) - 0.5F) {
                centre.line += burst.offset;
                // The view holds all that is in reach. Cutting to it only makes sure that no read can leave it.
                const Region own =
                    radar.region.intersected({firstLine, before.end, burst.end - firstLine, swath.end - before.end});
                return own.empty() ? noData : averageAround(centre, footprint, own);
            }
            firstLine = burst.end;
        }
        return noData;
    }

    BURSTLENS_SHARED float valueAt(const Prepared& prepared, int sample, float height) const {
        if (!(std::abs(height) < 1e30F)) return noData;
        const Place centre = prepared.span.at(sample).at(limited(height, heightRange.low, heightRange.high));
        if (!(centre.sample + swaths[0].offset >= -0.5F)) return noData;
        SwathSamples before;
        for (int index = 0; index < swathCount; ++index) {
            const SwathSamples swath = swaths[index];
            if (centre.sample + swath.offset < static_cast<float>(swath.end) - 0.5F)
                return valueInSwath({centre.line, centre.sample + swath.offset}, prepared.footprint, before, swath);
            before = swath;
        }
        return noData;
    }

    BURSTLENS_SHARED void finish(const Prepared& prepared, int line, int sample) const {
        out.at(line, sample) = valueAt(prepared, sample, heights.at(line, sample));
    }

    BURSTLENS_SHARED void operator()(int line, int sample) const {
        finish(prepare(line, sample / field.step.samples), line, sample);
    }
};

/// The twins. Each is instantiated for MapHeightFormula and the three kinds of GeocodeFormula.
template <class Formula>
void forEachMapPixelCpu(const Formula& formula, Stream& stream);
template <class Formula>
void forEachMapPixelCuda(const Formula& formula, Stream& stream);

}  // namespace burstlens
