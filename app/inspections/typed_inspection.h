#pragma once

#include <type_traits>

#include "app/inspections/inspection.h"
#include "app/inspections/json.h"
#include "app/inspections/layer_values.h"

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
        return makeLayers(take(input, parameters, context), parameters.as<Settings>(), context);
    }

    Input passOn(const Input& input, const Parameters& parameters, const std::string& name,
                 Context& context) const final {
        if (auto own = makeInput(take(input, parameters, context), parameters.as<Settings>(), name, context))
            return *own;
        return Input::of(valuesOf(layer(input, parameters, name, context)), input.path);
    }

    Result analyse(const Input& input, const Parameters& parameters, Context& context) const final {
        return Result(find(take(input, parameters, context), parameters.as<Settings>(), context));
    }

    bool addDetails(const Input& input, const Parameters& parameters, Context& context, Result& result) const final {
        Findings findings = *result.findings<Findings>();
        if (!findDetails(take(input, parameters, context), parameters.as<Settings>(), context, findings)) return false;
        result = Result(std::move(findings));
        return true;
    }

    void write(const Input& input, const Parameters& parameters, const Output& output, Context& context) const final {
        writeFile(take(input, parameters, context), parameters.as<Settings>(), output, context);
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
    static Needed take(const Input& input, const Parameters& parameters, Context& context) {
        return InputKind<Needed>::take(followSource(input, parameters, context), context);
    }
};

}  // namespace burstlens::inspections
