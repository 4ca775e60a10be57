#include "app/inspections/stack/slc_history.h"

#include <fmt/format.h>
#include <algorithm>
#include <cmath>

#include <optional>
#include <span>
#include "app/engine/stage.h"
#include "app/geometry/places.h"
#include "app/geometry/scene_geometry.h"

namespace burstlens::inspections {
namespace {

using WindowSamples = std::vector<std::complex<double>>;

/// The window around a place on every date, with the date's shift taken out. No-data is 0.
std::vector<WindowSamples> readWindows(const insar::Stack& stack, const StackFindings& findings, Point place,
                                       Size window, Context& context) {
    const Region pixel = pixelsAround({place});
    const std::optional<std::size_t> segment = stack.layout.segmentAt(pixel.line, pixel.sample);
    require(segment && Region::of(stack.layout.size).contains(pixel),
            "the place of the history, or its reference, lies outside the scene");
    const Region own =
        pixel.moved(-stack.layout.segments[*segment].sceneLine, -stack.layout.columnsOf(*segment).sceneSample);

    std::vector<WindowSamples> windows;
    for (std::size_t date = 0; date < stack.dates.size(); ++date) {
        context.checkpoint(
            {"Reading the history", static_cast<double>(date) / static_cast<double>(stack.dates.size())});
        const double shift = stack.canShift ? findings.dates[date].shiftLines.value_or(0) : 0;
        windows.push_back(*context.remember(makeKey("window of a date", stack.key, date, pixel, window, shift), [&] {
            const RasterPtr samples = asCFloat32(stack.dates[date].segments[*segment]({shift}));
            const Region region = own.grown({window.lines / 2, window.samples / 2}).intersected(samples->bounds());
            const Tile tile = download(samples->read(region, context).view, context.stream());
            WindowSamples values;
            for (int line = region.line; line < region.endLine(); ++line) {
                for (const CFloat32 z : std::span(tile.as<CFloat32>().pointer(line, region.sample), region.samples))
                    values.push_back(isValidPower(power(z)) ? std::complex<double>(z.re, z.im) : 0.0);
            }
            return values;
        }));
    }
    return windows;
}

/// Over the samples that are valid in both. It is 0 if there is none.
std::complex<double> complexCoherence(const WindowSamples& earlier, const WindowSamples& later) {
    std::complex<double> sum;
    double earlierPower = 0;
    double laterPower = 0;
    for (std::size_t index = 0; index < earlier.size(); ++index) {
        if (earlier[index] == 0.0 || later[index] == 0.0) continue;
        sum += earlier[index] * std::conj(later[index]);
        earlierPower += std::norm(earlier[index]);
        laterPower += std::norm(later[index]);
    }
    return earlierPower > 0 ? sum / std::sqrt(earlierPower * laterPower) : 0;
}

std::optional<double> meanDecibels(const WindowSamples& samples) {
    double sum = 0;
    for (const std::complex<double> z : samples) sum += std::norm(z);
    const auto valid = static_cast<double>(std::ssize(samples) - std::ranges::count(samples, 0.0));
    return valid > 0 ? std::optional(10 * std::log10(sum / valid)) : std::nullopt;
}

void warnOfWhatIsInThePhase(const insar::Stack& stack, const StackSettings& settings, StackFindings& findings) {
    const RadarGrid* radar = stack.grid.radar();
    if (settings.reference.empty())
        findings.warnings.emplace_back(
            "Without a reference place, the history also holds the delay in the air and the orbits' errors.");
    if (radar != nullptr && !radar->geometry->terrain())
        findings.warnings.emplace_back(
            "Without a DEM, the topography is in the history, and follows the baselines. Give one with --dem, or with "
            "File > DEM.");
    if (radar == nullptr && !stack.isFlattenedElsewhere)
        findings.warnings.emplace_back(
            "Unless these images were flattened before, the flat Earth and the topography are in the history.");
}

}  // namespace

void addSlcHistory(const Input& input, const StackSettings& settings, Context& context, StackFindings& findings) {
    if (settings.history.empty()) return;
    const insar::Stack& stack = *input.stack();
    const std::vector<WindowSamples> here = readWindows(stack, findings, settings.history[0], settings.window, context);
    std::vector<WindowSamples> reference;
    if (!settings.reference.empty())
        reference = readWindows(stack, findings, settings.reference[0], settings.window, context);
    const double wavelength = input.wavelength(settings.wavelength);

    std::optional<std::size_t> before;
    for (std::size_t date = 0; date < here.size(); ++date) {
        StackFindings::Moment moment{.amplitudeDb = meanDecibels(here[date])};
        const bool isGood = findings.dates[date].status != StackFindings::Status::Fail && moment.amplitudeDb;
        if (before && moment.amplitudeDb) {
            const std::complex<double> step = complexCoherence(here[*before], here[date]);
            const std::complex<double> zero =
                reference.empty() ? 1 : complexCoherence(reference[*before], reference[date]);
            const std::optional<double> sofar = findings.history[*before].phase;
            moment.coherence = std::abs(step);
            if (isGood && sofar && std::min(std::abs(step), std::abs(zero)) >= settings.threshold) {
                moment.phase = *sofar + std::arg(step * std::conj(zero));
            } else if (isGood && sofar) {
                findings.warnings.push_back(
                    fmt::format("The history's phase stops before {}, where the coherence is under the threshold.",
                                findings.dates[date].name));
            }
        } else if (isGood) {
            moment.phase = 0;
        }
        if (moment.phase && wavelength > 0)
            moment.displacementCm = 0 - centimetresAwayPerRadian(wavelength) * *moment.phase;
        if (isGood) before = date;
        findings.history.push_back(moment);
    }
    warnOfWhatIsInThePhase(stack, settings, findings);
}

}  // namespace burstlens::inspections
