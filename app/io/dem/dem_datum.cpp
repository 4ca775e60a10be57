#include "app/io/dem/dem_datum.h"

#include <gdal_priv.h>

#include <filesystem>
#include <map>

#include "app/engine/file_error.h"
#include "app/engine/text.h"
#include "app/io/gdal/gdal_files.h"
#include "app/io/text/xml.h"

namespace burstlens::io {
namespace {

/// The `reference` of ISCE's XML, in upper case: WGS84, EGM96 or nothing. A VRT has it beside the file that it reads.
std::string isceReference(GDALDataset& dem) {
    for (std::filesystem::path file : filesBehind(dem)) {
        if (file.extension() == ".vrt" || file.extension() == ".xml") file.replace_extension();
        file += ".xml";
        if (std::error_code ignored; !std::filesystem::is_regular_file(file, ignored)) continue;
        const ByteSourcePtr bytes = openBytes(file.string());
        if (readStart(*bytes, 256).find("<imageFile") == std::string::npos) continue;
        const XmlFile xml(*bytes);
        for (const XmlNode& property : xml.root().children(".", "property")) {
            if (lowerCase(property.raw().attribute("name").value()) == "reference")
                return upperCase(property.textOr("value", {}));
        }
    }
    return {};
}

}  // namespace

VerticalDatum verticalDatumOf(GDALDataset& dem, DemDatum asked) {
    const std::string converted = " and converted with EGM96";
    if (asked == DemDatum::Ellipsoid) return {false, "heights taken as above the ellipsoid, as asked"};
    if (asked == DemDatum::Geoid) return {true, "heights taken as above the geoid, as asked," + converted};
    const OGRSpatialReference& crs = *dem.GetSpatialRef();
    const std::string reference = isceReference(dem);
    if (crs.IsCompound() != 0 || reference.starts_with("EGM"))
        return {true, "heights declared as above the geoid," + converted};
    if (crs.GetAxesCount() == 3 || reference == "WGS84") return {false, "heights declared as above the ellipsoid"};
    return {true, "no vertical datum declared, so heights assumed above the geoid" + converted};
}

double metresPerHeightUnit(GDALDataset& dem, const std::string& path) {
    const std::string unit = lowerCase(trimmed(dem.GetRasterBand(1)->GetUnitType()));
    if (unit.empty())
        return dem.GetSpatialRef()->IsCompound() != 0 ? dem.GetSpatialRef()->GetTargetLinearUnits("VERT_CS") : 1;
    if (unit.find("survey") != std::string::npos || unit == "ftus" || unit == "us-ft") return 1200.0 / 3937;
    const std::map<std::string, double> starts{{"met", 1},     {"deci", 0.1},    {"centi", 0.01}, {"milli", 0.001},
                                               {"kilo", 1000}, {"foot", 0.3048}, {"feet", 0.3048}};
    const std::map<std::string, double> symbols{{"m", 1},      {"dm", 0.1},  {"cm", 0.01},
                                                {"mm", 0.001}, {"km", 1000}, {"ft", 0.3048}};
    for (const auto& [start, metres] : starts) {
        if (unit.starts_with(start)) return metres;
    }
    if (const std::string symbol(splitWords(unit)[0]); symbols.contains(symbol)) return symbols.at(symbol);
    throw FileError(path, "its values are in \"" + unit + "\", and a DEM needs heights, as in metres or feet");
}

}  // namespace burstlens::io
