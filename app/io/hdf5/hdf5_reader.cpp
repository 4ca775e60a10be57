// NISAR and OPERA products, and other HDF5 files with complex images.
#include <algorithm>

#include "app/engine/text.h"
#include "app/geometry/swath.h"
#include "app/io/gdal/gdal_access.h"
#include "app/io/gdal/gdal_reader.h"
#include "app/io/hdf5/array.h"
#include "app/io/hdf5/iceye.h"
#include "app/io/hdf5/valid_samples.h"

namespace burstlens::io {
namespace hdf5 {
namespace {

/// With its closing slash.
std::string groupOf(const std::string& place) { return place.substr(0, place.rfind('/', place.size() - 2) + 1); }

/// Such as RSLC or GUNW. Empty for a file that is not NISAR's.
std::string nisarProductType(hid_t file, const std::vector<std::string>& places) {
    for (const std::string& place : places) {
        const std::vector<std::string> parts = splitAt(place, '/');
        if (parts.size() < 5 || parts[1] != "science" || (parts[4] != "swaths" && parts[4] != "grids")) continue;
        const std::string declared = upperCase(textAt(file, "/science/" + parts[2] + "/identification/productType"));
        const std::string type = declared.empty() ? parts[3] : declared;
        return type == "SLC" ? "RSLC" : type;
    }
    return {};
}

class ProductFile {
public:
    explicit ProductFile(const std::string& path)
        : path_(path), file_(openFile(path)), places_(pathsIn(*file_)), nisarType_(nisarProductType(*file_, places_)) {}

    /// None if the file has nothing that GDAL would not read as well.
    std::optional<Product> read() const {
        if (std::optional<Product> iceye = readIceye(*file_, path_)) return iceye;
        const bool takesRealArrays = isDerived() || wouldGdalMisread();
        std::vector<RadarChannel> channels;
        Image image;
        for (const std::string& place : places_) {
            if (place.find("/metadata/") != std::string::npos || place.find("validSamples") != std::string::npos)
                continue;
            const auto array = openArray(*file_, place, path_);
            if (!array) continue;
            if (isComplex(array->source->type()) && !isDerived()) {
                channels.push_back(readChannel(*array, place));
            } else if (takesRealArrays) {
                std::vector<std::string> unused;
                image.bands.push_back(readBand(*array, place, unused));
            }
        }
        if (channels.empty() && image.bands.empty()) return std::nullopt;
        std::stable_partition(image.bands.begin(), image.bands.end(),
                              [](const Band& band) { return band.name.ends_with("/unwrappedPhase"); });
        std::stable_partition(image.bands.begin(), image.bands.end(),
                              [](const Band& band) { return !band.name.ends_with("/mask"); });

        if (isDerived()) addPairItems(image);
        Product product = makeProduct(path_, formatName(channels), channels, image);
        const std::vector<Listing> arrays = product.list();
        const bool isKnown = !nisarType_.empty() || std::ranges::any_of(channels, isPolarisation);
        product.needsChoice = !isKnown && (arrays.size() > 1 || hasArrayLargerThan(arrays[0].size.pixels()));
        product.isDerived = isDerived();
        return product;
    }

private:
    void addPairItems(Image& image) const {
        for (const std::string& place : places_) {
            if (place.ends_with("/frequencyA/centerFrequency") && positiveAt(place) > 0)
                image.metadata.emplace(wavelengthItem, exactText(lightSpeed / positiveAt(place)));
            if (place.ends_with("/identification/referenceZeroDopplerStartTime"))
                image.metadata[dateItems[0]] = textAt(*file_, place).substr(0, 10);
            if (place.ends_with("/identification/secondaryZeroDopplerStartTime"))
                image.metadata[dateItems[1]] = textAt(*file_, place).substr(0, 10);
        }
    }

    /// Tells a table beside the real data from an image.
    bool hasArrayLargerThan(std::int64_t values) const {
        return std::ranges::any_of(places_, [&](const std::string& place) {
            double count = 1;
            for (const std::int64_t extent : shapeOf(*file_, place)) count *= static_cast<double>(extent);
            return count > static_cast<double>(values);
        });
    }

    static bool isPolarisation(const RadarChannel& channel) { return !channel.polarisation.empty(); }
    /// A NISAR product that was made from SLCs. Its real layers are images too.
    bool isDerived() const { return !nisarType_.empty() && !nisarType_.ends_with("SLC"); }

    std::string formatName(const std::vector<RadarChannel>& channels) const {
        if (!nisarType_.empty()) return "NISAR " + nisarType_;
        const auto isOperas = [&](const RadarChannel& channel) {
            return isPolarisation(channel) && std::ranges::count(places_, "/data/" + channel.name) > 0;
        };
        return std::ranges::any_of(channels, isOperas) ? "OPERA CSLC" : "HDF5";
    }

    /// GDAL's HDF5 driver reads signed bytes as unsigned, and takes a lone table for the image. Files of netCDF, and
    /// files with cubes, are left to it all the same, since only GDAL reads their grids and bands.
    bool wouldGdalMisread() const {
        if (!nisarType_.empty() || H5Aexists(*file_, "_NCProperties") > 0) return false;
        std::vector<Array> arrays;
        for (const std::string& place : places_) {
            if (shapeOf(*file_, place).size() > 2) return false;
            if (const auto array = openArray(*file_, place, path_)) arrays.push_back(*array);
        }
        if (std::ranges::any_of(arrays, [](const Array& array) { return isComplex(array.source->type()); }))
            return false;
        if (arrays.size() == 1 && hasArrayLargerThan(arrays[0].source->size().pixels())) return true;
        return std::ranges::count(arrays, "Int8", &Array::storedType) > 0;
    }

