#include "app/session/parameter_flags.h"

#include "app/engine/text.h"

namespace burstlens::session {

void addParameterFlags(CLI::App& parser, inspections::Parameters& parameters, SwitchFlags switches) {
    for (const inspections::Parameter& parameter : parameters.declared()) {
        const auto parse = [&parameters, name = parameter.name](const std::string& text) {
            parameters.parse(name, text);
        };
        const bool* isOn = std::get_if<bool>(&parameter.initial);
        if (isOn == nullptr) {
            parser.add_option_function<std::string>("--" + parameter.name, parse, parameter.help)
                ->type_name(placeholderFor(parameter, parameters));
            continue;
        }
        parser.add_flag_callback(
            "--" + parameter.name, [parse] { parse("true"); }, parameter.help);
        if (*isOn || switches == SwitchFlags::OnAndOff)
            parser.add_flag_callback(
                "--no-" + parameter.name, [parse] { parse("false"); }, "Turn that off");
    }
}

std::string placeholderFor(const inspections::Parameter& parameter, const inspections::Parameters& defaults) {
    if (!parameter.choices.empty()) return joined(parameter.choices, "|");
    if (parameter.kind == inspections::TextKind::File) return "FILE";
    const std::string text = defaults.text(parameter.name);
    return text.empty() ? "TEXT" : text;
}

}  // namespace burstlens::session
