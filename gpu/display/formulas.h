#pragma once

#include "gpu/display/display.h"

namespace burstlens {

template <class T>
struct ExtractFormula {
    View<const T> in;
    Quantity quantity;
    View<float> out;
    View<const float> mask;

    BURSTLENS_SHARED void operator()(int line, int sample) const {
        const bool kept = !mask || mask.at(line, sample) > 0;
        out.at(line, sample) = kept ? valueOf(cellOf(in.at(line, sample), quantity), quantity) : noData;
    }
};

struct WidenFormula {
    View<const CInt16> in;
    View<CFloat32> out;

    BURSTLENS_SHARED void operator()(int line, int sample) const {
        out.at(line, sample) = toFloat(in.at(line, sample));
    }
};

/// The cells under one screen pixel, along one axis.
struct Footprint {
    int first;
    int end;
    float from;  ///< In cells after `first`.
    float to;

    BURSTLENS_SHARED float weight(int cell) const {
        const auto at = static_cast<float>(cell - first);
        return std::min(to, at + 1) - std::max(from, at);
    }
};

/// A channel's cells as the screen sees them, along one axis.
struct Axis {
    double origin = 0;  ///< The screen's edge, in cells after `firstCell`.
    double step = 1;    ///< Cells per screen pixel.
    int firstCell = 0;
    int cells = 0;
    bool magnified = false;  ///< Cells then keep sharp edges: each screen pixel shows the one at its centre.

    BURSTLENS_SHARED Footprint under(int pixel) const {
        const double start = origin + (pixel + (magnified ? 0.5 : 0.0)) * step;
        const double stop = magnified ? start : start + step;
        if (stop < 0 || start >= cells) return {};
        const int first = start > 0 ? static_cast<int>(start) : 0;
        if (magnified) return {firstCell + first, firstCell + first + 1, 0.0F, 1.0F};
        const int end = stop < cells ? static_cast<int>(stop) + 1 : cells;
        return {firstCell + first, firstCell + end, static_cast<float>(start - first),
                static_cast<float>(stop - first)};
    }
};

struct ScreenChannel {
    Channel channel;
    Axis down;
    Axis across;

    BURSTLENS_SHARED explicit operator bool() const { return static_cast<bool>(channel.cells); }

    BURSTLENS_SHARED float value(int y, int x) const {
        const Footprint lines = down.under(y);
        const Footprint samples = across.under(x);
        Cell sum{};
        for (int i = lines.first; i < lines.end; ++i) {
            const float share = lines.weight(i);
            for (int j = samples.first; j < samples.end; ++j)
                add(sum, channel.cells.at(i, j), share * samples.weight(j));
        }
        return valueOf(sum, channel.quantity);
    }

    /// From 0 at the low end of the range to 1 at the high end. NaN gives 0.
    BURSTLENS_SHARED float stretch(float value) const {
        const float position = (value - channel.range.low) / (channel.range.high - channel.range.low);
        return position > 0 ? std::min(position, 1.0F) : 0.0F;
    }
};

struct PaintFormula {
    ScreenChannel colour;
    ScreenChannel brightness;
    ScreenChannel mask;
    ScreenChannel green;
    ScreenChannel blue;
    ScreenChannel alpha;
    Palette palette;
    bool backdrop;
    Argb maskColour;
    View<Argb> out;

    /// `share` is from 0 to 256.
    static BURSTLENS_SHARED Argb dimmed(Argb pure, Argb share) {
        return ((pure & 0xFF00FFU) * share >> 8 & 0xFF00FFU) | ((pure >> 8 & 0xFF00FFU) * share & 0xFF00FF00U);
    }

    /// A band without data is dark, unless all three are without.
    BURSTLENS_SHARED Argb compose(float red, int y, int x) const {
        const float g = green.value(y, x);
        const float b = blue.value(y, x);
        if (std::isnan(red) && std::isnan(g) && std::isnan(b)) return 0;
        const auto level = [](float position) { return std::min(255U, static_cast<Argb>(position * 256)); };
        return 0xFF000000U | level(colour.stretch(red)) << 16 | level(green.stretch(g)) << 8 | level(blue.stretch(b));
    }

    BURSTLENS_SHARED Argb shade(int y, int x) const {
        const float value = colour.value(y, x);
        if (green) return compose(value, y, x);
        if (std::isnan(value)) {
            const float behind = backdrop ? brightness.value(y, x) : noData;
            return std::isnan(behind) ? 0
                                      : 0xFF000000U | static_cast<Argb>(brightness.stretch(behind) * 255) * 0x010101U;
        }
        if (mask) {
            const bool same = mask.channel.cells.data == colour.channel.cells.data;
            if (!((same ? value : mask.value(y, x)) >= mask.channel.range.low)) return maskColour;
        }
        const Argb pure = palette[std::min(255, static_cast<int>(colour.stretch(value) * 256))];
        if (!brightness || backdrop) return pure;
        const auto light = static_cast<Argb>(brightness.stretch(brightness.value(y, x)) * 256);
        return 0xFF000000U | dimmed(pure, light);
    }

    BURSTLENS_SHARED void operator()(int y, int x) const {
        const Argb opaque = shade(y, x);
        out.at(y, x) = alpha ? dimmed(opaque, static_cast<Argb>(alpha.stretch(alpha.value(y, x)) * 256)) : opaque;
    }
};

/// Calls `use` with the typed view of a real, complex or reduced raster.
template <class Use>
void withSamples(ConstView view, Use&& use) {
    if (view.type == SampleType::Float32) return use(view.as<float>());
    if (view.type == SampleType::Cell) return use(view.as<Cell>());
    withComplex(view, use);
}

/// `in` lies within the cells.
void reduceCpu(ConstView in, Quantity quantity, Size factor, View<Cell> cells, Stream& stream);
void reduceCuda(ConstView in, Quantity quantity, Size factor, View<Cell> cells, Stream& stream);

}  // namespace burstlens
