#pragma once

#include <complex>
#include <numbers>
#include <random>

#include "tests/support/files.h"

/// Recordings of tone bursts in noise, whose truth is known.
namespace burstlens::testing {

struct ToneBurst {
    std::int64_t first = 0;
    std::int64_t count = 0;
    double turnsPerSample = 0;
    double amplitude = 0;
};

/// As ci16, with noise of that deviation in I and in Q.
inline QByteArray toneSamples(std::int64_t count, double noise, const std::vector<ToneBurst>& bursts) {
    std::mt19937 random(7);
    std::normal_distribution<double> normal;
    std::vector<std::int16_t> values;
    for (std::int64_t n = 0; n < count; ++n) {
        std::complex<double> z = noise * std::complex<double>{normal(random), normal(random)};
        for (const ToneBurst& burst : bursts) {
            if (n >= burst.first && n < burst.first + burst.count)
                z += std::polar(burst.amplitude, 2 * std::numbers::pi * burst.turnsPerSample * static_cast<double>(n));
        }
        for (const double part : {z.real(), z.imag()}) values.push_back(static_cast<std::int16_t>(std::lround(part)));
    }
    return {reinterpret_cast<const char*>(values.data()), 2 * std::ssize(values)};
}

/// A SigMF pair of ci16 at 2 MS/s. Returns the path of the metadata.
inline QString writeToneRecording(
    const QString& stem, const QByteArray& samples, const QByteArray& annotations = {},
    const QByteArray& captures = R"({"core:sample_start": 0, "core:frequency": 433.92e6})") {
    writeFile(stem + ".sigmf-data", samples);
    writeFile(stem + ".sigmf-meta",
              R"({"global": {"core:datatype": "ci16_le", "core:sample_rate": 2e6}, "captures": [)" + captures +
                  R"(], "annotations": [)" + annotations + "]}");
    return stem + ".sigmf-meta";
}

}  // namespace burstlens::testing
