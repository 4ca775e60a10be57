#pragma once

#include <type_traits>

#include "app/inspections/inspection.h"
#include "app/inspections/json.h"
#include "app/inspections/layer_values.h"
#include "app/inspections/offsets/coregistration.h"
#include "app/inspections/shapes.h"

namespace burstlens::inspections {

/// An inspection as `Needed + Settings -> Findings + layers`, all plain structs. `Needed` is what it takes from the
/// input, and `Findings` has the functions `toJson` and `summarise`.
template <class Needed, class Settings, class Findings>
class TypedInspection : public Inspection {
public:
    using Inspection::Inspection;

    std::string refusal(const Input& input) const override { return InputKind<Needed>::refusal(input); }
    bool usesSecondImage(const Input&) const override { return !std::is_same_v<Needed, OnePicture>; }

    Parameters fitted(const Input& input, Parameters parameters) const final {
        parameters.edit<Settings>([&](Settings& settings) { fit(input, settings); });
        return parameters;
    }

    std::vector<Layer> layers(const Input& input, const Parameters& parameters, Context& context) const final {
        const Subject subject = take(input, parameters, context);
        return makeLayers(subject.data, subject.settings, context);
    }

    Input passOn(const Input& input, const Parameters& parameters, const std::string& name,
                 Context& context) const final {
        const Subject subject = take(input, parameters, context);
        if (auto own = makeInput(subject.data, subject.settings, name, context)) return *own;
        return Input::of(valuesOf(layer(input, parameters, name, context)), input.path);
    }

    Result analyse(const Input& input, const Parameters& parameters, Context& context) const final {
        const Subject subject = take(input, parameters, context);
        return Result(find(subject.data, subject.settings, context));
    }

    bool addDetails(const Input& input, const Parameters& parameters, Context& context, Result& result) const final {
        Findings findings = *result.findings<Findings>();
        const Subject subject = take(input, parameters, context);
        if (!findDetails(subject.data, subject.settings, context, findings)) return false;
        result = Result(std::move(findings));
        return true;
    }

    void write(const Input& input, const Parameters& parameters, const Output& output, Context& context) const final {
        const Subject subject = take(input, parameters, context);
        writeFile(subject.data, subject.settings, output, context);
    }

protected:
    virtual std::vector<Layer> makeLayers(const Needed&, const Settings&, Context&) const = 0;
    virtual Findings find(const Needed&, const Settings&, Context&) const = 0;
    virtual void writeFile(const Needed&, const Settings&, const Output&, Context&) const = 0;

    virtual bool findDetails(const Needed&, const Settings&, Context&, Findings&) const { return false; }
    virtual void fit(const Input&, Settings&) const {}
    /// What the next inspection gets for a name, where that is more than the values of the layer of that name.
    virtual std::optional<Input> makeInput(const Needed&, const Settings&, const std::string&, Context&) const {
        return std::nullopt;
    }

private:
    /// What is inspected, with the settings' places in its pixels.
    struct Subject {
        Needed data;
        Settings settings;
    };

    static Subject take(const Input& input, const Parameters& parameters, Context& context) {
        Input source = followSource(input, parameters, context);
        if constexpr (requires(Settings settings) { settings.coregistration; })
            source = coregisterIfAsked(source, parameters.as<Settings>().coregistration, context);
        return {InputKind<Needed>::take(source, context), hasDegrees(parameters)
                                                              ? placedOn(source.grid(), parameters).as<Settings>()
                                                              : parameters.as<Settings>()};
    }
};

}  // namespace burstlens::inspections
