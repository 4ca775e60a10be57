// The folder of a run of ISCE2's topsApp, as far as its fine coregistration.
#include <fmt/format.h>
#include <algorithm>
#include <array>
#include <cmath>
#include <filesystem>
#include <memory>
#include <numbers>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "app/engine/file_error.h"
#include "app/engine/mosaic.h"
#include "app/geometry/burst_layout.h"
#include "app/io/files/byte_source.h"
#include "app/io/gdal/gdal_access.h"
#include "app/io/reader.h"
#include "app/io/topsapp/isce_swath.h"
#include "app/io/topsapp/run_folder.h"

namespace burstlens::io {
namespace {

namespace fs = std::filesystem;

/// topsApp's secondary, with the phase that its range offsets stand for taken out.
class FlattenedSource : public Source {
public:
    FlattenedSource(SourcePtr samples, SourcePtr offsets, double turnsPerSample)
        : Source(samples->size(), SampleType::CFloat32, makeKey("flattened", samples, offsets, turnsPerSample)),
          samples_(std::move(samples)),
          offsets_(std::move(offsets)),
          turnsPerSample_(turnsPerSample) {}

    void readOnHost(AnyView out, const CancelToken& cancel) const override {
        constexpr float outsideSecondary = -999999;
        const Tile offsets = Tile::onHost(out.region, SampleType::Float32);
        samples_->readOnHost(out, cancel);
        offsets_->readOnHost(offsets.view, cancel);
        for (int line = out.region.line; line < out.region.endLine(); ++line) {
            const float* offset = offsets.as<float>().pointer(line, out.region.sample);
            for (CFloat32& z : std::span(out.as<CFloat32>().pointer(line, out.region.sample), out.region.samples)) {
                const double turns = turnsPerSample_ * *offset;
                const auto angle = static_cast<float>(2 * std::numbers::pi * (turns - std::floor(turns)));
                z = *offset > outsideSecondary ? times(z, {std::cos(angle), std::sin(angle)}) : CFloat32{};
                ++offset;
            }
        }
    }

private:
    SourcePtr samples_;
    SourcePtr offsets_;
    double turnsPerSample_;
};

/// Every raster has a VRT, and one of the reference may have nothing else.
SourcePtr openBurstRaster(const fs::path& raw, Size size, SampleType type) {
    const std::string vrt = raw.string() + ".vrt";
    const std::string path = isRegularFile(vrt) || !isRegularFile(raw) ? vrt : raw.string();
    if (!isRegularFile(path)) throw FileError(raw.string(), "this file of the topsApp run is missing");
    SourcePtr source = makeGdalSource(*openGdal(path, path), 1, path);
    if (source->size() != size || source->type() != type)
        throw FileError(path, fmt::format("it must be {} {} floats, as its swath's XML says", sizeText(size),
                                          isComplex(type) ? "complex" : "real"));
    return source;
}

/// The ground that one line and one sample span, in the middle of a burst.
PixelSpacing measureSpacing(const Burst& burst) {
    const Position middle = burst.centre();
    const auto ground = [&](double down, double across) {
        return burst.toGround({middle.line + down, middle.sample + across}, burst.annotatedHeight(middle.line));
    };
    return {distanceBetween(ground(0, 0), ground(1, 0)), distanceBetween(ground(0, 0), ground(0, 1))};
}

/// The reference's and the secondary's channels of one swath.
std::array<RadarChannel, 2> readRunSwath(const RunFolder& run, const std::string& swath) {
    const std::string coregisteredXml = (run.path / "fine_coreg" / (swath + ".xml")).string();
    const std::vector<IsceBurst> references = readIsceSwath(run.referenceXml(swath));
    const std::vector<IsceBurst> secondaries = readIsceSwath(coregisteredXml);
    std::vector<Burst> bursts;
    for (const IsceBurst& secondary : secondaries) bursts.push_back(secondary.burst);
    BurstLayout layout = layOut(bursts);
    checkedSize(layout.size.lines, layout.size.samples, coregisteredXml);

    const Burst& middle = bursts[bursts.size() / 2];
    std::array<RadarChannel, 2> channels;
    channels.fill({.name = swath,
                   .polarisation = middle.swath().polarisation,
                   .storedType = "CFloat32",
                   .grid = {.spacing = measureSpacing(middle)},
                   .annotation = std::make_shared<Swath>(middle.swath())});
    for (std::size_t index = 0; index < secondaries.size(); ++index) {
        const IsceBurst& secondary = secondaries[index];
        const auto reference = std::ranges::find(references, secondary.number, &IsceBurst::number);
        if (reference == references.end() || reference->burst.start() != secondary.burst.start())
            throw FileError(coregisteredXml,
                            fmt::format("its burst {} is not that of {}", secondary.number, run.referenceXml(swath)));
        if (index > 0 && linesBetween(bursts[index - 1], bursts[index]) < bursts[index].size().lines / 2)
            throw FileError(coregisteredXml, "its bursts do not follow each other");
        const Region valid = reference->valid.intersected(secondary.valid);
        const Size size = secondary.burst.size();
        const auto open = [&](const fs::path& folder, const char* name, const char* extension, SampleType type) {
            return openBurstRaster(folder / swath / fmt::format("{}_{:02}.{}", name, secondary.number, extension), size,
                                   type);
        };
        const auto place = [&](const RasterPtr& samples) {
            return Segment::of(
                makeMosaic({size.lines, layout.size.samples},
                           {{samples, valid, valid.line, valid.sample + layout.bursts[index].sceneSample}}));
        };
        const Swath& timing = secondary.burst.swath();
        layout.bursts[index].number = secondary.number;
        channels[0].segments.push_back(place(open(run.reference, "burst", "slc", SampleType::CFloat32)));
        channels[1].segments.push_back(place(
            std::make_shared<FlattenedSource>(open(run.path / "fine_coreg", "burst", "slc", SampleType::CFloat32),
                                              open(run.path / "fine_offsets", "range", "off", SampleType::Float32),
                                              lightSpeed / timing.rangeSamplingRate / timing.wavelength)));
    }
    channels[0].layout = channels[1].layout = placeSegments(layout);
    return channels;
}

/// The first median in the log is ESD's. topsProc.xml has that of the range step under the same name.
std::optional<double> readLoggedShift(const fs::path& log) {
    constexpr std::string_view key = "esd.Median";
    const std::string text = isRegularFile(log) ? readText(*openBytes(log.string())) : "";
    const std::size_t at = text.find(key);
    if (at == std::string::npos) return std::nullopt;
    const std::vector<std::string_view> words = splitWords(std::string_view(text).substr(at + key.size(), 64));
    return words.size() > 1 ? parseNumber(words[1]) : std::nullopt;
}

Product readTopsApp(const Candidate& folder) {
    const RunFolder run(folder.path);
    Acquisitions pair{.dates = {{folder.path}, {folder.path}}, .areFlattened = true};
    for (const std::string& swath : run.swaths()) {
        const std::array<RadarChannel, 2> channels = readRunSwath(run, swath);
        for (std::size_t date = 0; date < channels.size(); ++date)
            pair.dates[date].channels.push_back(channels.at(date));
    }
    const RunFolder::Pair about = run.readPair(run.swaths().at(0));
    pair.dates[0].time = about.dates[0];
    pair.dates[1].time = about.dates[1];
    pair.dates[1].perpendicularBaseline = about.perpendicularBaseline;
    const std::optional<double> shift = readLoggedShift(run.path / "isce.log");
    pair.facts = {{"topsApp's ESD shift", shift ? signedText(*shift, 5) + " line, applied" : "none in its log"}};
    return {folder.path, "ISCE2 topsApp", pair};
}

}  // namespace

Reader topsAppReader() {
    return {.name = "topsApp runs",
            .recognises = [](const Candidate& file) { return file.isFolder && !RunFolder(file.path).swaths().empty(); },
            .open = readTopsApp};
}

}  // namespace burstlens::io
