#include "app/inspections/blur/settings.h"

#include "app/inspections/chain.h"
#include "gpu/blur/planes.h"

namespace burstlens::inspections {

Parameters blurParameters() {
    using S = BlurSettings;
    SettingsTable<S> table;
    addSource(table);
    table
        .add(&S::radius, {.name = "radius",
                          .label = "Radius",
                          .help = "Of the binomial weights C(2r, k)",
                          .minimum = 1,
                          .maximum = largestBlurRadius,
                          .unit = "px"})
        .idle([](const S& settings) { return settings.sigma > 0 ? "beside --sigma" : ""; });
    table
        .add(&S::sigma, {.name = "sigma",
                         .label = "Sigma",
                         .help = "A Gaussian of this many pixels, up to 100, in place of the radius",
                         .maximum = largestBlurSigma,
                         .decimals = 2,
                         .slider = {.logarithmic = true, .lowest = "None"},
                         .unit = "px"})
        .checked([](const S& settings) { require(settings.sigma > 0, "--sigma must be above 0 and at most 100"); });
    table.add(&S::wraps, {.name = "wrap",
                          .label = "Wrap left to right",
                          .help = "The left and right edges meet, as in a 360° panorama"});
    table.add(&S::profile, lineParameter("profile", "Profile line",
                                         "The line along which values are plotted, by default the middle one"));
    return table.defaults();
}

}  // namespace burstlens::inspections
