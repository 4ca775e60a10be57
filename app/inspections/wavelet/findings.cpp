#include "app/inspections/wavelet/findings.h"

#include <fmt/format.h>

#include "app/inspections/json.h"

namespace burstlens::inspections {

namespace {

/// JSON has no number for the PSNR of equal pictures.
io::Json psnrJson(const std::optional<double>& psnrDb) {
    return psnrDb && std::isfinite(*psnrDb) ? io::Json(*psnrDb) : io::Json();
}

std::string psnrText(const std::optional<double>& psnrDb) {
    if (!psnrDb) return "none";
    return std::isfinite(*psnrDb) ? fmt::format("{:.2f} dB", *psnrDb) : "identical";
}

io::Json rateCurveJson(const std::vector<RatePoint>& points, const char* setting, bool hasClean) {
    io::Json json = io::Json::array();
    for (const RatePoint& point : points) {
        json.push_back(
            {{setting, point.setting}, {"bits_per_pixel", point.bitsPerPixel}, {"psnr_db", psnrJson(point.psnrDb)}});
        if (hasClean) json.back()["psnr_clean_db"] = psnrJson(point.psnrCleanDb);
    }
    return json;
}

void addCleanScore(const CleanScore& clean, float picturePeak, Summary& summary) {
    summary.facts.insert(summary.facts.begin(), {{"Against the clean picture", psnrText(clean.psnrDb)},
                                                 {"The input against it", psnrText(clean.inputPsnrDb)}});
    if (!clean.psnrDb) summary.warnings.emplace_back("No pixel has data in both the image and the clean picture.");
    constexpr float otherScale = 8;
    if (clean.peak > otherScale * picturePeak || picturePeak > otherScale * clean.peak)
        summary.warnings.push_back(
            fmt::format("From black to white is {} in the clean picture and {} in the image. The score needs both on "
                        "one scale.",
                        roughText(clean.peak, 5), roughText(picturePeak, 5)));
}

void addRateCurve(const std::vector<RatePoint>& points, const char* setting, Summary& summary) {
    for (const RatePoint& point : points) {
        std::string text = fmt::format("{} bit/px, {}", roughText(point.bitsPerPixel, 3), psnrText(point.psnrDb));
        if (point.psnrCleanDb) text += fmt::format(", {} against the clean picture", psnrText(point.psnrCleanDb));
        summary.facts.push_back({fmt::format("{} {}", setting, roughText(point.setting, 5)), text});
    }
}

/// Adds the noise, the score against a clean picture and the rate.
void addNoiseAndRate(const WaveletFindings& findings, Summary& summary) {
    if (findings.clean) addCleanScore(*findings.clean, findings.peak, summary);
    if (findings.noiseSigma) summary.facts.push_back({"Noise sigma", roughText(*findings.noiseSigma, 3)});
    if (findings.isDenoised && findings.noiseSigma.value_or(0) < 1e-6 * findings.peak)
        summary.warnings.emplace_back(
            "No noise was found, since at least half of the picture is flat or it is too small. Denoising changes "
            "nothing.");
    if (findings.bitsPerPixel) summary.facts.push_back({"Bits per pixel", roughText(*findings.bitsPerPixel, 3)});
    if (!findings.rateCurves) return;
    if (findings.rateCurves->isSampled) summary.facts.push_back({"Rate curves", "from a sample of tiles"});
    addRateCurve(findings.rateCurves->byStep, "Step", summary);
    addRateCurve(findings.rateCurves->byThreshold, "Threshold", summary);
}

}  // namespace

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
                  {"bits_per_pixel", orNull(findings.bitsPerPixel)},
                  {"noise_sigma", orNull(findings.noiseSigma)},
                  {"noise_sigmas", io::Json::array()},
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
    for (const std::optional<double>& sigma : findings.noiseSigmas) json["noise_sigmas"].push_back(orNull(sigma));
    if (const auto& clean = findings.clean) {
        json["psnr_clean_db"] = psnrJson(clean->psnrDb);
        json["input_psnr_clean_db"] = psnrJson(clean->inputPsnrDb);
        json["psnr_clean_peak"] = clean->peak;
    }
    if (const auto& curves = findings.rateCurves) {
        json["rate_curve"] = rateCurveJson(curves->byStep, "step", findings.clean.has_value());
        json["threshold_curve"] = rateCurveJson(curves->byThreshold, "threshold", findings.clean.has_value());
        json["curves_sampled"] = curves->isSampled;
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
    addNoiseAndRate(findings, summary);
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
