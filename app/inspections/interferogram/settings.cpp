#include "app/inspections/interferogram/settings.h"

#include "app/inspections/input.h"

namespace burstlens::inspections {

Parameter referenceParameter() {
    Parameter place = placeParameter("reference", "Reference place", "The place whose displacement counts as 0");
    place.link = "reference-place";
    return place;
}

Parameter wavelengthParameter() {
    return {.name = "wavelength",
            .label = "Wavelength",
            .help = "The radar's wavelength in metres, where the files do not give it",
            .maximum = 10,
            .decimals = 6,
            .slider = {.most = 0.3, .lowest = "None"},
            .link = "wavelength",
            .unit = "m",
            .describesFile = true};
}

Parameters interferogramParameters() {
    using S = InterferogramSettings;
    const auto needsPair = [](const S&, const Input& input) {
        return input.pair() ? "" : "on a raster of phase, which has no amplitude and is in cells already";
    };
    SettingsTable<S> table;
    table
        .add(&S::looks, {.name = "looks",
                         .label = "Looks",
                         .help = "Lines x samples that are summed into one cell",
                         .minimum = 1,
                         .maximum = 256,
                         .slider = {.most = 64},
                         .unit = "px"})
        .unused(needsPair);
    table
        .add(&S::filter, {.name = "filter",
                          .label = "Goldstein filter",
                          .help = "The Goldstein filter's exponent, from 0 for none to 1",
                          .maximum = 1,
                          .decimals = 2})
        .unused([](const S&, const Input& input) {
            return input.phase && !input.phase->isWrapped() ? "on an unwrapped phase" : "";
        });
    table
        .add(&S::threshold, {.name = "threshold",
                             .label = "Coherence threshold",
                             .help = "Coherence below which the phase is masked, and a profile stops",
                             .maximum = 1,
                             .decimals = 3,
                             .rounds = true})
        .unused([](const S&, const Input& input) {
            return input.pair() || (input.phase && input.phase->coherence) ? "" : "on a phase without its coherence";
        });
    table.add(&S::profileMetres, {.name = "profile-width",
                                  .label = "Profile width",
                                  .help = "Metres across --measure-line that are averaged",
                                  .maximum = 20000,
                                  .slider = {.most = 2000},
                                  .unit = "m"});
    table.add(&S::reference, referenceParameter());
    table
        .addChoice(
            &S::backdrop,
            {.name = "backdrop", .label = "Shade by", .help = "What shades the phase's colours. Relief needs a DEM"},
            {{"relief", Backdrop::Relief}, {"amplitude", Backdrop::Amplitude}, {"none", Backdrop::None}})
        .unused(needsPair);
    table.add(&S::wavelength, wavelengthParameter()).unused([](const S&, const Input& input) {
        return input.wavelength() > 0 ? ": the products give their own" : "";
    });
    table.include(&S::esd, esdStepTable());
    table.include(&S::coregistration, coregistrationTable());
    return table.defaults();
}

}  // namespace burstlens::inspections
