#include "app/inspections/parameters.h"

#include <fmt/format.h>

#include <cmath>

#include "app/engine/text.h"
#include "app/inspections/settings_table.h"
#include "gpu/runtime/errors.h"

namespace burstlens::inspections {
namespace {

void requireWithinLimits(const Parameter& parameter, double amount, const std::string& subject) {
    if (amount >= parameter.minimum && amount <= parameter.maximum) return;
    throw InvalidArgument(fmt::format("{} must be from {} to {}, not {}", subject, exactText(parameter.minimum),
                                      exactText(parameter.maximum), exactText(amount)));
}

double checkNumber(const Parameter& parameter, double amount) {
    requireWithinLimits(parameter, amount, "--" + parameter.name);
    const double steps = std::pow(10.0, parameter.decimals);
    if (parameter.rounds) return std::round(amount * steps) / steps;
    if (parameter.decimals == 0 && amount != std::round(amount))
        throw InvalidArgument(fmt::format("--{} takes a whole number, not {}", parameter.name, exactText(amount)));
    return amount;
}

std::string checkChoice(const Parameter& parameter, const std::string& text) {
    if (std::ranges::count(parameter.choices, lowerCase(text)) == 0)
        throw InvalidArgument(
            fmt::format(R"(--{} takes {}, not "{}")", parameter.name, joined(parameter.choices), text));
    return lowerCase(text);
}

/// Returns the value as it is kept: a number rounded, and a choice in lower case.
ParameterValue checkValue(const Parameter& parameter, const ParameterValue& value) {
    require(value.index() == parameter.initial.index(), "the value is of another kind than its parameter");
    if (const auto* amount = std::get_if<double>(&value)) return checkNumber(parameter, *amount);
    if (const auto* sides = std::get_if<Size>(&value)) {
        for (const int side : {sides->lines, sides->samples})
            requireWithinLimits(parameter, side, "each side of --" + parameter.name);
    }
    if (!parameter.choices.empty()) return checkChoice(parameter, std::get<std::string>(value));
    return value;
}

double parseAmount(const std::string& name, const std::string& text) {
    const auto amount = parseNumber(text);
    if (!amount)
        throw InvalidArgument(fmt::format(R"(--{} takes a number with a decimal point, not "{}")", name, text));
    return *amount;
}

}  // namespace

const Parameter& Parameters::declaration(const std::string& name) const {
    const auto found = std::ranges::find(declared(), name, &Parameter::name);
    if (found == declared().end()) throw InvalidArgument("there is no parameter --" + name);
    return *found;
}

const Parameter* Parameters::sourceParameter() const {
    const auto found = std::ranges::find(declared(), TextKind::Source, &Parameter::kind);
    return found != declared().end() ? &*found : nullptr;
}

Chain Parameters::source() const {
    if (!takesSource() || !whyIdle(sourceParameter()->name).empty()) return nullptr;
    return sourceParameter()->member.chain(settings());
}

void Parameters::setSource(Chain chain) {
    require(takesSource(), "this inspection takes no source");
    const Parameter& parameter = *sourceParameter();
    parameter.member.chain(settings()) = std::move(chain);
    values_[parameter.name] = parameter.member.load(settings());
}

std::string Parameters::text(const std::string& name) const {
    const ParameterValue& held = value(name);
    if (const auto* on = std::get_if<bool>(&held)) return *on ? "true" : "false";
    if (const auto* amount = std::get_if<double>(&held)) return exactText(*amount);
    if (const auto* sides = std::get_if<Size>(&held)) return sizeText(*sides);
    return std::get<std::string>(held);
}

ParameterValue Parameters::defaultOf(const std::string& name) const {
    const Parameter& parameter = declaration(name);
    return parameter.member.implied ? parameter.member.implied(settings()) : parameter.initial;
}

std::string Parameters::whyIdle(const std::string& name) const {
    const auto& why = declaration(name).member.whyIdle;
    return why ? why(settings()) : "";
}

std::string Parameters::whyUnused(const std::string& name, const Input& input) const {
    const auto& why = declaration(name).member.whyUnused;
    return why ? why(settings(), input) : "";
}

void Parameters::store(const Parameter& parameter, ParameterValue value) {
    parameter.member.store(settings(), value);
    values_[parameter.name] = std::move(value);
}

void Parameters::set(const std::string& name, ParameterValue value) {
    const Parameter& parameter = declaration(name);
    value = checkValue(parameter, value);
    std::vector<std::pair<const Parameter*, ParameterValue>> followers;
    for (const Parameter& other : declared()) {
        if (other.member.implied && !isGiven(other.name))
            followers.emplace_back(&other, other.member.implied(settings()));
    }
    store(parameter, std::move(value));
    for (const auto& [other, before] : followers) {
        if (const ParameterValue now = other->member.implied(settings()); now != before) store(*other, now);
    }
}

void Parameters::assign(const std::string& name, const std::string& text) {
    const ParameterValue& kind = declaration(name).initial;
    if (std::holds_alternative<bool>(kind)) {
        if (text != "true" && text != "false")
            throw InvalidArgument(fmt::format(R"({} is true or false, not "{}")", name, text));
        set(name, text == "true");
    } else if (std::holds_alternative<Size>(kind)) {
        set(name, parseSize(text, "--" + name));
    } else if (std::holds_alternative<double>(kind)) {
        set(name, parseAmount(name, text));
    } else {
        set(name, text);
    }
}

void Parameters::parse(const std::string& name, const std::string& text) {
    assign(name, text);
    given_.insert(name);
    if (const auto& mark = declaration(name).member.markGiven) mark(settings(), true);
}

void Parameters::forgetGiven() {
    for (const std::string& name : given_) {
        if (const auto& mark = declaration(name).member.markGiven) mark(settings(), false);
    }
    given_.clear();
}

void Parameters::checkGiven() const {
    for (const Parameter& parameter : declared()) {
        if (isGiven(parameter.name) && parameter.member.checkGiven) parameter.member.checkGiven(settings());
    }
}

std::vector<std::string> Parameters::unusedFlags(const Input& input) const {
    std::vector<std::string> warnings;
    for (const Parameter& parameter : declared()) {
        if (!isGiven(parameter.name)) continue;
        if (const std::string why = whyUnused(parameter.name, input); !why.empty())
            warnings.push_back(
                fmt::format("--{} has no effect{}{}.", parameter.name, why.starts_with(':') ? "" : " ", why));
    }
    return warnings;
}

std::optional<double> parseAutomatic(const Parameter& parameter, const std::string& text) {
    if (text == automatic || text.empty()) return std::nullopt;
    return checkNumber(parameter, parseAmount(parameter.name, text));
}

std::string automaticText(const std::optional<double>& number) { return number ? exactText(*number) : automatic; }

Size parseSize(const std::string& text, const std::string& flag) {
    std::string plain = lowerCase(text);
    if (const std::size_t times = plain.find("×"); times != std::string::npos)
        plain.replace(times, std::string_view("×").size(), "x");
    const std::size_t cross = plain.find('x');
    const auto first = parseInteger(plain.substr(0, cross));
    const auto second = cross == std::string::npos ? std::nullopt : parseInteger(plain.substr(cross + 1));
    if (!first || !second)
        throw InvalidArgument(fmt::format(R"({} takes two whole numbers, as in 5x19, not "{}")", flag, text));
    return {*first, *second};
}

}  // namespace burstlens::inspections
