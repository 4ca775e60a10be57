#include "app/inspections/wavelet/settings.h"

#include <cmath>

#include "app/inspections/chain.h"

namespace burstlens::inspections {
namespace {

using S = WaveletSettings;

BandValues parseThresholds(const std::string& text) {
    BandValues values = BandValues::parse(text);
    for (const auto& [name, value] : values.byName) require(value >= 0, "--threshold cannot be negative");
    return values;
}

BandValues parseGains(const std::string& text) {
    BandValues values = BandValues::parse(text);
    for (const auto& [name, value] : values.byName) require(std::abs(value) <= 100, "--gain must be from -100 to 100");
    return values;
}

/// A mosaic's levels are not known until it is read, so its bands are checked then.
void requireBands(const BandValues& named, const S& settings) {
    if (!settings.isInverse) named.checkNames(waveletBands({1, 1}, settings.levels));
}

std::string idleWhileDenoising(const S& settings) { return settings.isDenoising() ? "with --denoise" : ""; }

void addDenoisingAndQuantiser(SettingsTable<S>& table) {
    table
        .add(&S::denoises, {.name = "denoise",
                            .label = "Denoise",
                            .help = "Find the thresholds from the noise, and average 8 shifted copies"})
        .idle([](const S& settings) { return settings.isInverse ? "with --inverse" : ""; });
    table
        .add(&S::strength, {.name = "strength",
                            .label = "Strength",
                            .help = "Multiplies all thresholds of the denoising",
                            .maximum = 100,
                            .decimals = 2,
                            .slider = {.most = 3}})
        .idle([](const S& settings) { return settings.isDenoising() ? "" : "without --denoise"; });
    // The form leaves out a default that is unused, so it asks for the file only while denoising.
    table
        .add(&S::clean, {.name = "clean",
                         .label = "Clean picture",
                         .help = "The picture without noise, which the reconstruction is scored against",
                         .kind = TextKind::File})
        .unused([](const S& settings, const Input&) {
            return settings.clean.empty() && !settings.isDenoising() ? "without a file" : "";
        });
    table.add(&S::step, {.name = "step",
                         .label = "Quantiser step",
                         .help = "Compress: round the coefficients to this step, in the picture's values; 0 for none",
                         .maximum = 1e30,
                         .decimals = 2,
                         .slider = {.lowest = "None"}});
}

}  // namespace

std::string nameOf(WaveletFilter filter) { return filter == WaveletFilter::Lossless53 ? "5/3" : "9/7"; }

Parameters waveletParameters() {
    const auto print = [](const BandValues& values) { return values.text(); };
    SettingsTable<S> table;
    addSource(table).idle([](const S& settings) { return settings.isInverse ? "with --inverse" : ""; });
    table
        .addChoice(&S::filter,
                   {.name = "filter", .label = "Filter", .help = "The 9/7 on floats, or the lossless 5/3 on integers"},
                   {{"9/7", WaveletFilter::Lossy97}, {"5/3", WaveletFilter::Lossless53}})
        .marking(&S::filterIsGiven);
    table
        .add(&S::levels, {.name = "levels",
                          .label = "Levels",
                          .help = "How often the low band is split",
                          .minimum = 1,
                          .maximum = mostWaveletLevels,
                          .slider = {.most = 10}})
        .marking(&S::levelsAreGiven);
    table
        .addText(&S::thresholds,
                 {.name = "threshold",
                  .label = "Band threshold",
                  .help = "Coefficients up to it become 0: for all detail bands, or by band, as in 10,HH=20,HL2=5"},
                 parseThresholds, print)
        .idle(idleWhileDenoising)
        .checked([](const S& settings) { requireBands(settings.thresholds, settings); })
        .marking(&S::thresholdsAreGiven);
    table
        .addChoice(&S::isSoft,
                   {.name = "shrink",
                    .label = "Thresholding",
                    .help = "Whether the coefficients above the threshold stay, or move towards 0 by as much"},
                   {{"hard", false}, {"soft", true}})
        .idle(idleWhileDenoising)
        .unused([](const S& settings, const Input&) {
            return settings.thresholds.byName.empty() ? "without --threshold" : "";
        });
    table
        .addText(&S::gains,
                 {.name = "gain",
                  .label = "Band gain",
                  .help = "Multiplies the coefficients: for all detail bands, or by band, as in 2,LL=1.1"},
                 parseGains, print)
        .idle(idleWhileDenoising)
        .checked([](const S& settings) { requireBands(settings.gains, settings); })
        .marking(&S::gainsAreGiven);
    table.add(&S::isInverse, {.name = "inverse",
                              .label = "The file is a mosaic",
                              .help = "Reconstruct from a mosaic that -o wrote",
                              .describesFile = true});
    table.add(&S::writesReconstruction, {.name = "reconstruction",
                                         .label = "Reconstruction",
                                         .help = "-o writes the reconstruction, and not the mosaic",
                                         .inForm = false});
    table
        .add(&S::band,
             {.name = "band", .label = "Bands to change", .help = "The band that the window shows alone, such as HL1"})
        .unused(
            [](const S& settings, const Input&) { return settings.band.empty() ? idleWhileDenoising(settings) : ""; })
        .checked([](const S& settings) {
            requireBands({.byName = {{upperCase(settings.band), 0}}}, settings);
        });
    addDenoisingAndQuantiser(table);
    return table.defaults();
}

}  // namespace burstlens::inspections
