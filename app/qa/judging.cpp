#include "app/qa/judging.h"

#include <fmt/format.h>

#include <set>

#include "app/insar/network.h"
#include "app/qa/plan.h"

namespace burstlens::qa {
namespace {

using Groups = std::map<std::string, std::vector<QaItem*>>;

std::string folderOf(const QaItem& item) { return folderOfSet(item.path, item.subject == Subject::Interferogram); }

/// A blank image shows nothing, so it is taken for what most in its folder are. Among masks it is an empty mask.
void judgeBlanks(std::vector<QaItem>& items) {
    std::map<std::string, std::array<int, subjectNames.size()>> counts;
    for (const QaItem& item : items) {
        if (item.subject != Subject::None) ++counts[folderOf(item)].at(static_cast<std::size_t>(item.subject));
    }
    for (QaItem& item : items) {
        if (!item.details.contains(blankDetail)) continue;
        const auto& own = counts[folderOf(item)];
        if (item.subject == Subject::None)
            item.subject = static_cast<Subject>(std::ranges::max_element(own) - own.begin());
        if (item.subject == Subject::Mask) {
            item.notes.push_back(item.details.at(blankDetail) + " A mask may be.");
        } else {
            item.addFault(Status::Fail, item.details.at(blankDetail));
        }
    }
}

Groups groupItems(std::vector<QaItem>& items) {
    Groups groups;
    for (QaItem& item : items) {
        const std::string subject = subjectNames.at(static_cast<std::size_t>(item.subject));
        item.group =
            item.kind == "image" ? (subject.empty() ? "images" : subject) + " in " + folderOf(item) : item.kind + 's';
        groups[item.group].push_back(&item);
    }
    return groups;
}

/// Says why an item breaks a measure's usual limit, or lies beyond its group's. Empty if it does neither.
std::string whyUnusual(const Measure& measure, double value, std::optional<double> outlying, double median) {
    if (measure.usualLimit) return breach(measure.name, value, measure.limitAt(*measure.usualLimit));
    if (!outlying || measure.worse * (value - *outlying) <= 0) return {};
    return fmt::format("{}: {}, where its group's median is {}", measure.title, measure.text(value),
                       measure.text(median));
}

/// Whether a value that is unusual has an innocent cause, or one that is named already.
bool isExcused(const Measure& measure, const QaItem& item) {
    if ((measure.isSecondary && item.status != Status::Pass) || (measure.matters > 0 && isTooSmall(item))) return true;
    // A DEM has fewer spots than the coherence beside it, and a calm sea with a sharp horizon fewer than a town.
    if (std::string_view(measure.name) == "keypoint_density")
        return item.subject == Subject::Raster || item.measure("blur_px");
    // A logo has its transparency by design.
    if (std::string_view(measure.name) == "no_data_share" && item.isPlain()) return true;
    const auto namesIt = [&](const std::string& reason) { return reason.starts_with(measure.fault); };
    if (std::ranges::any_of(item.reasons, namesIt)) return true;
    // Fur and gravel differ from pixel to pixel too. Noise does so in the calm parts as well.
    const std::optional<double> grain = item.measure("grain");
    return std::string_view(measure.name) == "noise" && grain && *grain < 0.6 * item.measures.at("noise");
}

void judgeMeasure(const Measure& measure, std::vector<QaItem*> group, const Limits& limits) {
    std::erase_if(group, [&](const QaItem* item) {
        return !measure.suits(*item) || (measure.isOfNetwork && item->subject != Subject::Interferogram);
    });
    if (group.empty()) return;
    std::vector<double> values;
    for (const QaItem* item : group) values.push_back(item->measures.at(measure.name));
    const std::optional<double> outlying = outlierLimit(measure, values);
    const double median = insar::medianOf(values);
    const bool isFixed = limits.contains(measure.name);
    for (QaItem* item : group) {
        if (!isFixed && isExcused(measure, *item)) continue;
        const double value = item->measures.at(measure.name);
        std::string why = isFixed ? breach(measure.name, value, limits.at(measure.name))
                                  : whyUnusual(measure, value, outlying, median);
        if (why.empty()) continue;
        if (item->details.contains(measure.name)) why += " (" + item->details.at(measure.name) + ')';
        if (!why.starts_with(measure.fault)) why = fmt::format("{}. {}", measure.fault, why);
        item->addFault(isFixed ? Status::Fail : measure.usualStatus, why + '.', measure.name);
    }
}

void noteWhatIsNotJudged(const std::vector<QaItem*>& group) {
    for (QaItem* item : group) {
        if (item->status != Status::Pass || item->subject == Subject::None || item->measure("day")) continue;

        if (!isTooSmall(*item) && (group.size() >= fewestToCompare || item->isPlain())) continue;
        item->isJudged = false;
        item->notes.push_back(
            isTooSmall(*item)
                ? fmt::format("Too small to judge. It has {}.", pixelSizeText(item->size))
                : fmt::format("Too few to compare. It shows no fault by itself, but a comparison takes {} {}.",
                              fewestToCompare, item->group));
    }
}

}  // namespace

std::optional<double> outlierLimit(const Measure& measure, std::vector<double> values) {
    if (measure.matters <= 0 || values.size() < fewestToCompare) return std::nullopt;
    const bool isFactor = measure.floor > 0;
    for (double& value : values) value = measure.worse * (isFactor ? std::log(value + measure.floor) : value);
    std::ranges::sort(values);
    const double median = insar::medianOf(values);
    // A share that is 0 for most has no spread to go by, so its tail stands in.
    const double tail = isFactor ? 0 : 2 * (values[(values.size() - 1) * 4 / 5] - median);
    const double spread = std::max(insar::spreadOf(values), tail);
    const double matters = isFactor ? std::log(measure.matters) : measure.matters;
    // An outlier lies five deviations from the median, or four and beyond a gap from all the rest.
    double limit = median + std::max(5 * spread, 5 * matters / 3);
    for (std::size_t at = values.size() / 2 + 1; at < values.size(); ++at) {
        const double least = median + std::max(matters, 4 * spread);
        if (values[at] > least && values[at] - values[at - 1] > std::max(matters, spread) / 2)
            limit = std::min(limit, std::max(least, std::midpoint(values[at - 1], values[at])));
    }
    return isFactor ? std::exp(measure.worse * limit) - measure.floor : measure.worse * limit;
}

Delivery judge(std::vector<QaItem> items, const Limits& limits, std::vector<Fact> record, Cover cover) {
    std::set<std::string> unreadable;
    for (const QaItem& item : items) {
        if (item.status == Status::Error || item.measure("missing_bursts") > 0) unreadable.insert(item.id);
    }
    std::erase_if(items, [&](const QaItem& item) {
        return item.status == Status::Error &&
               std::any_of(item.members.begin(), item.members.end(),
                           [&](const std::string& id) { return unreadable.contains(id); });
    });
    judgeBlanks(items);
    const Groups groups = groupItems(items);
    for (const auto& [name, group] : groups) {
        for (const Measure& measure : allMeasures()) judgeMeasure(measure, group, limits);
    }
    warnOfDuplicates(items);
    for (const auto& [name, group] : groups) {
        warnOfOddSizes(group);
        noteWhatIsNotJudged(group);
    }
    Delivery delivery{.stacks = judgePairs(items, limits), .record = std::move(record), .cover = std::move(cover)};
    recordLimits(limits, delivery.record);
    const auto badness = [](const QaItem& item) {
        return std::tuple(item.status, item.reasons.size(), !item.isJudged);
    };
    std::ranges::stable_sort(items, std::greater(), badness);
    delivery.items = std::move(items);
    return delivery;
}

}  // namespace burstlens::qa
