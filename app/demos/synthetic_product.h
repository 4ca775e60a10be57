#pragma once

#include <string>

#include "app/engine/context.h"
#include "app/geometry/instant.h"
#include "app/model/acquisition.h"

/// Sentinel-1 products for benchmarks and tests, made quickly at any size. Their secondary comes from this program's
/// own geometry and resampling, so they show that the chain runs and is consistent, and not that it is right.
namespace burstlens::demos {

/// A swath on a circular, descending orbit. By default it has the timing of Sentinel-1's IW1.
struct SyntheticSwath {
    int day = 1;         ///< Of January 2024.
    int firstBurst = 0;  ///< Counted along the track, so that slices and dates can be lined up.
    int bursts = 9;
    int samples = 21632;
    double nodeLongitude = 180;  ///< Of the orbit's ascending node, in degrees. The scene lies about 181° east of it.
    double sidewaysMetres = 0;   ///< Moves the orbit, which gives a baseline.
    double lateLines = 0;        ///< Delays the bursts.
    double height = 300;         ///< Of the level ground.
    int track = 52;

    std::string name = "IW1";
    double lineInterval = 0.0020555563;
    int burstLines = 1500;
    int burstStep = 1342;  ///< From one burst's first line to the next one's.
    int blankLines = 17;   ///< At each end of a burst.
    double nearDelay = 5.33e-3;
    double samplingRate = 64345238.126;
    double incidenceDegrees = 32;
};

/// The annotation as it would be read from a product.
Swath makeSyntheticSwath(const SyntheticSwath& swath);

/// Writes a .SAFE folder with a manifest and the annotation, and no samples; or adds a swath to one.
void writeSyntheticAnnotation(const std::string& folder, const SyntheticSwath& swath);

/// Copies the annotation of a product's default swath, and its manifest, into a new .SAFE folder.
void copyAnnotation(const std::string& product, const std::string& folder);

/// Gives two such folders their measurement files: speckle under each burst's ramp, and the same seen from the second
/// orbit, `shiftLines` late and with noise that leaves a coherence of about `syntheticCoherence`. Each secondary of a
/// stack needs its own `seed`, from 2.
void fillWithSpeckle(const std::string& reference, const std::string& secondary, double shiftLines, Context& context,
                     unsigned seed = 2);

inline constexpr double syntheticCoherence = 0.8;

/// Gives such a folder the samples of one of its swaths.
void writeMeasurement(const std::string& folder, const RadarChannel& samples, Context& context);

/// Packs a folder into a deflated zip, as products are delivered.
void zipFolder(const std::string& folder, const std::string& zip);

}  // namespace burstlens::demos
