// ASF's single bursts: a TIFF of one burst, and an XML with the manifest and annotation of its whole product.
#include <algorithm>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <fmt/format.h>
#include <gdal_priv.h>

#include "app/engine/file_error.h"
#include "app/io/asf_burst/granule_name.h"
#include "app/io/files/input_files.h"
#include "app/io/gdal/gdal_access.h"
#include "app/io/reader.h"
#include "app/io/sentinel1/annotation.h"
#include "app/io/sentinel1/channel.h"

namespace burstlens::io {
namespace {

namespace fs = std::filesystem;

/// The index of a burst that is named as in its URL, such as 5.tiff.
std::optional<int> burstIndexInName(const fs::path& file) { return parseInteger(file.stem().string()); }

/// burst2safe names the XML after the product, whose last four characters the granule has.
bool isParentOf(const fs::path& xml, const GranuleName& granule) {
    return upperCase(xml.filename().string()).ends_with('_' + granule.parent + '_' + granule.polarisation + ".XML");
}

std::optional<fs::path> findBurstXml(const fs::path& tiff) {
    const std::optional<GranuleName> granule = GranuleName::of(tiff);
    const fs::path own = fs::path(tiff).replace_extension(".xml");
    if (granule ? isRegularFile(own) : burstIndexInName(tiff) && rootElementOf(own.string()) == "burst") return own;
    if (!granule) return std::nullopt;
    for (const std::string& name : namesIn(tiff.parent_path())) {
        if (isParentOf(name, *granule)) return tiff.parent_path() / name;
    }
    return std::nullopt;
}

std::vector<fs::path> findBurstTiffs(const fs::path& xml) {
    std::vector<fs::path> tiffs;
    for (const fs::path name : namesIn(xml.parent_path())) {
        const std::optional<GranuleName> granule = GranuleName::of(name);
        const bool belongs = name.stem() == xml.stem() || (granule && isParentOf(xml, *granule));
        if (belongs && lowerCase(name.extension().string()).starts_with(".tif"))
            tiffs.push_back(xml.parent_path() / name);
    }
    return tiffs;
}

class BurstEnvelope {
public:
    explicit BurstEnvelope(const fs::path& xml) : file_(*openBytes(xml.string())) {
        for (const XmlNode& product : file_.root().children("metadata", "product"))
            annotations_.push_back(product.child("content"));
        if (annotations_.empty()) file_.root().fail("this is not the XML of an ASF burst: it has no metadata/product");
    }

    Acquisition read(const std::string& path, const std::vector<fs::path>& tiffs) const {
        Acquisition date{.path = path, .overpass = readHeader(annotations_[0])};
        readManifest(file_.root().child("manifest"), *date.overpass);
        for (const fs::path& tiff : tiffs) date.channels.push_back(readBurstOf(tiff, *date.overpass));
        if (tiffs.empty()) {
            for (const XmlNode& annotation : annotations_)
                date.channels.push_back(withoutSamples(annotation, *date.overpass));
        } else {
            date.overpass->start =
                date.channels[0].annotation->epoch + toDuration(date.channels[0].annotation->bursts[0].start);
        }
        return date;
    }

private:
    static std::chrono::nanoseconds toDuration(double seconds) {
        return std::chrono::nanoseconds(std::llround(seconds * 1e9));
    }

    RadarChannel withoutSamples(const XmlNode& annotation, const Overpass& overpass) const {
        const FileError missing(annotation.file(), "this is the XML of ASF's bursts, and no burst's TIFF is beside it");
        RadarChannel channel =
            makeChannel(readBursts(annotation), overpass, [missing]() -> RasterPtr { throw FileError(missing); });
        channel.hasSamples = false;
        return channel;
    }

    static std::shared_ptr<Swath> readBursts(const XmlNode& annotation) {
        const auto swath = std::make_shared<Swath>(readSwath(annotation));
        if (swath->bursts.empty()) annotation.fail("the annotation of " + swath->name + " has no burst");
        return swath;
    }

    /// A name that is only a number lacks the swath, which the size of the burst then gives.
    XmlNode annotationOf(const fs::path& tiff, const std::optional<GranuleName>& granule) const {
        const GdalHandle image = granule ? nullptr : openGdal(tiff.string(), tiff.string());
        std::vector<XmlNode> fitting = annotations_;
        std::erase_if(fitting, [&](const XmlNode& annotation) {
            if (granule)
                return upperCase(annotation.text("adsHeader/swath")) != granule->swath ||
                       upperCase(annotation.text("adsHeader/polarisation")) != granule->polarisation;
            return annotation.integer("swathTiming/linesPerBurst") != image->GetRasterYSize() ||
                   annotation.integer("swathTiming/samplesPerBurst") != image->GetRasterXSize();
        });
        if (fitting.size() == 1) return fitting[0];
        throw FileError(tiff.string(), fmt::format("{} swaths in {} fit its {}, and one must", fitting.size(),
                                                   file_.root().file(), granule ? "name" : "size"));
    }

    RadarChannel readBurstOf(const fs::path& tiff, const Overpass& overpass) const {
        const std::optional<GranuleName> granule = GranuleName::of(tiff);
        if (!granule && !burstIndexInName(tiff))
            throw FileError(tiff.string(), "its name does not say which burst it is. Give it ASF's name again");
        const std::shared_ptr<Swath> swath = readBursts(annotationOf(tiff, granule));
        // A granule's time is the burst's, cut to whole seconds.
        const auto isNamed = [&](const BurstAnnotation& burst) {
            return std::chrono::floor<std::chrono::seconds>(swath->epoch + toDuration(burst.start)) == granule->time;
        };
        const std::ptrdiff_t index = granule ? std::ranges::find_if(swath->bursts, isNamed) - swath->bursts.begin()
                                             : burstIndexInName(tiff).value();
        if (index < 0 || index >= std::ssize(swath->bursts))
            throw FileError(tiff.string(), fmt::format("{} has no such burst in {}", file_.root().file(), swath->name));
        swath->bursts = {swath->bursts[index]};
        swath->size.lines = swath->linesPerBurst;
        InputFiles::note(tiff.string());
        return makeChannel(swath, overpass, openOnce(*swath, containerOfFile(tiff.string()), tiff.filename().string()));
    }

    XmlFile file_;
    std::vector<XmlNode> annotations_;
};

bool isAsfBurst(const Candidate& file) {
    if (file.extension == ".xml") return rootElementOf(file.path) == "burst";
    return file.extension.starts_with(".tif") && findBurstXml(file.path);
}

Product readAsfBurst(const Candidate& file) {
    const bool isXml = file.extension == ".xml";
    const BurstEnvelope envelope(isXml ? fs::path(file.path) : findBurstXml(file.path).value());
    const Acquisition date =
        envelope.read(file.path, isXml ? findBurstTiffs(file.path) : std::vector<fs::path>{file.path});
    return {file.path, "Sentinel-1 burst from ASF", Acquisitions{.dates = {date}}};
}

}  // namespace

Reader asfBurstReader() {
    return {.name = "ASF bursts",
            .recognises = isAsfBurst,
            .open = readAsfBurst,
            .extensions = {".tiff"},
            .sidecars = {".xml"}};
}

}  // namespace burstlens::io
