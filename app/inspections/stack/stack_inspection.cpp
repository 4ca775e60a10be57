#include "app/inspections/stack/stack_inspection.h"

#include "app/inspections/pair_layers.h"
#include "app/inspections/stack/network_survey.h"
#include "app/inspections/stack/slc_survey.h"
#include "app/inspections/typed_inspection.h"

namespace burstlens::inspections {
namespace {

class StackInspection : public TypedInspection<Input, StackSettings, StackFindings> {
public:
    StackInspection()
        : TypedInspection({.name = "stack",
                           .title = "Stack",
                           .help = "Coherence, baselines, shifts and histories of many dates",
                           .filesHelp = "The dates, or unwrapped interferograms, or folders of either",
                           .outputHelp = "A CSV of the good pairs, or of what --table names",
                           .outputExtensions = {".csv"}},
                          stackParameters()) {}

    std::string refusal(const Input& input) const override {
        if (input.network || input.pair()) return whyCoregistrationIsNeeded(input);
        if (input.realImages() == nullptr && !input.phase) return input.whyNoPair;
        return input.path +
               ": a stack needs complex images of several dates, or at least three unwrapped interferograms";
    }

private:
    std::vector<Layer> makeLayers(const Input& input, const StackSettings& settings, Context& context) const override {
        if (input.network) return networkLayers(input, settings, context);
        const insar::Interferogram pair = input.pair().value();
        return {coherenceLayer("coherence", "Coherence of the pair",
                               coherenceMosaic(pair, {.window = settings.window}, CoherencePart::Magnitude)),
                amplitudeLayer("amplitude", "Reference amplitude", input.first()),
                amplitudeLayer("secondary-amplitude", "Secondary amplitude", pair.secondarySlc())};
    }

    StackFindings find(const Input& input, const StackSettings& settings, Context& context) const override {
        return input.network ? surveyNetwork(input, settings, context) : surveySlcs(input, settings, context);
    }

    void writeFile(const Input& input, const StackSettings& settings, const Output& output,
                   Context& context) const override {
        // Each row repeats the record, so a hundred inputs would bury the numbers.
        std::vector<Fact> record = output.record;
        std::erase_if(record,
                      [](const Fact& fact) { return fact.label.starts_with("input") && fact.label != "input1"; });
        output.file.write(find(input, settings, context).csv(settings.table, record));
    }
};

}  // namespace

const Inspection& stackInspection() {
    static const StackInspection inspection;
    return inspection;
}

}  // namespace burstlens::inspections
