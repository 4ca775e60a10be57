#include "app/io/sentinel1/annotation.h"

#include <fmt/format.h>

#include <cmath>
#include <numbers>

#include "app/model/product.h"

namespace burstlens::io {
namespace {

constexpr double radiansPerDegree = std::numbers::pi / 180;

Cartesian cartesianOf(const XmlNode& node) { return {node.number("x"), node.number("y"), node.number("z")}; }

Orbit readOrbit(const XmlNode& root, Instant epoch) {
    std::vector<StateVector> vectors;
    for (const XmlNode& node : root.children("generalAnnotation/orbitList", "orbit")) {
        vectors.push_back({node.instant("time"), cartesianOf(node.child("position"))});
    }
    // A product that was joined from slices repeats the vectors that they share, perhaps a microsecond apart.
    std::ranges::stable_sort(vectors, {}, &StateVector::time);
    const auto same = [](const StateVector& a, const StateVector& b) { return secondsBetween(a.time, b.time) < 1e-3; };
    vectors.erase(std::unique(vectors.begin(), vectors.end(), same), vectors.end());
    try {
        return {vectors, epoch};
    } catch (const InvalidArgument& error) {
        root.fail(std::string("orbitList: ") + error.what());
    }
}

std::vector<RangePolynomial> readPolynomials(const XmlNode& list, const char* record, const char* name, Instant epoch) {
    std::vector<RangePolynomial> polynomials;
    for (const XmlNode& node : list.children(".", record)) {
        // Early processors write the three coefficients apart.
        polynomials.push_back({secondsBetween(epoch, node.instant("azimuthTime")), node.number("t0"),
                               node.has("c0") ? std::vector{node.number("c0"), node.number("c1"), node.number("c2")}
                                              : node.numbers(name)});
        if (polynomials.back().coefficients.empty()) node.fail(std::string(name) + " is empty");
    }
    if (polynomials.empty()) list.fail(list.raw().path() + " is empty");
    return polynomials;
}

/// The centroids that the processor focused with: those from the data, or those from orbit and attitude.
std::vector<RangePolynomial> readDopplerCentroids(const XmlNode& root, Instant epoch) {
    const auto saysData = [&](const char* path) { return lowerCase(root.textOr(path, "data")).starts_with("data"); };
    const bool fromData =
        saysData("imageAnnotation/processingInformation/dcMethod") && saysData("dopplerCentroid/dcMethod");
    return readPolynomials(root.child("dopplerCentroid/dcEstimateList"), "dcEstimate",
                           fromData ? "dataDcPolynomial" : "geometryDcPolynomial", epoch);
}

/// The timing of a stripmap or wave-mode SLC, which gives its spectra their axes.
void readTimingWithoutBursts(const XmlNode& root, Swath& swath) {
    const auto numberOrZero = [&](const char* path) { return root.has(path) ? root.number(path) : 0; };
    swath.lineInterval = numberOrZero("imageAnnotation/imageInformation/azimuthTimeInterval");
    swath.nearDelay = numberOrZero("imageAnnotation/imageInformation/slantRangeTime");
    swath.rangeSamplingRate = numberOrZero("generalAnnotation/productInformation/rangeSamplingRate");
    if (!root.children("dopplerCentroid/dcEstimateList", "dcEstimate").empty())
        swath.dopplerCentroids = readDopplerCentroids(root, swath.epoch);
}

BurstAnnotation readBurst(const XmlNode& node, const Swath& swath) {
    BurstAnnotation burst{secondsBetween(swath.epoch, node.instant("azimuthTime"))};
    if (node.has("burstId")) burst.id = node.integer("burstId");
    const std::vector<double> first = node.numbers("firstValidSample");
    const std::vector<double> last = node.numbers("lastValidSample");
    if (std::ssize(first) != swath.linesPerBurst || std::ssize(last) != swath.linesPerBurst) {
        node.fail(fmt::format("a burst's lists of valid samples do not have its {} lines", swath.linesPerBurst));
    }
    for (std::size_t line = 0; line < first.size(); ++line) {
        const double end = std::min(last[line], swath.size.samples - 1.0);
        burst.valid.push_back(first[line] >= 0 && first[line] <= end
                                  ? ValidSpan{static_cast<int>(first[line]), static_cast<int>(end)}
                                  : ValidSpan());
    }
    const double stop = burst.start + swath.linesPerBurst * swath.lineInterval;
    if (!swath.orbit.covers(burst.start, stop))
        node.fail("the state vectors do not cover the burst at " + node.text("azimuthTime"));
    return burst;
}

void readGrid(const XmlNode& root, Swath& swath) {
    for (const XmlNode& node : root.children("geolocationGrid/geolocationGridPointList", "geolocationGridPoint")) {
        swath.grid.push_back({secondsBetween(swath.epoch, node.instant("azimuthTime")),
                              node.number("slantRangeTime"),
                              node.integer("line"),
                              node.integer("pixel"),
                              {node.number("latitude"), node.number("longitude"), node.number("height")}});
    }
    if (swath.grid.empty()) root.fail("the geolocation grid is missing");
    std::stable_sort(swath.grid.begin(), swath.grid.end(), [](const GridPoint& a, const GridPoint& b) {
        return std::pair(a.line, a.delay) < std::pair(b.line, b.delay);
    });
}

void readTerrainHeight(const XmlNode& root, Swath& swath) {
    Profile& terrain = swath.terrainHeight;
    for (const XmlNode& node : root.children("generalAnnotation/terrainHeightList", "terrainHeight")) {
        terrain.places.push_back(secondsBetween(swath.epoch, node.instant("azimuthTime")));
        terrain.values.push_back(node.number("value"));
    }
    if (terrain.places.empty() || !std::is_sorted(terrain.places.begin(), terrain.places.end())) {
        root.fail("terrainHeightList is empty, or not in order of time");
    }
}

}  // namespace

bool isStubAnnotation(const XmlNode& root) {
    const std::string mode = upperCase(root.textOr("adsHeader/mode", {}));
    return (mode == "IW" || mode == "EW") && upperCase(root.textOr("adsHeader/productType", {})) == "SLC" &&
           root.children("swathTiming/burstList", "burst").empty();
}

Swath readSwath(const XmlNode& root) {
    const XmlNode image = root.child("imageAnnotation/imageInformation");
    Swath swath;
    swath.name = upperCase(root.text("adsHeader/swath"));
    swath.polarisation = upperCase(root.text("adsHeader/polarisation"));
    swath.size = checkedSize(image.integer("numberOfLines"), image.integer("numberOfSamples"), root.file());
    swath.spacing = {image.positive("azimuthPixelSpacing"), image.positive("rangePixelSpacing")};
    const std::string orbitSource =
        lowerCase(root.textOr("imageAnnotation/processingInformation/orbitSource", "unknown"));
    swath.orbitSource = "annotation (" + orbitSource + ')';
    swath.orbitIsDownlinked = orbitSource == "downlink" || orbitSource == "extracted";
    // A wave-mode product has many images of each swath.
    if (swath.name.starts_with("WV")) swath.name += '-' + root.textOr("adsHeader/imageNumber", "001");
    const bool isSlc = upperCase(root.text("adsHeader/productType")) == "SLC";
    if (isSlc) {
        swath.spacing.sample /=
            std::sin(std::clamp(image.number("incidenceAngleMidSwath"), 1.0, 90.0) * radiansPerDegree);
    }
    const std::vector<XmlNode> bursts = root.children("swathTiming/burstList", "burst");
    swath.epoch = bursts.empty() ? root.instant("adsHeader/startTime") : bursts[0].instant("azimuthTime");
    readGrid(root, swath);
    if (bursts.empty() && isSlc) readTimingWithoutBursts(root, swath);
    if (bursts.empty()) return swath;

    const XmlNode product = root.child("generalAnnotation/productInformation");

    swath.linesPerBurst = root.integer("swathTiming/linesPerBurst");
    // burst2safe keeps the first slice's numberOfSamples, and pads every burst to the widest.
    swath.size = checkedSize(swath.size.lines, root.integer("swathTiming/samplesPerBurst"), root.file());
    if (swath.linesPerBurst * std::ssize(bursts) != swath.size.lines) {
        root.fail(fmt::format("its {} bursts of {}x{} do not make its image of {}", bursts.size(),
                              root.text("swathTiming/linesPerBurst"), root.text("swathTiming/samplesPerBurst"),
                              sizeText(swath.size)));
    }
    swath.lineInterval = image.positive("azimuthTimeInterval");
    swath.nearDelay = image.positive("slantRangeTime");
    swath.rangeSamplingRate = product.positive("rangeSamplingRate");
    swath.wavelength = lightSpeed / product.positive("radarFrequency");
    swath.steeringRate = product.positive("azimuthSteeringRate") * radiansPerDegree;
    swath.orbit = readOrbit(root, swath.epoch);
    swath.fmRates = readPolynomials(root.child("generalAnnotation/azimuthFmRateList"), "azimuthFmRate",
                                    "azimuthFmRatePolynomial", swath.epoch);
    swath.dopplerCentroids = readDopplerCentroids(root, swath.epoch);
    for (const RangePolynomial& rate : swath.fmRates) {
        if (!(rate.at(swath.nearDelay) < 0)) root.fail("an azimuth FM rate is not negative");
    }
    for (const XmlNode& burst : bursts) swath.bursts.push_back(readBurst(burst, swath));
    readTerrainHeight(root, swath);
    return swath;
}

}  // namespace burstlens::io
