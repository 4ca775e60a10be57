#pragma once

#include <cmath>
#include <vector>

#include "gpu/fourier/spectra_formulas.h"
#include "gpu/fourier/spectrogram.h"

namespace burstlens {

/// A periodic Hann window, scaled for the full scale. Its signs alternate, which moves 0 Hz to bin N/2.
std::vector<float> centringWindow(const ShortTimeTransform& transform);

template <class T>
struct WindowFramesFormula {
    const T* samples;
    std::int64_t sampleCount;
    std::int64_t start;
    int hop;
    int fftSize;
    const float* window;
    CFloat32* points;

    BURSTLENS_SHARED void operator()(int frame, int index) const {
        const std::int64_t at = start + std::int64_t{frame} * hop + index;
        const CFloat32 z = at >= 0 && at < sampleCount ? validOrZero(samples[at], 0) : CFloat32{};
        points[std::int64_t{frame} * fftSize + index] = {z.re * window[index], z.im * window[index]};
    }
};

/// A line's frames, counted from the first of a batch.
struct FrameRange {
    int first;
    int end;
};

BURSTLENS_SHARED FrameRange framesOfLine(int line, std::int64_t framesPerLine, std::int64_t firstFrame, int frames) {
    const std::int64_t first = line * framesPerLine - firstFrame;
    const std::int64_t end = first + framesPerLine;
    return {first > 0 ? static_cast<int>(first) : 0, end < frames ? static_cast<int>(end) : frames};
}

/// The lines that a batch adds to.
inline Region linesOfBatch(const ShortTimeTransform& transform, const FrameBatch& batch) {
    const auto first = static_cast<int>(batch.firstFrame / transform.framesPerLine);
    const auto end = static_cast<int>(divideUp(batch.firstFrame + batch.frames, transform.framesPerLine));
    return {first, 0, end - first, transform.fftSize};
}

struct DetectFramesFormula {
    ShortTimeTransform transform;
    const CFloat32* spectra;
    std::int64_t firstFrame;
    int frames;
    View<float> lines;

    BURSTLENS_SHARED void operator()(int line, int bin) const {
        const FrameRange own = framesOfLine(line, transform.framesPerLine, firstFrame, frames);
        const float share = 1.0F / static_cast<float>(transform.framesPerLine);
        float held = lines.at(line, bin);
        for (int frame = own.first; frame < own.end; ++frame) {
            const float next = power(spectra[std::int64_t{frame} * transform.fftSize + bin]);
            held = transform.detector == PowerDetector::Peak ? std::max(held, next) : held + share * next;
        }
        lines.at(line, bin) = held;
    }
};

/// It is called by column and then by row, so that neighbouring calls read neighbouring bins.
struct DrawSpectrogramFormula {
    View<const float> lines;
    SpectrogramPlacement place;
    PowerDetector detector;
    View<float> screen;

    /// From `first` up to `end`.
    struct Cells {
        int first;
        int end;
    };

    static BURSTLENS_SHARED Cells within(double first, double end, int least, int most) {
        const auto cut = [=](double at) { return at < least ? least : at > most ? most : static_cast<int>(at); };
        return {cut(first), cut(end)};
    }

    BURSTLENS_SHARED Cells linesUnder(int column) const {
        const double left = place.leftLine + column * place.linesPerColumn;
        return within(std::floor(left), std::ceil(left + place.linesPerColumn), lines.region.line,
                      lines.region.endLine());
    }

    /// A row that is thinner than a bin shows the nearest. Half of bin 0 lies at each end of the band.
    BURSTLENS_SHARED Cells binsUnder(int row) const {
        const int bins = lines.region.samples;
        const double high = place.topBin - row * place.binsPerRow;
        const double low = high - place.binsPerRow;
        if (high <= 0 || low >= bins) return {0, 0};
        const int nearest = static_cast<int>(std::floor(std::fmax(0.0, (low + high) / 2) + 0.5)) % bins;
        const Cells centres = within(std::ceil(low), std::ceil(high), 0, bins);
        return place.binsPerRow < 1 || centres.first == centres.end ? Cells{nearest, nearest + 1} : centres;
    }

    BURSTLENS_SHARED void operator()(int column, int row) const {
        const Cells times = linesUnder(column);
        const Cells bins = binsUnder(row);
        if (times.first == times.end || bins.first == bins.end) return;
        float peak = 0;
        float sum = 0;
        for (int line = times.first; line < times.end; ++line) {
            for (int bin = bins.first; bin < bins.end; ++bin) {
                peak = std::max(peak, lines.at(line, bin));
                sum += lines.at(line, bin);
            }
        }
        const float held = screen.at(row, column);
        if (detector == PowerDetector::Peak) {
            const float value = std::fmax(10 * std::log10(peak), leastDecibels);
            if (!(held > value)) screen.at(row, column) = value;
            return;
        }
        // Each piece that lies under the column adds its share of the mean.
        const double left = place.leftLine + column * place.linesPerColumn;
        const auto allLines = static_cast<float>(std::ceil(left + place.linesPerColumn) - std::floor(left));
        const float before = held > leastDecibels ? std::pow(10.0F, held / 10) : 0;
        const float mean = before + sum / (allLines * static_cast<float>(bins.end - bins.first));
        screen.at(row, column) = std::fmax(10 * std::log10(mean), leastDecibels);
    }
};

void addFramesCpu(const ShortTimeTransform& transform, const FrameBatch& batch, View<float> lines, Stream& stream);
void addFramesCuda(const ShortTimeTransform& transform, const FrameBatch& batch, View<float> lines, Stream& stream);

}  // namespace burstlens
