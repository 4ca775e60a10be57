#pragma once

#include <cmath>

#include "gpu/interferogram/interferogram.h"

namespace burstlens {

BURSTLENS_SHARED void addLookSums(LookSums& sums, const LookSums& more) {
    sums = {sums.re + more.re, sums.im + more.im, sums.referencePower + more.referencePower,
            sums.secondaryPower + more.secondaryPower, sums.count + more.count};
}

template <class Reference, class Secondary>
struct SumLooksFormula {
    View<const Reference> reference;
    View<const Secondary> secondary;
    Size looks;
    View<LookSums> out;

    BURSTLENS_SHARED Region held(Region pixels) const {
        return pixels.intersected(reference.region).intersected(secondary.region);
    }

    BURSTLENS_SHARED LookSums termsAt(int line, int sample) const {
        const CFloat32 m = toFloat(reference.at(line, sample));
        const CFloat32 s = toFloat(secondary.at(line, sample));
        if (!isValidPower(power(m)) || !isValidPower(power(s))) return {};
        const CFloat32 product = timesConjugate(m, s);
        return {product.re, product.im, power(m), power(s), 1};
    }

    BURSTLENS_SHARED void operator()(int row, int column) const {
        const Region block = held(Region{row, column, 1, 1}.inPixels(looks));
        LookSums sums{};
        for (int line = block.line; line < block.endLine(); ++line) {
            for (int sample = block.sample; sample < block.endSample(); ++sample)
                addLookSums(sums, termsAt(line, sample));
        }
        out.at(row, column) = sums;
    }
};

using SumWholeLooksFormula = SumLooksFormula<CInt16, CInt16>;
using SumResampledLooksFormula = SumLooksFormula<CInt16, CFloat32>;
using SumSwappedLooksFormula = SumLooksFormula<CFloat32, CInt16>;
using SumFloatLooksFormula = SumLooksFormula<CFloat32, CFloat32>;

template <class Formula>
void sumLooksCuda(const Formula& formula, Stream& stream);

struct LookPartFormula {
    View<const LookSums> sums;
    LookPart part;
    View<float> out;

    BURSTLENS_SHARED float partOf(const LookSums& cell) const {
        if (part == LookPart::ReferenceAmplitude) return std::sqrt(cell.referencePower / cell.count);
        if (part == LookPart::SecondaryAmplitude) return std::sqrt(cell.secondaryPower / cell.count);
        if (part == LookPart::Change) return 10.0F * std::log10(cell.secondaryPower / cell.referencePower);
        // Scaled before it is squared, so that nothing overflows.
        const float scale = 1.0F / (std::sqrt(cell.referencePower) * std::sqrt(cell.secondaryPower));
        const float coherence = std::sqrt(power({cell.re * scale, cell.im * scale}));
        return coherence < 1.0F ? coherence : 1.0F;
    }

    BURSTLENS_SHARED void operator()(int line, int sample) const {
        const LookSums cell = sums.at(line, sample);
        out.at(line, sample) = cell.count > 0 ? partOf(cell) : noData;
    }
};

struct LookProductFormula {
    View<const LookSums> sums;
    View<CFloat32> out;

    BURSTLENS_SHARED void operator()(int line, int sample) const {
        out.at(line, sample) = {sums.at(line, sample).re, sums.at(line, sample).im};
    }
};

struct ComplexMeanFormula {
    View<const Cell> cells;
    View<CFloat32> out;

    BURSTLENS_SHARED void operator()(int line, int sample) const {
        const Cell cell = cells.at(line, sample);
        out.at(line, sample) = cell.count > 0 ? CFloat32{cell.x / cell.count, cell.y / cell.count} : CFloat32{};
    }
};

struct UnitPhasorFormula {
    View<const float> phase;
    View<CFloat32> out;

    BURSTLENS_SHARED void operator()(int line, int sample) const {
        const float angle = phase.at(line, sample);
        const bool isValid = angle != 0 && std::abs(angle) < 1e30F;
        out.at(line, sample) = isValid ? CFloat32{std::cos(angle), std::sin(angle)} : CFloat32{};
    }
};

struct CosineFormula {
    View<const float> values;
    float scale;
    float offset;
    View<float> out;

    BURSTLENS_SHARED void operator()(int line, int sample) const {
        out.at(line, sample) = std::cos(scale * values.at(line, sample) + offset);
    }
};

struct JoinPartsFormula {
    View<const float> x;
    View<const float> y;
    View<CFloat32> out;

    BURSTLENS_SHARED void operator()(int line, int sample) const {
        const CFloat32 z{x.at(line, sample), y.at(line, sample)};
        out.at(line, sample) = isValidPower(power(z)) ? z : CFloat32{};
    }
};

struct TurnPhaseFormula {
    View<const CFloat32> in;
    PhaseTurn turn;
    View<const float> mask;
    View<CFloat32> out;

    BURSTLENS_SHARED void operator()(int line, int sample) const {
        const CFloat32 z = times(in.at(line, sample), turn.factor);
        const bool isKept = !mask || mask.at(line, sample) > 0;
        out.at(line, sample) = isKept ? CFloat32{z.re, turn.conjugates ? -z.im : z.im} : CFloat32{};
    }
};

struct ResidueFormula {
    View<const float> phase;
    View<float> out;

    /// The whole turns that wrapping takes off a difference. Around a loop, the differences themselves cancel.
    static BURSTLENS_SHARED float turnsBetween(float from, float to) { return std::rint((to - from) * 0.15915494F); }

    BURSTLENS_SHARED void operator()(int line, int sample) const {
        if (!phase.region.contains(line + 1, sample + 1)) {
            out.at(line, sample) = noData;
            return;
        }
        const float first = phase.at(line, sample);
        const float beside = phase.at(line, sample + 1);
        const float opposite = phase.at(line + 1, sample + 1);
        const float below = phase.at(line + 1, sample);
        out.at(line, sample) = std::abs(turnsBetween(first, beside) + turnsBetween(beside, opposite) +
                                        turnsBetween(opposite, below) + turnsBetween(below, first));
    }
};

struct ShadeFormula {
    View<const float> heights;
    Lighting lighting;
    View<float> out;

    BURSTLENS_SHARED void operator()(int line, int sample) const {
        const auto heightAt = [&](int atLine, int atSample) {
            return heights.region.contains(atLine, atSample) ? heights.at(atLine, atSample) : heights.at(line, sample);
        };
        const float slope = lighting.down * (heightAt(line + 1, sample) - heightAt(line - 1, sample)) / 2 +
                            lighting.across * (heightAt(line, sample + 1) - heightAt(line, sample - 1)) / 2;
        out.at(line, sample) = -slope / std::sqrt(1 + slope * slope);
    }
};

}  // namespace burstlens
