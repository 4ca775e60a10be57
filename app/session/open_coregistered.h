#pragma once

#include <optional>
#include "app/session/open_data.h"

/// @file
/// Opening dates that lie on one grid already.

namespace burstlens::session {

/// One channel of one date.
struct CoregisteredDate {
    RadarChannel channel;
    std::optional<Instant> time;
    std::optional<double> perpendicularBaseline;
    std::string name;  ///< For a date without a time.
};

/// `channel` is one of the product's own.
CoregisteredDate dateOfChannel(const Product& product, const RadarChannel& channel);

/// The reference's channel, and that of its swath and polarisation on each other date of its product that has one.
std::vector<CoregisteredDate> datesLike(const Product& product, const RadarChannel& reference);

/// Makes them the input's stack. More than two that all have a time are sorted, and the first two stay its pair.
std::shared_ptr<insar::Stack> stackDates(std::vector<CoregisteredDate> dates, OpenData& data);

/// Two whole complex images. If their sizes differ, they can be compared only once they are coregistered.
void stackTwoImages(const RadarChannel& reference, const RadarChannel& secondary, OpenData& data);

/// Fills in data whose one product holds bursts that another processor has coregistered.
void openCoregisteredBursts(OpenData& data);

}  // namespace burstlens::session
