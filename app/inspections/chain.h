#pragma once

#include <string>

#include "app/inspections/inspection.h"
#include "app/inspections/settings_table.h"

namespace burstlens::inspections {

/// A layer of an inspection, as the input of another. Its parameters may have a source of their own.
struct ChainNode {
    const Inspection* inspection = nullptr;
    std::string layer;
    Parameters parameters;
};

Chain makeChain(const Inspection& inspection, std::string layer, Parameters parameters);

/// Whether an inspection is anywhere up a chain.
bool chainUses(const Chain& chain, const Inspection& inspection);

/// What a chain asks for to get an inspection's complex field, which keeps both amplitude and phase.
inline constexpr const char* complexOutput = "complex";
inline bool givesComplexField(const Chain& chain) { return chain->layer == complexOutput; }

/// Reads the text of --source: INSPECTION:LAYER, and then ",name=value" for each parameter. The other inspection's own
/// source comes last, and takes the rest of the text. Throws InvalidArgument.
Chain parseChain(const std::string& text);
std::string chainText(const Chain& chain);

template <class Settings>
SettingsTable<Settings>& addSource(SettingsTable<Settings>& table) {
    return table.addText(
        &Settings::source,
        {.name = "source",
         .label = "Input",
         .help = "A layer of another inspection in place of the image, as in coherence:coherence,window=9x9",
         .kind = TextKind::Source},
        parseChain, chainText);
}

}  // namespace burstlens::inspections
