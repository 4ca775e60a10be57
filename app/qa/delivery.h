#pragma once

#include "app/session/preset.h"

/// What a check of a delivery finds.
namespace burstlens::qa {

/// From the best to the worst.
enum class Status { Pass, Warn, Fail, Error };
inline constexpr std::array statusNames{"pass", "warn", "fail", "error"};

struct Review {
    std::string decision;  ///< "accept", "reject" or empty.
    std::string note;
};

struct QaItem {
    std::string id;    ///< Names its record. It stays while its files lie where they do from the results' folder.
    std::string kind;  ///< "image", "acquisition", or "pair".
    std::string path;  ///< As it was found. A pair has both, with " + " between.
    std::vector<std::string> files;    ///< From the results' folder.
    std::vector<std::string> members;  ///< The ids of a pair's two acquisitions.
    std::string date;
    std::map<std::string, double> measures;
    /// What a measure's number does not say, by its name.
    std::map<std::string, std::string> details;
    Status status = Status::Pass;
    std::vector<std::string> reasons;
    std::vector<std::string> notes;  ///< Not its own fault.
    Review review;

    void addFault(Status how, std::string reason) {
        status = std::max(status, how);
        reasons.push_back(std::move(reason));
    }
    std::optional<double> measure(const std::string& name) const {
        return measures.contains(name) ? std::optional(measures.at(name)) : std::nullopt;
    }
};

/// Acquisitions that pairs join, in order of time. Each date's values are from the stack's median.
struct DateNetwork {
    struct Date {
        std::string id;
        std::string date;
        double day = 0;
        std::optional<double> baselineMetres;
        std::optional<double> shiftLines;
        std::optional<double> sigmaLines;
        Status status = Status::Pass;
    };
    struct Link {
        std::size_t first = 0;
        std::size_t second = 0;
        std::optional<double> coherence;
    };

    std::vector<Date> dates;
    std::vector<Link> links;
};

struct Delivery {
    std::vector<QaItem> items;  ///< The worst first.
    std::vector<DateNetwork> stacks;
    std::vector<Fact> record;

    std::int64_t count(Status status) const {
        return std::count_if(items.begin(), items.end(), [&](const QaItem& item) { return item.status == status; });
    }
};

std::vector<std::string> textsIn(const io::JsonEntry& list);
std::vector<Fact> factsIn(const io::JsonEntry& object);
io::Json jsonOf(const QaItem& item);
QaItem itemIn(const io::JsonEntry& entry);
io::Json jsonOf(const Delivery& delivery, bool withItems);
Delivery deliveryIn(const io::JsonEntry& root);

}  // namespace burstlens::qa
