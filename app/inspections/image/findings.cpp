#include "app/inspections/image/findings.h"

#include <optional>

#include "app/engine/text.h"

namespace burstlens::inspections {
namespace {

io::Json statisticsJson(const RegionStatistics& statistics) {
    return {{"valid_pixels", statistics.pixels},         {"mean", orNull(statistics.mean)},
            {"deviation", orNull(statistics.deviation)}, {"median", orNull(statistics.median)},
            {"minimum", orNull(statistics.minimum)},     {"maximum", orNull(statistics.maximum)}};
}

Table tableOfBands(const std::vector<ImageFindings::Band>& bands) {
    Table table{.heading = {"band", "Band"},
                .columns = {{"minimum", "Minimum", significantDigits},
                            {"maximum", "Maximum", significantDigits},
                            {"mean", "Mean", significantDigits},
                            {"deviation", "Deviation", significantDigits},
                            {"median", "Median", significantDigits},
                            {"valid_pixels", "Pixels"}}};
    for (const auto& [name, band] : bands) {
        table.rows.push_back({.key = name,
                              .title = name,
                              .values = {band.minimum, band.maximum, band.mean, band.deviation, band.median,
                                         static_cast<double>(band.pixels)}});
    }
    return table;
}

}  // namespace

io::Json toJson(const ImageFindings& findings) {
    io::Json json{{"lines", findings.size.lines},
                  {"samples", findings.size.samples},
                  {"channels", findings.bands.size()},
                  {"sample_type", nameOf(findings.type)},
                  {"unit", findings.unit}};
    json.update(statisticsJson(findings.grey));
    for (const auto& [name, statistics] : findings.bands) {
        io::Json band{{"name", name}};
        band.update(statisticsJson(statistics));
        json["bands"].push_back(band);
    }
    return json;
}

Summary summarise(const ImageFindings& findings) {
    const RegionStatistics& grey = findings.grey;
    Summary summary{.facts = {{"Size", pixelSizeText(findings.size)},
                              {"Measured as", nameOf(findings.type)},
                              {"Valid pixels", countText(grey.pixels)}},
                    .table = tableOfBands(findings.bands)};
    const auto add = [&](const char* label, std::optional<double> value) {
        if (value) summary.facts.push_back({label, std::string(trimmed(roughText(*value, 5) + ' ' + findings.unit))});
    };
    add(grey.meanIsOfPower ? "Mean power" : "Mean", grey.mean);
    add("Deviation", grey.deviation);
    add("Median", grey.median);
    if (grey.pixels == 0) summary.warnings.emplace_back("No pixel has data.");
    return summary;
}

}  // namespace burstlens::inspections
