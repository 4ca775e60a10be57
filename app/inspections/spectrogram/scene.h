#pragma once

#include "app/engine/layer.h"
#include "app/inspections/interval.h"
#include "app/model/stretch.h"

namespace burstlens::inspections {

/// A rectangle of a spectrogram.
struct TimeFrequencyBox {
    Interval time;
    Interval frequency;
};

/// Where a recording's spectrogram lies: time across, and true frequency upwards. Each stretch is at its own
/// frequency. The pixels do not depend on the FFT size, so a view stays where it is when that changes.
class SpectrogramScene {
public:
    explicit SpectrogramScene(const Recording& recording);

    Size size() const { return size_; }
    bool hasRate() const { return hasRate_; }
    double rateHz() const { return rateHz_; }
    std::int64_t samplesPerPixel() const { return samplesPerPixel_; }
    double hertzPerPixel() const { return hertzPerPixel_; }
    /// They cover every sample, and each has a centre, which is 0 if the file gives none.
    const std::vector<Stretch>& stretches() const { return stretches_; }
    const Stretch& stretchAt(std::int64_t sample) const;
    TimeFrequencyBox whole() const;

    // Pixel i covers [i, i + 1).
    double secondsAt(double x) const { return x * static_cast<double>(samplesPerPixel_) / rateHz_; }
    double hertzAt(double y) const { return topHz_ - y * hertzPerPixel_; }
    double xOf(double seconds) const { return seconds / secondsAt(1); }
    double yOf(double hertz) const { return (topHz_ - hertz) / hertzPerPixel_; }

    Interval timeOf(SampleRange range) const;
    /// What a stretch has recorded.
    Interval bandOf(const Stretch& stretch) const;
    /// An annotation without frequencies covers its stretch's band.
    TimeFrequencyBox boxOf(const SignalAnnotation& annotation) const;

    LayerAxis timeAxis() const;
    LayerAxis frequencyAxis() const;
    /// Without a rate, these are in samples and in cycles a sample.
    Scaled scaledTime(double seconds, double resolution = 0) const;
    Scaled scaledFrequency(double hertz, double resolution = 0) const;

private:
    bool hasRate_;
    double rateHz_;
    std::vector<Stretch> stretches_;
    bool hasCentre_ = false;
    double topHz_ = 0;
    double bottomHz_ = 0;
    double hertzPerPixel_ = 1;
    std::int64_t samplesPerPixel_ = 1;
    Size size_;
};

}  // namespace burstlens::inspections
