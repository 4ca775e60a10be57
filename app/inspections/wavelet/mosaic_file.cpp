#include "app/inspections/wavelet/mosaic_file.h"

#include <fmt/format.h>

#include "app/engine/file_error.h"
#include "app/engine/measures.h"
#include "app/engine/mosaic.h"
#include "app/io/output/geotiff.h"

namespace burstlens::inspections {
namespace {

constexpr int mosaicVersion = 1;

template <class Numbers>
std::string listText(const Numbers& numbers) {
    std::vector<std::string> words;
    for (const auto number : numbers) words.push_back(exactText(static_cast<double>(number)));
    return joined(words, " ");
}

class MosaicNotes {
public:
    MosaicNotes(const Image& file, std::string path) : items_(file.metadata), path_(std::move(path)) {}

    bool has(const std::string& key) const { return items_.contains("mosaic-" + key); }
    std::string text(const std::string& key) const { return has(key) ? items_.at("mosaic-" + key) : ""; }
    WaveletFilter filter() const {
        if (text("filter") != "5/3" && text("filter") != "9/7") fail("filter");
        return text("filter") == "5/3" ? WaveletFilter::Lossless53 : WaveletFilter::Lossy97;
    }
    int levels() const { return static_cast<int>(number("levels", 1, mostWaveletLevels)); }
    [[noreturn]] void fail(const std::string& key) const {
        throw FileError(path_, "its metadata item mosaic-" + key + " is missing, or does not fit its bands");
    }