    /// The numbers of the first of these datasets that the group has.
    std::vector<double> numbersIn(const std::string& group, std::initializer_list<const char*> names) const {
        for (const char* name : names) {
            if (std::vector<double> values = numbersAt(*file_, group + name); !values.empty()) return values;
        }
        return {};
    }

    double positiveAt(const std::string& place) const {
        const std::vector<double> values = numbersAt(*file_, place);
        return !values.empty() && values[0] > 0 ? values[0] : 0;
    }

    Grid readGrid(const std::string& group, Size size) const {
        Grid grid;
        const PixelSpacing spacing{positiveAt(group + "sceneCenterAlongTrackSpacing"),
                                   positiveAt(group + "sceneCenterGroundRangeSpacing")};
        if (spacing.line > 0 && spacing.sample > 0) grid.spacing = spacing;

        const auto x = numbersIn(group, {"x_coordinates", "xCoordinates"});
        const auto y = numbersIn(group, {"y_coordinates", "yCoordinates"});
        if (std::ssize(x) != size.samples || std::ssize(y) != size.lines || std::min(size.lines, size.samples) < 2)
            return grid;
        const double stepX = (x.back() - x.front()) / (size.samples - 1);
        const double stepY = (y.back() - y.front()) / (size.lines - 1);
        // The coordinates are those of pixel centres.
        MapGrid map{.transform = {x[0] - stepX / 2, stepX, 0, y[0] - stepY / 2, 0, stepY}};
        if (const double epsg = positiveAt(group + "projection"); epsg > 0) map.crs = "EPSG:" + fixedText(epsg, 0);
        grid.kind = map;
        tieToEarth(grid, size);
        return grid;
    }

    SourcePtr validPartOf(const SourcePtr& source, const std::string& place, std::vector<std::string>& warnings) const {
        if (nisarType_.empty() || place.ends_with("/mask")) return source;
        if (nisarType_ == "RSLC") return withinValidSpans(source, *file_, groupOf(place), warnings);
        // An interferogram's mask lies one group above its layers, for all polarisations.
        const bool hasTwoDates = isDerived() && nisarType_ != "GCOV";
        const auto mask = openArray(*file_, (hasTwoDates ? groupOf(groupOf(place)) : groupOf(place)) + "mask", path_);
        if (!mask || mask->source->size() != source->size() || isComplex(mask->source->type())) return source;
        return withinSubswathMask(source, mask->source, hasTwoDates);
    }

    Band readBand(const Array& array, const std::string& place, std::vector<std::string>& warnings) const {
        const std::string group = groupOf(place);
        const std::string leaf = place.substr(group.size());
        Band band{.name = group == "/data/" ? leaf : place.substr(1),
                  .aliases = {leaf, place, place.substr(1), '/' + place},
                  .field = {.raster = validPartOf(array.source, place, warnings),
                            .grid = readGrid(group, array.source->size()),
                            .unit = array.encoding.unit},
                  .storedType = array.storedType,
                  .encoding = array.encoding};
        band.hasOwnMask = band.field.raster != array.source && !array.encoding.noData;
        if (const std::size_t at = place.rfind("/frequency"); at != std::string::npos) {
            band.name = place.substr(at + 1);
            band.aliases.push_back(band.name.substr(std::string_view("frequency").size()));
        }
        return band;
    }

    RadarChannel readChannel(const Array& array, const std::string& place) const {
        std::vector<std::string> warnings;
        const Band band = readBand(array, place, warnings);
        const std::string group = groupOf(place);
        Sampling sampling;
        // A geocoded product repeats its radar grid's spacing, which is not that of its pixels.
        if (const std::size_t at = place.rfind("/frequency");
            at != std::string::npos && band.field.grid.map() == nullptr) {
            const double metres = positiveAt(group + "slantRangeSpacing");
            sampling = {.lineInterval = positiveAt(place.substr(0, at + 1) + "zeroDopplerTimeSpacing"),
                        .rangeRateHz = metres > 0 ? lightSpeed / (2 * metres) : 0};
        }
        RadarChannel channel = RadarChannel::of(band.name, band.field, band.storedType, sampling);
        channel.aliases = band.aliases;
        channel.warnings = warnings;
        if (const std::string leaf = place.substr(group.size()); leaf.size() == 2)
            channel.polarisation = upperCase(leaf);
        return channel;
    }

    Lock lock_;
    std::string path_;
    std::shared_ptr<Id> file_;
    std::vector<std::string> places_;
    std::string nisarType_;
};

Product read(const Candidate& candidate) {
    if (std::optional<Product> product = ProductFile(candidate.path).read()) return *product;
    return openWithGdal(candidate.path);
}

}  // namespace
}  // namespace hdf5

Reader hdf5Reader() {
    return {.name = "HDF5",
            .recognises = [](const Candidate& file) { return file.start.starts_with("\x89HDF"); },
            .open = hdf5::read,
            .extensions = {".h5", ".hdf5", ".he5", ".nc"}};
}

}  // namespace burstlens::io
