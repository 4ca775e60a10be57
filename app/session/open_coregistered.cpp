#include "app/session/open_coregistered.h"

#include <fmt/format.h>
#include <algorithm>
#include <optional>
#include <set>
#include "app/engine/mosaic.h"
#include "app/engine/text.h"
#include "app/io/readers.h"

namespace burstlens::session {
namespace {

std::string swathOf(const RadarChannel& channel) { return channel.annotation ? channel.annotation->name : ""; }

const RadarChannel& requireChannel(const Product& product, const std::string& name) {
    const RadarChannel* channel = product.findChannel(name);
    if (channel != nullptr && std::ranges::count(product.list(), channel->name, &Listing::name) > 0) return *channel;
    throw FileError(product.path,
                    fmt::format(R"(there is no image "{}"; the file holds {})", name, describeArrays(product.list())));
}

const RadarChannel& chooseCoregisteredSwath(const Product& product, const Selection& selection) {
    const Acquisition& first = product.acquisitions()->dates[0];
    if (!selection.image.empty()) return requireChannel(product, selection.image);
    if (selection.swath.empty() && selection.polarisation.empty()) return first.defaultChannel();
    std::vector<std::string> all;
    for (const RadarChannel& channel : first.channels) {
        if ((selection.swath.empty() || upperCase(selection.swath) == swathOf(channel)) &&
            (selection.polarisation.empty() || upperCase(selection.polarisation) == channel.polarisation))
            return channel;
        all.push_back(swathOf(channel) + ' ' + channel.polarisation);
    }
    throw FileError(product.path, fmt::format("it has no swath {}; it has {}, which open one at a time",
                                              trimmed(selection.swath + ' ' + selection.polarisation), joined(all)));
}

}  // namespace

CoregisteredDate dateOfChannel(const Product& product, const RadarChannel& channel) {
    const auto holdsIt = [&](const Acquisition& date) {
        return std::ranges::any_of(date.channels, [&](const RadarChannel& own) { return &own == &channel; });
    };
    const Acquisition& date = *std::ranges::find_if(product.acquisitions()->dates, holdsIt);
    return {channel, date.time, date.perpendicularBaseline};
}

std::vector<CoregisteredDate> datesLike(const Product& product, const RadarChannel& reference) {
    std::vector<CoregisteredDate> dates{dateOfChannel(product, reference)};
    for (const Acquisition& date : product.acquisitions()->dates) {
        const auto like = std::ranges::find_if(date.channels, [&](const RadarChannel& channel) {
            return channel.polarisation == reference.polarisation && swathOf(channel) == swathOf(reference);
        });
        if (like != date.channels.end() && &*like != &reference) dates.push_back(dateOfChannel(product, *like));
    }
    return dates;
}

std::shared_ptr<insar::Stack> stackDates(std::vector<CoregisteredDate> dates, OpenData& data) {
    std::set<std::optional<Instant>> times;
    for (const CoregisteredDate& date : dates) times.insert(date.time);
    if (dates.size() > 2 && times.size() == dates.size() && !times.contains(std::nullopt)) {
        for (std::size_t role = 0; role < data.input.chosen.size(); ++role)
            data.input.chosen.at(role) = std::distance(times.begin(), times.find(dates[role].time));
        std::ranges::sort(dates, {}, &CoregisteredDate::time);
    }
    std::vector<const RadarChannel*> channels;
    for (const CoregisteredDate& date : dates) channels.push_back(&date.channel);
    const std::shared_ptr<insar::Stack> stack = insar::stackCoregistered(channels);
    // A baseline is from the processor's reference, which has none of its own.
    const bool hasBaselines =
        std::ranges::any_of(dates, [](const auto& date) { return date.perpendicularBaseline.has_value(); });
    for (std::size_t index = 0; index < dates.size(); ++index) {
        insar::StackDate& date = stack->dates[index];
        date.time = dates[index].time;
        date.name = dates[index].name;
        date.perpendicularBaseline = dates[index].perpendicularBaseline;
        if (hasBaselines && index == data.input.chosen[0] && !date.perpendicularBaseline)
            date.perpendicularBaseline = 0;
    }
    data.input.data = stack;
    return stack;
}

void stackTwoImages(const RadarChannel& reference, const RadarChannel& secondary, OpenData& data) {
    if (reference.layout.size == secondary.layout.size) {
        data.input.data = insar::stackCoregistered({&reference, &secondary});
        return;
    }
    const Field whole{secondary.segments[0].open(), secondary.grid, Quantity::Amplitude};
    const Region common = whole.raster->bounds().intersected(Region::of(reference.layout.size));
    const RadarChannel fitted =
        RadarChannel::of({}, {makeMosaic(reference.layout.size, {{whole.raster, common, 0, 0}})}, {});
    data.input.data = insar::stackCoregistered({&reference, &fitted});
    data.input.wholeSecondary = whole;
    data.input.whyNoPair = fmt::format(
        "{} is {} and {} is {} (lines x samples). A pair must have the same size: coregister the secondary to the "
        "reference first, with --coregister",
        data.products[0].path, sizeText(reference.layout.size), data.products.back().path, sizeText(whole.size()));
}

void openCoregisteredBursts(OpenData& data) {
    const Product& product = data.products[0];
    const Acquisitions& content = *product.acquisitions();
    const RadarChannel& reference = chooseCoregisteredSwath(product, data.selection);
    std::vector<CoregisteredDate> dates = datesLike(product, reference);
    if (const std::string& name = data.selection.secondaryImage; !name.empty() && content.namesEachDate) {
        dates = {dates[0], dateOfChannel(product, requireChannel(product, name))};
        if (swathOf(dates[1].channel) != swathOf(reference))
            throw FileError(product.path, fmt::format("{} and {} are of different swaths", reference.name, name));
    } else if (!name.empty()) {
        data.warnings.emplace_back(
            "--secondary-image has no effect: a burst list or a topsApp run names its own secondary.");
    }
    const std::shared_ptr<insar::Stack> stack = stackDates(dates, data);
    stack->truth = content.truth;
    stack->isFlattenedElsewhere = content.areFlattened;
    if (dates.size() == 1)
        data.input.whyNoPair = product.path + ": this is one date. Coherence and ESD need a coregistered stack";

    data.title = io::shortName(product.path);
    data.storedType = reference.storedType;
    if (const SwathPtr& swath = reference.annotation) {
        stack->viewing = insar::viewingOf(Burst(swath, swath->bursts.size() / 2));
        data.card = {{"Format", product.format}, {"Swath", swath->name + ' ' + reference.polarisation}};
    }
    if (content.truth)
        data.card.push_back({"Simulated", fmt::format("true shift {} line", signedText(content.truth->shiftLines, 5))});
    data.card.push_back({"Overlaps", std::to_string(reference.layout.overlaps.size())});
    std::ranges::copy(content.facts, std::back_inserter(data.card));
    for (const std::string& warning : reference.warnings)
        data.warnings.push_back(fmt::format("{}: {}.", data.title, warning));
}

}  // namespace burstlens::session
