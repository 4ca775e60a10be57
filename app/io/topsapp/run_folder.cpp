#include "app/io/topsapp/run_folder.h"

#include <algorithm>

#include "app/io/reader.h"
#include "app/io/text/xml.h"
#include "app/io/topsapp/isce_swath.h"

namespace burstlens::io {
namespace {

/// The folder of one date: that of the usual name, or else the "output directory" of its component in topsApp.xml.
std::filesystem::path findDateFolder(const std::filesystem::path& run, const std::array<const char*, 2>& roles) {
    std::error_code ignored;
    for (const char* role : roles) {
        if (std::filesystem::is_directory(run / role, ignored)) return run / role;
    }
    if (!isRegularFile(run / "topsApp.xml") || !std::filesystem::is_directory(run / "fine_coreg", ignored))
        return run / roles[0];
    const XmlFile settings(*openBytes((run / "topsApp.xml").string()));
    const auto nameOf = [](pugi::xml_node node) { return lowerCase(node.attribute("name").value()); };
    for (const XmlNode& property : settings.root().descendants("property")) {
        if (nameOf(property.raw()) == "output directory" &&
            std::ranges::count(roles, nameOf(property.raw().parent())) > 0)
            return run / property.textOr("value", property.textOr(".", roles[0]));
    }
    return run / roles[0];
}

}  // namespace

RunFolder::RunFolder(std::filesystem::path folder)
    : path(std::move(folder)),
      reference(findDateFolder(path, {"reference", "master"})),
      secondary(findDateFolder(path, {"secondary", "slave"})) {}

std::vector<std::string> RunFolder::swaths() const {
    std::vector<std::string> names;
    for (const std::string& name : namesIn(path / "fine_coreg")) {
        if (name.starts_with("IW") && name.ends_with(".xml")) names.push_back(name.substr(0, name.find('.')));
    }
    return names;
}

RunFolder::Pair RunFolder::readPair(const std::string& swath) const {
    const std::vector<IsceBurst> references = readIsceSwath(referenceXml(swath));
    const Burst& first = references[references.size() / 2].burst;
    const Burst second = readIsceSwath((secondary / (swath + ".xml")).string()).front().burst;
    Pair pair{.dates = {first.start(), second.start()}, .wavelength = first.swath().wavelength};
    const GeoPoint ground = first.toGround(first.centre(), first.annotatedHeight(0));
    if (const std::optional<Position> seen = second.toPixel(ground))
        pair.perpendicularBaseline =
            first.swath()
                .orbit
                .baselineTo(second.swath().orbit, ground, first.radarPoint(first.centre()).time,
                            second.radarPoint(*seen).time)
                .perpendicular;
    return pair;
}

}  // namespace burstlens::io
