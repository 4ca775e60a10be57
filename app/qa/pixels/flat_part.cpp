#include <algorithm>
#include <cmath>

#include "app/qa/pixels/faults.h"

namespace burstlens::qa {
namespace {

/// Compression leaves a flat area this uneven, in levels.
constexpr float flatTolerance = 1.5F;
/// A border is sharp if no more of the cells beyond it are nearly of the same level.
constexpr double mostAlikeBeyond = 0.35;
constexpr float nearlyAlike = 4;
/// In cells. Anything thinner is a matter of dropped lines.
constexpr int thinnestFlatPart = 2;

using CellGrid = std::vector<std::vector<SurveyCell>>;

/// Cells from `top` and `left` up to, but without, `bottom` and `right`.
struct CellBox {
    int top = 0;
    int left = 0;
    int bottom = 0;
    int right = 0;

    int area() const { return (bottom - top) * (right - left); }
};

bool liesAt(const SurveyCell& cell, float level, float tolerance) {
    return !cell.hasHole && cell.least >= level - tolerance && cell.most <= level + tolerance;
}

double shareAtLevel(const CellGrid& cells, CellBox box, float level) {
    int alike = 0;
    for (int row = box.top; row < box.bottom; ++row) {
        for (int column = box.left; column < box.right; ++column)
            alike += liesAt(cells[row][column], level, nearlyAlike) ? 1 : 0;
    }
    return static_cast<double>(alike) / box.area();
}

bool isFault(const CellGrid& cells, CellBox box, float level) {
    const int rows = static_cast<int>(cells.size());
    const int columns = static_cast<int>(cells[0].size());
    const auto [top, left, bottom, right] = box;
    if (std::min(bottom - top, right - left) < thinnestFlatPart) return false;
    // The cells that touch it may share a block of a JPEG with it, so the next ones tell.
    for (const CellBox beyond :
         {CellBox{top - 2, left, top - 1, right}, CellBox{bottom + 1, left, bottom + 2, right},
          CellBox{top, left - 2, bottom, left - 1}, CellBox{top, right + 1, bottom, right + 2}}) {
        const bool isInside = beyond.top >= 0 && beyond.left >= 0 && beyond.bottom <= rows && beyond.right <= columns;
        if (isInside && shareAtLevel(cells, beyond, level) > mostAlikeBeyond) return false;
    }
    const bool isBar = ((top == 0 || bottom == rows) && right - left == columns) ||
                       ((left == 0 || right == columns) && bottom - top == rows);
    return !isBar || shareAtLevel(cells, {rows - bottom, columns - right, rows - top, columns - left}, level) < 0.6;
}

/// The box that ends in one cell of a row, is as high as that cell's flat column, and as wide as its neighbours allow.
CellBox widestBoxAt(const std::vector<SurveyCell>& cells, const std::vector<int>& heights, int row, int column) {
    const auto joins = [&](int other) {
        return heights[other] >= heights[column] && liesAt(cells[other], cells[column].least, flatTolerance);
    };
    CellBox box{row + 1 - heights[column], column, row + 1, column + 1};
    while (box.left > 0 && joins(box.left - 1)) --box.left;
    while (box.right < std::ssize(cells) && joins(box.right)) ++box.right;
    return box;
}

}  // namespace

bool hasPlainGround(const Survey& survey) {
    std::vector<SurveyCell> rim = survey.cells.front();
    rim.insert(rim.end(), survey.cells.back().begin(), survey.cells.back().end());
    for (const std::vector<SurveyCell>& row : survey.cells) rim.insert(rim.end(), {row.front(), row.back()});
    std::ranges::sort(rim, {}, &SurveyCell::most);
    const float level = rim[rim.size() / 2].most;
    const auto plain = std::ranges::count_if(rim, [&](const SurveyCell& cell) { return liesAt(cell, level, 3); });
    const CellBox all{0, 0, static_cast<int>(survey.cells.size()), static_cast<int>(survey.cells[0].size())};
    return 4 * plain >= 3 * std::ssize(rim) && shareAtLevel(survey.cells, all, level) > 0.2;
}

FlatPart findFlatPart(const Survey& survey) {
    const CellGrid& cells = survey.cells;
    const int columns = static_cast<int>(cells[0].size());
    // How many flat cells of one level end in each cell of the present row, counted upwards.
    std::vector<int> heights(columns);
    CellBox largest;
    for (int row = 0; row < std::ssize(cells); ++row) {
        const std::vector<SurveyCell>& own = cells[row];
        for (int column = 0; column < columns; ++column) {
            const float level = own[column].least;
            const bool goesOn = row > 0 && liesAt(cells[row - 1][column], level, flatTolerance);
            heights[column] = liesAt(own[column], level, flatTolerance) ? 1 + (goesOn ? heights[column] : 0) : 0;
        }
        for (int column = 0; column < columns; ++column) {
            if (heights[column] == 0) continue;
            const float level = own[column].least;
            const CellBox box = widestBoxAt(own, heights, row, column);
            if (box.area() > largest.area() && isFault(cells, box, level)) largest = box;
        }
    }
    const int width = static_cast<int>(survey.columns.size());
    const int height = static_cast<int>(survey.lines.size());
    FlatPart part{.x = largest.left * survey.cellSide, .y = largest.top * survey.cellSide};
    part.width = std::min(width, largest.right * survey.cellSide) - part.x;
    part.height = std::min(height, largest.bottom * survey.cellSide) - part.y;
    part.share = static_cast<double>(part.width) * part.height / width / height;
    return part;
}

}  // namespace burstlens::qa
