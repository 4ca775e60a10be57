#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>

#include "gpu/runtime/portable.h"

namespace burstlens {

struct alignas(4) CInt16 {
    std::int16_t re;
    std::int16_t im;
};

struct alignas(8) CFloat32 {
    float re;
    float im;
};

/// The running sum of a block of pixels. `y` is used by complex sums alone.
struct Cell {
    float x;
    float y;
    float count;
};

/// The sums over one cell of looks of a pair, m and s, of the pixels that are valid in both.
struct LookSums {
    float re;  ///< Of Σ m s*.
    float im;
    float referencePower;
    float secondaryPower;
    float count;
};

/// A screen pixel, 0xAARRGGBB. Its colour is premultiplied by its alpha.
using Argb = std::uint32_t;

enum class SampleType { Float32, CInt16, CFloat32, Cell, Colour, LookSums };

template <class T>
struct SampleTypeOf;
// clang-format off
template <class T> struct SampleTypeOf<const T> : SampleTypeOf<T> {};
template <> struct SampleTypeOf<float> { static constexpr auto value = SampleType::Float32; };
template <> struct SampleTypeOf<CInt16> { static constexpr auto value = SampleType::CInt16; };
template <> struct SampleTypeOf<CFloat32> { static constexpr auto value = SampleType::CFloat32; };
template <> struct SampleTypeOf<Cell> { static constexpr auto value = SampleType::Cell; };
template <> struct SampleTypeOf<Argb> { static constexpr auto value = SampleType::Colour; };
template <> struct SampleTypeOf<LookSums> { static constexpr auto value = SampleType::LookSums; };
// clang-format on

constexpr std::int64_t bytesOf(SampleType type) {
    if (type == SampleType::Cell) return sizeof(Cell);
    if (type == SampleType::LookSums) return sizeof(LookSums);
    return type == SampleType::CFloat32 ? sizeof(CFloat32) : sizeof(float);
}

constexpr bool isComplex(SampleType type) { return type == SampleType::CInt16 || type == SampleType::CFloat32; }

/// No-data in a real raster. In a complex raster it is 0+0i, or anything that is not finite.
inline constexpr float noData = std::numeric_limits<float>::quiet_NaN();

/// Complex samples with this power or more count as not finite, so that no window sum overflows.
inline constexpr float powerLimit = 1e34F;
/// Complex samples with less power than this count as 0+0i: their squares lose their digits in float.
inline constexpr float powerFloor = 1e-36F;

BURSTLENS_SHARED CFloat32 toFloat(CFloat32 z) { return z; }
BURSTLENS_SHARED CFloat32 toFloat(CInt16 z) { return {static_cast<float>(z.re), static_cast<float>(z.im)}; }
BURSTLENS_SHARED float power(CFloat32 z) { return z.re * z.re + z.im * z.im; }
BURSTLENS_SHARED bool isValidPower(float p) { return p >= powerFloor && p < powerLimit; }

BURSTLENS_SHARED CFloat32 times(CFloat32 a, CFloat32 b) {
    return {a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
}
BURSTLENS_SHARED CFloat32 timesConjugate(CFloat32 a, CFloat32 b) {
    return {a.re * b.re + a.im * b.im, a.im * b.re - a.re * b.im};
}

}  // namespace burstlens
