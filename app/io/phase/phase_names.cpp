#include "app/io/phase/phase_names.h"

#include <algorithm>
#include <array>
#include <filesystem>
#include <map>
#include <optional>
#include <regex>
#include <string>
#include <vector>

#include "app/io/reader.h"

namespace burstlens::io {
namespace {

/// Within a processor, the most finished comes first.
const std::vector<PhaseNaming>& phaseNamings() {
    using enum PhaseKind;
    const std::vector<std::string> isce{"topophase.cor", "phsig.cor"};
    const std::vector<std::string> isceOnMap{"topophase.cor.geo", "phsig.cor.geo"};
    static const std::vector<PhaseNaming> all{
        {"HyP3", "_unw_phase.tif", Unwrapped, {"_corr.tif"}, true},
        {"HyP3", "_unw_phase_clipped.tif", Unwrapped, {"_corr_clipped.tif"}},
        {"HyP3", "_los_disp.tif", MetresTowards, {"_corr.tif"}, true},
        {"HyP3", "_wrapped_phase.tif", Wrapped, {"_corr.tif"}, true},
        {"LiCSAR", ".geo.unw.tif", Unwrapped, {".geo.cc.tif"}, true},
        {"LiCSAR", ".geo.diff_unfiltered_pha.tif", Wrapped, {".geo.cc.tif"}, true},
        {"LiCSAR", ".geo.diff_pha.tif", Wrapped, {".geo.cc.tif"}, true},
        {"ISCE2", "filt_topophase.unw.geo", Unwrapped, isceOnMap, true},
        {"ISCE2", "filt_topophase.flat.geo", Wrapped, isceOnMap, true},
        {"ISCE2", "topophase.flat.geo", Wrapped, isceOnMap, true},
        {"ISCE2", "filt_topophase.unw", Unwrapped, isce, true},
        {"ISCE2", "filt_topophase.flat", Wrapped, isce, true},
        {"ISCE2", "topophase.flat", Wrapped, isce, true},
        {"GAMMA", "unw.tif", Unwrapped, {"cc.tif", "coh.tif"}},
        {"GAMMA", ".diff.tif", Wrapped, {"cc.tif", "coh.tif"}},
        {"", ".unw", Unwrapped, {".cor", ".cc"}},
        {"", ".int", Wrapped, {".cor", ".cc"}},
        {"", ".diff", Wrapped, {".cor", ".cc"}},
        {"eo_tools", "phi_vv.tif", Wrapped, {"coh_vv.tif"}},
        {"eo_tools", "phi_vh.tif", Wrapped, {"coh_vh.tif"}}};
    return all;
}

std::string withoutSidecarEnding(const std::string& path) {
    const std::string name = lowerCase(path);
    return name.ends_with(".vrt") || name.ends_with(".xml") || name.ends_with(".hdr") ? path.substr(0, path.size() - 4)
                                                                                      : path;
}

}  // namespace

const PhaseNaming* phaseNamingOf(const std::string& path) {
    const std::string name = lowerCase(withoutSidecarEnding(path));
    const auto found =
        std::ranges::find_if(phaseNamings(), [&](const PhaseNaming& one) { return name.ends_with(one.ending); });
    return found != phaseNamings().end() ? &*found : nullptr;
}

std::vector<std::string> phaseFilesIn(const std::string& folder) {
    std::map<const PhaseNaming*, std::vector<std::string>> files;  // In the order of the table.
    for (const std::string& name : namesIn(folder)) {
        const PhaseNaming* naming = phaseNamingOf(name);
        if (naming != nullptr && name == withoutSidecarEnding(name))
            files[naming].push_back((std::filesystem::path(folder) / name).string());
    }
    return files.empty() ? std::vector<std::string>() : files.begin()->second;
}

std::optional<std::string> findCoherenceFile(const std::string& path, const PhaseNaming& naming) {
    const std::string own = withoutSidecarEnding(path);
    for (const std::string& ending : naming.coherences) {
        const std::string twin = own.substr(0, own.size() - naming.ending.size()) + ending;
        if (isRegularFile(twin)) return twin;
    }
    // GAMMA's and ROI_PAC's names differ in the steps that made each, and share the dates.
    const std::filesystem::path file = own;
    const auto dates = datesInName(file.filename().string());
    if (!dates || naming.namesFolder) return std::nullopt;
    for (const std::string& name : namesIn(file.parent_path())) {
        const auto isCoherence = [&](const std::string& ending) { return name.ends_with(ending); };
        if (std::ranges::any_of(naming.coherences, isCoherence) && datesInName(name) == dates)
            return (file.parent_path() / name).string();
    }
    return std::nullopt;
}

std::vector<Instant> daysInName(const std::string& name) {
    static const std::regex day(R"((?:^|[_.-])(?:(\d{8})|(\d{2}[A-Z][a-z]{2}\d{4}))(?![0-9]))");
    std::vector<Instant> days;
    for (std::sregex_iterator at(name.begin(), name.end(), day), end; at != end; ++at) {
        if (const auto found = (*at)[1].matched ? parseDay((*at)[1], "%Y%m%d") : parseDay((*at)[2], "%d%b%Y"))
            days.push_back(*found);
    }
    return days;
}

std::optional<std::array<Instant, 2>> datesInName(const std::string& name) {
    const std::vector<Instant> days = daysInName(name);
    return days.size() >= 2 ? std::optional(std::array{days[0], days[1]}) : std::nullopt;
}

}  // namespace burstlens::io
