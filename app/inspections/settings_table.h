#pragma once

#include <algorithm>
#include <optional>
#include <type_traits>

#include "app/inspections/parameters.h"
#include "app/inspections/shapes.h"

namespace burstlens::inspections {

/// Reads "auto", or a number within a parameter's limits. Throws InvalidArgument.
std::optional<double> parseAutomatic(const Parameter& parameter, const std::string& text);
std::string automaticText(const std::optional<double>& number);

/// Declares the members of a struct of settings as parameters. Their defaults are the struct's own.
template <class Settings>
class SettingsTable {
public:
    /// Adds a bool, a number, a Size or a text. A `std::optional<double>` may be "auto", and points are a shape.
    template <class T>
    SettingsTable& add(T Settings::*member, Parameter parameter) {
        if constexpr (std::is_same_v<T, std::optional<double>>) {
            parameter.kind = TextKind::Automatic;
            return addText(
                member, parameter, [parameter](const std::string& text) { return parseAutomatic(parameter, text); },
                automaticText);
        } else if constexpr (std::is_same_v<T, std::vector<Point>>) {
            return addText(
                member, parameter, [parameter](const std::string& text) { return parseShape(parameter, text); },
                pointsText);
        } else {
            using Held = std::conditional_t<std::is_same_v<T, int> || std::is_same_v<T, float>, double, T>;
            return bind(
                member, std::move(parameter),
                [](const ParameterValue& value) { return static_cast<T>(std::get<Held>(value)); },
                [](const T& value) { return Held(value); });
        }
    }

    /// Adds a member that has a spelling of its own. `parse` throws InvalidArgument.
    template <class T, class Parse, class Print>
    SettingsTable& addText(T Settings::*member, Parameter parameter, Parse parse, Print print) {
        if constexpr (std::is_same_v<T, Chain>)
            parameter.member.chain = [member](void* settings) -> Chain& { return cast(settings).*member; };
        return bind(
            member, std::move(parameter),
            [parse](const ParameterValue& value) { return parse(std::get<std::string>(value)); }, print);
    }

    /// Adds a member that takes one of some named values.
    template <class T>
    SettingsTable& addChoice(T Settings::*member, Parameter parameter, std::vector<std::pair<std::string, T>> choices) {
        using Named = std::pair<std::string, T>;
        for (const Named& choice : choices) parameter.choices.push_back(choice.first);
        const auto parse = [choices](const std::string& text) {
            return std::ranges::find(choices, text, &Named::first)->second;
        };
        const auto print = [choices](const T& value) {
            const auto found = std::ranges::find(choices, value, &Named::second);
            return found != choices.end() ? found->first : std::string();
        };
        return addText(member, std::move(parameter), parse, print);
    }

    /// Adds all parameters of a member that is a struct of settings itself.
    template <class Part>
    SettingsTable& include(Part Settings::*member, const SettingsTable<Part>& table) {
        for (Parameter parameter : table.parameters()) {
            const auto redirect =
                [member]<class R, class Whole, class... Rest>(std::function<R(Whole*, Rest...)>& call) {
                    if (call)
                        call = [member, inner = call](Whole* settings, Rest... rest) -> R {
                            return inner(&(cast(settings).*member), rest...);
                        };
                };
            auto& [load, store, chain, markGiven, implied, whyIdle, whyUnused, checkGiven] = parameter.member;
            std::apply([&](auto&... calls) { (redirect(calls), ...); },
                       std::tie(load, store, chain, markGiven, implied, whyIdle, whyUnused, checkGiven));
            parameters_.push_back(std::move(parameter));
        }
        return *this;
    }

    // These say more of the parameter that was added last.

    /// `why` completes "--flag has no effect …", or gives nothing. Such a flag is a usage error, and the form hides it.
    SettingsTable& idle(std::function<std::string(const Settings&)> why) {
        parameters_.back().member.whyIdle = [why](const void* settings) { return why(cast(settings)); };
        return *this;
    }
    /// Does that for all parameters from the one at `first` on.
    SettingsTable& allIdle(std::size_t first, const std::function<std::string(const Settings&)>& why) {
        for (std::size_t index = first; index < parameters_.size(); ++index)
            parameters_[index].member.whyIdle = [why](const void* settings) { return why(cast(settings)); };
        return *this;
    }
    /// `why` does the same for a flag that only gets a warning.
    SettingsTable& unused(std::function<std::string(const Settings&, const Input&)> why) {
        parameters_.back().member.whyUnused = [why](const void* settings, const Input& input) {
            return why(cast(settings), input);
        };
        return *this;
    }
    /// `check` throws InvalidArgument for a flag that does not fit the other settings.
    SettingsTable& checked(std::function<void(const Settings&)> check) {
        parameters_.back().member.checkGiven = [check](const void* settings) { check(cast(settings)); };
        return *this;
    }
    /// The default follows from parameters that were added before. The value moves with it, unless it was given.
    SettingsTable& implied(std::function<double(const Settings&)> value) {
        parameters_.back().member.implied = [value](const void* settings) { return value(cast(settings)); };
        return *this;
    }
    /// Sets another member while this one's flag is given.
    SettingsTable& marking(bool Settings::*isGiven) {
        parameters_.back().member.markGiven = [isGiven](void* settings, bool given) {
            cast(settings).*isGiven = given;
        };
        return *this;
    }

    std::vector<Parameter>& parameters() { return parameters_; }
    const std::vector<Parameter>& parameters() const { return parameters_; }
    Parameters defaults() const { return Parameters(parameters_, Settings()); }

    static Settings& cast(void* settings) { return *static_cast<Settings*>(settings); }
    static const Settings& cast(const void* settings) { return *static_cast<const Settings*>(settings); }

private:
    template <class T, class FromValue, class ToValue>
    SettingsTable& bind(T Settings::*member, Parameter parameter, FromValue fromValue, ToValue toValue) {
        parameter.member.load = [member, toValue](const void* settings) {
            return ParameterValue(toValue(cast(settings).*member));
        };
        parameter.member.store = [member, fromValue](void* settings, const ParameterValue& value) {
            cast(settings).*member = fromValue(value);
        };
        const Settings initial{};
        parameter.initial = parameter.member.load(&initial);
        parameters_.push_back(std::move(parameter));
        return *this;
    }

    std::vector<Parameter> parameters_;
};

}  // namespace burstlens::inspections
