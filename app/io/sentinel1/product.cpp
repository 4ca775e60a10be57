#include "app/io/sentinel1/product.h"

#include <filesystem>
#include <mutex>

#include "app/engine/file_error.h"
#include "app/io/readers.h"
#include "app/io/sentinel1/annotation.h"
#include "app/io/sentinel1/measurement.h"

namespace burstlens {
namespace {

namespace fs = std::filesystem;

/// Found by what exists: a manifest also lists files that were left out. Hidden files are other systems' litter.
bool isAnnotation(const fs::path& name) {
    return name.parent_path().filename() == "annotation" && lowerCase(name.extension().string()) == ".xml" &&
           lowerCase(name.filename().string()).starts_with("s1");
}

[[noreturn]] void refuseOtherContent(const std::string& path, std::vector<std::string> names) {
    std::erase_if(names, [](const std::string& name) { return name.ends_with('/'); });
    const bool hasManifest =
        std::ranges::any_of(names, [](const std::string& name) { return name.ends_with("manifest.safe"); });
    if (hasManifest || names.empty() || !lowerCase(path).ends_with(".zip"))
        throw FileError(path, "this is not a Sentinel-1 SLC product: it has no annotation/s1*.xml");
    throw NoSentinel1Product(path, "this zip holds " + names[0] +
                                       (names.size() > 1 ? " and " + countText(std::ssize(names) - 1) + " more" : "") +
                                       ". Unpack it, and open the files themselves");
}

void readManifest(const XmlNode& root, Sentinel1Product& product) {
    for (const XmlNode& node : root.descendants("relativeOrbitNumber")) {
        const int track = node.integer(".");
        if (std::find(product.tracks.begin(), product.tracks.end(), track) == product.tracks.end())
            product.tracks.push_back(track);
    }
    for (const XmlNode& node : root.descendants("software")) {
        if (product.processor.empty()) product.processor = node.raw().attribute("version").value();
    }
}

void readHeader(const XmlNode& root, Sentinel1Product& product) {
    product.mission = upperCase(root.text("adsHeader/missionId"));
    product.mode = upperCase(root.text("adsHeader/mode"));
    product.type = upperCase(root.text("adsHeader/productType"));
    product.absoluteOrbit = root.integer("adsHeader/absoluteOrbitNumber");
    product.start = root.instant("adsHeader/startTime");
    product.pass = lowerCase(root.text("generalAnnotation/productInformation/pass"));
}

std::function<RasterPtr()> samplesOf(const Swath& swath, const std::shared_ptr<const Container>& container,
                                     const std::string& name) {
    std::vector<ValidSpan> valid;
    for (const BurstAnnotation& burst : swath.bursts) valid.insert(valid.end(), burst.valid.begin(), burst.valid.end());
    // Opened once, so that another choice of bursts keeps the cached tiles and a zip's seek points.
    struct Opened {
        std::mutex mutex;
        RasterPtr raster;
    };
    return [container, name, size = swath.size, valid, opened = std::make_shared<Opened>()] {
        const std::scoped_lock lock(opened->mutex);
        if (!opened->raster) opened->raster = openMeasurement(*container, name, size, valid);
        return opened->raster;
    };
}

}  // namespace

Dataset readSentinel1(const std::string& path) {
    const auto container = openContainer(path);
    const std::vector<std::string> names = container->names();
    const auto holds = [&](const fs::path& name) {
        return std::binary_search(names.begin(), names.end(), name.generic_string());
    };
    const auto product = std::make_shared<Sentinel1Product>();
    product->path = path;
    std::optional<fs::path> root;
    for (const fs::path name : names) {
        if (!isAnnotation(name)) continue;
        if (root && *root != name.parent_path().parent_path())
            throw FileError(path, "the zip holds several products. Unpack it first");
        root = name.parent_path().parent_path();
        const XmlFile xml(*container->open(name.generic_string()));
        if (isStubAnnotation(xml.root())) continue;
        Swath swath = readSwath(xml.root());
        if (product->swaths.empty()) readHeader(xml.root(), *product);
        if (!product->swaths.empty() && swath.bursts.empty() == product->hasBursts())
            xml.root().fail("only some of the product's swaths have bursts");

        fs::path measurement = *root / "measurement" / name.filename().replace_extension(".tiff");
        if (!holds(measurement) && holds(fs::path(measurement).replace_extension(".tif")))
            measurement.replace_extension(".tif");
        swath.hasSamples = holds(measurement);
        swath.openSamples = samplesOf(swath, container, measurement.generic_string());
        if (!swath.hasSamples) {
            swath.openSamples = [path, cause = "the samples of " + swath.name + ' ' + swath.polarisation +
                                               " are missing: there is no measurement/" +
                                               measurement.filename().string()]() -> RasterPtr {
                throw FileError(path, cause);
            };
        }
        product->swaths.push_back(std::move(swath));
    }
    if (!root) refuseOtherContent(path, names);
    if (product->swaths.empty()) throw FileError(path, "none of its swaths has a burst");
    if (holds(*root / "manifest.safe"))
        readManifest(XmlFile(*container->open((*root / "manifest.safe").generic_string())).root(), *product);
    std::stable_sort(product->swaths.begin(), product->swaths.end(), [](const Swath& a, const Swath& b) {
        return std::pair(!isCoPolarised(a.polarisation), a.name) < std::pair(!isCoPolarised(b.polarisation), b.name);
    });
    return {.path = path,
            .format = "Sentinel-1 " + product->mode + ' ' + product->type,
            .product = product,
            .files = container->files()};
}

}  // namespace burstlens
