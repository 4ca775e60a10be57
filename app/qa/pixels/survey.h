#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

/// The faults that one picture's own pixels show. Values are levels, from 0 for black to 255 for white, and NaN is
/// no-data.
namespace burstlens::qa {

/// Sums over one line or one column of grey levels.
struct LineSums {
    double count = 0;
    double levels = 0;
    double squares = 0;
    double along = 0;   ///< Of the steps between its own neighbouring pixels.
    double across = 0;  ///< Of the steps from the line before.
    /// The same, with each step cut off at a height that leaves a scene's edges little weight.
    double smallAcross = 0;
    double pairs = 0;  ///< How many steps `across` has.
};

/// The grey levels of one cell of a coarse grid.
struct SurveyCell {
    float least = std::numeric_limits<float>::infinity();
    float most = -std::numeric_limits<float>::infinity();
    bool hasHole = false;
};

/// A picture's coarsest view has this many squares a side.
inline constexpr std::size_t coarseSide = 12;
using CoarseSums = std::array<double, coarseSide * coarseSide>;

struct ChannelSums {
    double levels = 0;
    double squares = 0;
    CoarseSums coarse{};
};

/// What one pass over a picture keeps of it. Its memory grows with the picture's sides, and not with its area.
class Survey {
public:
    Survey(int width, int height);

    /// Takes the next line, as one channel or as red, green and blue.
    void addLine(const std::vector<std::span<const float>>& lineOfChannels);

    /// The mean grey levels of the coarsest view, which outlast resizing and compression.
    std::vector<std::uint8_t> signature() const;

    std::vector<LineSums> lines;
    std::vector<LineSums> columns;
    int cellSide = 0;
    std::vector<std::vector<SurveyCell>> cells;
    /// Squares of grey levels at full detail, spread evenly over the picture.
    std::vector<std::vector<float>> patches;
    int patchSide = 0;
    std::vector<ChannelSums> channels;
    /// How many pixels have each level in their brightest channel.
    std::array<std::int64_t, 256> brightest{};
    std::array<std::int64_t, 256> greys{};
    CoarseSums coarsePixels{};
    std::int64_t pixels = 0;  ///< Those with data.

private:
    void addChannels(const std::vector<std::span<const float>>& lineOfChannels);
    void addGrey();
    void addToPatches();

    int line_ = 0;
    std::vector<float> grey_;
    std::vector<float> greyBefore_;
    std::vector<int> patchLefts_;
    std::vector<int> patchTops_;
    CoarseSums coarseGreys_{};
};

}  // namespace burstlens::qa
