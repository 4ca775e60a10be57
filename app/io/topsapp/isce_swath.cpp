#include "app/io/topsapp/isce_swath.h"

#include <fmt/format.h>
#include <algorithm>
#include <filesystem>
#include <memory>
#include <optional>

#include "app/io/text/xml.h"
#include "app/model/product.h"

namespace burstlens::io {
namespace {

/// ISCE writes <component name="..."> and <property name="..."><value>.
class IsceComponent {
public:
    explicit IsceComponent(const XmlNode& node) : node_(node) {}

    IsceComponent operator[](const char* name) const { return IsceComponent(named("component", name)); }

    std::vector<IsceComponent> parts() const {
        std::vector<IsceComponent> all;
        for (const XmlNode& part : node_.children(".", "component")) all.emplace_back(part);
        return all;
    }

    std::string text(const char* name) const { return named("property", name).text("value"); }
    double number(const char* name) const { return named("property", name).number("value"); }
    double positive(const char* name) const { return named("property", name).positive("value"); }
    int integer(const char* name) const { return named("property", name).integer("value"); }
    Instant instant(const char* name) const { return named("property", name).instant("value"); }

    /// Of a list as Python prints it.
    std::vector<double> numbers(const char* name) const {
        std::string list = text(name);
        std::erase_if(list, [](char letter) { return letter == '[' || letter == ']'; });
        std::vector<double> values;
        for (const std::string& word : splitAt(list, ',')) {
            const std::optional<double> value = parseNumber(word);
            if (!value) fail(fmt::format("{} must be a list of numbers", name));
            values.push_back(*value);
        }
        return values;
    }

    [[noreturn]] void fail(const std::string& cause) const { node_.fail(cause); }

private:
    XmlNode named(const char* element, const char* name) const {
        const pugi::xml_node found = node_.raw().find_child_by_attribute(element, "name", name);
        if (!found) fail(fmt::format(R"(this is not ISCE's XML of a swath: the {} "{}" is missing)", element, name));
        return {found, node_.file()};
    }

    XmlNode node_;
};

/// ISCE's are in (range − mean) / norm, and ours in the two-way delay.
RangePolynomial readIscePolynomial(const IsceComponent& polynomial, double time) {
    RangePolynomial inDelay{time, 2 * polynomial.number("mean") / lightSpeed, polynomial.numbers("coeffs")};
    for (std::size_t power = 0; power < inDelay.coefficients.size(); ++power)
        inDelay.coefficients[power] *= std::pow(lightSpeed / 2 / polynomial.positive("norm"), power);
    return inDelay;
}

Orbit readIsceOrbit(const IsceComponent& orbit, Instant epoch) {
    std::vector<StateVector> vectors;
    for (const IsceComponent& vector : orbit["state_vectors"].parts()) {
        const std::vector<double> position = vector.numbers("position");
        if (position.size() != 3) orbit.fail("a state vector's position must have three numbers");
        vectors.push_back({vector.instant("time"), {position[0], position[1], position[2]}});
    }
    std::ranges::stable_sort(vectors, {}, &StateVector::time);  // The file has them in the order of their names.
    try {
        return {vectors, epoch};
    } catch (const InvalidArgument& error) {
        orbit.fail(std::string("orbit: ") + error.what());
    }
}

Swath readIsceTiming(const IsceComponent& burst, const std::string& path) {
    Swath swath;
    swath.name = "IW" + burst.text("swathnumber");
    swath.polarisation = upperCase(burst.text("polarization"));
    swath.epoch = burst.instant("sensingstart");
    swath.size = checkedSize(burst.integer("numberoflines"), burst.integer("numberofsamples"), path);
    swath.linesPerBurst = swath.size.lines;
    swath.lineInterval = burst.positive("azimuthtimeinterval");
    swath.nearDelay = 2 * burst.positive("startingrange") / lightSpeed;
    swath.rangeSamplingRate = lightSpeed / 2 / burst.positive("rangepixelsize");
    swath.wavelength = burst.positive("radarwavelength");
    swath.steeringRate = burst.positive("azimuthsteeringrate");
    swath.orbit = readIsceOrbit(burst["orbit"], swath.epoch);
    swath.terrainHeight = {{0}, {burst.number("terrainheight")}};
    const double seconds = swath.linesPerBurst * swath.lineInterval;
    swath.fmRates = {readIscePolynomial(burst["azimuthfmrate"], seconds / 2)};
    swath.dopplerCentroids = {readIscePolynomial(burst["doppler"], seconds / 2)};
    if (!swath.orbit.covers(0, seconds)) burst.fail("the state vectors do not cover a burst");
    if (!(swath.fmRates[0].at(swath.nearDelay) < 0)) burst.fail("an azimuth FM rate is not negative");
    return swath;
}

IsceBurst readIsceBurst(const IsceComponent& burst, const std::string& path) {
    Swath swath = readIsceTiming(burst, path);
    const auto count = [&](const char* name) { return std::clamp(burst.integer(name), 0, longestSide); };
    const Region valid = Region{count("firstvalidline"), count("firstvalidsample"), count("numberofvalidlines"),
                                count("numberofvalidsamples")}
                             .intersected(Region::of(swath.size));
    BurstAnnotation& annotation = swath.bursts.emplace_back();
    annotation.valid.resize(swath.size.lines);
    for (int line = valid.line; line < valid.endLine(); ++line)
        annotation.valid[line] = {valid.sample, valid.endSample() - 1};

    const std::string name = std::filesystem::path(burst["image"].text("file_name")).stem().string();
    const std::optional<int> number = parseInteger(name.substr(name.rfind('_') + 1));
    if (!number) burst.fail("a burst's file must be named like burst_01.slc");
    return {Burst(std::make_shared<const Swath>(std::move(swath)), 0), *number, valid};
}

}  // namespace

std::vector<IsceBurst> readIsceSwath(const std::string& path) {
    const XmlFile xml(*openBytes(path));
    std::vector<IsceBurst> bursts;
    for (const IsceComponent& burst : IsceComponent(xml.root())["instance"]["bursts"].parts())
        bursts.push_back(readIsceBurst(burst, path));
    if (bursts.empty()) xml.root().fail("it has no burst");
    std::ranges::stable_sort(bursts, {}, [](const IsceBurst& one) { return one.burst.start(); });
    return bursts;
}

}  // namespace burstlens::io
