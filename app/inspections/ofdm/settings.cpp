#include "app/inspections/ofdm/settings.h"

#include "app/engine/text.h"
#include "app/inspections/settings_table.h"
#include "app/radio/cell_search.h"

namespace burstlens::inspections {
namespace {

SettingsTable<TuningSettings> tuningTable() {
    using S = TuningSettings;
    const auto idleOnGrid = [](const S& settings) { return settings.modulates ? "with --modulate" : ""; };
    std::vector<std::pair<std::string, std::optional<int>>> sizes{{automatic, std::nullopt}};
    for (const int size : lteFftSizes) sizes.emplace_back(std::to_string(size), size);

    SettingsTable<S> table;
    table.addChoice(
        &S::fftSize,
        {.name = "fft-size", .label = "FFT size", .help = "By default from the sample rate, or else from the prefixes"},
        sizes);
    table.addChoice(&S::extendedPrefix,
                    {.name = "prefix", .label = "Cyclic prefix", .help = "14 symbols a subframe, or 12"},
                    {{automatic, std::nullopt}, {"normal", false}, {"extended", true}});
    table
        .add(&S::offset, {.name = offsetFlag,
                          .label = "Timing offset",
                          .help = "The first prefix sample of the first subframe",
                          .maximum = 1e12,
                          .slider = {.most = 30720},
                          .unit = "samples"})
        .idle(idleOnGrid);
    table
        .add(&S::cfoHz, {.name = cfoFlag,
                         .label = "Frequency offset",
                         .help = "Where the carrier lies in the recording, in Hz",
                         .minimum = -2e5,
                         .maximum = 2e5,
                         .decimals = 1,
                         .slider = {.most = radio::searchedHz},
                         .unit = "Hz"})
        .idle(idleOnGrid);
    table
        .add(&S::capture,
             {.name = "capture",
              .label = "Capture",
              .help = "The SigMF capture to analyse, counted from 1. With 0, it is the first that lasts a frame",
              .maximum = 1e9,
              .slider = {.most = 20, .lowest = "Auto"}})
        .idle([](const S& settings) { return settings.time ? "beside --time" : ""; });
    addInterval(table, &S::time, timeParameter("The part of the recording that is analysed")).idle(idleOnGrid);
    table.add(
        &S::modulates,
        {.name = "modulate", .label = "The file is a grid", .help = "Turn a grid into samples", .describesFile = true});
    return table;
}

}  // namespace

std::string nameOf(Modulation modulation) {
    if (modulation == Modulation::Qpsk) return "qpsk";
    return modulation == Modulation::Qam16 ? "16qam" : "64qam";
}

Parameters ofdmParameters() {
    using S = OfdmSettings;
    SettingsTable<S> table;
    table.include(&S::tuning, tuningTable());
    table.add(&S::firstSubframe, {.name = "first",
                                  .label = "First subframe",
                                  .help = "The first subframe that is shown and measured",
                                  .maximum = 1e9,
                                  .slider = {.most = 1e6, .logarithmic = true}});
    table.add(&S::subframes, {.name = "shown",
                              .label = "Subframes",
                              .help = "How many are shown and measured",
                              .minimum = 1,
                              .maximum = 200,
                              .slider = {.most = 50}});
    table.add(&S::plottedSymbol, {.name = "symbol",
                                  .label = "Plotted symbol",
                                  .help = "The first of the symbols whose waveform is plotted",
                                  .maximum = 2800,
                                  .slider = {.most = 28}});
    table
        .addChoice(&S::showsBroadcast,
                   {.name = "channel",
                    .label = "Constellation of",
                    .help = "The broadcast channel, or the resource blocks that carry data"},
                   {{"broadcast", true}, {"data", false}})
        .idle([](const S& settings) { return settings.region.empty() ? "" : "beside --region"; });
    table.add(&S::region, regionParameter("The part of the shown grid whose constellation is plotted"));
    table.add(
        &S::equalises,
        {.name = "equalise", .label = "Equalise", .help = "Take the channel out, by the cell's reference signals"});
    table.addChoice(&S::modulation,
                    {.name = "modulation", .label = "Measure against", .help = "What the EVM is measured against"},
                    {{automatic, std::nullopt},
                     {"qpsk", Modulation::Qpsk},
                     {"16qam", Modulation::Qam16},
                     {"64qam", Modulation::Qam64}});
    return table.defaults();
}

}  // namespace burstlens::inspections
