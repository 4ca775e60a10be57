#include "app/engine/context.h"
#include "app/engine/stage.h"
#include "app/geometry/burst_layout.h"
#include "app/inspections/pair_layers.h"
#include "app/io/sentinel1/checksums.h"
#include "app/io/sentinel1/product.h"
#include "app/qa/measuring.h"

namespace burstlens {
namespace {

constexpr std::size_t mostNamed = 4;

std::string listed(std::vector<std::string> places) {
    const std::size_t more = places.size() - std::min(places.size(), mostNamed);
    places.resize(places.size() - more);
    return joined(places) + (more > 0 ? " and " + std::to_string(more) + " more" : "");
}

int emptyLines(const RasterPtr& raster, LineRange valid, Context& context) {
    const RasterPtr lines = multilooked(raster, Quantity::Amplitude, {1, raster->size().samples});
    const Tile tile = download(lines->read(lines->bounds(), context).view, context.stream());
    int empty = 0;
    for (int line = valid.first; line < valid.end; ++line) empty += tile.as<float>().at(line, 0) > 0 ? 0 : 1;
    return empty;
}

}  // namespace

Layer measureAcquisition(QaItem& item, const Dataset& dataset, const Measuring& how, Context& context) {
    const Sentinel1Product& product = *dataset.product;
    item.date = instantText(product.start).substr(0, 10);
    item.measures = {{"day", secondsBetween(Instant(), product.start) / 86400},
                     {"missing_bursts", 0},
                     {"empty_bursts", 0},
                     {"empty_lines", 0}};
    std::map<std::string, std::vector<std::string>> places;
    const auto count = [&](const char* measure, double amount, const std::string& place) {
        item.measures[measure] += amount;
        if (amount <= 0) return;
        places[measure].push_back(place);
        item.details[measure] = listed(places[measure]);
    };
    if (how.checksums) {
        item.measures["checksum_faults"] = 0;
        const ChecksumReport report = verifyChecksums(dataset.path, context.hooks().cancel);
        for (const std::string& fault : report.faults) count("checksum_faults", 1, fault);
        if (report.unchecked > 0)
            item.notes.push_back("The manifest has no checksum for " + countText(report.unchecked) +
                                 " of its files, so those are not verified.");
    }
    Layer thumbnail;
    for (const Swath& swath : product.swaths) {
        const std::string name = swath.name + ' ' + swath.polarisation;
        count("missing_bursts",
              swath.hasSamples ? 0 : static_cast<double>(std::max<std::size_t>(1, swath.bursts.size())),
              "all samples of " + name);
        if (!swath.hasSamples) continue;
        if (!thumbnail.colour.raster) thumbnail = amplitudeLayer({}, {}, swath.openSamples());
        if (!thumbnail.spacing) thumbnail.spacing = swath.spacing;
        // Without bursts, as in a GRD, empty lines count between the first and the last 1 %, which are margin.
        if (!product.hasBursts())
            count("empty_lines",
                  emptyLines(swath.openSamples(), {swath.size.lines / 100, swath.size.lines * 99 / 100}, context),
                  name);
        const std::vector<Burst> bursts =
            product.hasBursts() ? burstsOf({{dataset.product, &swath}}) : std::vector<Burst>();
        BurstSamples samples;
        for (std::size_t index = 0; index < bursts.size(); ++index) {
            const std::string place = "burst " + std::to_string(index + 1) + " of " + name;
            // Bursts overlap, so one that starts after the last has ended follows a gap.
            if (index > 0)
                count("missing_bursts",
                      std::floor(1.0 * linesBetween(bursts[index - 1], bursts[index]) / swath.linesPerBurst),
                      "before " + place);
            const RasterPtr raster = samples.of(bursts[index]);
            const LineRange valid = bursts[index].validLines();
            const int empty = emptyLines(raster, valid, context);
            empty == valid.count() ? count("empty_bursts", 1, place) : count("empty_lines", empty, place);
            if (empty < valid.count())
                measureInterference(item, raster, swath.rangeSamplingRate, place + ", ", context);
        }
    }
    return thumbnail;
}

}  // namespace burstlens
