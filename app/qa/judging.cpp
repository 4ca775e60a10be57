#include "app/qa/judging.h"

#include <fmt/format.h>

#include <set>

#include "app/engine/file_error.h"
#include "app/insar/network.h"

namespace burstlens::qa {
namespace {

/// Fewer items are no measure of what is usual.
constexpr std::size_t fewestToCompare = 5;

struct Measure {
    const char* name;
    const char* title;
    /// Without a fixed limit: +1 if more than the rest is bad, −1 if less is, and 0 if it is not compared.
    int worse = 0;
    /// The least that matters: a difference from the median, or with a floor, a factor on values with the floor added.
    double matters = 0;
    double floor = 0;
    std::optional<double> usualMost;
    Status usualStatus = Status::Fail;
};

const std::vector<Measure>& measures() {
    static const std::vector<Measure> all{{"no_data_share", "No-data share", 1, 0.05},
                                          {"clipped_share", "Clipped share", 1, 0.1},
                                          {"sharpness", "Sharpness", -1, 2, 0.005},
                                          {"noise", "Noise", 1, 2, 0.002},
                                          {"keypoint_density", "Keypoints a megapixel", -1, 5, 100},
                                          {"keypoints", "Keypoints"},
                                          {"missing_bursts", "Missing bursts", 0, 0, 0, 0},
                                          {"empty_bursts", "Zero-filled bursts", 0, 0, 0, 0},
                                          {"empty_lines", "Zero-filled lines", 0, 0, 0, 0},
                                          {"checksum_faults", "Files that differ from the manifest", 0, 0, 0, 0},
                                          {"interference_db", "Interference in dB", 0, 0, 0, 3, Status::Warn},
                                          {"coherence", "Mean coherence"},
                                          {"esd_shift_lines", "ESD shift in lines"},
                                          {"esd_sigma_lines", "Error of the ESD shift in lines"},
                                          {"synchronisation_ms", "Burst synchronisation in ms"}};
    return all;
}

const Measure* measureNamed(const std::string& name) {
    const auto found =
        std::find_if(measures().begin(), measures().end(), [&](const Measure& one) { return one.name == name; });
    return found != measures().end() ? &*found : nullptr;
}

/// An outlier lies five deviations from the median, or three and beyond a gap from all the rest.
void faultOutliers(const Measure& measure, std::vector<QaItem*> items) {
    if (items.size() < fewestToCompare) return;
    const auto badness = [&](const QaItem* item) {
        const double value = item->measures.at(measure.name);
        return measure.worse * (measure.floor > 0 ? std::log(value + measure.floor) : value);
    };
    std::stable_sort(items.begin(), items.end(),
                     [&](const QaItem* a, const QaItem* b) { return badness(a) < badness(b); });
    std::vector<double> values(items.size());
    std::transform(items.begin(), items.end(), values.begin(), badness);
    const double median = insar::medianOf(values);
    const double spread = insar::spreadOf(values);
    const double matters = measure.floor > 0 ? std::log(measure.matters) : measure.matters;
    const double usual = items[items.size() / 2]->measures.at(measure.name);
    bool outlying = false;
    for (std::size_t at = values.size() / 2 + 1; at < values.size(); ++at) {
        const double apart = values[at] - median;
        // A measure that is 0 for most has no spread to go by, and a long tail is then its nature. Only the gap tells.
        const bool gap = values[at] - values[at - 1] > std::max(matters / 2, spread / 2);
        outlying =
            outlying || (apart > matters &&
                         (gap ? apart > 3 * spread : measure.floor > 0 && apart > 5 * std::max(spread, matters / 3)));
        if (outlying)
            items[at]->addFault(Status::Fail,
                                fmt::format("{}: {}, where the delivery's median is {}.", std::string(measure.title),
                                            roughText(items[at]->measures.at(measure.name), 3), roughText(usual, 3)));
    }
}

}  // namespace

void checkLimits(const session::Preset& preset) {
    std::vector<std::string> names;
    for (const Measure& measure : measures()) names.emplace_back(measure.name);
    for (const auto& [name, limit] : preset.limits) {
        if (measureNamed(name) == nullptr)
            throw FileError(preset.path, "limits." + name + " is none of the measures: " + joined(names));
    }
}

std::string measureTitle(const std::string& name) {
    return measureNamed(name) != nullptr ? measureNamed(name)->title : "";
}

std::string breach(const std::string& measure, double value, const session::Limit& limit) {
    const bool low = limit.least && value < *limit.least;
    if (!low && !(limit.most && value > *limit.most)) return {};
    const std::string text = fmt::format("{}: {}", std::string(measureNamed(measure)->title),
                                         roughText(value, value == std::round(value) ? 9 : 3));
    return !low && limit.most == 0 ? text
                                   : text + (low ? ", under the limit of " : ", over the limit of ") +
                                         roughText(low ? *limit.least : *limit.most, 3);
}

namespace {

/// Holds each image and acquisition to a measure's limit. Where the preset fixes none, outliers count too.
void judgeMeasure(const Measure& measure, std::vector<QaItem>& items, const Limits& limits) {
    const bool fixed = limits.contains(measure.name);
    const session::Limit limit = fixed ? limits.at(measure.name) : session::Limit{.most = measure.usualMost};
    std::vector<QaItem*> compared;
    for (QaItem& item : items) {
        const auto value = item.measure(measure.name);
        if (!value || item.kind == "pair") continue;
        compared.push_back(&item);
        std::string why = breach(measure.name, *value, limit);
        if (why.empty()) continue;
        if (item.details.contains(measure.name)) why += " (" + item.details.at(measure.name) + ')';
        item.addFault(fixed ? Status::Fail : measure.usualStatus, why + '.');
    }
    if (!fixed && measure.worse != 0) faultOutliers(measure, compared);
}

}  // namespace

Delivery judge(std::vector<QaItem> items, const Limits& limits) {
    std::set<std::string> unreadable;
    for (const QaItem& item : items) {
        if (item.status == Status::Error || item.measure("missing_bursts") > 0) unreadable.insert(item.id);
    }
    std::erase_if(items, [&](const QaItem& item) {
        return item.status == Status::Error &&
               std::any_of(item.members.begin(), item.members.end(),
                           [&](const std::string& id) { return unreadable.contains(id); });
    });
    for (const Measure& measure : measures()) judgeMeasure(measure, items, limits);
    Delivery delivery{{}, judgePairs(items, limits)};
    std::stable_sort(items.begin(), items.end(), [](const QaItem& a, const QaItem& b) {
        return std::pair(a.status, a.reasons.size()) > std::pair(b.status, b.reasons.size());
    });
    delivery.items = std::move(items);
    return delivery;
}

}  // namespace burstlens::qa
