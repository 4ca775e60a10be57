#include "app/inspections/ofdm/findings.h"

#include <fmt/format.h>

#include "app/inspections/json.h"

namespace burstlens::inspections {
namespace {

const char* prefixName(OfdmFormat format) { return format.extendedPrefix ? "extended" : "normal"; }

/// The cell's whole width, also where the recording holds less of it.
int resourceBlocks(const radio::FoundCell& found) { return found.mib ? found.mib->blocks : found.cell.blocks; }

io::Json cellJson(const Tuning& tuning) {
    io::Json json{{"cell_id", nullptr},
                  {"antenna_ports", nullptr},
                  {"resource_blocks", nullptr},
                  {"ports_and_blocks_guessed", nullptr},
                  {"frame_start_samples", nullptr},
                  {"mib", nullptr}};
    if (!tuning.found) return json;
    const radio::FoundCell& found = *tuning.found;
    json.update({{"cell_id", found.cell.id},
                 {"antenna_ports", found.cell.ports},
                 {"resource_blocks", resourceBlocks(found)},
                 {"ports_and_blocks_guessed", !found.mib},
                 {"frame_start_samples", std::llround(tuning.inFile(found.frameStart))}});
    if (found.mib)
        json["mib"] = {{"antenna_ports", found.mib->ports},
                       {"resource_blocks", found.mib->blocks},
                       {"frame_number", found.mib->frameNumber}};
    return json;
}

std::vector<Fact> describeCell(const std::optional<radio::FoundCell>& found) {
    if (!found) return {{"Cell", "none"}};
    const radio::LteCell& cell = found->cell;
    return {
        {"Cell", fmt::format("{}, {} {}, {} resource blocks{}", cell.id, cell.ports, cell.ports == 1 ? "port" : "ports",
                             resourceBlocks(*found), found->mib ? "" : " (both guessed)")},
        {"MIB", found->mib ? fmt::format("frame {}", found->mib->frameNumber) : "not decoded"}};
}

}  // namespace

io::Json toJson(const OfdmFindings& findings) {
    const Tuning& tuning = findings.tuning;
    const Constellation& constellation = findings.constellation;
    io::Json json{{"fft_size", tuning.format.fftSize},
                  {"cyclic_prefix", prefixName(tuning.format)},
                  {"sample_rate_hz", tuning.fileRateHz},
                  {"resampled_rate_hz", tuning.resamples ? io::Json(tuning.rateHz) : io::Json()},
                  {"centre_frequency_hz", orNull(tuning.stretch.centreHz)},
                  {"subframes", tuning.subframes},
                  {"offset_samples", tuning.offsetInFile},
                  {"trailing_samples", tuning.trailingInFile},
                  {"cfo_hz", tuning.cfoHz},
                  {"parameters", {{"modulate", tuning.modulates}}}};
    json.update(cellJson(tuning));
    json.update({{"pbch_evm", orNull(findings.broadcastEvm)},
                 {"evm", orNull(constellation.evm)},
                 {"modulation", constellation.modulation ? io::Json(nameOf(*constellation.modulation)) : io::Json()},
                 {"points", constellation.points}});
    if (findings.clipped) json["clipped"] = *findings.clipped;
    return json;
}

Summary summarise(const OfdmFindings& findings) {
    const Tuning& tuning = findings.tuning;
    const Constellation& constellation = findings.constellation;
    Summary summary{.facts = describeCell(tuning.found),
                    .warnings = tuning.warnings,
                    .foundValues = {{offsetFlag, static_cast<double>(tuning.offsetInFile)}, {cfoFlag, tuning.cfoHz}}};
    summary.facts.insert(summary.facts.end(),
                         {{"FFT size", fmt::format("{}, {} prefix", tuning.format.fftSize, prefixName(tuning.format))},
                          {"Timing offset", countText(tuning.offsetInFile) + " samples"},
                          {"Frequency offset", signedText(tuning.cfoHz, 0) + " Hz"},
                          {"Subframes", countText(tuning.subframes)}});
    if (findings.broadcastEvm && !(constellation.isBroadcast && constellation.isEqualised))
        summary.facts.push_back({"Broadcast EVM", fixedText(*findings.broadcastEvm, 3)});
    if (constellation.evm) {
        summary.facts.push_back({"EVM", fmt::format("{:.3f} against {}, {} points", *constellation.evm,
                                                    upperCase(nameOf(constellation.modulation.value())),
                                                    countText(static_cast<std::int64_t>(constellation.points)))});
    } else {
        summary.warnings.emplace_back(
            constellation.isBroadcast
                ? "The shown subframes hold no broadcast channel: it is in subframe 0 of each frame."
                : "The region holds no data elements.");
    }
    if (findings.clipped) summary.facts.push_back({"Clipped", countText(*findings.clipped) + " values"});
    if (findings.clipped > 0)
        summary.warnings.push_back(countText(*findings.clipped) +
                                   " values of I or Q do not fit the output's sample type, and saturate.");
    return summary;
}

}  // namespace burstlens::inspections
