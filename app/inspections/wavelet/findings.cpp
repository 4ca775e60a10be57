#include "app/inspections/wavelet/findings.h"

#include <fmt/format.h>

#include "app/inspections/json.h"

namespace burstlens::inspections {

io::Json toJson(const WaveletFindings& findings) {
    io::Json json{{"lines", findings.size.lines},
                  {"samples", findings.size.samples},
                  {"channels", findings.channels},
                  {"parameters", {{"filter", nameOf(findings.filter)}, {"levels", findings.levels}}},
                  {"max_roundtrip_error", orNull(findings.largestRoundTripError)},
                  {"max_error", orNull(findings.largestError)},
                  {"psnr_db", orNull(findings.psnrDb)},
                  {"psnr_peak", findings.peak},
                  {"lossless", findings.isLossless},
                  {"bands", io::Json::array()}};
    for (const auto& [band, energy, rms, entropyBits, zeroShare] : findings.bands) {
        json["bands"].push_back({{"name", band.name()},
                                 {"level", band.level},
                                 {"lines", band.place.lines},
                                 {"samples", band.place.samples},
                                 {"energy", energy},
                                 {"rms", orNull(rms)},
                                 {"entropy_bits", orNull(entropyBits)},
                                 {"zero_share", orNull(zeroShare)}});
    }
    return json;
}

Summary summarise(const WaveletFindings& findings) {
    std::string psnr = findings.isLossless ? "lossless" : "none";
    if (findings.psnrDb)
        psnr = fmt::format("{:.2f} dB, for a peak of {}", *findings.psnrDb, roughText(findings.peak, 5));
    Summary summary{.facts = {{"PSNR", psnr},
                              {"Largest error", roughText(findings.largestError.value_or(0), 5)},
                              {"Round trip", "within " + roughText(findings.largestRoundTripError.value_or(0), 2)}}};
    if (findings.zeroShare)
        summary.facts.push_back({"Zeros", fmt::format("{:.1f} % of the coefficients", 100 * *findings.zeroShare)});
    summary.facts.push_back(
        {"Transform", fmt::format("{} levels of the {}", findings.levels, nameOf(findings.filter))});
    if (findings.isOfWrappedPhase)
        summary.warnings.emplace_back(
            "This is wrapped phase, and a wavelet takes each wrap for an edge. To smooth it, use the interferogram's "
            "filter or the blur.");
    if (!findings.largestError) summary.warnings.emplace_back("No pixel has data, so there are no coefficients.");

    summary.table = {.heading = {"band", "Band"},
                     .columns = {{"level", "Level"},
                                 {"lines", "Lines"},
                                 {"samples", "Samples"},
                                 {"energy", "Energy", significantDigits},
                                 {"rms", "RMS", significantDigits},
                                 {"entropy_bits", "Entropy (bits)", 3},
                                 {"zero_share", "Share of zeros", 4}}};
    for (const auto& [band, energy, rms, entropyBits, zeroShare] : findings.bands)
        summary.table.rows.push_back(
            {band.name(),
             band.name(),
             {band.level, band.place.lines, band.place.samples, energy, rms, entropyBits, zeroShare}});
    return summary;
}

}  // namespace burstlens::inspections
