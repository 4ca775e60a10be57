// Runs a picture through a Survey, and turns what that shows into an item's measures.
#include <fmt/format.h>

#include "app/engine/context.h"
#include "app/engine/image_stages.h"
#include "app/engine/md5.h"
#include "app/engine/stage.h"
#include "app/engine/strips.h"
#include "app/inspections/layer_values.h"
#include "app/qa/measures.h"
#include "app/qa/measuring.h"
#include "app/qa/pixels/faults.h"

namespace burstlens::qa {
namespace {

/// A camera's picture is as sharp as it looks on a screen of this many pixels a side, not as its own pixels are.
constexpr double screenSide = 2000;
constexpr int mostMaskLevels = 32;

Survey surveyPicture(const Picture& picture, Context& context) {
    const Range range = inspections::fullRangeOf(picture, context);
    const float gain = 255 / (range.high - range.low);
    std::vector<RasterPtr> levels;
    for (const std::size_t band : picture.shown)
        levels.push_back(mixed({quantityOf(picture.bands[band].raster, Quantity::Value, picture.alpha)},
                               {.weights = {gain}, .offset = -gain * range.low}));
    const Size size = picture.size();
    Survey survey(size.samples, size.lines);

    // In blocks of whole lines, since a survey takes a line at a time.
    std::vector<Region> blocks;
    const int linesAtOnce = std::max(1, (1 << 20) / size.samples);
    for (int line = 0; line < size.lines; line += linesAtOnce)
        blocks.push_back(Region::of(size).withLines(line, std::min(size.lines, line + linesAtOnce)));
    forEachBlock(levels, blocks, context, "Looking for faults", [&](Region block, const std::vector<Tile>& tiles) {
        std::vector<Tile> onHost;
        for (const Tile& tile : tiles) onHost.push_back(download(tile.view, context.stream()));
        for (int line = block.line; line < block.endLine(); ++line) {
            std::vector<std::span<const float>> channels;
            for (const Tile& tile : onHost) channels.emplace_back(tile.as<float>().pointer(line, 0), size.samples);
            survey.addLine(channels);
        }
    });
    return survey;
}

Subject subjectOf(const Picture& picture, const Survey& survey) {
    if (isDrawn(survey)) return countGreyLevels(survey) <= mostMaskLevels ? Subject::Mask : Subject::Drawing;
    const bool isColour = picture.shown.size() == 3;
    const bool isWhole = picture.type != StoredType::Float32;
    if (picture.grid.isGeoreferenced())
        return isColour && picture.type == StoredType::UInt8 ? Subject::MapTile : Subject::Raster;
    if (!isWhole || !(isColour || picture.type == StoredType::UInt8)) return Subject::Raster;
    const bool hasHoles = picture.alpha && survey.pixels < picture.size().pixels();
    return hasHoles || (hasPlainGround(survey) && !isWashedOut(survey)) ? Subject::CutOut : Subject::Photograph;
}

void countLines(QaItem& item, const char* measure, const std::vector<int>& lines, const std::vector<int>& columns) {
    item.measures[measure] = static_cast<double>(lines.size() + columns.size());
    if (lines.empty() && columns.empty()) return;
    const bool areLines = lines.size() >= columns.size();
    item.details[measure] =
        areLines ? fmt::format("the first at y {}", lines[0]) : fmt::format("the first at x {}", columns[0]);
    if (!item.faultPlace)
        item.faultPlace =
            areLines ? Region{lines[0], 0, 1, item.size.samples} : Region{0, columns[0], item.size.lines, 1};
}

void measureLayout(QaItem& item, const Survey& survey) {
    const FlatPart flat = findFlatPart(survey);
    item.measures["flat_share"] = flat.share;
    if (flat.share > 0.01) {
        item.faultPlace = Region{flat.y, flat.x, flat.height, flat.width};
        item.details["flat_share"] =
            fmt::format("{} at x {}, y {}", pixelSizeText(item.faultPlace->size()), flat.x, flat.y);
    }
    countLines(item, "dropped_lines", findDroppedLines(survey.lines), findDroppedLines(survey.columns));
    std::vector<int> lines = findRepeatedLines(survey.lines);
    std::vector<int> columns = findRepeatedLines(survey.columns);
    if (10 * lines.size() > survey.lines.size() && 10 * columns.size() > survey.columns.size()) {
        item.notes.emplace_back("It was enlarged by repeating its pixels.");
        lines.clear();
        columns.clear();
    }
    countLines(item, "repeated_lines", lines, columns);
}

void measureLook(QaItem& item, const Picture& picture, const Survey& survey) {
    if (picture.shown.size() == 3) {
        std::vector<std::string> dead;
        for (const std::size_t channel : findDeadChannels(survey))
            dead.emplace_back(std::array{"red", "green", "blue"}.at(channel));
        item.measures["dead_channels"] = static_cast<double>(dead.size());
        if (!dead.empty()) item.details["dead_channels"] = joined(dead, " and ");
    }
    // How much of 16 bits a camera fills says nothing of its exposure.
    if (picture.type == StoredType::UInt8) item.measures["brightness"] = measureBrightness(survey);
    if (item.subject != Subject::CutOut) item.measures["burnt_share"] = measureBurntShare(survey);
    item.measures["blocking"] = measureBlocking(survey);
    if (const auto grain = measureGrain(survey)) item.measures["grain"] = *grain / 255;
    if (const auto blur = measureEdgeBlur(survey)) {
        const bool isViewedWhole = item.subject != Subject::MapTile;
        item.measures["blur_px"] =
            *blur * (isViewedWhole ? std::min(1.0, screenSide / std::max(item.size.lines, item.size.samples)) : 1);
    }
    const MotionBlur motion = findMotionBlur(survey);
    item.measures["motion_blur"] = motion.strength;
    if (motion.strength > 0)
        item.details["motion_blur"] = fmt::format("about {:.0f} px at {:.0f}°", motion.length, motion.degrees);
}

}  // namespace

void measurePixels(QaItem& item, const Picture& picture, Context& context) {
    const Survey survey = surveyPicture(picture, context);
    item.subject = subjectOf(picture, survey);
    for (const std::uint8_t level : survey.signature()) item.signature += fmt::format("{:02x}", level);
    if (item.subject == Subject::Raster) {
        // Its levels run from its own least value to its most, so two that differ by an offset or a factor look alike.
        const Range range = inspections::fullRangeOf(picture, context);
        item.signature += md5Of(exactText(range.low) + ' ' + exactText(range.high));
    }
    if (item.isDrawn() || isTooSmall(item)) return;
    // Plain ground is flat and repeats by nature, and white ground shows between a chart's bars as lines would.
    if (item.subject != Subject::CutOut) {
        measureLayout(item, survey);
    } else if (measureBurntShare(survey) < 0.25) {
        countLines(item, "dropped_lines", findDroppedLines(survey.lines), findDroppedLines(survey.columns));
    }
    if (item.subject != Subject::Raster) measureLook(item, picture, survey);
}

}  // namespace burstlens::qa
