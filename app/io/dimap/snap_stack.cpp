#include "app/io/dimap/snap_stack.h"

#include <fmt/format.h>
#include <algorithm>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "app/engine/file_error.h"
#include "app/engine/mosaic.h"
#include "app/geometry/burst_layout.h"
#include "app/io/sentinel1/annotation.h"

namespace burstlens::io {
namespace {

std::string_view snapName(pugi::xml_node node) { return node.attribute("name").value(); }

/// Down through elements of SNAP's metadata by their names. Null where one is missing.
pugi::xml_node snapElement(pugi::xml_node from, std::initializer_list<const char*> names) {
    for (const char* name : names) from = from.find_child_by_attribute("name", name);
    return from;
}

/// Turns SNAP's copy of an XML file back into its elements. One with an XML attribute holds a value of its own name.
void restoreXml(pugi::xml_node copy, pugi::xml_node restored, int depth = 0) {
    constexpr int deepest = 16;
    for (const pugi::xml_node part : copy.children()) {
        if (std::string_view(part.name()) == "MDATTR") {
            (snapName(part) == snapName(copy) ? restored : restored.append_child(snapName(part).data())).text() =
                part.child_value();
        } else if (depth < deepest) {
            restoreXml(part, restored.append_child(snapName(part).data()), depth + 1);
        }
    }
}

/// The annotation of the channel's swath. Null if it has none with bursts, as after debursting.
SwathPtr findBurstAnnotation(pugi::xml_node metadata, const RadarChannel& channel, const std::string& path) {
    std::vector<pugi::xml_node> fitting;
    for (const pugi::xml_node file : snapElement(metadata, {"Original_Product_Metadata", "annotation"}).children()) {
        const pugi::xml_node product = snapElement(file, {"product"});
        const std::string swath = snapElement(product, {"adsHeader", "swath"}).child_value();
        if (channel.name.starts_with(swath + '_') && snapElement(product, {"swathTiming", "burstList", "burst"}))
            fitting.push_back(product);
    }
    if (fitting.empty()) return nullptr;
    pugi::xml_document document;
    restoreXml(fitting[0], document.append_child("product"));  // The polarisations of a swath share their timing.
    return std::make_shared<const Swath>(readSwath({document.document_element(), path}));
}

bool isRampRemoved(pugi::xml_node metadata) {
    return snapElement(metadata, {"Processing_Graph"}).find_node([](pugi::xml_node node) {
        return snapName(node) == "disableReramp" && trimmed(node.child_value()) == "true";
    });
}

void cutIntoBursts(RadarChannel& channel, const SwathPtr& swath) {
    const std::vector<Burst> bursts = burstsOf({swath});
    const RasterPtr stacked = channel.segments.at(0).open();
    channel.segments.clear();
    for (const Burst& burst : bursts) {
        // The valid span of the middle line stands for the burst's, as it does in nearly all products.
        const ValidSpan span = burst.annotation().valid[burst.size().lines / 2];
        const LineRange lines = burst.validLines();
        const Region valid{lines.first, std::max(0, span.first), lines.count(), span.last - span.first + 1};
        channel.segments.push_back(Segment::of(
            makeMosaic(burst.size(), {{stacked, valid.moved(burst.stored().line, 0), valid.line, valid.sample}})));
    }
    channel.layout = placeSegments(layOut(bursts));
    channel.annotation = swath;
    channel.grid = {.spacing = swath->spacing};  // The tie points are those of the stacked bursts.
}

void addSnapBursts(pugi::xml_node metadata, Acquisitions& stack, const std::string& path) {
    std::vector<Acquisition> dates = stack.dates;
    std::map<std::string, SwathPtr> swaths;
    for (Acquisition& date : dates) {
        for (RadarChannel& channel : date.channels) {
            SwathPtr& swath = swaths[splitAt(channel.name, '_')[0]];
            if (!swath) swath = findBurstAnnotation(metadata, channel, path);
            if (!swath) return;
            if (isRampRemoved(metadata))
                throw FileError(path, "it was back-geocoded with disableReramp, which takes the Doppler ramp out");
            if (swath->size != channel.layout.size)
                throw FileError(path, fmt::format("its bands are {}, and its burst list makes {}",
                                                  sizeText(channel.layout.size), sizeText(swath->size)));
            cutIntoBursts(channel, swath);
        }
    }
    stack.dates = dates;
    stack.namesEachDate = true;
}

/// The elements of a date end in its day, as in "Slave: 02Sep2019" and "Secondary_02Sep2019".
pugi::xml_node elementOfDay(pugi::xml_node parent, const std::string& day) {
    return parent.find_child([&](pugi::xml_node node) { return snapName(node).ends_with(day); });
}

}  // namespace

void describeSnapStack(const XmlNode& root, Acquisitions& stack) {
    const pugi::xml_node metadata = root.raw().first_element_by_path("Dataset_Sources/MDElem");
    const pugi::xml_node abstracted = snapElement(metadata, {"Abstracted_Metadata"});
    const auto dayOf = [](const Acquisition& date) { return splitAt(date.channels.at(0).name, '_').back(); };
    const pugi::xml_node baselines = elementOfDay(snapElement(abstracted, {"Baselines"}), dayOf(stack.dates[0]));
    for (Acquisition& date : stack.dates) {
        date.time = parseDay(dayOf(date), "%d%b%Y");
        date.perpendicularBaseline =
            parseNumber(snapElement(elementOfDay(baselines, dayOf(date)), {"Perp Baseline"}).child_value());
    }
    for (const pugi::xml_node pair : snapElement(abstracted, {"ESD Measurement"}).children()) {
        const pugi::xml_node swath = snapElement(pair, {"Overall_Range_Azimuth_Shift"}).child("MDElem");
        if (const auto shift = parseNumber(snapElement(swath, {"azimuthShift"}).child_value()))
            stack.facts.push_back({"SNAP's ESD shift of " + splitAt(snapName(pair), '_').back(),
                                   signedText(*shift, 5) + " line, applied"});
    }
    try {
        addSnapBursts(metadata, stack, root.file());
    } catch (const FileError& error) {
        stack.dates[0].channels[0].warnings.push_back("Its bursts are not used, so it has no ESD: " + error.cause());
    }
}

}  // namespace burstlens::io
