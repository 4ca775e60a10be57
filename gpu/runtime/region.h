#pragma once

#include <algorithm>
#include <cstdint>

namespace burstlens {

/// The least multiple of `step` that holds `value`, counted in steps. Both are positive or zero.
template <class Integer>
constexpr Integer divideUp(Integer value, Integer step) {
    return (value + step - 1) / step;
}

template <class Integer>
constexpr Integer roundUp(Integer value, Integer step) {
    return divideUp(value, step) * step;
}

/// Lines run down (azimuth), samples run across (range).
struct Size {
    int lines = 0;
    int samples = 0;

    constexpr std::int64_t pixels() const { return std::int64_t{lines} * samples; }
    constexpr bool operator==(const Size&) const = default;
};

/// A rectangle of pixels, counted from 0.
struct Region {
    int line = 0;
    int sample = 0;
    int lines = 0;
    int samples = 0;

    static constexpr Region of(Size size) { return {0, 0, size.lines, size.samples}; }

    constexpr int endLine() const { return line + lines; }
    constexpr int endSample() const { return sample + samples; }
    constexpr Size size() const { return {lines, samples}; }
    constexpr std::int64_t pixels() const { return size().pixels(); }
    constexpr bool empty() const { return lines <= 0 || samples <= 0; }

    constexpr bool contains(int atLine, int atSample) const {
        return atLine >= line && atLine < endLine() && atSample >= sample && atSample < endSample();
    }
    constexpr bool contains(const Region& other) const {
        return other.line >= line && other.endLine() <= endLine() && other.sample >= sample &&
               other.endSample() <= endSample();
    }
    constexpr Region intersected(const Region& other) const {
        const int top = std::max(line, other.line);
        const int left = std::max(sample, other.sample);
        return {top, left, std::max(0, std::min(endLine(), other.endLine()) - top),
                std::max(0, std::min(endSample(), other.endSample()) - left)};
    }
    constexpr Region moved(int byLines, int bySamples) const {
        return {line + byLines, sample + bySamples, lines, samples};
    }
    constexpr Region grown(Size margin) const {
        return {line - margin.lines, sample - margin.samples, lines + 2 * margin.lines, samples + 2 * margin.samples};
    }
    /// The same samples, on lines [first, end).
    constexpr Region withLines(int first, int end) const { return {first, sample, end - first, samples}; }

    /// The blocks of `block` pixels that this region touches.
    constexpr Region inBlocks(Size block) const {
        const int top = line / block.lines;
        const int left = sample / block.samples;
        return {top, left, divideUp(endLine(), block.lines) - top, divideUp(endSample(), block.samples) - left};
    }
    /// The pixels of a region that is counted in blocks.
    constexpr Region inPixels(Size block) const {
        return {line * block.lines, sample * block.samples, lines * block.lines, samples * block.samples};
    }

    constexpr bool operator==(const Region&) const = default;
};

}  // namespace burstlens
