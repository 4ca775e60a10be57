#pragma once

#include <any>
#include <functional>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <variant>
#include <vector>

#include "gpu/runtime/region.h"

namespace burstlens::inspections {

struct Input;
struct ChainNode;

/// The layer of another inspection that feeds this one. Null for the open data itself.
using Chain = std::shared_ptr<const ChainNode>;

/// A setting as flags, forms and files hold it.
using ParameterValue = std::variant<bool, double, Size, std::string>;

/// What a text parameter holds, and with it the way that the form asks for it.
enum class TextKind {
    Plain,   ///< One of its choices, if it has any. Else the form leaves it to the tab.
    Typed,   ///< Free text, for which the form has a box. Empty means that the inspection finds the value.
    File,    ///< The path of an input.
    Region,  ///< A polygon, drawn on the picture.
    Line,
    Place,      ///< One point.
    Source,     ///< A layer of another inspection.
    Automatic,  ///< A number, or "auto" for the one that the inspection finds.
};

inline constexpr const char* automatic = "auto";

/// How the form shows a number whose whole range would make a poor slider.
struct SliderScale {
    double most = 0;  ///< The slider's end, if not the maximum. The box beside it goes on.
    bool logarithmic = false;
    double least = 0;  ///< The slider's start, if not the minimum.
    /// The word for the minimum and for any value below 0, where those mean "Auto" or "None".
    const char* lowest = nullptr;
    bool powersOfTwo = false;  ///< The slider stops only at those. The box takes any number.
};

/// Ties a parameter to a member of a struct of settings, whose type is not known here. SettingsTable fills it in.
struct MemberBinding {
    std::function<ParameterValue(const void* settings)> load;
    std::function<void(void* settings, const ParameterValue&)> store;  ///< Throws InvalidArgument.
    std::function<Chain&(void* settings)> chain;                       ///< Only for a source.
    std::function<void(void* settings, bool)> markGiven;
    std::function<ParameterValue(const void* settings)> implied;
    std::function<std::string(const void* settings)> whyIdle;
    std::function<std::string(const void* settings, const Input&)> whyUnused;
    std::function<void(const void* settings)> checkGiven;
};

/// One setting, declared once. Its flag, its control in the form, and its entry in workspaces and records come from
/// this.
struct Parameter {
    std::string name;  ///< The flag, without its dashes.
    std::string label;
    std::string help;
    /// The limits of a number, or of each side of a size.
    double minimum = 0;
    double maximum = 0;
    int decimals = 0;  ///< That a number is shown with.
    /// Rounds a number to its decimals. Otherwise it keeps every digit, and with no decimals refuses a fraction.
    bool rounds = false;
    SliderScale slider;
    TextKind kind = TextKind::Plain;
    std::string link;  ///< Parameters with the same link share their value between the window's tabs.
    bool inForm = true;
    std::string unit;
    const char* emptyMeans = "Auto";  ///< What the form's box says while it has no text.
    bool describesFile = false;       ///< It says what one file is, so a preset leaves it out.
    /// Says why a switch cannot be turned on for some data, or nothing.
    std::function<std::string(const Input&)> whyUnavailable;

    // SettingsTable fills in the rest.
    std::vector<std::string> choices;
    ParameterValue initial;
    MemberBinding member;
};

inline bool isShape(const Parameter& parameter) {
    return parameter.kind == TextKind::Region || parameter.kind == TextKind::Line || parameter.kind == TextKind::Place;
}

/// A valid struct of settings of any type, which flags, forms and files reach by name.
class Parameters {
public:
    Parameters() = default;
    template <class Settings>
    Parameters(std::vector<Parameter> declared, Settings settings)
        : declared_(std::make_shared<const std::vector<Parameter>>(std::move(declared))),
          settings_(std::move(settings)),
          address_([](std::any& held) -> void* { return std::any_cast<Settings>(&held); }) {
        for (const Parameter& parameter : *declared_) values_[parameter.name] = parameter.initial;
    }

    /// Throws std::bad_any_cast for another type.
    template <class Settings>
    const Settings& as() const {
        return std::any_cast<const Settings&>(settings_);
    }

    /// The parameters that differ in `changed`, with their values there.
    template <class Settings>
    std::vector<std::pair<std::string, ParameterValue>> differences(const Settings& changed) const {
        std::vector<std::pair<std::string, ParameterValue>> found;
        for (const Parameter& parameter : declared()) {
            const ParameterValue value = parameter.member.load(&changed);
            if (value != parameter.member.load(&as<Settings>())) found.emplace_back(parameter.name, value);
        }
        return found;
    }

    /// Calls `change` on the settings. Throws InvalidArgument if that takes one out of its limits.
    template <class Settings, class Change>
    void edit(Change change) {
        Settings changed = as<Settings>();
        change(changed);
        for (const auto& [name, value] : differences(changed)) set(name, value);
    }

    bool takesSource() const { return sourceParameter() != nullptr; }
    /// Null if there is none, or if other settings leave it without effect.
    Chain source() const;
    void setSource(Chain chain);

    // The rest goes by a flag's name, for the command line, the form and stored files.
    const std::vector<Parameter>& declared() const { return *declared_; }
    const Parameter& declaration(const std::string& name) const;
    bool has(const std::string& name) const { return values_.contains(name); }
    const ParameterValue& value(const std::string& name) const { return values_.at(name); }
    /// A value as it is written after its flag.
    std::string text(const std::string& name) const;
    ParameterValue defaultOf(const std::string& name) const;
    bool isDefault(const std::string& name) const { return value(name) == defaultOf(name); }
    /// Whether it was parsed from a flag.
    bool isGiven(const std::string& name) const { return given_.contains(name); }
    /// Says why a parameter has no effect beside the others' values, or nothing.
    std::string whyIdle(const std::string& name) const;

    /// Says why it has no effect on some data, or nothing.
    std::string whyUnused(const std::string& name, const Input& input) const;

    /// These three throw an InvalidArgument that says what is allowed.
    void set(const std::string& name, ParameterValue value);
    void assign(const std::string& name, const std::string& text);
    /// Assigns a flag's text, which then counts as given.
    void parse(const std::string& name, const std::string& text);
    void forgetGiven();

    /// Throws InvalidArgument for a given flag whose value is valid alone, but not beside the others.
    void checkGiven() const;
    /// A warning for each given flag that this data leaves without effect.
    std::vector<std::string> unusedFlags(const Input& input) const;

    bool operator==(const Parameters& other) const { return values_ == other.values_; }

private:
    void* settings() const { return address_(const_cast<std::any&>(settings_)); }
    const Parameter* sourceParameter() const;
    void store(const Parameter& parameter, ParameterValue value);

    std::shared_ptr<const std::vector<Parameter>> declared_ = std::make_shared<const std::vector<Parameter>>();
    std::any settings_;
    void* (*address_)(std::any&) = nullptr;
    std::map<std::string, ParameterValue> values_;  ///< As the user spelled them.
    std::set<std::string> given_;
};

/// Reads "LINESxSAMPLES". Throws InvalidArgument, naming `flag`.
Size parseSize(const std::string& text, const std::string& flag);

}  // namespace burstlens::inspections
