#include "app/inspections/parameters.h"

#include <cmath>

#include "app/engine/text.h"
#include "gpu/runtime/errors.h"

namespace burstlens {

Parameters::Parameters(std::vector<Parameter> declared) : declared_(std::move(declared)) {
    for (const Parameter& parameter : declared_) values_[parameter.name] = parameter.initial;
}

const Parameter& Parameters::declaration(const std::string& name) const {
    const auto found =
        std::find_if(declared_.begin(), declared_.end(), [&](const Parameter& p) { return p.name == name; });
    if (found == declared_.end()) throw InvalidArgument("there is no parameter --" + name);
    return *found;
}

std::string Parameters::text(const std::string& name) const {
    const ParameterValue& held = value(name);
    if (const auto* on = std::get_if<bool>(&held)) return *on ? "true" : "false";
    if (const auto* amount = std::get_if<double>(&held)) return exactText(*amount);
    if (const auto* sides = std::get_if<Size>(&held)) return sizeText(*sides);
    return std::get<std::string>(held);
}

void Parameters::set(const std::string& name, ParameterValue value) {
    const Parameter& parameter = declaration(name);
    require(value.index() == parameter.initial.index(), "the value is of another kind than its parameter");
    const auto check = [&](double amount, const std::string& subject) {
        if (amount >= parameter.minimum && amount <= parameter.maximum) return;
        throw InvalidArgument(subject + " must be from " + exactText(parameter.minimum) + " to " +
                              exactText(parameter.maximum) + ", not " + exactText(amount));
    };
    if (auto* amount = std::get_if<double>(&value)) {
        check(*amount, "--" + name);
        const double steps = std::pow(10.0, parameter.decimals);
        if (parameter.exact && parameter.decimals == 0 && *amount != std::round(*amount))
            throw InvalidArgument("--" + name + " takes a whole number, not " + exactText(*amount));
        if (!parameter.exact) *amount = std::round(*amount * steps) / steps;
    } else if (const auto* sides = std::get_if<Size>(&value)) {
        for (const int side : {sides->lines, sides->samples}) check(side, "each side of --" + name);
    } else if (auto* words = std::get_if<std::string>(&value)) {
        const std::vector<std::string>& choices = parameter.choices;
        if (!choices.empty() && std::count(choices.begin(), choices.end(), lowerCase(*words)) == 0)
            throw InvalidArgument("--" + name + " takes " + joined(choices) + ", not \"" + *words + '"');
        if (!choices.empty()) *words = lowerCase(*words);
        if (parameter.checkText && !words->empty()) parameter.checkText(*words);
    }
    std::vector<std::pair<const Parameter*, ParameterValue>> followers;
    for (const Parameter& other : declared_) {
        if (other.implied && !isGiven(other.name)) followers.emplace_back(&other, other.implied(*this));
    }
    values_[name] = std::move(value);
    for (const auto& [other, before] : followers) {
        if (other->implied(*this) != before) values_[other->name] = other->implied(*this);
    }
}

bool Parameters::isDefault(const std::string& name) const {
    const Parameter& parameter = declaration(name);
    return value(name) == (parameter.implied ? parameter.implied(*this) : parameter.initial);
}

void Parameters::parse(const std::string& name, const std::string& text) {
    assign(name, text);
    given_.insert(name);
}

void Parameters::assign(const std::string& name, const std::string& text) {
    const ParameterValue& kind = declaration(name).initial;
    if (std::holds_alternative<bool>(kind)) {
        if (text != "true" && text != "false") throw InvalidArgument(name + " is true or false, not \"" + text + '"');
        return set(name, text == "true");
    }
    if (std::holds_alternative<Size>(kind)) return set(name, parseSize(text, "--" + name));
    if (std::holds_alternative<std::string>(kind)) return set(name, text);
    const auto amount = parseNumber(text);
    if (!amount) throw InvalidArgument("--" + name + " takes a number with a decimal point, not \"" + text + '"');
    set(name, *amount);
}

std::string Parameters::whyIdle(const std::string& name) const {
    const auto& why = declaration(name).whyIdle;
    return why ? why(*this) : "";
}

Parameter numberParameter(std::string name, std::string label, std::string help, double initial, double minimum,
                          double maximum, int decimals, SliderScale slider) {
    return {std::move(name), std::move(label), std::move(help), initial, minimum, maximum, decimals, {}, true, true,
            slider};
}

double Parameters::automaticOr(const std::string& name, double found) const {
    return parseNumber(text(name)).value_or(found);
}

Parameter automaticParameter(std::string name, std::string label, std::string help, double minimum, double maximum,
                             int decimals, SliderScale slider) {
    const Parameter number =
        numberParameter(std::move(name), std::move(label), std::move(help), 0, minimum, maximum, decimals, slider);
    Parameter either = number;
    either.initial = std::string(automatic);
    either.kind = TextKind::Automatic;
    either.checkText = [number](const std::string& text) {
        if (text != automatic) Parameters({number}).parse(number.name, text);
    };
    return either;
}

Parameter choiceParameter(std::string name, std::string label, std::string help, std::vector<std::string> choices) {
    return {.name = std::move(name),
            .label = std::move(label),
            .help = std::move(help),
            .initial = choices.at(0),
            .choices = choices};
}

Parameter textParameter(std::string name, std::string label, std::string help, TextKind kind,
                        std::function<void(const std::string&)> check) {
    return {.name = std::move(name),
            .label = std::move(label),
            .help = std::move(help),
            .initial = std::string(),
            .kind = kind,
            .checkText = std::move(check)};
}

Size parseSize(const std::string& text, const std::string& flag) {
    std::string plain = lowerCase(text);
    if (const std::size_t times = plain.find("×"); times != std::string::npos)
        plain.replace(times, std::string_view("×").size(), "x");
    const std::size_t cross = plain.find('x');
    const auto first = parseInteger(plain.substr(0, cross));
    const auto second = cross == std::string::npos ? std::nullopt : parseInteger(plain.substr(cross + 1));
    if (!first || !second) throw InvalidArgument(flag + " takes two whole numbers, as in 5x19, not \"" + text + '"');
    return {*first, *second};
}

}  // namespace burstlens
