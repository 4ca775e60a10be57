#include <pugixml.hpp>

#include <cmath>
#include <filesystem>
#include <numbers>
#include <sstream>
#include <variant>

#include "app/demos/synthetic_product.h"
#include "app/engine/file_error.h"
#include "app/io/files/container.h"
#include "app/io/output/output_file.h"
#include "app/io/readers.h"
#include "app/io/sentinel1/annotation.h"
#include "app/io/sentinel1/product.h"
#include "app/io/text/xml.h"

namespace burstlens::demos {
namespace {

namespace fs = std::filesystem;

constexpr double degree = std::numbers::pi / 180;

constexpr double groundSpeed = 6780;

/// The element at a path, made where it is missing.
pugi::xml_node element(pugi::xml_node node, std::string_view path) {
    const std::size_t slash = path.find('/');
    const std::string name(path.substr(0, slash));
    const pugi::xml_node child = node.child(name.c_str()) ? node.child(name.c_str()) : node.append_child(name.c_str());
    return slash == std::string_view::npos ? child : element(child, path.substr(slash + 1));
}

void put(pugi::xml_node node, std::initializer_list<std::pair<const char*, std::variant<double, std::string>>> values) {
    for (const auto& [path, value] : values) {
        element(node, path).text() = (value.index() == 0 ? exactText(std::get<0>(value)) : std::get<1>(value)).c_str();
    }
}

/// Earth-fixed, at `time` seconds after the satellite passed 32° north.
Cartesian positionAt(const SyntheticSwath& swath, double time) {
    constexpr double radius = 7071e3;
    const double argument = 148 * degree + 2 * std::numbers::pi * time / 5924.6;
    const double node = swath.nodeLongitude * degree - 7.2921e-5 * time + swath.sidewaysMetres / radius;
    const double x = radius * std::cos(argument);
    const double y = radius * std::sin(argument) * std::cos(98.18 * degree);
    return {x * std::cos(node) - y * std::sin(node), x * std::sin(node) + y * std::cos(node),
            radius * std::sin(argument) * std::sin(98.18 * degree)};
}

class Annotation {
public:
    explicit Annotation(const SyntheticSwath& swath)
        : swath_(swath),
          epoch_(std::chrono::sys_days(std::chrono::year(2024) / 1 / swath.day) + std::chrono::hours(6)),
          root_(document_.append_child("product")) {
        put(root_, {{"adsHeader/missionId", "S1A"},
                    {"adsHeader/productType", "SLC"},
                    {"adsHeader/polarisation", "VV"},
                    {"adsHeader/mode", "IW"},
                    {"adsHeader/swath", swath.name},
                    {"adsHeader/startTime", stamp(startOf(0))},
                    {"adsHeader/absoluteOrbitNumber", 52000.0 + swath.day},
                    {"swathTiming/linesPerBurst", 1.0 * swath_.burstLines},
                    {"swathTiming/samplesPerBurst", 1.0 * swath.samples}});
        put(element(root_, "generalAnnotation/productInformation"), {{"pass", "Descending"},
                                                                     {"rangeSamplingRate", swath_.samplingRate},
                                                                     {"radarFrequency", 5.405e9},
                                                                     {"azimuthSteeringRate", 1.5904}});
        put(element(root_, "imageAnnotation/imageInformation"),
            {{"slantRangeTime", swath_.nearDelay},
             {"rangePixelSpacing", std::round(100 * lightSpeed / 2 / swath.samplingRate) / 100},
             {"azimuthPixelSpacing", std::round(10 * groundSpeed * swath.lineInterval) / 10},
             {"azimuthTimeInterval", swath_.lineInterval},
             {"numberOfSamples", 1.0 * swath.samples},
             {"numberOfLines", 1.0 * swath.bursts * swath_.burstLines},
             {"incidenceAngleMidSwath", swath.incidenceDegrees}});
        const Orbit orbit = addOrbit();
        for (int burst = 0; burst < swath.bursts; ++burst) {
            addBurst(startOf(burst));
            addGridRow(orbit, burst, 0);
        }
        addGridRow(orbit, swath.bursts - 1, swath_.burstLines - 1);
    }

    const pugi::xml_document& document() const { return document_; }

private:
    Instant instant(double time) const { return epoch_ + std::chrono::microseconds(std::llround(time * 1e6)); }
    std::string stamp(double time) const { return instantText(instant(time)); }
    double startOf(int burst) const {
        return std::round(((swath_.firstBurst + burst) * swath_.burstStep + swath_.lateLines) * swath_.lineInterval *
                          1e6) /
               1e6;
    }
    pugi::xml_node add(const char* list, const char* name) const { return element(root_, list).append_child(name); }

