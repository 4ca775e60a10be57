#include "app/inspections/stack/slc_survey.h"

#include <algorithm>
#include <span>
#include "app/engine/measures.h"
#include "app/inspections/esd/diagnosis.h"
#include "app/inspections/pair_layers.h"
#include "app/inspections/stack/judging.h"
#include "app/inspections/stack/slc_history.h"

namespace burstlens::inspections {
namespace {

/// The pairs of this many secondaries share one pass over the scene, in which each date is read and resampled once.
/// Between passes, only the neighbours are needed again. A watched survey starts with fewer, to show a pair soon.
constexpr std::size_t mostDatesInPass = 12;

class SlcSurvey {
public:
    SlcSurvey(const Input& input, const StackSettings& settings, Context& context)
        : input_(input), stack_(*input.stack()), settings_(settings), context_(context) {
        for (std::size_t second = 1; second < stack_.dates.size(); ++second) {
            for (std::size_t first = second - std::min<std::size_t>(second, settings.neighbours); first < second;
                 ++first) {
                pairs_.push_back({.first = first, .second = second});
                if (context.remembers(keyOf(pairs_.back()))) measure(pairs_.back());
            }
        }
    }

    StackFindings run() {
        std::size_t datesInPass = input_.onPartialResult ? 1 : mostDatesInPass;
        for (auto next = pairs_.begin(); next != pairs_.end();) {
            if (next->isMeasured) {
                ++next;
                continue;
            }
            if (input_.onPartialResult) input_.onPartialResult(Result(judged()));
            const auto end = std::find_if(next, pairs_.end(),
                                          [&](const Pair& pair) { return pair.second >= next->second + datesInPass; });
            measureInOnePass({next, end});
            datesInPass = std::min(datesInPass + 1, mostDatesInPass);
        }
        return judged();
    }

private:
    using Pair = StackFindings::Pair;

    std::string keyOf(const Pair& pair) const {
        return makeKey("pair of a stack", stack_.key, pair.first, pair.second, settings_.window,
                       settings_.esdThreshold);
    }

    RasterPtr coherenceOf(const Pair& pair) const {
        return coherenceMosaic(stack_.pair(pair.first, pair.second), {.window = settings_.window},
                               CoherencePart::Magnitude)
            .raster;
    }

    void measureInOnePass(std::span<Pair> pairs) {
        std::vector<RasterPtr> coherences;
        for (const Pair& pair : pairs) {
            if (!pair.isMeasured) coherences.push_back(coherenceOf(pair));
        }
        measureTogether(coherences, {}, context_);
        for (Pair& pair : pairs) measure(pair);
    }

    void measure(Pair& pair) {
        pair = *context_.remember(keyOf(pair), [&] {
            Pair measured{.first = pair.first,
                          .second = pair.second,
                          .isMeasured = true,
                          .coherence = momentsOf(coherenceOf(pair), context_).mean()};
            if (stack_.layout.overlaps.empty()) return measured;
            const Shift shift =
                diagnose(stack_.pair(pair.first, pair.second), {.threshold = settings_.esdThreshold}, context_)
                    .combined;
            if (shift.isMeasured())
                std::tie(measured.shiftLines, measured.sigmaLines) =
                    std::pair(shift.shift, shift.estimate.sigmaLines());
            return measured;
        });
    }

    double noise() const {
        return *context_.remember(makeKey("noise of a stack", stack_.key, settings_.window), [&] {
            return noiseCoherence(measureSpeckle(stack_.pair(0, 1), context_).effectiveLooks(settings_.window));
        });
    }

    StackFindings judged() const {
        StackFindings findings{.pairs = pairs_};
        std::ranges::stable_sort(findings.pairs, {}, &Pair::first);
        for (std::size_t date = 0; date < stack_.dates.size(); ++date)
            findings.dates.push_back(
                {input_.nameOf(date), input_.timeOf(date), stack_.pair(0, date).perpendicularBaseline()});
        judgeStack(findings, findings.measuredPairs() > 0 ? noise() : 0);
        // A history passes over the bad dates and takes out the shifts, so it waits for them.
        if (findings.measuredPairs() == std::ssize(pairs_)) addSlcHistory(input_, settings_, context_, findings);
        return findings;
    }

    const Input& input_;
    const insar::Stack& stack_;
    const StackSettings& settings_;
    Context& context_;
    std::vector<Pair> pairs_;  ///< By their second date.
};

}  // namespace

StackFindings surveySlcs(const Input& input, const StackSettings& settings, Context& context) {
    return SlcSurvey(input, settings, context).run();
}

}  // namespace burstlens::inspections
