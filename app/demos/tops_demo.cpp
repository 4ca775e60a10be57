#include "app/demos/tops_demo.h"

#include <array>
#include <complex>
#include <numbers>

#include "app/demos/landscape.h"
#include "app/demos/noise.h"
#include "app/engine/source.h"
#include "app/inspections/settings_table.h"
#include "app/io/burst_list/burst_list.h"

namespace burstlens::demos {
namespace {

using std::numbers::pi;
/// The line interval, the separation and the share of the azimuth band are Sentinel-1's in IW1. The bursts are
/// shorter, and their ramp steeper to match, so that several fit a square scene.
constexpr double demoLineInterval = 0.002055556;
constexpr std::array separationHz{4920.0, 4680.0};
constexpr double azimuthBand = 0.67;
constexpr int demoBurstLines = 456;
constexpr int demoBurstStep = 336;
constexpr double lineMetres = 14;
constexpr double sightsKm = 20.48;
/// The ground and the ramp change every this many samples, which makes the simulation as many times cheaper.
constexpr int groundStep = 4;
constexpr int responseTaps = 11;

struct Recipe {
    int bursts;
    int samples;
    double shift;
    std::optional<float> coherence;
    float fringes;
    std::uint64_t seed;

    Size sceneSize() const { return {(bursts - 1) * demoBurstStep + demoBurstLines, samples}; }

    /// Narrow scenes are squeezed, so that they show the same sights. Wide ones add ground on both sides.
    double widthKm() const { return std::clamp(samples * 0.009, sightsKm, 37.0); }

    Ground groundOf(int sceneLine, int sample) const {
        const int first = sample - sample % groundStep;
        const Ground ground =
            groundAt(sceneLine * lineMetres / 1000, first * widthKm() / samples - (widthKm() - sightsKm) / 2, seed);
        return {ground.amplitude, coherence.value_or(ground.coherence), fringes * ground.phase};
    }
};

/// One burst of one date: scatterers, blurred along azimuth to the radar's band, under the Doppler ramp. The
/// secondary is that same signal `shift` lines later.
class SimulatedBurst : public Source {
public:
    SimulatedBurst(const Recipe& recipe, int burst, bool secondary)
        : Source({demoBurstLines, recipe.samples}, SampleType::CInt16),
          recipe_(recipe),
          burst_(burst),
          secondary_(secondary),
          shift_(secondary ? recipe.shift : 0) {
        firstTap_ = -responseTaps / 2 - static_cast<int>(std::lround(shift_));
        for (int tap = 0; tap < responseTaps; ++tap) {
            const double x = tap + firstTap_ + shift_;
            const double sinc = x == 0 ? 1 : std::sin(pi * azimuthBand * x) / (pi * azimuthBand * x);
            response_.at(tap) =
                static_cast<float>(std::sqrt(azimuthBand) * sinc * std::pow(std::cos(pi * x / responseTaps), 2));
        }
    }

    void readOnHost(AnyView out, const CancelToken&) const override {
        const Region region = out.region;
        const Region scatterers{region.line + firstTap_, region.sample, region.lines + responseTaps - 1,
                                region.samples};
        const Tile ground = Tile::onHost(scatterers, SampleType::CFloat32);
        const View<CFloat32> view = ground.as<CFloat32>();
        for (int line = scatterers.line; line < scatterers.endLine(); ++line) scatter(line, view);
        std::vector<CFloat32> blurred(region.samples);
        for (int line = region.line; line < region.endLine(); ++line) {
            std::fill(blurred.begin(), blurred.end(), CFloat32{});
            for (int tap = 0; tap < responseTaps; ++tap) {
                const CFloat32* from = view.pointer(line + firstTap_ + tap, region.sample);
                const float weight = response_[tap];
                for (int i = 0; i < region.samples; ++i)
                    blurred[i] = {blurred[i].re + weight * from[i].re, blurred[i].im + weight * from[i].im};
            }
            modulate(line, blurred, out.as<CInt16>());
        }
    }

private:
    static CFloat32 phasor(float radians) { return {std::cos(radians), std::sin(radians)}; }

    /// The two looks of an overlap see different parts of the spectrum, so each burst has speckle of its own.
    void scatter(int line, View<CFloat32> out) const {
        const auto& gaussian = gaussianLevels();
        CFloat32 kept{};
        float changed = 0;
        for (int sample = out.region.sample; sample < out.region.endSample(); ++sample) {
            if (sample % groundStep == 0 || sample == out.region.sample) {
                const Ground ground = recipe_.groundOf(burst_ * demoBurstStep + line, sample);
                kept = secondary_ ? times(phasor(-ground.phase), {ground.amplitude * ground.coherence, 0})
                                  : CFloat32{ground.amplitude, 0};
                changed = secondary_ ? ground.amplitude * std::sqrt(1 - ground.coherence * ground.coherence) : 0;
            }
            const std::uint64_t bits = randomBits(~recipe_.seed, burst_ * 2 * demoBurstLines + line, sample);
            const CFloat32 common = times(kept, {gaussian[bits & 4095], gaussian[bits >> 16 & 4095]});
            out.at(line, sample) = {common.re + changed * gaussian[bits >> 32 & 4095],
                                    common.im + changed * gaussian[bits >> 48 & 4095]};
        }
    }

