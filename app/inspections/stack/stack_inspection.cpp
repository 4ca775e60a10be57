#include "app/inspections/stack/stack_inspection.h"

#include "app/engine/text.h"
#include "app/inspections/pair_layers.h"
#include "app/inspections/stack/network_survey.h"
#include "app/inspections/stack/slc_survey.h"
#include "app/inspections/typed_inspection.h"

namespace burstlens::inspections {
namespace {

/// Each row repeats the record, so it names the first input and counts them all. The pair on screen is no part of it.
std::vector<Fact> recordInColumns(std::vector<Fact> record, double wavelength) {
    const auto inputs = 1 + std::erase_if(record, [](const Fact& fact) {
                            return fact.label.starts_with("input") && fact.label != "input1";
                        });
    std::erase_if(record, [](const Fact& fact) { return fact.label == "pair" || fact.label == "wavelength"; });
    for (Fact& fact : record) {
        // A pair's first date has the column "reference".
        if (fact.label == "reference") fact.label = "reference-place";
    }
    record.push_back({"inputs", std::to_string(inputs)});
    if (wavelength > 0) record.push_back({"wavelength", exactText(wavelength)});
    return record;
}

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
        const std::vector<Fact> record = recordInColumns(output.record, input.wavelength(settings.wavelength));
        output.file.write(find(input, settings, context).csv(settings.table, record));
    }
};

}  // namespace

const Inspection& stackInspection() {
    static const StackInspection inspection;
    return inspection;
}

}  // namespace burstlens::inspections
