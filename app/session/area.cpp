#include "app/session/area.h"

#include "app/engine/file_error.h"
#include "app/io/vector/vector_file.h"

namespace burstlens::session {

bool isAreaFile(const std::string& area) {
    return std::ranges::any_of(io::vectorExtensions(), [name = lowerCase(area)](const std::string& extension) {
        return name.ends_with(extension);
    });
}

std::vector<GivenPlace> readArea(const std::string& area) {
    if (!isAreaFile(area)) return cornersOf(parsePlaces(area));
    std::vector<GivenPlace> points;
    for (const GroundShape& shape : io::readVectorFile(area))
        points.insert(points.end(), shape.points.begin(), shape.points.end());
    return points;
}

inspections::Input cropToArea(const inspections::Input& input, const std::vector<GivenPlace>& area) {
    if (input.recording() != nullptr) throw FileError(input.path, "--area applies to images only");
    const Field scene = input.first();
    const Region region = pixelsAround(polygonIn(area, scene.grid)).intersected(scene.raster->bounds());
    if (region.empty()) throw FileError(input.path, "the area lies outside the scene");
    return input.cropped(region);
}

}  // namespace burstlens::session
