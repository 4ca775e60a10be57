#include "app/inspections/spectrum/settings.h"

#include "app/inspections/chain.h"

namespace burstlens::inspections {
namespace {

std::string unusedWithoutPhase(const SpectrumSettings& settings, const Input& input) {
    const bool hasPhase = settings.source ? givesComplexField(settings.source) : input.first().isComplex();
    return hasPhase ? "" : "on an image without phase";
}

std::string unusedOnRecording(const SpectrumSettings&, const Input& input) {
    return input.recording() != nullptr ? "on a recording" : "";
}

std::string unusedWithoutDoppler(const SpectrumSettings& settings, const Input& input) {
    return unusedWithoutPhase(settings, input) + unusedOnRecording(settings, input);
}

std::string unusedWithoutBursts(const SpectrumSettings& settings, const Input& input) {
    if (std::string why = unusedWithoutPhase(settings, input); !why.empty()) return why;
    const bool hasBursts = !settings.source && input.stack() != nullptr && input.stack()->layout.hasBursts();
    return hasBursts ? "" : "on data without bursts";
}

}  // namespace

Parameters spectrumParameters() {
    SettingsTable<SpectrumSettings> table;
    addSource(table);
    table
        .add(&SpectrumSettings::burst, {.name = "burst",
                                        .label = "Burst",
                                        .help = "The burst, or 0 for the middle one",
                                        .maximum = 1000,
                                        .slider = {.most = 12, .lowest = "Middle"}})
        .idle([](const SpectrumSettings& settings) { return settings.region.empty() ? "" : "beside --region"; })
        .unused(unusedWithoutBursts);
    table.add(&SpectrumSettings::region, regionParameter("The part of the image, within one burst"));
    table
        .add(&SpectrumSettings::deramps,
             {.name = "deramp", .label = "Deramp", .help = "Take the TOPS Doppler ramp out of the azimuth spectra"})
        .unused(unusedWithoutDoppler);
    table.add(&SpectrumSettings::length,
              {.name = "length",
               .label = "Range length",
               .help = "Samples in each transform along range, and each side of the 2-D spectrum",
               .minimum = 8,
               .maximum = 4096,
               .slider = {.powersOfTwo = true},
               .unit = "px"});
    table
        .add(&SpectrumSettings::azimuthLength, {.name = "azimuth-length",
                                                .label = "Azimuth length",
                                                .help = "Lines in each transform of the azimuth spectrum's plot",
                                                .minimum = 8,
                                                .maximum = 4096,
                                                .slider = {.powersOfTwo = true},
                                                .unit = "px"})
        .unused(unusedOnRecording);
    table
        .add(&SpectrumSettings::interferenceDb, {.name = "interference",
                                                 .label = "Interference threshold",
                                                 .help = "How far a narrow band must stand above the range spectrum",
                                                 .minimum = 0.5,
                                                 .maximum = 60,
                                                 .decimals = 1,
                                                 .slider = {.most = 15},
                                                 .unit = "dB"})
        .unused(unusedWithoutPhase);
    table.add(&SpectrumSettings::rangeRateHz,
              {.name = "range-rate",
               .label = "Range rate",
               .help = "The range sampling rate, where the file has none; 0 takes the file's",
               .maximum = 1e11,
               .slider = {.most = 1e9, .logarithmic = true, .lowest = "Auto"},
               .unit = "Hz"});
    table
        .add(&SpectrumSettings::lineRateHz, {.name = "line-rate",
                                             .label = "Line rate",
                                             .help = "Lines a second, where the file has none; 0 takes the file's",
                                             .maximum = 1e6,
                                             .decimals = 2,
                                             .slider = {.most = 1e4, .logarithmic = true, .lowest = "Auto"},
                                             .unit = "Hz"})
        .unused(unusedOnRecording);
    return table.defaults();
}

}  // namespace burstlens::inspections
