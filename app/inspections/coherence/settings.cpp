#include "app/inspections/coherence/settings.h"

#include "app/inspections/input.h"
#include "app/inspections/raster_export.h"
#include "gpu/coherence/coherence.h"

namespace burstlens::inspections {
namespace {

constexpr std::array bandNames{"coherence", "phase", "reference-amplitude", "secondary-amplitude"};

std::vector<CoherenceBand> parseBands(const std::string& text) {
    std::vector<std::string> names = splitAt(text, ',');
    if (names.back().empty()) names.pop_back();
    std::vector<CoherenceBand> bands;
    for (const std::string& name : names) {
        const auto found = std::ranges::find(bandNames, name);
        if (found != bandNames.end()) bands.push_back(static_cast<CoherenceBand>(found - bandNames.begin()));
    }
    if (bands.empty() || bands.size() != names.size() || bands[0] != CoherenceBand::Coherence)
        throw InvalidArgument("--bands takes coherence, and then any more of " +
                              joined({bandNames.begin(), bandNames.end()}, ","));
    return bands;
}

std::string listBands(const std::vector<CoherenceBand>& bands) {
    std::vector<std::string> names;
    for (const CoherenceBand band : bands) names.push_back(nameOf(band));
    return joined(names, ",");
}

}  // namespace

std::string nameOf(CoherenceBand band) { return bandNames.at(static_cast<std::size_t>(band)); }

Parameters coherenceParameters() {
    using S = CoherenceSettings;
    SettingsTable<S> table;
    table.add(&S::window, {.name = "window",
                           .label = "Window",
                           .help = "Lines x samples that each estimate averages",
                           .minimum = 1,
                           .maximum = largestWindow,
                           .unit = "px"});
    table.add(&S::looks, {.name = "looks",
                          .label = "Looks",
                          .help = "Lines x samples of the result that are averaged into one pixel",
                          .minimum = 1,
                          .maximum = 256,
                          .slider = {.most = 32},
                          .unit = "px"});
    table.add(&S::threshold, {.name = "threshold",
                              .label = "Coherence threshold",
                              .help = "Coherence below which the map is masked, for the share kept",
                              .maximum = 1,
                              .decimals = 3,
                              .rounds = true});
    table.add(
        &S::removesFringes,
        {.name = "remove-fringes",
         .label = "Remove fringes",
         .help = "Take out each block's dominant fringe first, so that dense fringes do not lower the coherence"});

    table.addText(&S::bands,
                  {.name = "bands", .label = "Bands", .help = "The bands to write, coherence first", .inForm = false},
                  parseBands, listBands);
    table.add(&S::geocodes, geocodeParameter()).unused([](const S&, const Input& input) {
        return whyGeocodeIsUnused(input);
    });

    table.include(&S::esd, esdStepTable());
    table.include(&S::coregistration, coregistrationTable());
    return table.defaults();
}

}  // namespace burstlens::inspections
