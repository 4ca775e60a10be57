#include "app/demos/quake_demo.h"

#include <fmt/format.h>
#include <array>

#include <mutex>

#include "app/demos/gulf.h"
#include "app/demos/noise.h"
#include "app/demos/synthetic_product.h"
#include "app/demos/tops_demo.h"
#include "app/engine/source.h"
#include "app/geometry/field_fit.h"
#include "app/insar/coregistration.h"
#include "app/insar/resampled.h"
#include "app/inspections/settings_table.h"
#include "app/io/output/geotiff.h"

namespace burstlens::demos {

namespace {

constexpr int quakeSwaths = 2;
/// The ground is found at nodes this far apart.
constexpr Size groundCell{4, 6};
/// Each scatterer echoes this strongly in the next line and sample too, which keeps most of the speckle within the
/// band.
constexpr float echo = 0.35F;

/// Its pixels are larger than Sentinel-1's, so that two cores show 60 km in a few seconds.
SyntheticSwath quakeSwath(int swath, int date) {
    constexpr double samplingRate = 20e6;
    return {.day = 4 + 12 * date,
            .bursts = 3,
            .samples = 2460,
            .nodeLongitude = 140,
            .sidewaysMetres = date > 0 ? 10.0 * (date * 9 % 13) - 50 : 0,
            .lateLines = 240.0 * swath,
            .name = fmt::format("IW{}", swath + 1),
            .lineInterval = 0.003,
            .burstLines = 790,
            .burstStep = 700,
            .blankLines = 6,
            .nearDelay = 5.62e-3 + swath * 2400 / samplingRate,
            .samplingRate = samplingRate,
            .incidenceDegrees = 36.4 + 1.8 * swath};
}

/// The ground under one burst of the earlier date. It is found when it is first asked for.
class BurstGround {
public:
    explicit BurstGround(Burst burst)
        : burst_(std::move(burst)),
          nodes_{burst_.size().lines / groundCell.lines + 2, burst_.size().samples / groundCell.samples + 2} {}

    const Burst& burst() const { return burst_; }

    /// Of the nearest node, except the motion, which is interpolated.
    GulfGround at(int line, int sample) const {
        const int row = line / groundCell.lines;
        const int column = sample / groundCell.samples;
        const double down = 1.0 * (line - row * groundCell.lines) / groundCell.lines;
        const double across = 1.0 * (sample - column * groundCell.samples) / groundCell.samples;
        const GulfGround* above = &ground_[row * nodes_.samples + column];
        const GulfGround* below = above + nodes_.samples;
        GulfGround ground = (down < 0.5 ? above : below)[across < 0.5 ? 0 : 1];
        ground.sinking = (1 - down) * (above[0].sinking + across * (above[1].sinking - above[0].sinking)) +
                         down * (below[0].sinking + across * (below[1].sinking - below[0].sinking));
        return ground;
    }

    void prepare() {
        std::call_once(once_, [this] {
            const TerrainPtr terrain = gulfTerrain();
            const PositionField field =
                fitField(Region::of(nodes_).inPixels(groundCell).size(), {128, 128}, terrain->range,
                         [&](const std::vector<Position>& pixels, double height) {
                             std::vector<GeoPoint> places;
                             for (const Position& pixel : pixels) places.push_back(burst_.toGround(pixel, height));
                             return terrain->placesOf(places);
                         });
            for (int row = 0; row < nodes_.lines; ++row) addRow(row * groundCell.lines, field, *terrain);
        });
    }

private:
    void addRow(int line, const PositionField& field, const Terrain& terrain) {
        double before = 0;
        for (int column = 0; column < nodes_.samples; ++column) {
            // The slopes are gentle, so a few steps from the neighbour's height reach the ground.
            double height = before;
            Position post;
            for (int step = 0; step < (column == 0 ? 8 : 2); ++step) {
                post = field.at(line, column * groundCell.samples, height);
                height = terrain.heightAt(post);
            }
            // Slopes that face the radar are brighter.
            constexpr double cellMetres = 75;
            GulfGround& ground = ground_.emplace_back(gulfGroundAt(post, height));
            if (column > 0) ground.amplitude *= std::clamp(1 + 1.8 * (height - before) / cellMetres, 0.4, 2.2);
            before = height;
        }
    }

