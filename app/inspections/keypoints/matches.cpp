#include "app/inspections/keypoints/matches.h"

#include <numbers>
#include <numeric>
#include <opencv2/calib3d.hpp>
#include <set>
#include <span>

#include "gpu/matching/matching.h"
#include "gpu/runtime/parallel.h"

namespace burstlens::inspections {
namespace {

constexpr int mostTrials = 10000;
constexpr double confidence = 0.999;
/// Of areas, either way.
constexpr double largestScale = 1e4;
/// RANSAC's chances depend on the share of inliers and not on their number, so it gets an even choice of at most this
/// many.
constexpr std::size_t mostSampledVoters = 800;

/// The normal equations of a Gauss-Newton step for a homography whose last entry stays 1. The derivatives of the two
/// coordinates share the factors (x, y, 1) / depth, whose products are summed once.
class NormalEquations {
public:
    void add(const cv::Vec3d& factors, const cv::Vec2d& mapped, const cv::Vec2d& miss) {
        const cv::Matx33d outer = factors * factors.t();
        plain_ += outer;
        byX_ += outer * mapped[0];
        byY_ += outer * mapped[1];
        bySquare_ += outer * mapped.dot(mapped);
        gradient_[0] += factors * miss[0];
        gradient_[1] += factors * miss[1];
        gradient_[2] -= factors * miss.dot(mapped);
    }

    void add(const NormalEquations& other) {
        plain_ += other.plain_;
        byX_ += other.byX_;
        byY_ += other.byY_;
        bySquare_ += other.bySquare_;
        for (std::size_t i = 0; i < gradient_.size(); ++i) gradient_.at(i) += other.gradient_.at(i);
    }

    /// The change of the first eight entries. A singular system gives zeros.
    cv::Vec<double, 8> solve() const {
        cv::Matx<double, 8, 8> normal;
        cv::Vec<double, 8> right;
        for (int i = 0; i < 8; ++i) {
            right[i] = gradient_.at(i / 3)[i % 3];
            for (int j = 0; j <= i; ++j) normal(i, j) = normal(j, i) = lowerEntry(i, j);
        }
        return normal.solve(right, cv::DECOMP_CHOLESKY);
    }

private:
    double lowerEntry(int i, int j) const {
        if (j >= 6) return bySquare_(i % 3, j % 3);
        if (i >= 6) return -(j < 3 ? byX_ : byY_)(i % 3, j % 3);
        return i / 3 == j / 3 ? plain_(i % 3, j % 3) : 0;
    }

    cv::Matx33d plain_;
    cv::Matx33d byX_;
    cv::Matx33d byY_;
    cv::Matx33d bySquare_;
    std::array<cv::Vec3d, 3> gradient_;
};

NormalEquations equationsOfAgreeing(std::span<const Match> voters, const cv::Matx33d& homography, double tolerance) {
    NormalEquations equations;
    for (const Match& match : voters) {
        const cv::Vec3d from(match.from.x, match.from.y, 1);
        const cv::Vec3d image = homography * from;
        const cv::Vec2d mapped(image[0] / image[2], image[1] / image[2]);
        const cv::Vec2d miss = cv::Vec2d(match.to.x, match.to.y) - mapped;
        if (miss.dot(miss) <= tolerance * tolerance) equations.add(from / image[2], mapped, miss);
    }
    return equations;
}

/// Least squares over all voters that agree. They are summed in fixed parts, so any number of threads gives the same
/// bits.
cv::Matx33d refine(cv::Matx33d homography, std::span<const Match> voters, double tolerance) {
    constexpr int steps = 2;
    constexpr std::size_t partSize = 2048;
    std::vector<NormalEquations> parts(divideUp(voters.size(), partSize));
    for (int step = 0; step < steps; ++step) {
        parallelFor(static_cast<int>(parts.size()), [&](int part) {
            const std::span rest = voters.subspan(part * partSize);
            parts[part] = equationsOfAgreeing(rest.first(std::min(rest.size(), partSize)), homography, tolerance);
        });
        NormalEquations equations;
        for (const NormalEquations& part : parts) equations.add(part);
        const cv::Vec<double, 8> change = equations.solve();
        for (int i = 0; i < 8; ++i) homography.val[i] += change[i];
    }
    return homography;
}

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

std::vector<int> orderByTarget(const std::vector<Match>& matches) {
    std::vector<int> order(matches.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](int place) {
        const Match& match = matches[place];
        return std::tuple(match.to.x, match.to.y, match.distance, place);
    });
    return order;
}

std::vector<Match> chooseVoters(const std::vector<Match>& matches, const std::vector<int>& byTarget, double ratio) {
    std::vector<Match> voters;
    voters.reserve(matches.size());
    for (const int place : byTarget) {
        const Match& match = matches[place];
        if (match.ratio < ratio && (voters.empty() || voters.back().to != match.to)) voters.push_back(match);
    }
    return voters;
}

std::optional<Homography> fitHomography(const std::vector<Match>& voters, std::vector<Match>& matches,
                                        double tolerance) {
    if (voters.size() < fewestInliers) return std::nullopt;
    const std::size_t step = divideUp(voters.size(), mostSampledVoters);
    std::vector<cv::Point2d> from;
    std::vector<cv::Point2d> to;
    for (std::size_t index = 0; index < voters.size(); index += step) {
        from.emplace_back(voters[index].from.x, voters[index].from.y);
        to.emplace_back(voters[index].to.x, voters[index].to.y);
    }
    std::vector<std::uint8_t> agreeing;
    cv::Mat found = cv::findHomography(from, to, cv::RANSAC, tolerance, agreeing, mostTrials, confidence);
    if (found.empty()) return std::nullopt;
    if (step > 1) found = cv::Mat(refine(found, voters, tolerance));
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
        if (match.inlier && targets.size() < fewestInliers)
            targets.emplace(std::round(match.to.x / tolerance), std::round(match.to.y / tolerance));
    }
    if (targets.size() >= fewestInliers && scale < largestScale && scale > 1 / largestScale) return homography;
    for (Match& match : matches) match.inlier = false;
    return std::nullopt;
}

double distanceFrom(const Homography& homography, const Match& match) {
    const Point mapped = transformed(homography, match.from);
    const Point miss{mapped.x - match.to.x, mapped.y - match.to.y};
    return std::sqrt(miss.x * miss.x + miss.y * miss.y);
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
