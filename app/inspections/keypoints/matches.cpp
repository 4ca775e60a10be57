#include "app/inspections/keypoints/matches.h"

#include <numbers>
#include <opencv2/calib3d.hpp>
#include <set>

#include "gpu/matching/matching.h"

namespace burstlens::inspections {
namespace {

constexpr int mostTrials = 10000;
constexpr double confidence = 0.999;
/// Of areas, either way.
constexpr double largestScale = 1e4;

}  // namespace

std::vector<Match> nearestMatches(const io::Features& first, const io::Features& second, Stream& stream) {
    if (second.keypoints.size() < 2) return {};
    const Buffer queries = upload(first.descriptors, stream);
    const Buffer candidates = upload(second.descriptors, stream);
    const auto viewOf = [](const Buffer& buffer, const io::Features& features) {
        return View<const float>{buffer.data<float>(),
                                 {0, 0, static_cast<int>(features.keypoints.size()), features.length},
                                 features.length};
    };
    std::vector<Match> matches;
    for (const Nearest& nearest : nearestDescriptors(viewOf(queries, first), viewOf(candidates, second), stream)) {
        // Between bits, the squared distance is the Hamming distance.
        const float best = first.binary ? nearest.best : std::sqrt(nearest.best);
        const float next = first.binary ? nearest.second : std::sqrt(nearest.second);
        const Keypoint& from = first.keypoints[matches.size()];
        const Keypoint& to = second.keypoints.at(nearest.index);
        matches.push_back({{from.x, from.y},
                           {to.x, to.y},
                           static_cast<int>(matches.size()),
                           nearest.index,
                           best,
                           next > 0 ? best / next : 1});
    }
    return matches;
}

std::optional<Homography> fitHomography(std::vector<Match>& matches, double tolerance) {
    // Many keypoints can have one nearest, and would all agree on a mapping onto that point. The best of them votes.
    std::map<std::pair<double, double>, const Match*> voters;
    for (const Match& match : matches) {
        const Match*& best = voters[{match.to.x, match.to.y}];
        if (best == nullptr || match.distance < best->distance) best = &match;
    }
    if (voters.size() < fewestInliers) return std::nullopt;
    std::vector<cv::Point2d> from;
    std::vector<cv::Point2d> to;
    for (const auto& [place, match] : voters) {
        from.emplace_back(match->from.x, match->from.y);
        to.emplace_back(match->to.x, match->to.y);
    }
    std::vector<std::uint8_t> agreeing;
    const cv::Mat found = cv::findHomography(from, to, cv::RANSAC, tolerance, agreeing, mostTrials, confidence);
    if (found.empty()) return std::nullopt;
    Homography homography{};
    std::copy_n(found.ptr<double>(), homography.size(), homography.begin());
    // Its scale is free, and its sign must put the matches in front of the horizon.
    const cv::Point2d inlier = from[std::max_element(agreeing.begin(), agreeing.end()) - agreeing.begin()];
    const double depth = homography[6] * inlier.x + homography[7] * inlier.y + homography[8];
    for (double& entry : homography) entry = depth < 0 ? -entry : entry;
    const double scale = std::abs(cv::determinant(found) / std::pow(depth, 3));
    std::set<std::pair<double, double>> targets;
    for (Match& match : matches) {
        match.inlier = distanceFrom(homography, match) <= tolerance;
        if (match.inlier) targets.emplace(std::round(match.to.x / tolerance), std::round(match.to.y / tolerance));
    }
    if (targets.size() >= fewestInliers && scale < largestScale && scale > 1 / largestScale) return homography;
    for (Match& match : matches) match.inlier = false;
    return std::nullopt;
}

double distanceFrom(const Homography& homography, const Match& match) {
    const Point mapped = transformed(homography, match.from);
    return std::hypot(mapped.x - match.to.x, mapped.y - match.to.y);
}

LocalMapping linearise(const Homography& homography, Point at) {
    const Homography& h = homography;
    const Point to = transformed(h, at);
    const double depth = h[6] * at.x + h[7] * at.y + h[8];
    // The Jacobian's columns: where a step to the right and a step down lead.
    Point right{(h[0] - to.x * h[6]) / depth, (h[3] - to.y * h[6]) / depth};
    const Point down{(h[1] - to.x * h[7]) / depth, (h[4] - to.y * h[7]) / depth};
    const double area = right.x * down.y - right.y * down.x;
    if (area < 0) right = {-right.x, -right.y};
    // The sum and the difference of its singular values.
    const double sum = std::hypot(right.x + down.y, right.y - down.x);
    const double gap = std::hypot(right.x - down.y, right.y + down.x);
    return {.at = at,
            .shift = {to.x - at.x, to.y - at.y},
            .rotationDegrees = std::atan2(right.y - down.x, right.x + down.y) * 180 / std::numbers::pi,
            .scale = std::sqrt(std::abs(area)),
            .stretch = (sum + gap) / (sum - gap),
            .isMirrored = area < 0};
}

}  // namespace burstlens::inspections
