#include "app/io/fetch/dem_service.h"

#include <fmt/format.h>
#include <gdal_alg.h>
#include <gdal_priv.h>
#include <pugixml.hpp>

#include <filesystem>
#include <sstream>

#include "app/engine/file_error.h"
#include "app/engine/md5.h"
#include "app/io/files/byte_source.h"
#include "app/io/files/user_cache.h"
#include "app/io/gdal/gdal_messages.h"
#include "app/io/output/output_file.h"

namespace burstlens::io {
namespace {

/// One degree square, by its south-west corner. The longitude may lie beyond ±180°.
struct DemTile {
    int south;
    int west;

    int wrappedWest() const { return (west + 540) % 360 - 180; }

    std::string name() const {
        return fmt::format("Copernicus_DSM_COG_10_{}{:02}_00_{}{:03}_00_DEM", south < 0 ? 'S' : 'N', std::abs(south),
                           wrappedWest() < 0 ? 'W' : 'E', std::abs(wrappedWest()));
    }

    /// Tiles over Armenia and Azerbaijan were left out of the public set, so a gap there need not be sea.
    bool mayBeWithheld() const { return south >= 38 && south <= 41 && wrappedWest() >= 43 && wrappedWest() <= 50; }
};

struct CachedDemTile {
    DemTile tile;
    Size size;
    std::array<double, 6> transform{};
};

std::vector<DemTile> tilesUnder(const std::vector<GeoPoint>& outline) {
    const auto [south, north] = std::ranges::minmax(outline, {}, &GeoPoint::latitude);
    const auto [west, east] = std::ranges::minmax(outline, {}, &GeoPoint::longitude);
    const auto whole = [](double degrees) { return static_cast<int>(std::floor(degrees)); };
    std::vector<DemTile> tiles;
    for (int row = whole(south.latitude); row <= std::min(89, whole(north.latitude)); ++row) {
        for (int column = whole(west.longitude); column <= whole(east.longitude); ++column)
            tiles.push_back({row, column});
    }
    return tiles;
}

/// Throws Error unless the file is a raster over that tile. With `readsAll`, every block must decode too.
CachedDemTile inspectTile(const std::string& path, DemTile tile, bool readsAll) {
    const std::array<const char*, 2> drivers{"GTiff", nullptr};
    const GDALDatasetUniquePtr dataset(GDALDataset::Open(path.c_str(), GDAL_OF_RASTER, drivers.data()));
    CachedDemTile found{tile};
    if (!dataset || dataset->GetGeoTransform(found.transform.data()) != CE_None)
        throw Error(tile.name() + " is no GeoTIFF");
    found.size = {dataset->GetRasterYSize(), dataset->GetRasterXSize()};
    const std::array<double, 6>& at = found.transform;
    const double misfit = std::max({std::abs(at[0] - tile.wrappedWest()), std::abs(at[3] - tile.south - 1),
                                    std::abs(at[1] * found.size.samples - 1), std::abs(at[5] * found.size.lines + 1)});
    if (!(misfit <= at[1] + 1e-6)) throw Error(tile.name() + " does not cover its own square of the Earth");

    const GdalMessages messages;
    if (readsAll && (GDALChecksumImage(dataset->GetRasterBand(1), 0, 0, found.size.samples, found.size.lines) < 0 ||
                     messages.any()))
        throw Error(tile.name() + " is damaged");
    return found;
}

class DemFetch {
public:
    explicit DemFetch(Fetching fetching) : fetching_(fetching) {}

    /// None where the service has no tile. A request that fails throws, and is never taken for sea.
    std::optional<CachedDemTile> find(DemTile tile, const std::string& activity) {
        const std::string path = fmt::format("{}/{}.tif", folder_, tile.name());
        try {
            if (isCached(path)) return inspectTile(path, tile, false);
        } catch (const Error&) {
            requirePermission();  // It has been damaged in the cache, and is fetched again.
        }
        const std::string& list = tileList();
        if (!list.empty() && list.find(tile.name()) == std::string::npos) return std::nullopt;

        requirePermission();
        const auto keep = [&](const std::string& body, const std::string&) {
            OutputFile file(path);
            file.write(body);
            inspectTile(file.temporaryPath(), tile, true);
            file.commit();
        };
        const std::string address = fmt::format("{0}/{1}/{1}.tif", service_, tile.name());
        if (download({.address = address, .activity = activity, .take = keep})) return inspectTile(path, tile, false);
        if (!list.empty()) throw FileError(address, "the service lists this tile, and does not have it");
        return std::nullopt;
    }

    bool lacksList() const { return list_ && list_->empty(); }
    const std::string& folder() const { return folder_; }

private:
    static bool isCached(const std::string& path) {
        std::error_code ignored;
        return std::filesystem::is_regular_file(path, ignored);
    }

    void requirePermission() const {
        if (fetching_ == Fetching::Refused) throw NotFetched("the DEM under this scene is not in the cache");
    }

