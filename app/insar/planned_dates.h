#pragma once

#include <deque>
#include <mutex>
#include "app/geometry/burst_layout.h"
#include "app/geometry/terrain.h"
#include "app/insar/stack.h"

namespace burstlens::insar {

/// Coregisters the secondaries of one swath as they are asked for, from any thread. It keeps the plans of the dates
/// that were used last, so that a stack opens at once and takes the same memory however many dates it has.
class PlannedDates : public std::enable_shared_from_this<PlannedDates> {
public:
    /// Without terrain, the ground lies at the annotated height.
    PlannedDates(BurstLayout layout, TerrainPtr terrain);

    /// `partners` has one burst for each of the layout's. Nothing is read or planned yet.
    std::vector<AlignedSegment> add(DateIndex date, const std::vector<Segment>& partners);

private:
    struct Planned {
        DateIndex date;
        std::vector<AlignedSegment> bursts;
    };

    AlignedSegment plan(DateIndex date, std::size_t burst, const Segment& partner);

    BurstLayout layout_;
    TerrainPtr terrain_;
    std::vector<RasterPtr> heights_;
    std::mutex mutex_;
    std::deque<Planned> recent_;  ///< The last was used last.
};

}  // namespace burstlens::insar
