#include "app/qa/pixels/survey.h"

#include <algorithm>
#include <cmath>

namespace burstlens::qa {
namespace {

constexpr int mostCellsASide = 160;
constexpr int largestPatchSide = 128;
constexpr int mostPatchesASide = 12;
constexpr float highestSmallStep = 16;

/// Where patches start along one side. The starts are multiples of 8, so a patch keeps JPEG's grid.
std::vector<int> patchStarts(int length, int side) {
    const int count = std::min(mostPatchesASide, (length + side / 2) / side);
    std::vector<int> starts;
    for (int index = 0; index < count; ++index)
        starts.push_back((count == 1 ? (length - side) / 2 : (length - side) / (count - 1) * index) / 8 * 8);
    return starts;
}

void addLevel(LineSums& sums, float level, float beforeAlong, float beforeAcross) {
    ++sums.count;
    sums.levels += level;
    sums.squares += level * level;
    if (!std::isnan(beforeAlong)) sums.along += std::abs(level - beforeAlong);
    if (std::isnan(beforeAcross)) return;
    const float step = std::abs(level - beforeAcross);
    ++sums.pairs;
    sums.across += step;
    sums.smallAcross += std::min(step, highestSmallStep);
}

}  // namespace

Survey::Survey(int width, int height)
    : lines(height),
      columns(width),
      cellSide(std::max(8, std::max(width, height) / mostCellsASide)),
      cells((height + cellSide - 1) / cellSide, std::vector<SurveyCell>((width + cellSide - 1) / cellSide)),
      patchSide(std::min({largestPatchSide, width, height}) / 16 * 16),
      grey_(width),
      greyBefore_(width, std::nanf("")) {
    if (patchSide == 0) return;
    patchLefts_ = patchStarts(width, patchSide);
    patchTops_ = patchStarts(height, patchSide);
    patches.resize(patchLefts_.size() * patchTops_.size());
}

void Survey::addLine(const std::vector<std::span<const float>>& lineOfChannels) {
    addChannels(lineOfChannels);
    addGrey();
    addToPatches();
    std::swap(grey_, greyBefore_);
    ++line_;
}

void Survey::addChannels(const std::vector<std::span<const float>>& lineOfChannels) {
    const auto& own = lineOfChannels;
    channels.resize(own.size());
    const std::size_t coarseRow = coarseSide * line_ / lines.size() * coarseSide;
    for (std::size_t x = 0; x < grey_.size(); ++x) {
        const float grey = own.size() == 3 ? 0.299F * own[0][x] + 0.587F * own[1][x] + 0.114F * own[2][x] : own[0][x];
        grey_[x] = std::isfinite(grey) ? grey : std::nanf("");
        if (!std::isfinite(grey)) continue;
        const std::size_t square = coarseRow + x * coarseSide / grey_.size();
        coarseGreys_[square] += grey;
        ++coarsePixels[square];
        float most = 0;
        for (std::size_t channel = 0; channel < own.size(); ++channel) {
            const float level = own[channel][x];
            channels[channel].levels += level;
            channels[channel].coarse[square] += level;
            channels[channel].squares += level * level;
            most = std::max(most, level);
        }
        ++brightest[std::lround(std::min(most, 255.0F))];
        ++greys[std::lround(std::clamp(grey, 0.0F, 255.0F))];
        ++pixels;
    }
}

void Survey::addGrey() {
    std::vector<SurveyCell>& cellRow = cells[line_ / cellSide];

    for (std::size_t x = 0; x < grey_.size(); ++x) {
        const float level = grey_[x];
        SurveyCell& cell = cellRow[static_cast<int>(x) / cellSide];
        if (std::isnan(level)) {
            cell.hasHole = true;
            continue;
        }
        cell.least = std::min(cell.least, level);
        cell.most = std::max(cell.most, level);
        const float left = x > 0 ? grey_[x - 1] : std::nanf("");
        addLevel(lines[line_], level, left, greyBefore_[x]);
        addLevel(columns[x], level, greyBefore_[x], left);
    }
}

void Survey::addToPatches() {
    auto patch = patches.begin();
    for (const int top : patchTops_) {
        for (const int left : patchLefts_) {
            if (line_ >= top && line_ < top + patchSide)
                patch->insert(patch->end(), grey_.begin() + left, grey_.begin() + left + patchSide);
            ++patch;
        }
    }
}

std::vector<std::uint8_t> Survey::signature() const {
    std::vector<std::uint8_t> means;
    for (std::size_t square = 0; square < coarseGreys_.size(); ++square) {
        const double mean = coarseGreys_[square] / std::max(1.0, coarsePixels[square]);
        means.push_back(static_cast<std::uint8_t>(std::lround(std::clamp(mean, 0.0, 255.0))));
    }
    return means;
}

}  // namespace burstlens::qa
