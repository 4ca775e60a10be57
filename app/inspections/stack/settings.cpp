#include "app/inspections/stack/settings.h"

#include "app/inspections/input.h"
#include "app/inspections/interferogram/settings.h"
#include "gpu/coherence/coherence.h"

namespace burstlens::inspections {

Parameters stackParameters() {
    using S = StackSettings;
    const auto needsSamples = [](const S&, const Input& input) {
        return input.network ? "on finished interferograms" : "";
    };
    SettingsTable<S> table;
    table
        .add(&S::neighbours, {.name = "neighbours",
                              .label = "Neighbours",
                              .help = "Pair each date with this many later ones",
                              .minimum = 1,
                              .maximum = 1000,
                              .slider = {.most = 20}})
        .unused(needsSamples);
    table
        .add(&S::window, {.name = "window",
                          .label = "Window",
                          .help = "Lines x samples of the coherence, and of a history's place",
                          .minimum = 1,
                          .maximum = largestWindow,
                          .unit = "px"})
        .unused(needsSamples);
    table.add(&S::history,
              placeParameter(historyFlag, "History of", "The place whose history is given; by default that of --at"));
    table.add(&S::reference, referenceParameter());
    table
        .add(&S::threshold, {.name = "threshold",
                             .label = "Least coherence of a history",
                             .help = "Coherence between two dates below which a history's phase stops",
                             .maximum = 1,
                             .decimals = 3,
                             .rounds = true})
        .unused(needsSamples);
    table
        .add(&S::esdThreshold, {.name = "esd-threshold",
                                .label = "ESD threshold",
                                .help = "Least coherence of a pixel that ESD keeps",
                                .maximum = 1,
                                .decimals = 3,
                                .rounds = true})
        .unused(needsSamples);
    table.add(&S::wavelength, wavelengthParameter()).unused([](const S&, const Input& input) {
        return input.wavelength() > 0 ? ": the products give their own" : "";
    });
    table.addChoice(&S::table, {.name = "table", .label = "Table", .help = "What -o lists", .inForm = false},
                    {{"good-pairs", StackTable::GoodPairs},
                     {"pairs", StackTable::Pairs},
                     {"dates", StackTable::Dates},
                     {"history", StackTable::History}});
    return table.defaults();
}

}  // namespace burstlens::inspections
