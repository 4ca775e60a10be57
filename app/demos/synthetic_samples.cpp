#include <gdal_priv.h>

#include <filesystem>

#include "app/demos/noise.h"
#include "app/demos/synthetic_product.h"
#include "app/engine/file_error.h"
#include "app/engine/stage.h"
#include "app/engine/strips.h"
#include "app/insar/coregistration.h"
#include "app/insar/resampled.h"
#include "app/io/gdal/gdal_access.h"
#include "app/io/readers.h"
#include "gpu/bench/speckle.h"
#include "gpu/runtime/parallel.h"

namespace burstlens::demos {
namespace {

namespace fs = std::filesystem;

/// Repeated over each burst. A line of it is longer than deflate's window, so the zip packs like a real one.
constexpr Size blockSize{211, 8419};

/// Speckle within about half of the band along each axis, which any interpolator passes whole.
Tile speckleBlock(unsigned seed) {
    const Tile white = makeSpeckle({.size = blockSize, .seed = seed, .referenceType = SampleType::CFloat32}).reference;
    Tile block = Tile::onHost(white.view.region, SampleType::CFloat32);
    const View<CFloat32> in = white.as<CFloat32>();
    const View<CFloat32> out = block.as<CFloat32>();
    parallelLines(out.region, [&](int line) {
        for (int sample = 0; sample < blockSize.samples; ++sample) {
            CFloat32 sum{};
            for (int tap = 0; tap < 4; ++tap) {
                const CFloat32 z = in.at((line + tap / 2) % blockSize.lines, (sample + tap % 2) % blockSize.samples);
                sum = {sum.re + 0.4F * z.re, sum.im + 0.4F * z.im};
            }
            out.at(line, sample) = sum;
        }
    });
    return block;
}

/// A TIFF as the mission writes it: uncompressed, with one strip a line.
class Measurement {
public:
    explicit Measurement(const std::string& folder)
        : Measurement(folder, io::openProduct(folder).satelliteDate()->channels[0].annotation) {}

    Measurement(const std::string& folder, const SwathPtr& swath) : bursts_(burstsOf({swath})) {
        fs::path annotation;
        for (const fs::path& file : fs::directory_iterator(fs::path(folder) / "annotation")) {
            if (file.filename().string().find(lowerCase(swath->name)) != std::string::npos) annotation = file;
        }
        fs::create_directories(fs::path(folder) / "measurement");
        path_ = (fs::path(folder) / "measurement" / annotation.filename().replace_extension(".tiff")).string();
        const Size size = bursts_.at(0).swath().size;
        const std::array<const char*, 2> options{"BLOCKYSIZE=1", nullptr};
        tiff_.reset(GetGDALDriverManager()->GetDriverByName("GTiff")->Create(path_.c_str(), size.samples, size.lines, 1,
                                                                             GDT_CInt16, options.data()));
        check(tiff_ != nullptr);
    }

    const std::vector<Burst>& bursts() const { return bursts_; }

    /// Writes signal·`weight` plus speckle·`fresh` under the burst's ramp, for some of a burst's lines.
    void write(std::size_t burst, Region strip, const Tile& signal, float weight, const Tile& block, float fresh,
               Stream& cpu) {
        const Tile speckle = Tile::onHost(strip, SampleType::CFloat32);
        const int offset = static_cast<int>(burst) * 61 % blockSize.lines;
        for (int line = -offset; line < strip.endLine(); line += blockSize.lines) {
            for (int sample = 0; sample < strip.samples; sample += blockSize.samples)
                copyPixels(block.view.moved(line, sample), speckle.view, cpu);
        }
        DopplerRamp inverse = bursts_[burst].ramp();
        for (RampColumn& column : inverse.columns) column = {-column.a, -column.b, -column.c};
        const View<CFloat32> ramped = speckle.as<CFloat32>();
        deramp(speckle.view, inverse, ramped, cpu);

        const View<CFloat32> seen = signal.as<CFloat32>();
        store(burst, strip, [&](int line, int sample) {
            const CFloat32 own = ramped.at(line, sample);
            const CFloat32 common = seen ? seen.at(line, sample) : CFloat32{};
            return CFloat32{weight * common.re + fresh * own.re, weight * common.im + fresh * own.im};
        });
    }

