// The faults that show in the sums over whole lines and columns.
#include <algorithm>
#include <cmath>

#include "app/qa/pixels/faults.h"

namespace burstlens::qa {
namespace {

/// Sensors and codecs often pad this many lines at an edge.
constexpr int paddedLines = 3;
constexpr int jpegBlock = 8;
/// A line with less data, as at the corner of a map tile's collar, shows nothing.
constexpr double fewestPairs = 32;

double deviationOf(const LineSums& line) {
    const double mean = line.levels / line.count;
    return std::sqrt(std::max(0.0, line.squares / line.count - mean * mean));
}

double stepAcross(const LineSums& line) { return line.across / line.pairs; }

/// Whether a line holds one level, but for what compression adds beside its neighbour.
bool isPlainBeside(const LineSums& line, const LineSums& neighbour) {
    return std::min(line.pairs, neighbour.pairs) >= fewestPairs &&
           deviationOf(line) < std::clamp(deviationOf(neighbour) / 6, 0.01, 5.0);
}

bool isLikeTheOneBefore(const LineSums& line) {
    // A line with little in it is like the one before by nature.
    const double detail = line.along / line.count;
    return line.pairs >= fewestPairs && detail > 0.7 && stepAcross(line) < 0.5 * detail;
}

std::ptrdiff_t countRules(const std::vector<LineSums>& lines) {
    std::vector<double> steps;
    for (const LineSums& line : lines) {
        if (line.pairs >= fewestPairs) steps.push_back(stepAcross(line));
    }
    if (steps.empty()) return 0;
    std::ranges::sort(steps);
    return steps.end() - std::ranges::upper_bound(steps, std::max(20.0, 4 * steps[steps.size() / 2]));
}

double blockingAlong(const std::vector<LineSums>& lines) {
    std::array<double, jpegBlock> steps{};
    std::array<double, jpegBlock> pairs{};
    for (std::size_t index = 0; index < lines.size(); ++index) {
        steps[index % jpegBlock] += lines[index].smallAcross;
        pairs[index % jpegBlock] += lines[index].pairs;
    }
    for (std::size_t phase = 0; phase < steps.size(); ++phase) steps[phase] /= std::max(1.0, pairs[phase]);
    // A cropped picture has its grid anywhere. Against the second highest, an enlargement by 2 or 4 shows nothing.
    std::ranges::sort(steps, std::greater());
    // Steps show most on smooth ground.
    return (steps[0] - steps[1]) / std::sqrt(steps[1] + 0.25);
}

}  // namespace

std::vector<int> findDroppedLines(const std::vector<LineSums>& lines) {
    std::vector<int> dropped;
    const int end = static_cast<int>(lines.size()) - paddedLines;
    for (int first = paddedLines; first < end; ++first) {
        const LineSums& before = lines[first - 1];
        int after = first;
        while (after < end && isPlainBeside(lines[after], before) && (after == first || stepAcross(lines[after]) < 4))
            ++after;
        if (after == first || after == end || lines[after + 1].pairs < fewestPairs) continue;
        // The scene breaks off, and then goes on. Plain sky between two bands of cloud comes and goes gently.
        const double jump = std::min(stepAcross(lines[first]), stepAcross(lines[after]));
        const double usual = std::min(stepAcross(before), stepAcross(lines[after + 1]));
        if (jump < 6 || jump < 2 * usual || !isPlainBeside(lines[after - 1], lines[after])) continue;
        for (; first < after; ++first) dropped.push_back(first);
    }
    return dropped;
}

std::vector<int> findRepeatedLines(const std::vector<LineSums>& lines) {
    std::vector<int> repeated;
    const int end = static_cast<int>(lines.size()) - paddedLines;
    for (int first = paddedLines; first < end; ++first) {
        int after = first;
        double steps = 0;
        for (; after < end && isLikeTheOneBefore(lines[after]); ++after) steps += stepAcross(lines[after]);
        if (after == first) continue;
        // Compression makes copies differ a little, but it also makes the lines within one of its blocks alike. Upright
        // stripes in the scene do that too, but they do not end with a jump.
        const double step = steps / (after - first);
        const double detail = lines[after].along / lines[after].count;
        const bool endsWithJump = stepAcross(lines[after]) > std::max(3.5 * step, detail);
        const bool isNoBlock = after - first >= jpegBlock || step < 0.12 * detail ||
                               (after % jpegBlock != 0 && stepAcross(lines[first - 1]) > 2 * step);
        const bool isCopied = steps == 0 || (endsWithJump && isNoBlock);
        for (; first < after; ++first) {
            if (isCopied) repeated.push_back(first);
        }
    }
    return repeated;
}

bool isRuled(const Survey& survey) { return std::min(countRules(survey.lines), countRules(survey.columns)) >= 4; }

double measureBlocking(const Survey& survey) {
    return std::min(blockingAlong(survey.lines), blockingAlong(survey.columns));
}

}  // namespace burstlens::qa
