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

/// The two commonest extractions from real values have no branch, so that the CPU's compiler vectorises them.
struct MaskedValueFormula {
    View<const float> in;
    View<float> out;
    View<const float> mask;

    BURSTLENS_SHARED void operator()(int line, int sample) const {
        const float value = in.at(line, sample);

        const float finite = std::abs(value) <= std::numeric_limits<float>::max() ? value : noData;
        out.at(line, sample) = mask.at(line, sample) > 0 ? finite : noData;
    }
};

struct MagnitudeFormula {
    View<const float> in;
    View<float> out;

    BURSTLENS_SHARED void operator()(int line, int sample) const {
        const float magnitude = std::abs(in.at(line, sample));
        out.at(line, sample) = magnitude <= std::numeric_limits<float>::max() ? magnitude : noData;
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

    constexpr bool operator==(const Footprint&) const = default;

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
    enum Role { Colour, Brightness, Mask, Green, Blue, Alpha, RoleCount };

    ScreenChannel channels[RoleCount];
    Palette palette;
    bool backdrop;
    Argb maskColour;
    View<Argb> out;

    /// `share` is from 0 to 256.
    static BURSTLENS_SHARED Argb dimmed(Argb pure, Argb share) {
        return ((pure & 0xFF00FFU) * share >> 8 & 0xFF00FFU) | ((pure >> 8 & 0xFF00FFU) * share & 0xFF00FF00U);
    }

    /// A band without data is dark, unless all three are without.
    BURSTLENS_SHARED Argb compose(float red, float green, float blue) const {
        if (std::isnan(red) && std::isnan(green) && std::isnan(blue)) return 0;
        const auto level = [](float position) {
            return static_cast<Argb>(std::min(255, static_cast<int>(position * 256)));
        };
        return 0xFF000000U | level(channels[Colour].stretch(red)) << 16 | level(channels[Green].stretch(green)) << 8 |
               level(channels[Blue].stretch(blue));
    }

    template <class ValueOf>
    BURSTLENS_SHARED Argb shade(const ValueOf& valueOf) const {
        const ScreenChannel& brightness = channels[Brightness];
        const ScreenChannel& mask = channels[Mask];
        const float value = valueOf(Colour);
        if (channels[Green]) return compose(value, valueOf(Green), valueOf(Blue));
        if (std::isnan(value)) {
            const float behind = backdrop && brightness ? valueOf(Brightness) : noData;
            return std::isnan(behind) ? 0
                                      : 0xFF000000U | static_cast<Argb>(brightness.stretch(behind) * 255) * 0x010101U;
        }
        if (mask) {
            const bool same = mask.channel.cells.data == channels[Colour].channel.cells.data;
            if (!((same ? value : valueOf(Mask)) >= mask.channel.range.low)) return maskColour;
        }
        const Argb pure = palette[std::min(255, static_cast<int>(channels[Colour].stretch(value) * 256))];
        if (!brightness || backdrop) return pure;
        const auto light = static_cast<Argb>(brightness.stretch(valueOf(Brightness)) * 256);
        return 0xFF000000U | dimmed(pure, light);
    }

    /// `valueOf` gives a channel's value at the pixel.
    template <class ValueOf>
    BURSTLENS_SHARED Argb colourOf(const ValueOf& valueOf) const {
        const Argb opaque = shade(valueOf);
        return channels[Alpha] ? dimmed(opaque, static_cast<Argb>(channels[Alpha].stretch(valueOf(Alpha)) * 256))
                               : opaque;
    }

    BURSTLENS_SHARED void operator()(int y, int x) const {
        out.at(y, x) = colourOf([&](Role role) { return channels[role].value(y, x); });
    }
};

void paintCpu(const PaintFormula& formula, Stream& stream);
void paintCuda(const PaintFormula& formula, Stream& stream);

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
