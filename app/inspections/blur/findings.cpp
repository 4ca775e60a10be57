#include "app/inspections/blur/findings.h"

#include <fmt/format.h>

#include "app/inspections/json.h"

namespace burstlens::inspections {

io::Json toJson(const BlurFindings& findings) {
    io::Json json{{"lines", findings.size.lines},
                  {"samples", findings.size.samples},
                  {"channels", findings.channels},
                  {"sample_type", nameOf(findings.type)},
                  {"sigma_pixels", findings.sigmaPixels},
                  {"kernel", findings.kernel.y},
                  {"holes", findings.holes},
                  {"rms_difference", orNull(findings.rmsDifference)},
                  {"max_difference", orNull(findings.largestDifference)}};
    if (findings.profileIsAsked)
        json["profile"] = {{"distance", findings.before.x}, {"before", findings.before.y}, {"after", findings.after.y}};
    return json;
}

Summary summarise(const BlurFindings& findings) {
    const auto withUnit = [&](std::optional<double> value, int digits) {
        return value ? fmt::format("{} {}", roughText(*value, digits), findings.unit) : "none";
    };
    Summary summary{.facts = {{"Kernel", fmt::format("{} {} taps", findings.kernel.y.size(),
                                                     findings.isGaussian ? "Gaussian" : "binomial")},
                              {"Sigma", roughText(findings.sigmaPixels) + " pixels"},
                              {"RMS difference", withUnit(findings.rmsDifference, 4)},
                              {"Largest difference", withUnit(findings.largestDifference, 5)},
                              {"Holes", countText(findings.holes) + " pixels"},
                              {"Size", pixelSizeText(findings.size)}}};
    if (!findings.rmsDifference) summary.warnings.emplace_back("Every pixel is a hole, so nothing is blurred.");
    if (findings.profileIsCut) summary.warnings.emplace_back("The profile is cut to the image.");
    return summary;
}

}  // namespace burstlens::inspections
