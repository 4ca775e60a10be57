#include "app/insar/planned_dates.h"

#include <algorithm>
#include <mutex>
#include "app/insar/coregistration.h"
#include "app/insar/resampled.h"

namespace burstlens::insar {

PlannedDates::PlannedDates(BurstLayout layout, TerrainPtr terrain)
    : layout_(std::move(layout)), terrain_(std::move(terrain)) {
    for (const PlacedBurst& placed : layout_.bursts) {
        if (terrain_) heights_.push_back(heightsUnder(placed, layout_.size.samples, terrain_));
    }
}

std::vector<AlignedSegment> PlannedDates::add(DateIndex date, const std::vector<Segment>& partners) {
    std::vector<AlignedSegment> aligned;
    for (const Segment& partner : partners) {
        aligned.emplace_back([self = shared_from_this(), date, burst = aligned.size(), partner](AzimuthShift shift) {
            return self->plan(date, burst, partner)(shift);
        });
    }
    return aligned;
}

AlignedSegment PlannedDates::plan(DateIndex date, std::size_t burst, const Segment& partner) {
    constexpr std::size_t mostDates = 20;  // A date of one IW swath takes about 2 MB.
    const std::scoped_lock lock(mutex_);
    if (const auto found = std::ranges::find(recent_, date, &Planned::date); found != recent_.end()) {
        std::rotate(found, found + 1, recent_.end());
    } else {
        recent_.push_back({date, std::vector<AlignedSegment>(layout_.bursts.size())});
    }
    if (recent_.size() > mostDates) recent_.pop_front();

    AlignedSegment& aligned = recent_.back().bursts[burst];
    if (aligned) return aligned;
    const PlacedBurst& placed = layout_.bursts[burst];
    BurstResampling resampling{.size = {placed.burst.size().lines, layout_.size.samples},
                               .secondary = partner.open(),
                               .plan = std::make_shared<const Resampling>(planResampling(
                                   placed, layout_.size.samples, partner.burst.value(), terrain_.get()))};
    if (terrain_) {
        resampling.heights = heights_[burst];
        resampling.heightRange = terrain_->range;
    }
    return aligned = resampled(resampling);
}

}  // namespace burstlens::insar
