#include "gpu/coherence/line_kernels.h"

#include "gpu/coherence/formulas.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "gpu/coherence/line_kernels.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>  // Compiles this file once for each instruction set.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace burstlens::line_kernels::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::CappedTag<float, lineStep>;
using Vector = hn::Vec<Floats>;

HWY_INLINE void load(const CFloat32* from, Vector& re, Vector& im) {
    hn::LoadInterleaved2(Floats(), reinterpret_cast<const float*>(from), re, im);
}

HWY_INLINE void load(const CInt16* from, Vector& re, Vector& im) {
    const auto both = hn::LoadU(hn::RebindToSigned<Floats>(), reinterpret_cast<const std::int32_t*>(from));
    re = hn::ConvertTo(Floats(), hn::ShiftRight<16>(hn::ShiftLeft<16>(both)));
    im = hn::ConvertTo(Floats(), hn::ShiftRight<16>(both));
}

template <class Reference, class Secondary>
void typedTerms(const void* reference, const void* secondary, int count, float* line, std::ptrdiff_t stride) {
    const Floats d;
    const Vector floor = hn::Set(d, powerFloor);
    const Vector limit = hn::Set(d, powerLimit);
    for (int i = 0; i < count; i += static_cast<int>(hn::Lanes(d))) {
        Vector mRe;
        Vector mIm;
        Vector sRe;
        Vector sIm;
        load(static_cast<const Reference*>(reference) + i, mRe, mIm);
        load(static_cast<const Secondary*>(secondary) + i, sRe, sIm);
        const Vector mPower = hn::MulAdd(mRe, mRe, hn::Mul(mIm, mIm));
        const Vector sPower = hn::MulAdd(sRe, sRe, hn::Mul(sIm, sIm));
        const auto valid = hn::And(hn::And(hn::Ge(mPower, floor), hn::Lt(mPower, limit)),
                                   hn::And(hn::Ge(sPower, floor), hn::Lt(sPower, limit)));
        hn::StoreU(hn::IfThenElseZero(valid, hn::MulAdd(mRe, sRe, hn::Mul(mIm, sIm))), d, line + i);
        hn::StoreU(hn::IfThenElseZero(valid, hn::NegMulAdd(mRe, sIm, hn::Mul(mIm, sRe))), d, line + stride + i);
        hn::StoreU(hn::IfThenElseZero(valid, mPower), d, line + 2 * stride + i);
        hn::StoreU(hn::IfThenElseZero(valid, sPower), d, line + 3 * stride + i);
    }
}

void termsVectors(const void* reference, SampleType referenceType, const void* secondary, SampleType secondaryType,
                  int count, float* line, int stride) {
    const bool shortReference = referenceType == SampleType::CInt16;
    auto* typed = shortReference ? typedTerms<CInt16, CFloat32> : typedTerms<CFloat32, CFloat32>;
    if (secondaryType == SampleType::CInt16) {
        typed = shortReference ? typedTerms<CInt16, CInt16> : typedTerms<CFloat32, CInt16>;
    }
    typed(reference, secondary, count, line, stride);
}

void sumVectors(std::span<const float* const> parts, int count, float* out, const std::byte* soon) {
    const Floats d;
    const auto n = static_cast<std::ptrdiff_t>(hn::Lanes(d));
    // Four chains hide the latency of an addition. A line has four planes, so they always divide it.
    for (std::ptrdiff_t i = 0; i < count; i += 4 * n) {
        if (soon != nullptr) hwy::Prefetch(soon + 2 * i);
        const float* part = parts[0] + i;
        Vector a = hn::LoadU(d, part);
        Vector b = hn::LoadU(d, part + n);
        Vector c = hn::LoadU(d, part + 2 * n);
        Vector e = hn::LoadU(d, part + 3 * n);
        for (std::size_t k = 1; k < parts.size(); ++k) {
            part = parts[k] + i;
            a = hn::Add(a, hn::LoadU(d, part));
            b = hn::Add(b, hn::LoadU(d, part + n));
            c = hn::Add(c, hn::LoadU(d, part + 2 * n));
            e = hn::Add(e, hn::LoadU(d, part + 3 * n));
        }
        hn::StoreU(a, d, out + i);
        hn::StoreU(b, d, out + i + n);
        hn::StoreU(c, d, out + i + 2 * n);
        hn::StoreU(e, d, out + i + 3 * n);
    }
}

void finishVectors(float* line, std::ptrdiff_t stride, const float* centrePower, int count) {
    const Floats d;
    const Vector one = hn::Set(d, 1.0F);
    for (int i = 0; i < count; i += static_cast<int>(hn::Lanes(d))) {
        float* at = line + i;
        const auto valid = hn::Gt(hn::LoadU(d, centrePower + i), hn::Zero(d));
        const Vector roots = hn::Mul(hn::Sqrt(hn::LoadU(d, at + 2 * stride)), hn::Sqrt(hn::LoadU(d, at + 3 * stride)));
        const Vector scale = hn::IfThenElseZero(valid, hn::Div(one, roots));
        const Vector re = hn::Mul(hn::LoadU(d, at), scale);
        const Vector im = hn::Mul(hn::LoadU(d, at + stride), scale);
        Vector magnitude = hn::Sqrt(hn::MulAdd(re, re, hn::Mul(im, im)));
        magnitude = hn::IfThenElse(hn::Ge(magnitude, hn::Set(d, nearlyOne)), one, magnitude);
        hn::StoreU(re, d, at);
        hn::StoreU(im, d, at + stride);
        hn::StoreU(hn::IfThenElse(valid, magnitude, hn::Set(d, noData)), d, at + 2 * stride);
    }
}

}  // namespace burstlens::line_kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace burstlens::line_kernels {

HWY_EXPORT(termsVectors);
HWY_EXPORT(sumVectors);
HWY_EXPORT(finishVectors);

void terms(const void* reference, SampleType referenceType, const void* secondary, SampleType secondaryType, int count,
           float* line, int stride) {
    HWY_DYNAMIC_DISPATCH(termsVectors)(reference, referenceType, secondary, secondaryType, count, line, stride);
}

void sum(std::span<const float* const> parts, int count, float* out, const std::byte* soon) {
    HWY_DYNAMIC_DISPATCH(sumVectors)(parts, count, out, soon);
}

void finish(float* line, int stride, const float* centrePower, int count) {
    HWY_DYNAMIC_DISPATCH(finishVectors)(line, stride, centrePower, count);
}

}  // namespace burstlens::line_kernels
#endif