    Burst burst_;
    Size nodes_;
    std::once_flag once_;
    std::vector<GulfGround> ground_;
};

/// What has become of the ground by some date.
struct GroundChange {
    int date = 0;
    double motionCm = 0;
    bool isIncoherent = false;
};

/// A date as the earlier date's orbit would see it.
class QuakeBurst : public Source {
public:
    QuakeBurst(std::shared_ptr<BurstGround> ground, std::uint64_t seed, GroundChange change)
        : Source(ground->burst().size(), SampleType::CInt16),
          ground_(std::move(ground)),
          seed_(seed),
          change_(change),
          deepestPhase_(4 * std::numbers::pi * change.motionCm / 100 / ground_->burst().swath().wavelength),
          ramp_(ground_->burst().ramp()) {}

    void readOnHost(AnyView out, const CancelToken&) const override {
        ground_->prepare();
        const Region region = out.region;
        std::vector<CFloat32> above = echoesOf(region.line - 1, region);
        for (int line = region.line; line < region.endLine(); ++line) {
            const std::vector<CFloat32> own = echoesOf(line, region);
            CInt16* samples = out.as<CInt16>().pointer(line, region.sample);
            for (int index = 0; index < region.samples; ++index)
                samples[index] =
                    rounded(times({own[index].re + echo * above[index].re, own[index].im + echo * above[index].im},
                                  rampAt(line, region.sample + index)));
            above = own;
        }
    }

private:
    CFloat32 scattererAt(int line, int sample) const {
        const auto& gaussian = gaussianLevels();
        const GulfGround ground = ground_->at(std::max(0, line), std::max(0, sample));
        const std::uint64_t bits = randomBits(seed_, line, sample);
        const auto deviation = static_cast<float>(ground.amplitude * (change_.date > 0 ? ground.amplitudeChange : 1));
        const CFloat32 common{deviation * gaussian[bits & 4095], deviation * gaussian[bits >> 16 & 4095]};
        if (change_.date == 0) return common;

        // A longer way lowers the phase.
        const auto phase = static_cast<float>(-deepestPhase_ * ground.sinking - ground.delay);
        const auto coherence = static_cast<float>(change_.isIncoherent ? 0 : ground.coherence);
        const CFloat32 kept = times(common, {coherence * std::cos(phase), coherence * std::sin(phase)});
        const float changed = deviation * std::sqrt(1 - coherence * coherence);
        constexpr std::uint64_t seedsOfDate = 100;
        const std::uint64_t own =
            change_.date == 1 ? bits : randomBits(seed_ + seedsOfDate * change_.date, line, sample);
        return {kept.re + changed * gaussian[own >> 32 & 4095], kept.im + changed * gaussian[own >> 48 & 4095]};
    }

    std::vector<CFloat32> echoesOf(int line, Region region) const {
        std::vector<CFloat32> echoes(region.samples);
        CFloat32 before = scattererAt(line, region.sample - 1);
        for (int index = 0; index < region.samples; ++index) {
            const CFloat32 own = scattererAt(line, region.sample + index);
            echoes[index] = {own.re + echo * before.re, own.im + echo * before.im};
            before = own;
        }
        return echoes;
    }

    CFloat32 rampAt(int line, int sample) const {
        const auto turnsOf = [line](const RampColumn& column) {
            return (column.a * line + column.b) * line + column.c;
        };
        const RampColumn* left = &ramp_.columns[sample / DopplerRamp::step];
        const double turns =
            turnsOf(left[0]) + (turnsOf(left[1]) - turnsOf(left[0])) * (sample % DopplerRamp::step) / DopplerRamp::step;
        const auto radians = static_cast<float>(2 * std::numbers::pi * (turns - static_cast<double>(cellOf(turns))));
        return {std::cos(radians), std::sin(radians)};
    }

