#include "app/qa/plan.h"

#include <filesystem>
#include <set>
#include <utility>

#include "app/engine/context.h"
#include "app/engine/file_error.h"
#include "app/engine/md5.h"
#include "app/io/phase/phase_names.h"
#include "app/io/readers.h"
#include "app/io/stack_files.h"

namespace burstlens::qa {
namespace {

namespace fs = std::filesystem;

/// Two products are of one frame if this share of the smaller one's extent lies in the other's.
constexpr double leastSharedGround = 0.25;
/// The boxes around neighbouring bursts overlap by up to a half, since bursts lie aslant.
constexpr double leastSharedOfBurst = 0.75;
/// Longer than a pass, and shorter than any repeat.
constexpr double sameDateDays = 0.1;

/// All that pairing needs of a product.
struct Pass {
    std::size_t item = 0;
    std::set<int> tracks;
    std::string kind;
    double day = 0;
    double leastShared = leastSharedGround;
    std::optional<int> burstId;  ///< Of a single burst.
    std::array<double, 2> latitudes{90, -90};
    std::array<double, 2> longitudes{1e3, -1e3};

    bool covers(const Pass& other) const {
        const bool track =
            tracks.empty() || other.tracks.empty() ||
            std::any_of(tracks.begin(), tracks.end(), [&](int one) { return other.tracks.contains(one); });
        const auto shared = [](const std::array<double, 2>& a, const std::array<double, 2>& b) {
            const double turn = 360 * std::round((a[0] - b[0]) / 360);
            return std::max(0.0, std::min(a[1], b[1] + turn) - std::max(a[0], b[0] + turn)) /
                   std::max(1e-9, std::min(a[1] - a[0], b[1] - b[0]));
        };
        if (burstId && other.burstId) return kind == other.kind && burstId == other.burstId;
        return track && kind == other.kind &&
               shared(latitudes, other.latitudes) * shared(longitudes, other.longitudes) >= leastShared;
    }
};

std::optional<Pass> passOf(const QaItem& item, std::size_t index) {
    try {
        const Product product = io::openProduct(item.path);
        const Acquisition* date = product.satelliteDate();
        if (date == nullptr || !date->hasBurstGeometry()) return std::nullopt;
        const Overpass& overpass = *date->overpass;
        Pass pass{.item = index,
                  .tracks = {overpass.tracks.begin(), overpass.tracks.end()},
                  .kind = overpass.mode + overpass.direction,
                  .day = secondsBetween(Instant(), overpass.start) / 86400};
        // A single burst comes with its whole swath's grid, which has a row of points at each burst's start.
        const Swath& first = *date->channels[0].annotation;
        const bool isOneBurst = date->channels.size() == 1 && first.bursts.size() == 1;
        const double burstSeconds = first.linesPerBurst * first.lineInterval;
        if (isOneBurst) {
            pass.kind += first.name + first.polarisation;
            pass.burstId = first.bursts[0].id;
            pass.leastShared = leastSharedOfBurst;
        }
        for (const RadarChannel& channel : date->channels) {
            for (const GridPoint& point : channel.annotation->grid) {
                if (isOneBurst && std::abs(point.time - first.bursts[0].start - burstSeconds / 2) > 0.7 * burstSeconds)
                    continue;
                const double longitude =
                    unwrapLongitude(point.ground.longitude, date->channels[0].annotation->grid.at(0).ground.longitude);
                pass.latitudes = {std::min(pass.latitudes[0], point.ground.latitude),
                                  std::max(pass.latitudes[1], point.ground.latitude)};
                pass.longitudes = {std::min(pass.longitudes[0], longitude), std::max(pass.longitudes[1], longitude)};
            }
        }
        return pass;
    } catch (const std::exception&) {
        return std::nullopt;  // Its own row says why.
    }
}

/// The indices of the images that are named after days, by their folders and then by their paths.
std::map<std::string, std::map<std::string, std::size_t>> datedImages(const std::vector<QaItem>& items) {
    std::map<std::string, std::map<std::string, std::size_t>> imagesByFolder;
    for (std::size_t index = 0; index < items.size(); ++index) {
        const std::string& path = items[index].path;
        if (items[index].kind != "image" || io::daysInName(io::shortName(path)).empty()) continue;
        const io::PhaseNaming* naming = io::phaseNamingOf(path);
        if (naming != nullptr && naming->kind == PhaseKind::Wrapped) continue;
        imagesByFolder[folderOfSet(path, naming != nullptr)][path] = index;
    }
    return imagesByFolder;
}

/// Adds a stack for each folder of unwrapped interferograms, and gives the dates of each folder of complex images.
std::vector<Pass> findStacks(std::vector<QaItem>& items) {
    std::vector<Pass> passes;
    for (auto& [folder, images] : datedImages(items)) {
        const auto isUnwrapped = [](const auto& image) { return io::phaseNamingOf(image.first) != nullptr; };
        const bool areUnwrapped = std::ranges::any_of(images, isUnwrapped);
        if (areUnwrapped) std::erase_if(images, std::not_fn(isUnwrapped));
        std::vector<std::string> paths;
        for (const auto& [path, index] : images) paths.push_back(path);
        if (!io::areDates(paths)) continue;
        QaItem stack{.kind = "stack", .path = folder};
        for (const auto& [path, index] : images) {
            stack.id = md5Of(stack.id + items[index].id);
            stack.files.push_back(items[index].files[0]);
            if (areUnwrapped) continue;
            const Instant day = io::daysInName(io::shortName(path))[0];
            items[index].date = isoDayText(day);
            passes.push_back(
                {.item = index, .kind = folder, .day = secondsBetween(Instant(), day) / 86400, .leastShared = 0});
        }
        if (areUnwrapped) items.push_back(stack);
    }
    return passes;
}

}  // namespace

std::string folderOfSet(const std::string& path, bool isInterferogram) {
    fs::path folder = fs::path(path).parent_path();
    if (isInterferogram && io::datesInName(folder.filename().string())) folder = folder.parent_path();
    return folder.empty() ? "." : folder.string();
}

Plan planCheck(const std::vector<std::string>& paths, const Patterns& patterns, int neighbours,
               const std::string& results, Context& context) {
    Plan plan = walkDelivery(paths, patterns, results);
    std::vector<QaItem>& items = plan.items;
    if (items.empty())
        throw FileError(joined(paths), patterns.include.empty() && patterns.exclude.empty()
                                           ? "there is no product or image here"
                                           : "the patterns leave no product or image to check");
    std::vector<Pass> passes = findStacks(items);
    for (std::size_t index = 0; index < items.size(); ++index) {
        if (items[index].kind != "acquisition") continue;
        context.checkpoint({"Pairing", static_cast<double>(index) / static_cast<double>(items.size())});
        if (const auto pass = passOf(items[index], index)) passes.push_back(*pass);
    }
    std::stable_sort(passes.begin(), passes.end(), [](const Pass& a, const Pass& b) { return a.day < b.day; });
    for (auto first = passes.begin(); first != passes.end(); ++first) {
        double lastDay = first->day;
        int dates = 0;
        for (auto second = first + 1; second != passes.end(); ++second) {
            if (second->day - first->day < sameDateDays || !first->covers(*second)) continue;
            if (second->day - std::exchange(lastDay, second->day) > sameDateDays && ++dates > neighbours) break;
            const QaItem a = items[first->item];
            const QaItem b = items[second->item];
            items.push_back(
                {md5Of(a.id + b.id), "pair", a.path + " + " + b.path, {a.files[0], b.files[0]}, {a.id, b.id}});
        }
    }
    return plan;
}

std::string stampOf(const std::vector<std::string>& files) {
    std::vector<std::string> stamps;
    for (const fs::path path : files) {
        std::error_code ignored;
        stamps.push_back(joined({path.filename().string(), std::to_string(fs::file_size(path, ignored)),
                                 std::to_string(fs::last_write_time(path, ignored).time_since_epoch().count())}));
    }
    std::ranges::sort(stamps);
    return md5Of(joined(stamps));
}

}  // namespace burstlens::qa
