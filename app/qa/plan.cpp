#include "app/qa/plan.h"

#include <filesystem>
#include <set>
#include <utility>

#include "app/engine/context.h"
#include "app/engine/file_error.h"
#include "app/engine/md5.h"
#include "app/io/burst_list/burst_list.h"
#include "app/io/readers.h"

namespace burstlens::qa {
namespace {

namespace fs = std::filesystem;

/// Two products are of one frame if this share of the smaller one's extent lies in the other's.
constexpr double leastSharedGround = 0.25;
/// Longer than a pass, and shorter than any repeat.
constexpr double sameDateDays = 0.1;

bool isWanted(const fs::path& file) {
    static const std::set<std::string> extensions{".png", ".jpg", ".jpeg", ".tif", ".tiff", ".jp2",  ".webp", ".bmp",
                                                  ".pgm", ".ppm", ".zip",  ".h5",  ".slc",  ".rslc", ".dim",  ".img"};
    return extensions.contains(lowerCase(file.extension().string()));
}

std::vector<fs::path> sortedEntries(const fs::path& folder, std::error_code& error) {
    std::vector<fs::path> entries;
    for (fs::directory_iterator at(folder, error); !error && at != fs::directory_iterator(); at.increment(error)) {
        if (!at->path().filename().string().starts_with('.')) entries.push_back(at->path());
    }
    std::sort(entries.begin(), entries.end());
    return entries;
}

class Walk {
public:
    explicit Walk(const std::string& results) : results_(results) {}

    std::vector<QaItem> items;

    void visit(const fs::path& path, bool named) {
        std::error_code error;
        const bool folder = fs::is_directory(path, error);
        if (!folder && !named && !isWanted(path)) return;
        // A folder once, whatever links lead to it. A link to a file is an item of its own.
        if (!seen_.insert(folder ? fs::canonical(path, error).string() : session::relativePath(path.string(), results_))
                 .second)
            return;
        const bool product = folder ? lowerCase(io::shortName(path.string())).ends_with(".safe") ||
                                          fs::exists(path / "manifest.safe", error)
                                    : lowerCase(path.extension().string()) == ".zip";
        if (product) return add("acquisition", path);
        if (folder ? fs::exists(path / io::burstListFileName, error) : path.extension() == ".json")
            return add("pair", path);
        if (!folder) return add("image", path);
        // The bands of a SNAP product, and the results of a check, are no items.
        if (!named &&
            (fs::exists(fs::path(path).replace_extension(".dim"), error) || fs::equivalent(path, results_, error)))
            return;
        error.clear();
        const std::vector<fs::path> entries = sortedEntries(path, error);
        if (error) add("image", path);  // Its row will say why it cannot be read.
        for (const fs::path& entry : entries) visit(entry, false);
    }

private:
    void add(const char* kind, const fs::path& path) {
        const std::string file = session::relativePath(path.string(), results_);
        items.push_back({md5Of(file), kind, path.string(), {file}});
    }

    std::string results_;
    std::set<std::string> seen_;
};

/// All that pairing needs of a product.
struct Pass {
    std::size_t item = 0;
    std::set<int> tracks;
    std::string kind;
    double day = 0;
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
        return track && kind == other.kind &&
               shared(latitudes, other.latitudes) * shared(longitudes, other.longitudes) >= leastSharedGround;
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
        for (const RadarChannel& channel : date->channels) {
            for (const GridPoint& point : channel.annotation->grid) {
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

}  // namespace

std::vector<QaItem> planItems(const std::vector<std::string>& paths, int neighbours, const std::string& results,
                              Context& context) {
    Walk walk(results);
    for (const std::string& path : paths) walk.visit(path, true);
    std::vector<QaItem> items = std::move(walk.items);
    if (items.empty()) throw FileError(joined(paths), "there is no product or image here");
    std::vector<Pass> passes;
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
    return items;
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
