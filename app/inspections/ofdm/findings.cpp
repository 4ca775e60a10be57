#include "app/inspections/ofdm/findings.h"

#include <fmt/format.h>

#include "app/inspections/json.h"

namespace burstlens::inspections {
namespace {

const char* prefixName(OfdmFormat format) { return format.extendedPrefix ? "extended" : "normal"; }

const char* phichDuration(const radio::Mib& mib) { return mib.extendedPhich ? "extended" : "normal"; }
const char* phichResource(const radio::Mib& mib) { return std::array{"1/6", "1/2", "1", "2"}.at(mib.phichResource); }

double nominalMegahertz(int blocks) { return blocks == radio::lteBandwidths[0] ? 1.4 : blocks / 5.0; }

std::string evmText(double evm) { return fixedText(100 * evm, 1) + " %"; }

io::Json percentOrNull(const std::optional<double>& share) { return share ? io::Json(100 * *share) : io::Json(); }

io::Json channelJson(const ChannelResponse& channel) {
    if (channel.ports.empty()) return nullptr;
    io::Json json{{"offset_hz", channel.offsetHz}};
    for (const ChannelResponse::Port& port : channel.ports)
        json["ports"].push_back({{"gain_db", port.gainDb}, {"phase_rad", port.phaseRad}});
    return json;
}

io::Json sharesJson(const std::vector<ModulationShare>& shares) {
    io::Json json = io::Json::array();
    for (const ModulationShare& share : shares)
        json.push_back({{"modulation", nameOf(share.modulation)},
                        {"resource_blocks", share.blocks},
                        {"points", share.points},
                        {"evm_percent", 100 * share.evm}});
    return json;
}

void summariseConstellation(const Constellation& constellation, Summary& summary) {
    if (!constellation.evm) {
        summary.warnings.emplace_back(
            constellation.isBroadcast
                ? "The shown subframes hold no broadcast channel: it is in subframe 0 of each frame."
                : "The measured part of the grid holds no data elements.");
        return;
    }
    const auto count = [](std::size_t number) { return countText(static_cast<std::int64_t>(number)); };
    summary.facts.push_back(
        {"EVM", fmt::format("{} against {}, {} points", evmText(*constellation.evm),
                            upperCase(nameOf(constellation.modulation.value())), count(constellation.points))});
    for (const ModulationShare& share : constellation.shares)
        summary.facts.push_back({upperCase(nameOf(share.modulation)) + " blocks",
                                 fmt::format("{}, with an EVM of {}", count(share.blocks), evmText(share.evm))});
    if (constellation.emptyBlocks > 0) summary.facts.push_back({"Empty blocks", count(constellation.emptyBlocks)});
}

io::Json cellJson(const Tuning& tuning) {
    io::Json json{{"cell_id", nullptr},
                  {"antenna_ports", nullptr},
                  {"resource_blocks", nullptr},
                  {"ports_and_blocks_guessed", nullptr},
                  {"frame_start_samples", nullptr},
                  {"mib", nullptr},
                  {"phich", nullptr}};
    if (!tuning.found) return json;
    const radio::FoundCell& found = *tuning.found;
    json.update({{"cell_id", found.cell.id},
                 {"antenna_ports", found.cell.ports},
                 {"resource_blocks", tuning.cellBlocks()},
                 {"ports_and_blocks_guessed", !found.mib},
                 {"frame_start_samples", std::llround(tuning.inFile(found.frameStart))}});
    if (!found.mib) return json;
    json["mib"] = {{"antenna_ports", found.mib->ports},
                   {"resource_blocks", found.mib->blocks},
                   {"frame_number", found.mib->frameNumber}};
    json["phich"] = {{"duration", phichDuration(*found.mib)}, {"resource", phichResource(*found.mib)}};
    return json;
}

std::vector<Fact> describeCell(const Tuning& tuning) {
    const std::optional<radio::FoundCell>& found = tuning.found;
    if (!found) return {{"Cell", "none"}};
    const radio::LteCell& cell = found->cell;
    return {
        {"Cell", fmt::format("{}, {} {}, {} resource blocks{}", cell.id, cell.ports, cell.ports == 1 ? "port" : "ports",
                             tuning.cellBlocks(), found->mib ? "" : " (both guessed)")},
        {"MIB", found->mib ? fmt::format("frame {}, {} PHICH with Ng = {}", found->mib->frameNumber,
                                         phichDuration(*found->mib), phichResource(*found->mib))
                           : "not decoded"}};
}

}  // namespace

std::vector<Fact> describeMib(const Tuning& tuning) {
    const radio::FoundCell& found = tuning.found.value();
    const std::string guessed = found.mib ? "" : ", guessed";
    std::vector<Fact> facts{{"Cell", std::to_string(found.cell.id)},
                            {"Bandwidth", fmt::format("{} MHz, {} blocks{}", nominalMegahertz(tuning.cellBlocks()),
                                                      tuning.cellBlocks(), guessed)},
                            {"Antenna ports", std::to_string(found.cell.ports) + guessed},
                            {"Frame number", found.mib ? std::to_string(found.mib->frameNumber) : "Not decoded"}};
    if (found.mib)
        facts.push_back({"PHICH", fmt::format("Ng = {}, {}", phichResource(*found.mib), phichDuration(*found.mib))});
    return facts;
}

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
                 {"points", constellation.points},
                 {"evm_percent", percentOrNull(constellation.evm)},
                 {"pbch_evm_percent", percentOrNull(findings.broadcastEvm)},
                 {"modulations", sharesJson(constellation.shares)},
                 {"symbols", std::int64_t{tuning.subframes} * tuning.format.symbols()},
                 {"channel_response", channelJson(findings.channel)}});
    if (findings.clipped) json["clipped"] = *findings.clipped;
    return json;
}

Summary summarise(const OfdmFindings& findings) {
    const Tuning& tuning = findings.tuning;
    const Constellation& constellation = findings.constellation;
    Summary summary{.facts = describeCell(tuning),
                    .warnings = tuning.warnings,
                    .foundValues = {{offsetFlag, static_cast<double>(tuning.offsetInFile)}, {cfoFlag, tuning.cfoHz}}};
    summary.facts.insert(
        summary.facts.end(),
        {{"FFT size", fmt::format("{}, {} prefix", tuning.format.fftSize, prefixName(tuning.format))},
         {"Timing offset", countText(tuning.offsetInFile) + " samples"},
         {"Frequency offset", signedText(tuning.cfoHz, 0) + " Hz"},
         {"Subframes", fmt::format("{}, of {} symbols each", countText(tuning.subframes), tuning.format.symbols())}});
    if (findings.broadcastEvm && !(constellation.isBroadcast && constellation.isEqualised))
        summary.facts.push_back({"Broadcast EVM", evmText(*findings.broadcastEvm)});
    summariseConstellation(constellation, summary);
    if (findings.clippedInFile > 0) {
        summary.facts.push_back({"Clipped", countText(findings.clippedInFile) + " values"});
        summary.warnings.insert(
            summary.warnings.begin(),
            countText(findings.clippedInFile) +
                " values of I or Q do not fit the output's sample type, and saturate. A band that is exported "
                "alone from the spectrogram holds floats, whose grid cannot clip.");
    }
    return summary;
}

}  // namespace burstlens::inspections
