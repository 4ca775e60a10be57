#include "app/inspections/wavelet/band_values.h"

#include <fmt/format.h>

#include <cmath>

#include "app/engine/text.h"

namespace burstlens::inspections {
namespace {

/// From the narrowest to the widest.
std::vector<std::string> namesOf(const WaveletBand& band) {
    if (band.kind == BandKind::LL) return {band.name(), "LL"};
    return {band.name(), std::to_string(band.level), band.name().substr(0, 2), ""};
}

}  // namespace

BandValues BandValues::parse(const std::string& text) {
    BandValues values;
    if (text.empty()) return values;
    for (const std::string& item : splitAt(text, ',')) {
        const std::size_t equals = item.find('=');
        const std::string name = equals == std::string::npos ? "" : upperCase(trimmed(item.substr(0, equals)));
        const auto value = parseNumber(item.substr(equals + 1));
        if (!value || std::abs(*value) > 1e30 || !values.byName.emplace(name, *value).second)
            throw InvalidArgument("values for bands are written as in 10,HH=20,HL2=0.5, each band once, not \"" + text +
                                  '"');
    }
    return values;
}

std::string BandValues::text() const {
    std::vector<std::string> items;
    for (const auto& [name, value] : byName) items.push_back((name.empty() ? "" : name + '=') + exactText(value));
    return joined(items, ",");
}

double BandValues::of(const WaveletBand& band, double otherwise) const {
    for (const std::string& name : namesOf(band)) {
        if (byName.contains(name)) return byName.at(name);
    }
    return otherwise;
}

BandValues BandValues::within(const std::vector<WaveletBand>& bands) const {
    BandValues known;
    for (const WaveletBand& band : bands) {
        for (const std::string& name : namesOf(band)) {
            if (byName.contains(name)) known.byName[name] = byName.at(name);
        }
    }
    return known;
}

void BandValues::checkNames(const std::vector<WaveletBand>& bands) const {
    for (const auto& [name, value] : byName) {
        if (!within(bands).byName.contains(name))
            throw InvalidArgument(fmt::format("there is no band {} with {} levels", name, bands[0].level));
    }
}

}  // namespace burstlens::inspections
