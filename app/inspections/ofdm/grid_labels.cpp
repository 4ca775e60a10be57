#include "app/inspections/ofdm/grid_labels.h"

namespace burstlens::inspections {
namespace {

/// Outlines the synchronisation signals and the broadcast channel on the shown grid.
std::vector<LayerLabel> labelFixedSignals(const Tuning& tuning, SubframeSpan shown, bool marksBroadcast) {
    const OfdmFormat format = tuning.format;
    std::vector<LayerLabel> labels;
    for (int subframe = 0; tuning.found && subframe < shown.count; ++subframe) {
        const int number = tuning.numberOf(shown.first + subframe);
        const int secondSlot = subframe * format.symbols() + format.symbols() / 2;
        if (number % 5 == 0)
            labels.push_back({.place = {secondSlot - 2, format.fftSize / 2 - 31, 2, 63}, .text = "SSS, PSS"});
        if (number == 0)
            labels.push_back({.place = {secondSlot, format.fftSize / 2 - 36, 4, 73},
                              .text = "Broadcast, in subframe 0",
                              .marked = marksBroadcast});
    }
    return labels;
}

/// The resource block of a distance from 0 Hz in subcarriers.
std::string blockText(int tone, int blocks) {
    const int index = (tone < 0 ? tone : tone - 1) + 6 * blocks;
    return tone != 0 && index >= 0 && index < 12 * blocks ? std::to_string(index / 12) : "None";
}

}  // namespace

void labelGrid(Layer& layer, const Tuning& tuning, SubframeSpan shown, bool marksBroadcast) {
    const OfdmFormat format = tuning.format;
    const int blocks = tuning.found ? tuning.cellBlocks() : 0;
    LayerAxis across{.title = "Subcarrier", .origin = -format.fftSize / 2.0 - 0.5};
    if (blocks > 0)
        across = {
            .title = "Resource block", .origin = across.origin / 12 + blocks / 2.0, .step = 1.0 / 12, .count = blocks};
    layer.placeOn({.title = "Subframes from the start",
                   .origin = 1.0 * shown.first,
                   .step = 1.0 / format.symbols(),
                   .count = tuning.subframes},
                  across);
    layer.takesShapes = true;
    layer.labels = labelFixedSignals(tuning, shown, marksBroadcast);
    layer.describePixel = [format, blocks, shown, firstNumber = tuning.found ? tuning.numberOf(shown.first) : 0](
                              int line, int sample) {
        const int tone = sample - format.fftSize / 2;
        std::string subframe = countText(shown.first + line / format.symbols());
        if (blocks > 0)
            subframe += ", no. " + std::to_string((firstNumber + line / format.symbols()) % radio::subframesPerFrame) +
                        " of its frame";
        std::vector<Fact> place{{"Subframe", subframe}, {"Symbol", std::to_string(line % format.symbols())}};
        if (blocks > 0) place.push_back({"Resource block", blockText(tone, blocks)});
        place.push_back({"Subcarrier", tone == 0 ? "0" : signedText(tone, 0)});
        return place;
    };
}

}  // namespace burstlens::inspections
