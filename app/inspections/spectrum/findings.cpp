#include "app/inspections/spectrum/findings.h"

#include <fmt/format.h>

#include <cmath>

#include "app/inspections/json.h"

namespace burstlens::inspections {
namespace {

/// Files and JSON give frequencies in Hz where the rate is known, and else in the scale's own unit.
double toStoredUnit(const FrequencyScale& scale, double value) { return scale.hertz > 0 ? value * scale.hertz : value; }

std::string storedUnit(const FrequencyScale& scale) { return scale.hertz > 0 ? "Hz" : scale.unit; }

io::Json axisJson(const AxisSpectra& axis) {
    io::Json json{{"unit", storedUnit(axis.scale)}, {"frequency", io::Json::array()}};
    for (const double frequency : axis.images[0].decibels.x)
        json["frequency"].push_back(toStoredUnit(axis.scale, frequency));
    for (std::size_t index = 0; index < axis.images.size(); ++index) {
        const std::string prefix = index == 0 ? "" : "secondary_";
        json[prefix + "power_db"] = axis.images[index].decibels.y;
        json[prefix + "bandwidth"] = toStoredUnit(axis.scale, axis.images[index].bandwidth);
    }
    if (axis.images.size() > 1) json["common_bandwidth"] = toStoredUnit(axis.scale, axis.commonBandwidth);
    return json;
}

io::Json dopplerJson(const Doppler& doppler, const FrequencyScale& scale) {
    const auto inHertz = [&](std::optional<double> value, int power) {
        return value && scale.hertz > 0 ? io::Json(*value * std::pow(scale.rate, power)) : io::Json();
    };
    return {{"doppler_centroid_hz", inHertz(doppler.centroid, 1)},
            {"annotated_doppler_centroid_hz", inHertz(doppler.annotatedCentroid, 1)},
            {"doppler_rate_hz_s", inHertz(doppler.rate, 2)},
            {"annotated_doppler_rate_hz_s", inHertz(doppler.annotatedRate, 2)},
            {"doppler_centroid_cycles", orNull(doppler.centroid)},
            {"doppler_rate_cycles", orNull(doppler.rate)}};
}

std::string describeBand(const AxisSpectra& axis) {
    const std::string own = fmt::format("{} {}", roughText(axis.images[0].bandwidth, 3), axis.scale.unit);
    return axis.images.size() > 1 ? fmt::format("{}, {} in common", own, roughText(axis.commonBandwidth, 3)) : own;
}

std::string describeInterference(const AxisSpectra& range) {
    std::vector<Interference> all;
    for (const ImageSpectrum& image : range.images)
        all.insert(all.end(), image.interference.begin(), image.interference.end());
    if (all.empty()) return "none";
    const Interference worst = std::ranges::max(all, {}, &Interference::excessDb);
    return fmt::format("{}, up to {:.1f} dB at {} {}", all.size(), worst.excessDb, roughText(worst.frequency),
                       range.scale.unit);
}

void summariseDoppler(const SpectrumFindings& findings, Summary& summary) {
    const Doppler& doppler = findings.doppler.value();
    const FrequencyScale& scale = findings.azimuth->scale;
    const auto frequency = [&](std::optional<double> turns) {
        return turns ? fmt::format("{} {}", roughText(*turns * scale.rate), scale.unit) : "none";
    };
    const auto rate = [&](double turns) {
        return roughText(turns * scale.rate * scale.rate) + (scale.hertz > 0 ? " Hz/s" : " cycles a line²");
    };
    summary.facts.push_back({"Doppler centroid", frequency(doppler.centroid)});
    summary.facts.push_back({"Annotated centroid", frequency(doppler.annotatedCentroid)});
    if (doppler.rate) summary.facts.push_back({"Doppler rate", rate(*doppler.rate)});
    if (doppler.annotatedRate) summary.facts.push_back({"Annotated rate", rate(*doppler.annotatedRate)});
    if (!doppler.centroid)
        summary.warnings.emplace_back("The azimuth spectrum is too flat to have a Doppler centroid.");
    if (!findings.derampsWithoutAnnotation) return;
    summary.warnings.emplace_back(
        doppler.rate ? "The file gives no Doppler ramp, so the measured one is taken out."
                     : "The file gives no Doppler ramp, and none can be measured, so nothing is taken out.");
}

void addRows(const std::string& name, const AxisSpectra& axis, Table& table, std::vector<Fact>& record) {
    const std::vector<double>& frequencies = axis.images[0].decibels.x;
    for (std::size_t bin = 0; bin < frequencies.size(); ++bin) {
        Table::Row& row =
            table.rows.emplace_back(Table::Row{.key = name, .values = {toStoredUnit(axis.scale, frequencies[bin])}});
        for (const ImageSpectrum& image : axis.images) {
            const double decibels = image.decibels.y[bin];
            row.values.push_back(std::isfinite(decibels) ? std::optional(decibels) : std::nullopt);
        }
    }
    record.push_back({name + "-unit", storedUnit(axis.scale)});
}

}  // namespace

io::Json toJson(const SpectrumFindings& findings) {
    const Region region = findings.region;
    const AxisSpectra& range = findings.range;
    io::Json json{{"burst", orNull(findings.burst)}, {"first_line", region.line}, {"first_sample", region.sample},
                  {"lines", region.lines},           {"samples", region.samples}, {"interference", io::Json::array()},
                  {"range", axisJson(range)}};
    for (std::size_t index = 0; index < range.images.size(); ++index) {
        for (const Interference& found : range.images[index].interference) {
            json["interference"].push_back({{"image", index == 0 ? "reference" : "secondary"},
                                            {"frequency", toStoredUnit(range.scale, found.frequency)},
                                            {"width", toStoredUnit(range.scale, found.width)},
                                            {"excess_db", found.excessDb}});
        }
    }
    if (findings.azimuth) json["azimuth"] = axisJson(*findings.azimuth);
    if (findings.doppler) json.update(dopplerJson(*findings.doppler, findings.azimuth->scale));
    return json;
}

Summary summarise(const SpectrumFindings& findings) {
    Summary summary{.facts = {{"Taken of", (findings.burst ? fmt::format("burst {}, ", *findings.burst) : "") +
                                               pixelSizeText(findings.region.size())}}};
    if (findings.subject == SpectrumOf::Recording) summary.facts.push_back({"Bandwidth", describeBand(findings.range)});
    if (findings.subject == SpectrumOf::RadarImage) {
        summary.facts.push_back({"Range band", describeBand(findings.range)});
        summary.facts.push_back({"Azimuth band", describeBand(findings.azimuth.value())});
        summariseDoppler(findings, summary);
    }
    if (findings.subject != SpectrumOf::Picture)
        summary.facts.push_back({"Interference", describeInterference(findings.range)});
    if (std::count(findings.range.common.begin(), findings.range.common.end(), true) == 0)
        summary.warnings.emplace_back("There is no spectrum: the pixels have no data, or are all alike.");
    if (!findings.whyFftOnHost.empty()) summary.warnings.push_back(findings.whyFftOnHost + '.');
    return summary;
}

std::string toCsv(const SpectrumFindings& findings, std::vector<Fact> record) {
    Table table{.heading = {"axis"}, .columns = {{"frequency", {}, significantDigits}, {"power_db", {}, 2}}};
    if (findings.range.images.size() > 1) table.columns.push_back({"secondary_power_db", {}, 2});
    addRows("range", findings.range, table, record);
    if (findings.azimuth) addRows("azimuth", *findings.azimuth, table, record);
    return table.csv(record);
}

}  // namespace burstlens::inspections