    /// Empty if a mirror has none.
    const std::string& tileList() {
        if (list_) return *list_;
        const std::string path = folder_ + "/tileList.txt";
        const auto keep = [&](const std::string& body, const std::string&) {
            const std::vector<std::string_view> names = splitWords(body);
            const auto isTile = [](std::string_view name) {
                return name.starts_with("Copernicus_DSM_") && name.ends_with("_DEM");
            };
            if (names.empty() || !std::ranges::all_of(names, isTile)) throw Error("what arrived is no list of tiles");
            OutputFile file(path);
            file.write(body);
            file.commit();
        };
        if (!isCached(path)) {
            requirePermission();
            download(
                {.address = service_ + "/tileList.txt", .activity = "Fetching the list of DEM tiles", .take = keep});
        }
        return list_.emplace(isCached(path) ? readText(*openBytes(path)) : "");
    }

    Fetching fetching_;
    std::string folder_ = cacheFolder("dem");
    std::string service_ = serviceAddress("BURSTLENS_DEM_URL", "https://copernicus-dem-30m.s3.amazonaws.com");
    std::optional<std::string> list_;
};

/// A VRT over `all`. It is 0 where it has no source, which is the height of the sea.
std::string mosaicOfTiles(const std::vector<DemTile>& all, const std::vector<CachedDemTile>& land,
                          const std::vector<DemTile>& unknown) {
    Size perDegree = land.empty() ? Size{60, 60} : Size();
    for (const CachedDemTile& one : land)
        perDegree = {std::max(perDegree.lines, one.size.lines), std::max(perDegree.samples, one.size.samples)};
    // The first post of a tile lies on the whole degree.
    const double west = all.front().west - 0.5 / perDegree.samples;
    const double north = all.back().south + 1 + 0.5 / perDegree.lines;

    pugi::xml_document vrt;
    pugi::xml_node root = vrt.append_child("VRTDataset");
    root.append_attribute("rasterXSize") = (all.back().west + 1 - all.front().west) * perDegree.samples;
    root.append_attribute("rasterYSize") = (all.back().south + 1 - all.front().south) * perDegree.lines;
    root.append_child("SRS").text() = "EPSG:4326";
    root.append_child("GeoTransform").text() =
        fmt::format("{}, {}, 0, {}, 0, {}", west, 1.0 / perDegree.samples, north, -1.0 / perDegree.lines).c_str();
    pugi::xml_node band = root.append_child("VRTRasterBand");
    band.append_attribute("dataType") = "Float32";

    const auto addSource = [&](const CachedDemTile& from, double left, double top) {
        pugi::xml_node source = band.append_child("ComplexSource");
        source.append_attribute("resampling") = "bilinear";
        source.append_child("SourceFilename").text() = (from.tile.name() + ".tif").c_str();
        source.last_child().append_attribute("relativeToVRT") = 1;
        const auto addRectangle = [&](const char* name, double x, double y, Size size) {
            pugi::xml_node rectangle = source.append_child(name);
            rectangle.append_attribute("xOff") = std::round(x * 1000) / 1000;
            rectangle.append_attribute("yOff") = std::round(y * 1000) / 1000;
            rectangle.append_attribute("xSize") = size.samples;
            rectangle.append_attribute("ySize") = size.lines;
        };
        addRectangle("SrcRect", 0, 0, from.size);
        addRectangle("DstRect", (left - west) * perDegree.samples, (north - top) * perDegree.lines, perDegree);
        return source;
    };
    for (const CachedDemTile& one : land)
        addSource(one, one.transform[0] + one.tile.west - one.tile.wrappedWest(), one.transform[3]);
    for (const DemTile& tile : unknown) {
        // A height that no ground has marks a void.
        pugi::xml_node source =
            addSource(land.at(0), west + tile.west - all.front().west, north + tile.south - all.back().south);
        source.append_child("ScaleRatio").text() = 0;
        source.append_child("ScaleOffset").text() = -32768;
    }
    std::ostringstream text;
    vrt.save(text, " ", pugi::format_default | pugi::format_no_declaration);
    return text.str();
}

}  // namespace

FetchedDem fetchDem(const std::vector<GeoPoint>& outline, Fetching fetching) {
    const std::vector<DemTile> all = tilesUnder(outline);
    DemFetch fetch(fetching);
    std::vector<CachedDemTile> land;
    std::vector<DemTile> unknown;
    for (std::size_t index = 0; index < all.size(); ++index) {
        if (const auto found =
                fetch.find(all[index], fmt::format("Fetching DEM tile {} of {}", index + 1, all.size()))) {
            land.push_back(*found);
        } else if (all[index].mayBeWithheld()) {
            unknown.push_back(all[index]);
        }
    }
    if (land.empty() && (fetch.lacksList() || !unknown.empty()))
        throw Error("the DEM service has no tile under the scene, such as " + all[0].name() +
                    ". Give a DEM of your own");

    FetchedDem dem;
    if (!unknown.empty())
        dem.warnings.push_back(
            fmt::format("Copernicus GLO-30 has no public tile {}, which may be land. It is left without heights.",
                        unknown[0].name()));
    if (const std::size_t sea = all.size() - land.size() - unknown.size(); sea > 0 && fetch.lacksList())
        dem.warnings.push_back(fmt::format(
            "The DEM's mirror has no list of tiles, so the {} that it does not have are taken for sea.", sea));

    const std::string vrt = mosaicOfTiles(all, land, unknown);
    dem.path = fmt::format("{}/mosaic-{}.vrt", fetch.folder(), md5Of(vrt));
    if (std::error_code ignored; !std::filesystem::exists(dem.path, ignored)) {
        OutputFile file(dem.path);
        file.write(vrt);
        file.commit();
    }
    return dem;
}

}  // namespace burstlens::io