    std::vector<double> numbers(const std::string& key, double least, double most) const {
        const std::string list = text(key);
        std::vector<double> values;
        for (const std::string_view word : splitWords(list)) {
            const auto value = parseNumber(word);
            if (!value || *value < least || *value > most) fail(key);
            values.push_back(*value);
        }
        return values;
    }
    double number(const std::string& key, double least, double most) const {
        const std::vector<double> values = numbers(key, least, most);
        if (values.size() != 1) fail(key);
        return values[0];
    }

private:
    const std::map<std::string, std::string>& items_;
    std::string path_;
};

/// Takes the alpha plane and the masks out of the file's bands.
void restoreForm(const MosaicNotes& notes, Decomposition& read) {
    constexpr double any = std::numeric_limits<float>::max();
    Picture& form = read.form;
    const std::vector<Picture::Band> stored = form.bands;
    const double colours = notes.number("colours", 1, static_cast<double>(stored.size()));
    const std::vector<double> masks = notes.numbers("masks", 0, colours - 1);
    form.bands.resize(static_cast<std::size_t>(colours));
    std::size_t next = form.bands.size();
    if (stored.size() != next + (notes.has("opaque") ? 1 : 0) + masks.size()) notes.fail("colours");
    if (notes.has("opaque"))
        std::tie(form.alpha, form.opaque) = std::pair(stored[next++].raster, notes.number("opaque", 1e-6, any));
    read.valid.assign(form.bands.size(), nullptr);
    for (const double plane : masks) read.valid[static_cast<std::size_t>(plane)] = stored[next++].raster;
    const std::vector<double> shown = notes.numbers("shown", 0, colours - 1);
    if (shown.size() != 1 && shown.size() != 3) notes.fail("shown");
    form.shown.assign(shown.begin(), shown.end());
    form.type = storedTypeNamed(notes.text("type"));
    form.unit = notes.text("unit");
    if (notes.has("scale")) {
        const Packing packing{storedTypeNamed(notes.text("packed-type")), notes.number("scale", -any, any),
                              notes.number("offset", -any, any),
                              notes.has("packed-no-data")
                                  ? std::optional<float>(notes.number("packed-no-data", -any, any))
                                  : std::nullopt};
        if (packing.scale == 0) notes.fail("scale");
        if (form.type == StoredType::Float32) {
            form.packing = packing;
        } else {
            read.packing = packing;
            read.physicalUnit = notes.text("packed-unit");
        }
    }
    if (notes.has("no-data")) form.noData = notes.number("no-data", -any, any);
    if (const auto range = notes.numbers("range", -any, any); range.size() == 2 && range[1] > range[0])
        form.range = Range{static_cast<float>(range[0]), static_cast<float>(range[1])};
}

void requireOwnSettings(const MosaicNotes& notes, const WaveletSettings& settings, const std::string& path) {
    if (notes.number("version", 1, 1e9) > mosaicVersion)
        throw FileError(path, "this mosaic is from a later release of Burstlens");
    const bool otherFilter = notes.filter() != settings.filter && settings.filterIsGiven;
    const bool otherLevels = notes.levels() != settings.levels && settings.levelsAreGiven;
    if (otherFilter || otherLevels)
        throw FileError(path,
                        fmt::format("this mosaic holds {} levels of the {} filter. Leave out --filter and --levels",
                                    notes.levels(), nameOf(notes.filter())));
}

/// Cuts each of the form's rasters into its bands.
void cutPlanes(Decomposition& read, const std::string& path, Context& context) {
    std::vector<RasterPtr> mosaics;
    for (const Picture::Band& band : read.form.bands) mosaics.push_back(band.raster);
    if (read.form.alpha) mosaics.push_back(read.form.alpha);
    for (const RasterPtr& mosaic : mosaics) {
        const Moments moments = momentsOf(mosaic, context);
        if (moments.count < mosaic->size().pixels())
            throw FileError(path, "the mosaic has no-data, and the inverse needs every coefficient");
        if (read.filter == WaveletFilter::Lossless53 && moments.largestMagnitude() > 16 * largestLosslessValue)
            throw FileError(path, "the 5/3 filter takes coefficients within ±16,777,216");
        Decomposition::Coefficients& plane = read.planes.emplace_back();
        for (const WaveletBand& band : read.bands)
            plane.push_back(band.place.empty() ? nullptr : crop(mosaic, band.place));
    }
}

}  // namespace

void takeMosaicSettings(const Image& file, WaveletSettings& settings) {
    const MosaicNotes notes(file, "the mosaic");
    if (!notes.has("filter") || !notes.has("levels")) return;
    settings.filter = notes.filter();
    settings.levels = notes.levels();
}

void writeMosaic(const io::OutputFile& file, const Decomposition& decomposition, std::vector<Fact> record,
                 Context& context) {
    const Picture& form = decomposition.form;
    io::GeoTiff tiff{
        .grid = form.grid,
        .metadata = std::move(record),
        .storedAs = decomposition.filter == WaveletFilter::Lossless53 ? StoredType::Int32 : StoredType::Float32};
    for (std::size_t plane = 0; plane < decomposition.planes.size(); ++plane)
        tiff.bands.push_back({decomposition.mosaic(decomposition.planes[plane]),
                              plane < form.bands.size() ? form.bands[plane].name : "alpha"});
    std::vector<std::size_t> masks;
    for (std::size_t plane = 0; plane < decomposition.valid.size(); ++plane) {
        if (!decomposition.valid[plane]) continue;
        masks.push_back(plane);
        tiff.bands.push_back({decomposition.valid[plane], "mask of " + form.bands[plane].name});
    }
    for (const Fact& note :
         std::vector<Fact>{{"version", std::to_string(mosaicVersion)},
                           {"filter", nameOf(decomposition.filter)},
                           {"levels", std::to_string(decomposition.levels())},
                           {"type", nameOf(form.type)},
                           {"colours", std::to_string(form.bands.size())},
                           {"shown", listText(form.shown)},
                           {"masks", listText(masks)},
                           {"unit", form.unit},
                           {"opaque", form.alpha ? exactText(form.opaque) : ""},
                           {"no-data", form.noData ? exactText(*form.noData) : ""},
                           {"range", form.range ? listText(std::array{form.range->low, form.range->high}) : ""}}) {
        if (!note.text.empty()) tiff.metadata.push_back({"mosaic-" + note.label, note.text});
    }
    if (const auto& packing = decomposition.packing ? decomposition.packing : form.packing) {
        tiff.metadata.insert(tiff.metadata.end(), {{"mosaic-scale", exactText(packing->scale)},
                                                   {"mosaic-offset", exactText(packing->offset)},
                                                   {"mosaic-packed-type", nameOf(packing->type)},
                                                   {"mosaic-packed-unit", decomposition.physicalUnit}});
        if (packing->noData) tiff.metadata.push_back({"mosaic-packed-no-data", exactText(*packing->noData)});
    }
    io::writeGeoTiff(file, tiff, context);
}

Decomposition readMosaic(const OnePicture& input, const WaveletSettings& settings, Context& context) {
    if (!input.file)
        throw FileError(input.path, "its samples are complex, or a radar's own, so this is not a wavelet mosaic");
    const MosaicNotes notes(*input.file, input.path);
    const bool isOurs = notes.has("version") && input.file->whole;
    Decomposition read{.filter = settings.filter, .form = isOurs ? *input.file->whole : input.picture};
    const bool holdsIntegers = read.form.type != StoredType::Float32;
    read.form.range.reset();
    read.form.packing.reset();
    read.form.bitsUnknown = false;
    read.valid.assign(read.form.bands.size(), nullptr);
    if (isOurs) {
        requireOwnSettings(notes, settings, input.path);
        read.filter = notes.filter();
        restoreForm(notes, read);
    } else {
        if (holdsIntegers && !settings.filterIsGiven) read.filter = WaveletFilter::Lossless53;
        read.form.type = read.filter == WaveletFilter::Lossless53 ? StoredType::Int32 : StoredType::Float32;
    }
    if (read.filter == WaveletFilter::Lossless53 && !holdsIntegers)
        throw FileError(input.path, "the 5/3 filter takes integers only, and these coefficients are floats");
    read.bands = waveletBands(read.form.size(), isOurs ? notes.levels() : settings.levels);
    cutPlanes(read, input.path, context);
    return read;
}

}  // namespace burstlens::inspections
