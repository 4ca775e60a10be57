#include "app/io/sentinel1/product.h"

#include <fmt/format.h>

#include <filesystem>

#include "app/engine/file_error.h"
#include "app/io/files/input_files.h"
#include "app/io/reader.h"
#include "app/io/sentinel1/annotation.h"
#include "app/io/sentinel1/channel.h"

namespace burstlens::io {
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
    throw NoSentinel1Product(
        path, "this zip holds " + names[0] +
                  (names.size() > 1 ? fmt::format(" and {} more", countText(std::ssize(names) - 1)) : "") +
                  ". Unpack it, and open the files themselves");
}

/// A .SAFE folder or its zip.
class SafeProduct {
public:
    explicit SafeProduct(const std::string& path)
        : container_(openContainer(path)), names_(container_->names()), date_{path} {}

    Product read() {
        const fs::path root = findRoot();
        for (const std::string& name : names_) {
            if (isAnnotation(name)) addSwath(root, name);
        }
        if (date_.channels.empty()) throw FileError(date_.path, "none of its swaths has a burst");
        if (holds(root / "manifest.safe"))
            readManifest(XmlFile(*container_->open((root / "manifest.safe").generic_string())).root(), *date_.overpass);
        std::ranges::stable_sort(date_.channels, {}, [](const RadarChannel& channel) {
            return std::pair(!channel.isCoPolarised(), channel.name);
        });
        for (const std::string& file : container_->files()) InputFiles::note(file);
        return {date_.path, "Sentinel-1 " + date_.overpass->mode + ' ' + date_.overpass->productType,
                Acquisitions{.dates = {date_}}};
    }

private:
    bool holds(const fs::path& name) const { return std::ranges::binary_search(names_, name.generic_string()); }

    fs::path findRoot() const {
        std::optional<fs::path> root;
        for (const fs::path name : names_) {
            if (!isAnnotation(name)) continue;
            if (root && *root != name.parent_path().parent_path())
                throw FileError(date_.path, "the zip holds several products. Unpack it first");
            root = name.parent_path().parent_path();
        }
        if (!root) refuseOtherContent(date_.path, names_);
        return *root;
    }

    void addSwath(const fs::path& root, const fs::path& annotation) {
        const XmlFile xml(*container_->open(annotation.generic_string()));
        if (isStubAnnotation(xml.root())) return;
        const auto swath = std::make_shared<const Swath>(readSwath(xml.root()));
        if (!date_.overpass) date_.overpass = readHeader(xml.root());
        if (!date_.channels.empty() && swath->bursts.empty() == date_.hasBurstGeometry())
            xml.root().fail("only some of the product's swaths have bursts");

        fs::path measurement = root / "measurement" / annotation.filename().replace_extension(".tiff");
        if (!holds(measurement) && holds(fs::path(measurement).replace_extension(".tif")))
            measurement.replace_extension(".tif");
        OpenSamples open = openOnce(*swath, container_, measurement.generic_string());
        if (!holds(measurement)) {
            const FileError missing(date_.path, "the samples of " + swath->name + ' ' + swath->polarisation +
                                                    " are missing: there is no measurement/" +
                                                    measurement.filename().string());
            open = [missing]() -> RasterPtr { throw FileError(missing); };
        }
        date_.channels.push_back(makeChannel(swath, *date_.overpass, open));
        date_.channels.back().hasSamples = holds(measurement);
    }

    std::shared_ptr<const Container> container_;
    std::vector<std::string> names_;
    Acquisition date_;
};

bool isSafeProduct(const Candidate& file) {
    if (!file.isFolder) return file.extension == ".safe" || file.extension == ".zip";
    std::error_code ignored;
    return fs::is_directory(fs::path(file.path) / "annotation", ignored) ||
           isRegularFile(fs::path(file.path) / "manifest.safe");
}

Product readSafeProduct(const Candidate& file) {
    if (file.extension != ".safe") return SafeProduct(file.path).read();
    const fs::path manifest = file.path;
    return SafeProduct(manifest.has_parent_path() ? manifest.parent_path().string() : ".").read();
}

}  // namespace

Reader sentinel1Reader() {
    return {.name = "Sentinel-1",
            .recognises = isSafeProduct,
            .open = readSafeProduct,
            .extensions = {".zip"},
            .sidecars = {".safe"}};
}

}  // namespace burstlens::io
