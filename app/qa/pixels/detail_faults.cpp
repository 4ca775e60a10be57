// The faults that show in patches at full detail.
#include <algorithm>
#include <cmath>
#include <numbers>
#include <opencv2/core.hpp>
#include <opencv2/imgproc.hpp>

#include "app/qa/pixels/faults.h"

namespace burstlens::qa {
namespace {

/// Those without holes.
std::vector<cv::Mat1f> wholePatches(const Survey& survey) {
    std::vector<cv::Mat1f> whole;
    for (const std::vector<float>& levels : survey.patches) {
        if (std::ranges::none_of(levels, [](float level) { return std::isnan(level); }))
            whole.emplace_back(cv::Mat(levels).reshape(1, survey.patchSide));
    }
    return whole;
}

std::vector<cv::Mat1f> blocksOf(const Survey& survey, int side) {
    std::vector<cv::Mat1f> blocks;
    for (const std::vector<float>& levels : survey.patches) {
        const cv::Mat1f patch = cv::Mat(levels).reshape(1, survey.patchSide);
        for (int top = 0; top < patch.rows; top += side) {
            for (int left = 0; left < patch.cols; left += side) {
                const cv::Mat1f block = patch(cv::Rect(left, top, side, side));
                if (cv::checkRange(block)) blocks.push_back(block);
            }
        }
    }
    return blocks;
}

bool hasFewLevels(const Survey& survey) {
    std::array counts = survey.greys;
    std::ranges::sort(counts, std::greater());
    return 100 * (counts[0] + counts[1] + counts[2]) >= 92 * survey.pixels && 50 * counts[1] >= survey.pixels;
}

/// How many pixels equal both the one above and the one to the left, and how many were looked at.
std::pair<int, int> countEvenPixels(const cv::Mat1f& block, bool countsBlackAndWhite) {
    int even = 0;
    int all = 0;
    for (int y = 1; y < block.rows; ++y) {
        for (int x = 1; x < block.cols; ++x) {
            if (!countsBlackAndWhite && (block(y, x) >= 253 || block(y, x) == 0)) continue;
            ++all;
            even += block(y, x) == block(y - 1, x) && block(y, x) == block(y, x - 1) ? 1 : 0;
        }
    }
    return {even, all};
}

double quantileOf(std::vector<double> values, double share) {
    const auto at = values.begin() + std::lround(share * static_cast<double>(values.size() - 1));
    std::nth_element(values.begin(), at, values.end());
    return *at;
}

/// The mean square of the three details of one step of the orthonormal Haar transform. `block` becomes the rest.
double takeHaarDetails(cv::Mat1f& block) {
    cv::Mat1f coarse(block.rows / 2, block.cols / 2);
    double squares = 0;
    for (int y = 0; y < coarse.rows; ++y) {
        for (int x = 0; x < coarse.cols; ++x) {
            const std::array four{block(2 * y, 2 * x), block(2 * y, 2 * x + 1), block(2 * y + 1, 2 * x),
                                  block(2 * y + 1, 2 * x + 1)};
            coarse(y, x) = (four[0] + four[1] + four[2] + four[3]) / 2;
            for (const float level : four) squares += std::pow(level - coarse(y, x) / 2, 2);
        }
    }
    block = coarse;
    return squares / 3 / static_cast<double>(coarse.total());
}

cv::Mat1f slopesAt(const cv::Mat1f& patch, double sigma) {
    cv::Mat1f smooth;
    cv::Mat1f alongX;
    cv::Mat1f alongY;
    cv::GaussianBlur(patch, smooth, {}, sigma);
    cv::Sobel(smooth, alongX, CV_32F, 1, 0, 1, 0.5);
    cv::Sobel(smooth, alongY, CV_32F, 0, 1, 1, 0.5);
    cv::magnitude(alongX, alongY, smooth);
    return smooth;
}

/// The mean over the patches of the logarithm of each one's power spectrum.
cv::Mat1f meanLogSpectrum(const std::vector<cv::Mat1f>& patches) {
    cv::Mat1f window;
    cv::createHanningWindow(window, patches[0].size(), CV_32F);
    cv::Mat1f sum(window.size(), 0.0F);
    double weights = 0;
    for (const cv::Mat1f& patch : patches) {
        cv::Mat spectrum;
        cv::dft((patch - cv::mean(patch)).mul(window), spectrum, cv::DFT_COMPLEX_OUTPUT);
        std::array<cv::Mat, 2> parts;
        cv::split(spectrum, parts.data());
        cv::Mat1f power = parts[0].mul(parts[0]) + parts[1].mul(parts[1]) + 0.02 * static_cast<double>(patch.total());
        cv::log(power, power);
        // A patch of plain sky says nothing of the blur.
        const double weight = cv::norm(patch.colRange(1, patch.cols), patch.colRange(0, patch.cols - 1), cv::NORM_L1) +
                              cv::norm(patch.rowRange(1, patch.rows), patch.rowRange(0, patch.rows - 1), cv::NORM_L1);
        sum += weight * power;
        weights += weight;
    }
    return sum / std::max(1.0, weights);
}

/// The places of the cepstrum's deepest few dips, if they are deeper than chance makes them.
std::vector<cv::Point> findDips(const std::vector<cv::Mat1f>& patches) {
    constexpr double shortestSmear = 7;
    constexpr std::size_t mostDips = 4;
    cv::Mat spectrum;
    cv::Mat1f cepstrum;
    cv::dft(meanLogSpectrum(patches), spectrum, cv::DFT_SCALE | cv::DFT_COMPLEX_OUTPUT);
    cv::extractChannel(spectrum, cepstrum, 0);
    const int side = cepstrum.rows;
    const double leastDip = std::max(0.02, 9 / (side * std::sqrt(patches.size())));
    const auto valueAt = [&](cv::Point place) { return cepstrum(place.y, (place.x + side) % side); };
    std::vector<cv::Point> dips;
    for (int y = 0; y < side / 2; ++y) {
        for (int x = y == 0 ? 0 : 1 - side / 2; x < side / 2; ++x) {
            if (std::hypot(x, y) >= shortestSmear && valueAt({x, y}) < -leastDip) dips.emplace_back(x, y);
        }
    }
    std::ranges::stable_sort(dips, {}, valueAt);
    dips.resize(std::min(dips.size(), mostDips));
    return dips;
}

/// The sum of the squared second differences at two pixels' distance, along a direction.
double roughnessAlong(const std::vector<cv::Mat1f>& patches, double radians) {
    const cv::Point2f step(static_cast<float>(2 * std::cos(radians)), static_cast<float>(2 * std::sin(radians)));
    double sum = 0;
    for (const cv::Mat1f& patch : patches) {
        const cv::Point2f middle(static_cast<float>(patch.cols - 1) / 2, static_cast<float>(patch.rows - 1) / 2);
        std::array<cv::Mat1f, 3> shifted;
        for (int index = 0; index < 3; ++index)
            cv::getRectSubPix(patch, patch.size() - cv::Size(8, 8), middle + (index - 1) * step, shifted[index]);
        sum += cv::norm(shifted[0] - 2 * shifted[1] + shifted[2], cv::NORM_L2SQR);
    }
    return sum;
}

}  // namespace

bool isDrawn(const Survey& survey) {
    const std::vector<cv::Mat1f> blocks = blocksOf(survey, 8);
    std::vector<double> contrasts;
    for (const cv::Mat1f& block : blocks) {
        const auto [least, most] = std::minmax_element(block.begin(), block.end());
        contrasts.push_back(*most - *least);
    }
    if (blocks.empty() || isWashedOut(survey)) return false;
    // A mask's classes may be as little as one level apart. The few levels of a dark photograph are often even too.
    const bool isFaint = std::ranges::max(contrasts) < 128;
    const double edgeContrast = std::min(32.0, std::ranges::max(contrasts) / 4);
    const auto calm = std::ranges::count_if(contrasts, [&](double contrast) { return contrast <= edgeContrast / 32; });
    if (5 * calm < std::ssize(blocks)) return false;
    if (!isFaint && (hasFewLevels(survey) || (isRuled(survey) && measureBurntShare(survey) > 0.25))) return true;
    // Burnt-out parts and dropped lines are even too, so white and black count only as the ground of a page.
    const bool countsEnds = isFaint || hasPlainGround(survey);
    if (!countsEnds && measureBurntShare(survey) > 0.5) return false;
    double even = 0;
    double all = 0;
    for (std::size_t index = 0; index < blocks.size(); ++index) {
        if (contrasts[index] <= edgeContrast) continue;
        const auto [ownEven, ownAll] = countEvenPixels(blocks[index], countsEnds);
        even += ownEven;
        all += ownAll;
    }
    return even >= (isFaint ? 0.5 : 0.2) * all;
}

std::optional<double> measureGrain(const Survey& survey) {
    std::vector<std::pair<double, double>> details;
    for (cv::Mat1f block : blocksOf(survey, 16)) {
        // Black and white clip the noise away.
        if (const double mean = cv::mean(block)[0]; mean < 8 || mean > 240) continue;
        const double fine = takeHaarDetails(block);
        details.emplace_back(fine, takeHaarDetails(block));
    }
    if (details.size() < 8) return std::nullopt;
    std::ranges::sort(details, {}, [](const auto& own) { return own.first + own.second; });
    details.resize(std::max<std::size_t>(4, details.size() / 8));
    double fine = 0;
    double coarse = 0;
    for (const auto& own : details) {
        fine += own.first / static_cast<double>(details.size());
        coarse += own.second / static_cast<double>(details.size());
    }
    // White noise is as strong at every scale. A scene's own detail is at least three times as strong at twice the
    // size, so the two can be told apart.
    return std::sqrt(std::clamp((3 * fine - coarse) / 2, 0.0, fine));
}

std::optional<double> measureEdgeBlur(const Survey& survey) {
    // An edge of width w has a slope in proportion to 1 / sqrt(w² + σ²) after smoothing by σ. Two σ give w.
    constexpr double fineSigma = 0.7;
    constexpr double coarseSigma = 2;
    constexpr double leastSlope = 3;
    constexpr int margin = 6;
    std::vector<std::pair<double, double>> edges;
    for (const cv::Mat1f& patch : wholePatches(survey)) {
        const cv::Mat1f fine = slopesAt(patch, fineSigma);
        const cv::Mat1f coarse = slopesAt(patch, coarseSigma);
        for (int top = margin; top + 16 + margin <= patch.rows; top += 16) {
            for (int left = margin; left + 16 + margin <= patch.cols; left += 16) {
                const cv::Rect block(left, top, 16, 16);
                const double slope = cv::norm(fine(block), cv::NORM_INF);
                if (slope > leastSlope) edges.emplace_back(slope, slope / cv::norm(coarse(block), cv::NORM_INF));
            }
        }
    }
    if (edges.size() < 8) return std::nullopt;
    // The steepest edges are those in focus, if any is.
    std::ranges::sort(edges, std::greater());
    edges.resize(std::max<std::size_t>(8, edges.size() / 10));
    std::vector<double> ratios;
    for (const auto& [slope, ratio] : edges) ratios.push_back(ratio * ratio);
    const double ratio = std::max(1.02, quantileOf(ratios, 0.7));
    return std::sqrt(std::max(0.0, (coarseSigma * coarseSigma - ratio * fineSigma * fineSigma) / (ratio - 1)));
}

MotionBlur findMotionBlur(const Survey& survey) {
    // A smear of length L puts zeros into the spectrum at every 1 / L, which is a dip at L in the cepstrum.
    const std::vector<cv::Mat1f> patches = wholePatches(survey);
    if (patches.empty() || survey.patchSide < 128) return {};
    const std::vector<cv::Point> dips = findDips(patches);
    if (dips.empty()) return {};
    std::vector<cv::Mat1f> smooth;
    for (const cv::Mat1f& patch : patches) cv::GaussianBlur(patch, smooth.emplace_back(), {}, 1);
    MotionBlur found;
    for (const cv::Point smear : dips) {
        // Print and brickwork make dips too, and grass is smooth along one direction. Only a smear does both.
        const double radians = std::atan2(smear.y, smear.x);
        const double strength =
            roughnessAlong(smooth, radians + std::numbers::pi / 2) / std::max(1.0, roughnessAlong(smooth, radians));
        if (strength > found.strength)
            found = {strength, cv::norm(smear), std::fmod(180 - radians * 180 / std::numbers::pi, 180)};
    }
    return found;
}

}  // namespace burstlens::qa
