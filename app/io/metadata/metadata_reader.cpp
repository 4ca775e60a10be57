// Files that describe a radar product and hold no samples. They are refused by name, with what to open in their place.
#include <filesystem>
#include <string>

#include "app/engine/file_error.h"
#include "app/io/reader.h"
#include "app/io/text/xml.h"

namespace burstlens::io {
namespace {

/// Empty if all its images are there.
std::string describeTerraSar(const std::filesystem::path& path) {
    const XmlFile xml(*openBytes(path.string()));
    for (const XmlNode& image : xml.root().children("productComponents", "imageData")) {
        const std::string name = image.text("file/location/path") + '/' + image.text("file/location/filename");
        if (!isRegularFile(path.parent_path() / name))
            return "the metadata of a TerraSAR-X product without its samples: " + name + " is missing";
    }
    return {};
}

std::string describeXml(const std::string& path) {
    const std::string root = rootElementOf(path);
    if (root == "SICD") return "the XML of a SICD without its samples. Open the .nitf file";
    if (root == "level1Product") return describeTerraSar(path);
    if (root == "algorithm")
        return "the specification of a NISAR product type, which holds no samples. Open an .h5 file";
    if (root == "ListBucketResult") return "a server's list of files, which holds no samples";
    return {};
}

/// Completes "this is", or gives nothing for any other file.
std::string describeMetadata(const Candidate& file) {
    if (file.isFolder) {
        for (const std::string& name : namesIn(file.path)) {
            const bool isMainXml = name.ends_with(".xml") && name.find("_SAR__") == 4;
            if (isMainXml) return describeXml((std::filesystem::path(file.path) / name).string());
        }
        return {};
    }
    if (file.extension == ".xml") return describeXml(file.path);
    if (file.extension != ".json" && file.extension != ".txt") return {};
    const std::string start = readStart(*openBytes(file.path), 4096);
    if (file.extension == ".json" && start.find("Capella Space") != std::string::npos &&
        start.find("\"software_version\"") != std::string::npos)
        return "the metadata of a Capella product, which holds no samples. Open its .tif or .ntf file";
    if (start.starts_with("Reference Granule:"))
        return "the parameter file of a HyP3 interferogram, which holds no samples. Open its folder or its "
               "_unw_phase.tif";
    return {};
}

}  // namespace

Reader metadataReader() {
    return {.name = "Metadata",
            .recognises = [](const Candidate& file) { return !describeMetadata(file).empty(); },
            .open = [](const Candidate& file) -> Product {
                throw FileError(file.path, "this is " + describeMetadata(file));
            }};
}

}  // namespace burstlens::io