    std::shared_ptr<BurstGround> ground_;
    std::uint64_t seed_;
    GroundChange change_;
    double deepestPhase_;
    DopplerRamp ramp_;
};

RadarChannel emptyChannel(int swath, int date) {
    const auto annotation = std::make_shared<const Swath>(makeSyntheticSwath(quakeSwath(swath, date)));
    return {.name = annotation->name,
            .polarisation = annotation->polarisation,
            .storedType = "CInt16",
            .grid = {.spacing = annotation->spacing},
            .layout = {.size = annotation->size},
            .annotation = annotation};
}

/// A later date is brought onto its own orbit's grid: the product's own coregistration, the other way round.
Segment laterBurst(const Burst& own, const Burst& first, const RasterPtr& seenFromFirst, double shiftLines) {
    const TerrainPtr terrain = gulfTerrain();
    const int samples = own.size().samples;
    const insar::AlignedSegment seen = insar::resampled(
        {.size = own.size(),
         .secondary = seenFromFirst,
         .plan = std::make_shared<const Resampling>(insar::planResampling({own}, samples, first, terrain.get())),
         .heights = insar::heightsUnder({own}, samples, terrain),
         .heightRange = terrain->range});
    return Segment::of(seen({-shiftLines}));
}

void addQuakeSwath(int swath, const QuakeDemoSettings& settings, std::vector<Acquisition>& dates) {
    for (int date = 0; date < settings.dates; ++date) dates[date].channels.push_back(emptyChannel(swath, date));
    const SwathPtr first = dates[0].channels.back().annotation;
    for (std::size_t index = 0; index < first->bursts.size(); ++index) {
        const auto ground = std::make_shared<BurstGround>(Burst(first, index));
        for (int date = 0; date < settings.dates; ++date) {
            const GroundChange change{date, settings.motionCm * date / (settings.dates - 1),
                                      date + 1 == settings.badDate};
            const RasterPtr samples = std::make_shared<QuakeBurst>(ground, 1 + quakeSwaths * index + swath, change);
            RadarChannel& channel = dates[date].channels.back();
            const Burst own(channel.annotation, index);
            channel.segments.push_back(date == 0 ? Segment::of(samples)
                                                 : laterBurst(own, ground->burst(), samples, settings.shiftLines));
            channel.segments.back().burst = own;
        }
    }
}

}  // namespace

inspections::Parameters quakeDemoParameters() {
    using S = QuakeDemoSettings;
    inspections::SettingsTable<S> table;
    table.add(&S::motionCm, {.name = "motion",
                             .label = "True motion",
                             .help = "How far the middle of the bowl moves away from the satellite, in centimetres",
                             .minimum = -100,
                             .maximum = 100,
                             .decimals = 1,
                             .rounds = true,
                             .unit = "cm"});
    table.add(&S::shiftLines, trueShiftParameter());
    table.add(&S::dates, {.name = "dates",
                          .label = "Dates",
                          .help = "More than two make a stack, 12 days apart, over which the motion grows evenly",
                          .minimum = 2,
                          .maximum = 12,
                          .inForm = false});
    table.add(&S::badDate, {.name = "bad-date",
                            .label = "Bad date",
                            .help = "A later date, counted from 1, that is coherent with no other",
                            .maximum = 12,
                            .inForm = false});
    return table.defaults();
}

std::vector<Product> quakeDemo(const QuakeDemoSettings& settings) {
    require(settings.badDate != 1 && settings.badDate <= settings.dates, "--bad-date must be one of the later dates");
    std::vector<Acquisition> dates{{.path = "Before the earthquake"}, {.path = "After the earthquake"}};
    while (std::ssize(dates) < settings.dates) dates.push_back({.path = fmt::format("Date {}", dates.size() + 1)});
    for (int swath = 0; swath < quakeSwaths; ++swath) addQuakeSwath(swath, settings, dates);

    std::vector<Product> products;
    for (Acquisition& date : dates) {
        const SyntheticSwath swath = quakeSwath(0, static_cast<int>(products.size()));
        date.overpass = {.mission = "S1A",
                         .mode = "IW",
                         .productType = "SLC",
                         .direction = "descending",
                         .absoluteOrbit = 52000 + swath.day,
                         .start = date.channels[0].segments[0].burst.value().start(),
                         .tracks = {swath.track},
                         .processorVersion = "synthetic"};
        // A stack's pairs differ in their shifts.
        std::optional<Truth> truth;
        if (settings.dates == 2) truth = Truth{products.empty() ? settings.shiftLines : -settings.shiftLines};
        products.push_back({.path = date.path,
                            .format = "simulation",
                            .content = Acquisitions{.dates = {date}, .truth = truth, .terrain = gulfTerrain()},
                            .isSimulated = true});
    }
    return products;
}

std::string quakeProductName(int date) {
    return date < 2 ? std::array{"before.SAFE", "after.SAFE"}.at(date) : fmt::format("after-{}.SAFE", date);
}

void writeQuakeDemo(const QuakeDemoSettings& settings, const std::string& folder, Context& context) {
    const std::vector<Product> products = quakeDemo(settings);
    for (int date = 0; date < settings.dates; ++date) {
        const std::string product = folder + '/' + quakeProductName(date);
        for (int swath = 0; swath < quakeSwaths; ++swath) {
            writeSyntheticAnnotation(product, quakeSwath(swath, date));
            writeMeasurement(product, products[date].satelliteDate()->channels[swath], context);
        }
    }
    const Field dem = gulfDem();
    io::OutputFile file(folder + '/' + quakeDemName);
    io::writeGeoTiff(file, {.bands = {{dem.raster, "height", dem.unit}}, .grid = dem.grid}, context);
    file.commit();
}

}  // namespace burstlens::demos