    void modulate(int line, const std::vector<CFloat32>& baseband, View<CInt16> out) const {
        const double time = (line - shift_ - demoBurstLines / 2.0) * demoLineInterval;

        CFloat32 ramp{};
        for (int sample = out.region.sample; sample < out.region.endSample(); ++sample) {
            if (sample % groundStep == 0 || sample == out.region.sample) {
                const double share = (sample - sample % groundStep + (groundStep - 1) / 2.0) / (recipe_.samples - 1);
                const double rate = (separationHz[0] + share * (separationHz[1] - separationHz[0])) /
                                    (demoBurstStep * demoLineInterval);
                const double turns = rate * time * time / 2;
                ramp = phasor(static_cast<float>(2 * pi * (turns - static_cast<int>(turns))));
            }
            out.at(line, sample) = rounded(times(baseband[sample - out.region.sample], ramp));
        }
    }

    Recipe recipe_;
    int burst_;
    bool secondary_;
    double shift_;
    int firstTap_ = 0;
    std::array<float, responseTaps> response_{};
};

class TrueCoherence : public Source {
public:
    explicit TrueCoherence(const Recipe& recipe) : Source(recipe.sceneSize(), SampleType::Float32), recipe_(recipe) {}

    void readOnHost(AnyView out, const CancelToken&) const override {
        const View<float> view = out.as<float>();
        float coherence = 0;
        for (int line = out.region.line; line < out.region.endLine(); ++line) {
            for (int sample = out.region.sample; sample < out.region.endSample(); ++sample) {
                if (sample % groundStep == 0 || sample == out.region.sample)
                    coherence = recipe_.groundOf(line, sample).coherence;
                view.at(line, sample) = coherence;
            }
        }
    }

private:
    Recipe recipe_;
};

}  // namespace

inspections::Parameter trueShiftParameter() {
    return {.name = "shift",
            .label = "True shift",
            .help = "True azimuth shift of the secondary, in lines",
            .minimum = -2,
            .maximum = 2,
            .decimals = 6,
            .rounds = true,
            .slider = {.most = 0.1},
            .unit = "line"};
}

inspections::Parameters topsDemoParameters() {
    using S = TopsDemoSettings;
    inspections::SettingsTable<S> table;
    table.add(&S::shiftLines, trueShiftParameter());
    table.add(&S::coherence, {.name = "coherence",
                              .label = "True coherence",
                              .help = "One true coherence everywhere; -1 leaves it to the landscape",
                              .minimum = -1,
                              .maximum = 1,
                              .decimals = 3,
                              .rounds = true,
                              .slider = {.lowest = "Varied"}});
    table.add(&S::fringes, {.name = "fringes",
                            .label = "Fringe density",
                            .help = "1 is the landscape's own; -1 takes that, or a sixteenth of it beside --coherence",
                            .minimum = -1,
                            .maximum = 4,
                            .decimals = 2,
                            .rounds = true,
                            .slider = {.lowest = "Auto"}});
    table.add(&S::bursts, {.name = "bursts",
                           .label = "Bursts",
                           .help = "Number of bursts",
                           .minimum = 1,
                           .maximum = 64,
                           .rounds = true,
                           .slider = {.most = 9}});
    table.add(&S::samples, {.name = "samples",
                            .label = "Samples",
                            .help = "Width of the bursts",
                            .minimum = 16,
                            .maximum = 32768,
                            .rounds = true});
    table.add(&S::seed, {.name = "seed",
                         .label = "Seed",
                         .help = "Chooses the speckle and the landscape's details",
                         .maximum = 1e9,
                         .rounds = true,
                         .slider = {.most = 100}});
    return table.defaults();
}

Product topsDemo(const TopsDemoSettings& settings) {
    // A uniform coherence is for checking numbers, and dense fringes would make it read low.
    const double suitableFringes = settings.coherence >= 0 ? 1.0 / 16 : 1;
    const Recipe recipe{
        .bursts = settings.bursts,
        .samples = settings.samples,
        .shift = settings.shiftLines,
        .coherence = settings.coherence >= 0 ? std::optional(static_cast<float>(settings.coherence)) : std::nullopt,
        .fringes = static_cast<float>(settings.fringes >= 0 ? settings.fringes : suitableFringes),
        .seed = static_cast<std::uint64_t>(settings.seed)};
    SegmentLayout layout{.size = recipe.sceneSize(), .lineInterval = demoLineInterval};
    std::array<std::vector<RasterPtr>, 2> dates;
    for (int burst = 0; burst < recipe.bursts; ++burst) {
        layout.segments.push_back({.number = burst + 1,
                                   .sceneLine = burst * demoBurstStep,
                                   .lines = demoBurstLines,
                                   .valid = {0, demoBurstLines}});
        dates[0].push_back(std::make_shared<SimulatedBurst>(recipe, burst, false));
        dates[1].push_back(std::make_shared<SimulatedBurst>(recipe, burst, true));
    }
    for (std::size_t earlier = 0; earlier + 1 < layout.segments.size(); ++earlier)
        layout.overlaps.push_back({.earlier = earlier,
                                   .sceneLines = layout.commonLines(earlier),
                                   .separationHz = {{separationHz.begin(), separationHz.end()}},
                                   .cycleSeconds = demoBurstStep * demoLineInterval});

    const std::string name = "Radar pair";
    Acquisitions pair = io::makeBurstPair(
        name, layout, dates, {.spacing = PixelSpacing{lineMetres, 1000 * recipe.widthKm() / recipe.samples}});
    pair.truth = Truth{recipe.shift, std::make_shared<TrueCoherence>(recipe)};
    return {.path = name, .format = "simulation", .content = pair, .isSimulated = true};
}

}  // namespace burstlens::demos
