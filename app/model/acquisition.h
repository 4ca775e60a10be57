#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "app/engine/grid.h"
#include "app/geometry/segment_layout.h"
#include "app/geometry/swath.h"

namespace burstlens {

/// A burst, or a whole image.
struct Segment {
    /// Opens its samples, which for a zip can take a while. Throws FileError.
    std::function<RasterPtr()> open;
    /// Its orbit, timing and Doppler ramp, where the file gives them.
    std::optional<Burst> burst;

    static Segment of(const RasterPtr& samples) {
        return {.open = [samples] { return samples; }};
    }
};

/// One swath or frequency of one date, in one polarisation.
struct RadarChannel {
    std::string name;
    std::vector<std::string> aliases;  ///< Other names that select it.
    std::string polarisation;          ///< If it is known.
    std::string storedType;            ///< By GDAL's names.
    Grid grid;
    /// Where the segments lie. Bursts with an orbit are placed only once some are chosen, so theirs has just the stored
    /// size.
    SegmentLayout layout;
    std::vector<Segment> segments;
    SwathPtr annotation;  ///< Null unless the file has Sentinel-1's.
    bool hasSamples = true;
    std::vector<std::string> warnings;

    /// A channel that is one whole image.
    static RadarChannel of(std::string name, const Field& samples, std::string storedType,
                           const Sampling& sampling = {});

    bool isCoPolarised() const { return polarisation == "HH" || polarisation == "VV"; }
    bool hasBurstGeometry() const { return segments.at(0).burst.has_value(); }
};

/// What a satellite's product says of the pass that it was taken on.
struct Overpass {
    std::string mission;  ///< Such as "S1A".
    std::string mode;
    std::string productType;  ///< "SLC" or "GRD".
    std::string direction;
    int absoluteOrbit = 0;
    Instant start;
    /// One, or two if the product crosses the ascending node. None without a manifest.
    std::vector<int> tracks;
    std::string processorVersion;
};

/// What one file holds of one date. There is at least one channel.
struct Acquisition {
    std::string path;
    std::vector<RadarChannel> channels;
    std::optional<Overpass> overpass;
    /// What another processor says of a date that it has coregistered. The baseline is in metres from the first date.
    std::optional<Instant> time;
    std::optional<double> perpendicularBaseline;

    bool hasBurstGeometry() const { return channels.at(0).hasBurstGeometry(); }
    /// The first co-polarised channel, or else the first.
    const RadarChannel& defaultChannel() const;
};

/// What a simulation put in.
struct Truth {
    double shiftLines = 0;
    RasterPtr coherence;  ///< Of the scene's size, or null.
};

}  // namespace burstlens
