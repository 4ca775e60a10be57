#pragma once

#include "app/session/preset.h"

/// What a check of a delivery finds.
namespace burstlens::qa {

/// From the best to the worst.
enum class Status { Pass, Warn, Fail, Error };
inline constexpr std::array statusNames{"pass", "warn", "fail", "error"};

inline const char* nameOf(Status status) { return statusNames.at(static_cast<std::size_t>(status)); }

/// A status as people read it, from the worst to the best. What passes without being judged stands apart.
enum class Standing { Unreadable, Fail, Warning, NotJudged, Pass };
inline constexpr std::array standingWords{"Unreadable", "Fail", "Warning", "Not judged", "Pass"};

/// What an image shows. It is compared only with its like, and held only to the checks that suit it.
enum class Subject { None, Photograph, CutOut, Drawing, Mask, MapTile, Raster, Complex, Interferogram };
/// As they are stored, and as groups are named after them.
inline constexpr std::array subjectNames{"",          "photographs", "cut-outs",       "drawings",      "masks",
                                         "map tiles", "rasters",     "complex images", "interferograms"};

struct Review {
    std::string decision;  ///< "accept", "reject" or empty.
    std::string note;
};

struct QaItem {
    std::string id;    ///< Names its record. It stays while its files lie where they do from the results' folder.
    std::string kind;  ///< "image", "acquisition", "pair", "stack" or "archive".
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

    Subject subject = Subject::None;
    Size size;
    /// Its coarse grey levels in hexadecimal, by which a duplicate is known. Only its record holds them.
    std::string signature;
    std::optional<Region> faultPlace;  ///< The flat part, or the first faulty line.
    std::string group;
    /// False if it passes only because it is too small, or has too few like it to be compared with.
    bool isJudged = true;
    std::vector<std::string> faultyMeasures;  ///< Those behind its reasons, in their order.

    /// A reason starts with the fault's name, as in "Blurred. Sharpness: 0.08".
    void addFault(Status how, std::string reason, const std::string& measure = {}) {
        status = std::max(status, how);
        reasons.push_back(std::move(reason));
        if (!measure.empty()) faultyMeasures.push_back(measure);
    }
    /// The first reason's or note's first words, or "Pass".
    std::string headline() const;
    Standing standing() const;
    /// Both together, as in "Fails: blurred".
    std::string verdict() const;
    /// A file's name, or a pair's dates.
    std::string shortName() const;
    bool isDrawn() const { return subject == Subject::Drawing || subject == Subject::Mask; }
    /// Whether it is flat and repetitive by nature.
    bool isPlain() const { return isDrawn() || subject == Subject::CutOut; }
    bool needsReview() const { return standing() != Standing::Pass; }
    bool awaitsReview() const { return needsReview() && review.decision.empty(); }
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
        Status status = Status::Pass;
    };

    std::vector<Date> dates;
    std::vector<Link> links;
};

struct Skipped {
    std::string path;
    std::string reason;
};

/// What a walk through a delivery's folders says of it as a whole.
struct Cover {
    std::string name;
    std::string date;  ///< That of its newest file, as in "18 Jun 2024".
    std::vector<Skipped> skipped;
};

struct Delivery {
    std::vector<QaItem> items;  ///< The worst first.
    std::vector<DateNetwork> stacks;
    std::vector<Fact> record;
    Cover cover;

    /// Says what was skipped, and what could not be judged.
    std::vector<std::string> warnings() const;

    std::int64_t count(Status status) const {
        return std::count_if(items.begin(), items.end(), [&](const QaItem& item) { return item.status == status; });
    }
};

std::vector<std::string> textsIn(const io::JsonEntry& list);
std::vector<Fact> factsIn(const io::JsonEntry& object);
io::Json jsonOf(const QaItem& item);
QaItem itemIn(const io::JsonEntry& entry);
io::Json jsonOf(const Cover& cover);
/// Empty for results that hold none.
Cover coverIn(const io::JsonEntry& root);
io::Json jsonOf(const Delivery& delivery, bool withItems);
Delivery deliveryIn(const io::JsonEntry& root);

}  // namespace burstlens::qa