    Orbit addOrbit() const {
        std::vector<StateVector> vectors;
        for (int time = static_cast<int>(startOf(0)) / 10 * 10 - 60; time < startOf(swath_.bursts) + 60; time += 10) {
            const Cartesian p = positionAt(swath_, time);
            const Cartesian before = positionAt(swath_, time - 0.01);
            const Cartesian after = positionAt(swath_, time + 0.01);
            const Cartesian v{50 * (after[0] - before[0]), 50 * (after[1] - before[1]), 50 * (after[2] - before[2])};
            vectors.push_back({instant(time), p});
            put(add("generalAnnotation/orbitList", "orbit"), {{"time", stamp(time)},
                                                              {"position/x", p[0]},
                                                              {"position/y", p[1]},
                                                              {"position/z", p[2]},
                                                              {"velocity/x", v[0]},
                                                              {"velocity/y", v[1]},
                                                              {"velocity/z", v[2]}});
        }
        return {vectors, epoch_};
    }

    void addBurst(double start) const {
        std::string first;
        std::string last;
        for (int line = 0; line < swath_.burstLines; ++line) {
            const bool valid = line >= swath_.blankLines && line < swath_.burstLines - swath_.blankLines;
            first += valid ? "4 " : "-1 ";
            last += valid ? std::to_string(swath_.samples - 5) + ' ' : "-1 ";
        }
        put(add("swathTiming/burstList", "burst"),
            {{"azimuthTime", stamp(start)}, {"firstValidSample", first}, {"lastValidSample", last}});
        const std::string middle = stamp(start + swath_.burstLines * swath_.lineInterval / 2);
        put(add("generalAnnotation/azimuthFmRateList", "azimuthFmRate"),
            {{"azimuthTime", middle}, {"t0", swath_.nearDelay}, {"azimuthFmRatePolynomial", "-2330 4.5e5 -8e7"}});
        put(add("dopplerCentroid/dcEstimateList", "dcEstimate"),
            {{"azimuthTime", middle}, {"t0", swath_.nearDelay}, {"dataDcPolynomial", "-12 2e4 0"}});
        put(add("generalAnnotation/terrainHeightList", "terrainHeight"),
            {{"azimuthTime", middle}, {"value", swath_.height}});
    }

    void addGridRow(const Orbit& orbit, int burst, int line) const {
        const double time = startOf(burst) + line * swath_.lineInterval;
        for (int step = 0; step <= 20; ++step) {
            const double sample = std::round((swath_.samples - 1) * step / 20.0);
            const double delay = swath_.nearDelay + sample / swath_.samplingRate;
            const GeoPoint ground = orbit.toGround({time, delay * lightSpeed / 2}, swath_.height);
            put(add("geolocationGrid/geolocationGridPointList", "geolocationGridPoint"),
                {{"azimuthTime", stamp(time)},
                 {"slantRangeTime", delay},
                 {"line", 1.0 * burst * swath_.burstLines + line},
                 {"pixel", sample},
                 {"latitude", ground.latitude},
                 {"longitude", ground.longitude},
                 {"height", ground.height}});
        }
    }

    SyntheticSwath swath_;
    Instant epoch_;
    pugi::xml_document document_;
    pugi::xml_node root_;
};

void writeText(const fs::path& path, const std::string& text) {
    std::error_code ignored;
    fs::create_directories(path.parent_path(), ignored);
    io::OutputFile file(path.string());
    file.write(text);
    file.commit();
}

void writeXml(const fs::path& path, const pugi::xml_document& document) {
    std::ostringstream text;
    document.save(text, " ");
    writeText(path, text.str());
}

}  // namespace

Swath makeSyntheticSwath(const SyntheticSwath& swath) {
    const std::string name = "the simulated annotation";
    return io::readSwath(io::XmlNode(Annotation(swath).document().document_element(), name));
}

void writeSyntheticAnnotation(const std::string& folder, const SyntheticSwath& swath) {
    writeXml(fs::path(folder) / "annotation" / ("s1a-" + lowerCase(swath.name) + "-slc-vv-synthetic.xml"),
             Annotation(swath).document());
    pugi::xml_document manifest;
    put(manifest, {{"xfdu:XFDU/safe:orbitReference/safe:relativeOrbitNumber", 1.0 * swath.track}});
    element(manifest, "xfdu:XFDU/safe:software").append_attribute("version") = "synthetic";
    writeXml(fs::path(folder) / "manifest.safe", manifest);
}

void copyAnnotation(const std::string& product, const std::string& folder) {
    const Product opened = io::openProduct(product);
    const Acquisition* date = opened.satelliteDate();
    if (date == nullptr || !date->hasBurstGeometry())
        throw FileError(product, "this is not a Sentinel-1 IW or EW SLC product");
    const RadarChannel& swath = date->channels[0];
    const auto container = io::openContainer(date->path);
    for (const fs::path name : container->names()) {
        const bool wanted =
            name.parent_path().filename() == "annotation" &&
            name.filename().string().find(lowerCase(swath.name + "-slc-" + swath.polarisation)) != std::string::npos;
        if (!wanted && name.filename() != "manifest.safe") continue;
        writeText(fs::path(folder) / (wanted ? "annotation" : "") / name.filename(),
                  io::readText(*container->open(name.generic_string())));
    }
}

}  // namespace burstlens::demos
