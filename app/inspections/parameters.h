#pragma once

#include <map>
#include <string>
#include <variant>
#include <vector>

#include "gpu/runtime/region.h"

namespace burstlens {

using ParameterValue = std::variant<bool, double, Size, std::string>;

/// Declared once. The flag, the control in the form and the record in every output come from it.
struct Parameter {
    std::string name;  ///< The flag, without its dashes.
    std::string label;
    std::string help;
    ParameterValue initial;
    /// Of a number, or of each side of a size.
    double minimum = 0;
    double maximum = 0;
    /// A number is rounded to this many.
    int decimals = 0;
    /// Parameters with the same link share their value between the window's tabs.
    std::string link;
    bool inForm = true;
};

/// A valid value for each parameter of an inspection.
class Parameters {
public:
    Parameters() = default;
    explicit Parameters(std::vector<Parameter> declared);

    const std::vector<Parameter>& declared() const { return declared_; }
    const ParameterValue& value(const std::string& name) const { return values_.at(name); }
    bool isOn(const std::string& name) const { return std::get<bool>(value(name)); }
    double number(const std::string& name) const { return std::get<double>(value(name)); }
    Size size(const std::string& name) const { return std::get<Size>(value(name)); }
    /// Any value, as it is written after its flag.
    std::string text(const std::string& name) const;

    /// Both throw an InvalidArgument that says what is allowed.
    void set(const std::string& name, ParameterValue value);
    void parse(const std::string& name, const std::string& text);

private:
    const Parameter& declaration(const std::string& name) const;

    std::vector<Parameter> declared_;
    std::map<std::string, ParameterValue> values_;
};

/// "LINESxSAMPLES". Throws InvalidArgument, naming `flag`.
Size parseSize(const std::string& text, const std::string& flag);

}  // namespace burstlens
