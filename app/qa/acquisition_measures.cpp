#include <fmt/format.h>

#include "app/engine/context.h"
#include "app/engine/mosaic.h"
#include "app/engine/stage.h"
#include "app/inspections/pair_layers.h"
#include "app/io/sentinel1/checksums.h"
#include "app/qa/measuring.h"

namespace burstlens::qa {
namespace {

constexpr std::size_t mostNamed = 4;

std::string listed(std::vector<std::string> places) {
    const std::size_t more = places.size() - std::min(places.size(), mostNamed);
    places.resize(places.size() - more);
    return joined(places) + (more > 0 ? fmt::format(" and {} more", more) : "");
}

int emptyLines(const RasterPtr& raster, LineRange valid, Context& context) {
    const RasterPtr lines = multilooked(raster, Quantity::Amplitude, {1, raster->size().samples});
    const Tile tile = download(lines->read(lines->bounds(), context).view, context.stream());
    int empty = 0;
    for (int line = valid.first; line < valid.end; ++line) empty += tile.as<float>().at(line, 0) > 0 ? 0 : 1;
    return empty;
}

/// Adds up an item's faults, and notes where the first few lie.
class FaultCount {
public:
    explicit FaultCount(QaItem& item) : item_(item) {}

    void add(const char* measure, double amount, const std::string& place) {
        item_.measures[measure] += amount;
        if (amount <= 0) return;
        places_[measure].push_back(place);
        item_.details[measure] = listed(places_[measure]);
    }

private:
    QaItem& item_;
    std::map<std::string, std::vector<std::string>> places_;
};

void measureBursts(QaItem& item, const RadarChannel& channel, FaultCount& faults, Context& context) {
    const Swath& swath = *channel.annotation;
    const std::vector<Burst> bursts = burstsOf({channel.annotation});
    for (std::size_t index = 0; index < bursts.size(); ++index) {
        const std::string place = fmt::format("burst {} of {} {}", index + 1, channel.name, channel.polarisation);
        // Bursts overlap, so one that starts after the last has ended follows a gap.
        if (index > 0)
            faults.add("missing_bursts",
                       std::floor(1.0 * linesBetween(bursts[index - 1], bursts[index]) / swath.linesPerBurst),
                       "before " + place);
        const RasterPtr raster = channel.segments[bursts[index].index()].open();
        const LineRange valid = bursts[index].validLines();
        const int empty = emptyLines(raster, valid, context);
        if (empty == valid.count()) {
            faults.add("empty_bursts", 1, place);
        } else {
            faults.add("empty_lines", empty, place);
            measureInterference(item, raster, swath.rangeSamplingRate, place + ", ", context);
        }
    }
}

/// The segments one below the other, as the measurement file holds them.
Field storedSamples(const RadarChannel& channel) {
    std::vector<MosaicPiece> pieces;
    for (const Segment& segment : channel.segments) {
        const RasterPtr raster = segment.open();
        pieces.push_back({raster, raster->bounds(), segment.burst ? segment.burst->stored().line : 0});
    }
    return {makeMosaic(channel.layout.size, pieces), channel.grid};
}

}  // namespace

Layer measureAcquisition(QaItem& item, const Product& product, const Measuring& how, Context& context) {
    const Acquisition* date = product.satelliteDate();
    if (date == nullptr) throw FileError(product.path, "this is not a Sentinel-1 product");
    item.date = isoDayText(date->overpass->start);
    item.measures = {{"day", secondsBetween(Instant(), date->overpass->start) / 86400},
                     {"missing_bursts", 0},
                     {"empty_bursts", 0},
                     {"empty_lines", 0}};
    FaultCount faults(item);
    if (how.checksums) {
        item.measures["checksum_faults"] = 0;
        const io::ChecksumReport report = io::verifyChecksums(product.path, context.hooks().cancel);
        for (const std::string& fault : report.faults) faults.add("checksum_faults", 1, fault);
        if (report.unchecked > 0)
            item.notes.push_back(
                fmt::format("The manifest has no checksum for {} of its files, so those are not verified.",
                            countText(report.unchecked)));
    }

    Layer thumbnail;
    for (const RadarChannel& channel : date->channels) {
        const std::string name = channel.name + ' ' + channel.polarisation;
        if (!channel.hasSamples) {
            faults.add("missing_bursts", static_cast<double>(channel.segments.size()), "all samples of " + name);
            continue;
        }
        if (!thumbnail.colour.raster) thumbnail = inspections::amplitudeLayer({}, {}, storedSamples(channel));
        if (channel.hasBurstGeometry()) {
            measureBursts(item, channel, faults, context);
        } else {
            // The first and the last 1 % of a GRD's lines are margin.
            const int lines = channel.layout.size.lines;
            faults.add("empty_lines", emptyLines(channel.segments[0].open(), {lines / 100, lines * 99 / 100}, context),
                       name);
        }
    }
    return thumbnail;
}

}  // namespace burstlens::qa
