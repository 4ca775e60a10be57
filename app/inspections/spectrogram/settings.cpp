#include "app/inspections/spectrogram/settings.h"

namespace burstlens::inspections {
namespace {

Parameter powerLimitParameter(const char* name, const char* label, const char* help) {
    return {.name = name,
            .label = label,
            .help = help,
            .minimum = leastDecibels,
            .maximum = 200,
            .decimals = 1,
            .slider = {.most = 60, .least = -140},
            .unit = "dBFS"};
}

}  // namespace

Parameters spectrogramParameters() {
    using S = SpectrogramSettings;
    std::vector<std::pair<std::string, int>> sizes;
    for (int size = smallestSpectrogramFft; size <= largestSpectrogramFft; size *= 2)
        sizes.emplace_back(std::to_string(size), size);

    SettingsTable<S> table;
    table.addChoice(&S::fftSize,
                    {.name = fftSizeFlag,
                     .label = "FFT size",
                     .help = "Samples in each transform. More resolve frequency, and fewer resolve time"},
                    sizes);
    table.add(&S::powerMax, powerLimitParameter(powerMaxFlag, "Highest power", "The top of the colours, in dBFS"));
    table.add(&S::powerMin, powerLimitParameter(powerMinFlag, "Lowest power", "The bottom of the colours, in dBFS"))
        .checked([](const S& settings) {
            require(!settings.powerMin || !settings.powerMax || *settings.powerMin < *settings.powerMax,
                    "--power-min must be below --power-max");
        });
    table.addChoice(&S::detector,
                    {.name = "detector",
                     .label = "Detector",
                     .help = "What a pixel shows of the powers under it. The peak keeps short bursts in sight"},
                    {{"peak", PowerDetector::Peak}, {"average", PowerDetector::Average}});
    addInterval(table, &S::time, timeParameter("The cursors in time"));
    addInterval(table, &S::frequency, frequencyParameter("The cursors in frequency"));
    table
        .add(&S::narrows, {.name = "narrow",
                           .label = "Export the band alone",
                           .help = "Tune the export to the band between the cursors, filter it and lower its rate"})
        .idle([](const S& settings) { return settings.frequency ? "" : "without --frequency"; });
    return table.defaults();
}

}  // namespace burstlens::inspections
