#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <variant>
#include <vector>

#include "gpu/runtime/region.h"

namespace burstlens {

using ParameterValue = std::variant<bool, double, Size, std::string>;

class Parameters;

/// What a text parameter holds, and with it the way that the form asks for it.
enum class TextKind {
    Plain,   ///< One of its choices, if it has any. Else the form leaves it to the tab.
    Typed,   ///< Free text, for which the form has a box. Empty means that the inspection finds the value.
    File,    ///< The path of an input.
    Region,  ///< A polygon, drawn on the picture.
    Line,
    Source,     ///< A layer of another inspection.
    Automatic,  ///< A number, or "auto" for the one that the inspection finds, which its result marks under the same
                ///< name.

};

inline constexpr const char* automatic = "auto";

/// How the form shows a number whose whole range would make a poor slider.
struct SliderScale {
    double most = 0;  ///< The slider's end, if not the maximum. The box beside it goes on.
    bool logarithmic = false;
    /// Stands for any value below 0, where those have a meaning of their own.
    const char* negative = nullptr;
};

/// Declared once. The flag, the control in the form and the record in every output come from it.
struct Parameter {
    std::string name;  ///< The flag, without its dashes.
    std::string label;
    std::string help;
    ParameterValue initial;
    /// Of a number, or of each side of a size.
    double minimum = 0;
    double maximum = 0;
    /// A number is shown with this many, and rounded to them unless it is `exact`.
    int decimals = 0;
    /// Parameters with the same link share their value between the window's tabs.
    std::string link;
    bool inForm = true;
    /// Keeps every digit. With no decimals, it refuses a fraction.
    bool exact = false;
    SliderScale slider;
    std::vector<std::string> choices;
    TextKind kind = TextKind::Plain;
    /// Throws InvalidArgument for a text that cannot be.
    std::function<void(const std::string&)> checkText;
    /// Why the parameter has no effect beside the others' values, or nothing.
    std::function<std::string(const Parameters&)> whyIdle;
    /// The default, where that follows from parameters declared before this one. The value moves with it, unless it was
    /// given.
    std::function<ParameterValue(const Parameters&)> implied;
    /// The form shows it only on request.
    bool advanced = false;
};

/// A number that keeps every digit.
Parameter numberParameter(std::string name, std::string label, std::string help, double initial, double minimum,
                          double maximum, int decimals, SliderScale slider = {});
Parameter automaticParameter(std::string name, std::string label, std::string help, double minimum, double maximum,
                             int decimals, SliderScale slider);
/// The first choice is the default.
Parameter choiceParameter(std::string name, std::string label, std::string help, std::vector<std::string> choices);
/// Empty by default.
Parameter textParameter(std::string name, std::string label, std::string help, TextKind kind = TextKind::Plain,
                        std::function<void(const std::string&)> check = {});

/// A valid value for each parameter of an inspection.
class Parameters {
public:
    Parameters() = default;
    explicit Parameters(std::vector<Parameter> declared);

    const std::vector<Parameter>& declared() const { return declared_; }
    const ParameterValue& value(const std::string& name) const { return values_.at(name); }
    bool isOn(const std::string& name) const { return std::get<bool>(value(name)); }
    double number(const std::string& name) const { return std::get<double>(value(name)); }
    int whole(const std::string& name) const { return static_cast<int>(number(name)); }
    double automaticOr(const std::string& name, double found) const;
    bool has(const std::string& name) const { return values_.contains(name); }
    bool isDefault(const std::string& name) const;
    /// Whether it was parsed from a text, as a flag is.
    bool isGiven(const std::string& name) const { return given_.contains(name); }
    std::string whyIdle(const std::string& name) const;
    const Parameter& declaration(const std::string& name) const;
    Size size(const std::string& name) const { return std::get<Size>(value(name)); }
    /// Any value, as it is written after its flag.
    std::string text(const std::string& name) const;

    /// These throw an InvalidArgument that says what is allowed.
    void set(const std::string& name, ParameterValue value);
    void parse(const std::string& name, const std::string& text);
    /// Like `parse`, but the value does not count as given.
    void assign(const std::string& name, const std::string& text);
    void forgetGiven() { given_.clear(); }

    bool operator==(const Parameters& other) const { return values_ == other.values_; }

private:
    std::set<std::string> given_;

    std::vector<Parameter> declared_;
    std::map<std::string, ParameterValue> values_;
};

/// "LINESxSAMPLES". Throws InvalidArgument, naming `flag`.
Size parseSize(const std::string& text, const std::string& flag);

}  // namespace burstlens
