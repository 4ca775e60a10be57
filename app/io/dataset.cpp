#include "app/io/dataset.h"

#include <cmath>
#include <filesystem>

#include "app/engine/file_error.h"
#include "app/io/burst_list/burst_list.h"
#include "app/io/files/byte_source.h"
#include "app/io/files/input_files.h"
#include "app/io/formats.h"
#include "app/io/sigmf/sigmf.h"
#include "app/io/wav/wav.h"

namespace burstlens {
namespace {

namespace fs = std::filesystem;

/// More than a mosaic of the whole Earth at 30 m.
constexpr std::int64_t mostPixels = std::int64_t{1} << 40;

bool isFile(const fs::path& path) {
    std::error_code ignored;
    return fs::is_regular_file(path, ignored);
}

Dataset openFolder(const fs::path& folder) {
    std::error_code ignored;
    if (fs::is_directory(folder / "annotation", ignored) || isFile(folder / "manifest.safe"))
        return readSentinel1(folder.string());
    if (isFile(folder / burstListFileName)) return readBurstList((folder / burstListFileName).string());
    throw FileError(folder.string(),
                    "this folder is not a Sentinel-1 product, and holds no " + std::string(burstListFileName));
}

/// The image that a header or a parameter file describes.
fs::path describedBy(const fs::path& sidecar) {
    for (const char* extension : {"", ".slc", ".rslc", ".img", ".bin", ".dat", ".raw"}) {
        fs::path image = fs::path(sidecar).replace_extension().concat(extension);
        if (isFile(image)) return image;
    }
    throw FileError(sidecar.string(), "the image that this file describes is not beside it");
}

Dataset openFile(const fs::path& path, const RawIq& iq) {
    const std::string name = path.string();
    const std::string extension = lowerCase(path.extension().string());
    const auto bytes = openBytes(name);
    if (bytes->size() == 0) throw FileError(name, "the file is empty");
    if (isSigmf(name)) return readSigmf(name, iq);
    if (isWav(*bytes)) return readWav(*bytes, iq);
    if (iq.expected || !iq.format.empty() || rawIqFormatOf(name)) return readRawIq(name, iq);
    if (extension == ".safe") return readSentinel1(path.has_parent_path() ? path.parent_path().string() : ".");
    if (extension == ".zip") return readSentinel1(name);
    if (extension == ".json") return readBurstList(name);
    if (extension == ".dim") return readDimap(name);
    if (extension == ".par") return readGamma(describedBy(path).string(), name);
    if (const std::string raster = rasterFileOf(name); raster != name) return readWithGdal(raster);
    for (const std::string& par : {name + ".par", name + ".PAR"}) {
        if (isFile(par)) return readGamma(name, par);
    }
    if (readStart(*bytes, 4) == "\x89HDF") {
        if (auto dataset = readHdf5(name)) return std::move(*dataset);
    }
    return readWithGdal(name);
}

std::string listed(const std::vector<Image>& images) {
    std::vector<std::string> entries;
    for (const Image& image : images) entries.push_back(image.name + " (" + sizeText(image.raster->size()) + ')');
    return joined(entries);
}

bool isCalled(const Image& image, const std::string& name) {
    const auto same = [&](const std::string& other) { return lowerCase(other) == lowerCase(name); };
    return same(image.name) || std::any_of(image.aliases.begin(), image.aliases.end(), same);
}

}  // namespace

std::string rasterFileOf(const std::string& path) {
    const std::string extension = lowerCase(fs::path(path).extension().string());
    if (extension == ".hdr") return describedBy(path).string();
    // ISCE's XML describes a raw file or, where it keeps only a view of other files, a VRT.
    for (const char* other : {"", ".vrt"}) {
        if (const fs::path image = fs::path(path).replace_extension(other); extension == ".xml" && isFile(image))
            return image.string();
    }
    return path;
}

Dataset recordingDataset(const Recording& recording, const std::string& format) {
    Image image{"samples", {}, recording.lines(OfdmFormat{lteFftSizes[0]}.subframeSamples()), recording.format.name()};
    image.sampling.rangeRateHz = recording.rateHz.value_or(0);
    return {.path = recording.path,
            .format = format,
            .images = {image},
            .recording = std::make_shared<Recording>(recording)};
}

Dataset openDataset(const std::string& path, const RawIq& iq) {
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (error) throw FileError(path, lowerCase(error.message()));
    if (!fs::is_directory(status) && !fs::is_regular_file(status)) throw FileError(path, "this is not a regular file");
    const InputFiles inputs;
    Dataset dataset = fs::is_directory(status) ? openFolder(path) : openFile(path, iq);
    for (const std::string& file : dataset.files) InputFiles::note(file);
    dataset.files = inputs.paths();
    dataset.path = path;
    return dataset;
}

ImageChoiceNeeded::ImageChoiceNeeded(const Dataset& dataset)
    : FileError(dataset.path,
                "nothing says which of its arrays is the image. Choose one with --image: " + listed(dataset.images)) {
    for (const Image& image : dataset.images) names.push_back(image.name);
}

const Image& Dataset::image(const std::string& name) const {
    if (name.empty() && needsChoice) throw ImageChoiceNeeded(*this);
    const auto found = std::find_if(images.begin(), images.end(), [&](const Image& candidate) {
        return name.empty() ? isCoPolarised(candidate.polarisation) && !candidate.isSecondary
                            : isCalled(candidate, name);
    });
    if (found != images.end()) return *found;
    if (name.empty() && !images.empty()) return images.front();
    throw FileError(path, "there is no image \"" + name + "\"; the file holds " + listed(images));
}

const Image* Dataset::secondaryImage(const std::string& name, const Image& reference) const {
    if (!name.empty()) return &image(name);
    const auto found = std::find_if(images.begin(), images.end(), [&](const Image& candidate) {
        return candidate.isSecondary && &candidate != &reference && candidate.polarisation == reference.polarisation;
    });
    return found != images.end() ? &*found : nullptr;
}

Picture Image::picture() const {
    Picture picture = Picture::of(name, raster);
    picture.type = storedTypeNamed(storedType);
    picture.georeference = georeference;
    picture.unit = encoding.unit;
    if (picture.type != StoredType::Float32 && encoding.noData) {
        // A float cannot hold the largest 32-bit numbers, so the nearest that it can stands for them.
        const Range limits = limitsOf(picture.type);
        const auto marker = static_cast<float>(*encoding.noData);
        const float nearest = std::clamp(marker, limits.low, limits.high);
        if (marker == std::round(marker) && std::abs(marker - nearest) <= 1e-6 * limits.high) picture.noData = nearest;
    }
    const bool isNarrow = limitsOf(picture.type).high <= 65535;
    if (encoding.isScaled() && isNarrow && !encoding.isLogarithm && encoding.scale != 0 && !hasOwnMask)
        picture.packing = Packing{picture.type, encoding.scale, encoding.offset, picture.noData};
    if (encoding.isScaled() || hasOwnMask) {
        picture.type = StoredType::Float32;
        picture.noData.reset();
    }
    if (picture.type == StoredType::UInt8) picture.range = Range{0, 255};
    return picture;
}

std::optional<Picture> Dataset::picture(const std::string& choice) const {
    const bool named =
        std::any_of(images.begin(), images.end(), [&](const Image& candidate) { return isCalled(candidate, choice); });
    if (whole && (choice.empty() || (!named && lowerCase(choice) == allBandsChoice) || (named && images.size() == 1)))
        return whole;
    const std::vector<std::string> names = named || choice.empty() ? std::vector{choice} : splitAt(choice, ',');
    const Image& first = image(names[0]);
    if (isComplex(first.raster->type())) return std::nullopt;
    if (names.size() != 1 && names.size() != 3)
        throw FileError(path, "choose one band, or three for red, green and blue, as in 4,3,2");
    Picture picture = first.picture();
    for (std::size_t index = 1; index < names.size(); ++index) {
        const Image& next = image(names[index]);
        if (next.raster->size() != first.raster->size() || next.storedType != first.storedType)
            throw FileError(
                path, first.name + " and " + next.name + " differ in size or type, so they make no colour picture");
        picture.addBand(next.picture());
        picture.shown.push_back(index);
    }
    if (whole && whole->type == picture.type && !picture.range) {
        picture.range = whole->range;
        picture.bitsUnknown = whole->bitsUnknown;
    }
    if (whole && whole->alpha != first.raster)
        std::tie(picture.alpha, picture.opaque) = std::pair(whole->alpha, whole->opaque);
    return picture;
}

Size checkedSize(std::int64_t lines, std::int64_t samples, const std::string& path) {
    if (std::min(lines, samples) < 1 || std::max(lines, samples) > longestSide) {
        throw FileError(path, "the size of " + countText(lines) + " lines by " + countText(samples) +
                                  " samples is outside the limits of 1 to " + countText(longestSide));
    }
    if (lines * samples > mostPixels)
        throw FileError(path,
                        "its " + countText(lines * samples) + " pixels are over the limit of " + countText(mostPixels));
    return {static_cast<int>(lines), static_cast<int>(samples)};
}

bool isCoPolarised(const std::string& polarisation) { return polarisation == "HH" || polarisation == "VV"; }

}  // namespace burstlens
