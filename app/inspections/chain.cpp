#include "app/inspections/chain.h"

#include <fmt/format.h>

namespace burstlens::inspections {
namespace {

constexpr std::size_t longestSource = 1 << 16;
constexpr int longestChain = 8;

/// Finds the next ",name=" of a declared parameter. A value may hold other commas.
std::size_t findNextSetting(const std::string& text, std::size_t from, const Parameters& parameters) {
    std::size_t next = text.size();
    for (const Parameter& parameter : parameters.declared())
        next = std::min(next, text.find(',' + parameter.name + '=', from));
    return next;
}

void requireShortChain(const std::string& text) {
    int links = 0;
    for (std::size_t at = text.find(",source="); at != std::string::npos; at = text.find(",source=", at + 1)) ++links;
    require(text.size() <= longestSource && links < longestChain,
            "--source is too long: a chain has up to 8 inspections");
}

}  // namespace

Chain makeChain(const Inspection& inspection, std::string layer, Parameters parameters) {
    return std::make_shared<const ChainNode>(ChainNode{&inspection, std::move(layer), std::move(parameters)});
}

bool chainUses(const Chain& chain, const Inspection& inspection) {
    return chain && (chain->inspection == &inspection || chainUses(chain->parameters.source(), inspection));
}

Chain parseChain(const std::string& text) {
    if (text.empty()) return nullptr;
    requireShortChain(text);
    const std::size_t colon = text.find(':');
    const Inspection* inspection = colon != std::string::npos ? inspectionNamed(text.substr(0, colon)) : nullptr;
    if (inspection == nullptr)
        throw InvalidArgument(fmt::format(
            R"(--source takes a command and one of its layers, as in coherence:coherence,window=9x9, not "{}")", text));

    Parameters parameters = inspection->defaults();
    std::size_t at = std::min(text.find(',', colon), text.size());
    const std::string layer = text.substr(colon + 1, at - colon - 1);
    while (at < text.size()) {
        const std::size_t equals = std::min(text.find('=', at), text.size());
        const std::string name = text.substr(at + 1, equals - at - 1);
        const bool takesTheRest = parameters.declaration(name).kind == TextKind::Source;
        at = takesTheRest ? text.size() : findNextSetting(text, equals, parameters);
        parameters.parse(name, equals < at ? text.substr(equals + 1, at - equals - 1) : "true");
    }
    parameters.checkGiven();
    return makeChain(*inspection, layer, parameters);
}

std::string chainText(const Chain& chain) {
    if (!chain) return {};
    const Parameters& parameters = chain->parameters;
    std::string text = chain->inspection->about().name + ':' + chain->layer;
    for (const Parameter& parameter : parameters.declared()) {
        if (parameter.kind == TextKind::Source || parameters.isDefault(parameter.name) ||
            !parameters.whyIdle(parameter.name).empty())
            continue;
        text += fmt::format(",{}={}", parameter.name, parameters.text(parameter.name));
    }
    if (parameters.source()) text += ",source=" + chainText(parameters.source());
    return text;
}

}  // namespace burstlens::inspections
