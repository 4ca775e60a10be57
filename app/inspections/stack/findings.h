#pragma once

#include <algorithm>
#include <optional>
#include "app/geometry/instant.h"
#include "app/inspections/result.h"
#include "app/inspections/stack/settings.h"

namespace burstlens::inspections {

struct StackFindings {
    enum class Status { Pass, Warn, Fail };

    /// Its baseline and its shift are from the first date's, or from the first that has a shift.
    struct Date {
        std::string name;
        std::optional<Instant> time;
        std::optional<double> baselineMetres;
        std::optional<double> shiftLines;
        std::optional<double> meanCoherence;
        Status status = Status::Pass;
        std::string reason;  ///< Why it does not pass, as a sentence.
    };

    struct Pair {
        std::size_t first = 0;
        std::size_t second = 0;
        bool isMeasured = false;
        std::optional<double> coherence;
        std::optional<double> shiftLines;  ///< These two are known together.
        std::optional<double> sigmaLines;
        bool isGood = true;
    };

    /// One date at one place.
    struct Moment {
        std::optional<double> amplitudeDb;
        std::optional<double> coherence;  ///< With the good date before it.
        std::optional<double> phase;      ///< Unwrapped, and 0 at the first date that has one.
        std::optional<double> displacementCm;
    };

    /// What only a network of unwrapped interferograms has.
    struct Closure {
        std::size_t triangles = 0;
        std::optional<double> medianRadians;
        std::int64_t pixelsWithError = 0;
        Point reference;
        bool isReferenceChosen = false;  ///< By us, since the user gave none.
    };

    std::vector<Date> dates;
    std::vector<Pair> pairs;
    std::vector<Moment> history;  ///< For each date. Empty without a place.
    std::optional<Closure> closure;
    std::optional<Range> displacementCm;  ///< The least and the most in a network's map, by its last date.
    std::vector<std::string> warnings;

    std::int64_t measuredPairs() const { return std::ranges::count(pairs, true, &Pair::isMeasured); }
    std::int64_t goodPairs() const { return std::ranges::count(pairs, true, &Pair::isGood); }
    std::int64_t count(Status status) const { return std::ranges::count(dates, status, &Date::status); }
    /// These two are from the pair's first date to its second, where both are known.
    std::optional<double> daysOf(const Pair& pair) const;
    std::optional<double> baselineOf(const Pair& pair) const;
    /// Throws InvalidArgument for a history that it does not have.
    std::string csv(StackTable table, const std::vector<Fact>& record) const;
};

io::Json toJson(const StackFindings& findings);
Summary summarise(const StackFindings& findings);

}  // namespace burstlens::inspections
