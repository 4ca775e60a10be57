#include "app/io/sentinel1/channel.h"

#include <algorithm>
#include <mutex>
#include <vector>

#include "app/engine/mosaic.h"
#include "app/io/gdal/gdal_access.h"
#include "app/io/sentinel1/measurement.h"

namespace burstlens::io {
namespace {

/// The frequencies of a stripmap or wave-mode SLC.
Sampling samplingWithoutBursts(const Swath& swath) {
    constexpr int steps = 16;
    Sampling sampling{.lineInterval = swath.lineInterval, .rangeRateHz = swath.rangeSamplingRate};
    if (swath.dopplerCentroids.empty() || swath.rangeSamplingRate <= 0) return sampling;
    const RangePolynomial& centroid = nearestRecord(swath.dopplerCentroids, swath.size.lines * swath.lineInterval / 2);
    for (int step = 0; step <= steps; ++step)
        sampling.centroidHz.values.push_back(
            centroid.at(swath.nearDelay + (swath.size.samples - 1.0) * step / steps / swath.rangeSamplingRate));
    return sampling;
}

}  // namespace

void readManifest(const XmlNode& root, Overpass& overpass) {
    for (const XmlNode& node : root.descendants("relativeOrbitNumber")) {
        const int track = node.integer(".");
        if (std::ranges::count(overpass.tracks, track) == 0) overpass.tracks.push_back(track);
    }
    for (const XmlNode& node : root.descendants("software")) {
        if (overpass.processorVersion.empty()) overpass.processorVersion = node.raw().attribute("version").value();
    }
}

Overpass readHeader(const XmlNode& root) {
    return {.mission = upperCase(root.text("adsHeader/missionId")),
            .mode = upperCase(root.text("adsHeader/mode")),
            .productType = upperCase(root.text("adsHeader/productType")),
            .direction = lowerCase(root.text("generalAnnotation/productInformation/pass")),
            .absoluteOrbit = root.integer("adsHeader/absoluteOrbitNumber"),
            .start = root.instant("adsHeader/startTime")};
}

OpenSamples openOnce(const Swath& swath, const std::shared_ptr<const Container>& container, const std::string& name) {
    std::vector<ValidSpan> valid;
    for (const BurstAnnotation& burst : swath.bursts) valid.insert(valid.end(), burst.valid.begin(), burst.valid.end());
    struct Opened {
        std::mutex mutex;
        RasterPtr raster;
    };
    return [container, name, size = swath.size, valid, opened = std::make_shared<Opened>()] {
        const std::scoped_lock lock(opened->mutex);
        if (!opened->raster) opened->raster = openMeasurement(*container, name, size, valid);
        return opened->raster;
    };
}

RadarChannel makeChannel(const SwathPtr& swath, const Overpass& overpass, const OpenSamples& open) {
    RadarChannel channel{.name = swath->name,
                         .polarisation = swath->polarisation,
                         .storedType = overpass.productType == "SLC" ? "CInt16" : "UInt16",
                         .grid = {.spacing = swath->spacing},
                         .layout = {.size = swath->size},
                         .annotation = swath};
    for (std::size_t index = 0; index < swath->bursts.size(); ++index) {
        const Burst burst(swath, index);
        channel.segments.push_back(
            {.open = [open, lines = burst.stored()] { return crop(open(), lines); }, .burst = burst});
    }
    if (!channel.segments.empty()) return channel;

    channel.segments = {{.open = open}};
    channel.layout = SegmentLayout::ofWholeImage(swath->size, samplingWithoutBursts(*swath));
    std::vector<ControlPoint> points;
    for (const GridPoint& point : swath->grid)
        points.push_back(
            {point.line + 0.5, point.sample + 0.5, point.ground.longitude, point.ground.latitude, point.ground.height});
    channel.grid = makeControlPointGrid(points, swath->spacing, swath->size);
    return channel;
}

}  // namespace burstlens::io