    /// Writes what `valueAt` gives for a line and a sample, rounded.
    template <class ValueAt>
    void store(std::size_t burst, Region strip, const ValueAt& valueAt) {
        const Tile out = Tile::onHost(strip, SampleType::CInt16);
        const View<CInt16> samples = out.as<CInt16>();
        parallelLines(strip, [&](int line) {
            for (int sample = 0; sample < strip.samples; ++sample)
                samples.at(line, sample) = rounded(valueAt(line, sample));
        });
        GDALRasterBand& band = *tiff_->GetRasterBand(1);
        check(band.RasterIO(GF_Write, 0, bursts_[burst].stored().line + strip.line, strip.samples, strip.lines,
                            out.view.data, strip.samples, strip.lines, GDT_CInt16, 0, out.view.pitchBytes(),
                            nullptr) == CE_None &&
              band.FlushCache() == CE_None);
    }

    void writeUnrelated(std::size_t burst, const Tile& block, Stream& cpu) {
        constexpr int stripLines = 256;
        const Region bounds = Region::of(bursts_[burst].size());
        for (int line = 0; line < bounds.lines; line += stripLines) {
            write(burst, bounds.withLines(line, line + stripLines).intersected(bounds),
                  Tile::empty(SampleType::CFloat32), 0, block, 1, cpu);
        }
    }

private:
    void check(bool succeeded) const {
        if (!succeeded) throw FileError(path_, "cannot be written: " + io::gdalMessage("a write failed"));
    }

    std::vector<Burst> bursts_;
    std::string path_;
    GDALDatasetUniquePtr tiff_;
};

}  // namespace

void writeMeasurement(const std::string& folder, const RadarChannel& samples, Context& context) {
    Measurement file(folder, samples.annotation);
    for (std::size_t burst = 0; burst < samples.segments.size(); ++burst) {
        const RasterPtr raster = asCFloat32(samples.segments[burst].open());
        forEachStrip({raster}, raster->bounds(), context, "Simulating " + samples.name,
                     [&](Region strip, const std::vector<Tile>& tiles) {
                         const Tile onHost = download(tiles[0].view, context.stream());
                         file.store(burst, strip, [view = onHost.as<CFloat32>()](int line, int sample) {
                             return view.at(line, sample);
                         });
                     });
    }
}

void fillWithSpeckle(const std::string& reference, const std::string& secondary, double shiftLines, Context& context,
                     unsigned seed) {
    Stream cpu(selectDevice("cpu"));
    {
        Measurement first(reference);
        const Tile ground = speckleBlock(1);
        for (std::size_t burst = 0; burst < first.bursts().size(); ++burst) {
            context.checkpoint(
                {"Simulating the reference", static_cast<double>(burst) / static_cast<double>(first.bursts().size())});
            first.writeUnrelated(burst, ground, cpu);
        }
    }
    // The secondary is the reference brought onto the secondary's grid: the product's own work, the other way round.
    const RadarChannel channel = io::openProduct(reference).satelliteDate()->channels[0];
    const std::vector<Burst> sources = burstsOf({channel.annotation});
    Measurement second(secondary);
    const std::vector<insar::BurstMatch> matches = insar::matchBursts(second.bursts(), sources);
    const Tile change = speckleBlock(seed);
    const auto weight = static_cast<float>(syntheticCoherence);
    for (std::size_t burst = 0; burst < second.bursts().size(); ++burst) {
        const auto match = std::find_if(matches.begin(), matches.end(),
                                        [&](const insar::BurstMatch& m) { return m.reference == burst; });
        if (match == matches.end()) {
            second.writeUnrelated(burst, change, cpu);
            continue;
        }
        const Burst& own = second.bursts()[burst];
        const Burst& source = sources[match->secondary];
        const auto plan =
            std::make_shared<const Resampling>(insar::planResampling({own}, own.size().samples, source, nullptr));
        const RasterPtr seen = insar::resampled(
            {.size = own.size(), .secondary = channel.segments[source.index()].open(), .plan = plan})({-shiftLines});
        forEachStrip({seen}, seen->bounds(), context, "Simulating the secondary",
                     [&](Region strip, const std::vector<Tile>& tiles) {
                         second.write(burst, strip, download(tiles[0].view, context.stream()), weight, change,
                                      std::sqrt(1 - weight * weight), cpu);
                     });
    }
}

}  // namespace burstlens::demos
