// NISAR and OPERA products, and other HDF5 files with complex images.
#include <algorithm>

#include "app/engine/text.h"
#include "app/geometry/swath.h"
#include "app/io/gdal/gdal_access.h"
#include "app/io/hdf5/array.h"
#include "app/io/hdf5/valid_samples.h"
#include "app/io/readers.h"

namespace burstlens {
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

    std::optional<Dataset> read() const {
        Dataset dataset{path_, nisarType_.empty() ? "HDF5" : "NISAR " + nisarType_};
        for (const std::string& place : places_) {
            if (place.find("/metadata/") != std::string::npos || place.find("validSamples") != std::string::npos)
                continue;
            const auto array = openArray(*file_, place, path_);
            if (!array || (!isComplex(array->source->type()) && !isDerived())) continue;
            dataset.images.push_back(imageOf(*array, place));
            if (place.starts_with("/data/") && isPolarisation(dataset.images.back())) dataset.format = "OPERA CSLC";
        }
        if (dataset.images.empty()) return std::nullopt;
        std::ranges::stable_partition(dataset.images,
                                      [](const Image& image) { return image.name.ends_with("/unwrappedPhase"); });
        std::ranges::stable_partition(dataset.images,
                                      [](const Image& image) { return !image.name.ends_with("/mask"); });
        dataset.needsChoice =
            nisarType_.empty() && std::ranges::none_of(dataset.images, isPolarisation) && !isLargestArray(dataset);
        return dataset;
    }

private:
    static bool isPolarisation(const Image& image) { return !image.polarisation.empty(); }

    /// A NISAR product that was made from SLCs. Its real layers are images too.
    bool isDerived() const { return !nisarType_.empty() && !nisarType_.ends_with("SLC"); }

    /// Whether an unknown file's one complex array is surely its image, and not a table beside a larger array.
    bool isLargestArray(const Dataset& dataset) const {
        return dataset.images.size() == 1 && std::ranges::none_of(places_, [&](const std::string& place) {
                   const std::vector<std::int64_t> shape = shapeOf(*file_, place);
                   return shape.size() >= 2 && static_cast<double>(shape[0]) * static_cast<double>(shape[1]) >
                                                   static_cast<double>(dataset.images[0].raster->size().pixels());
               });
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

    Georeference georeferenceIn(const std::string& group, Size size) const {
        Georeference georeference;
        const PixelSpacing spacing{positiveAt(group + "sceneCenterAlongTrackSpacing"),
                                   positiveAt(group + "sceneCenterGroundRangeSpacing")};
        if (spacing.line > 0 && spacing.sample > 0) georeference.spacing = spacing;

        const auto x = numbersIn(group, {"x_coordinates", "xCoordinates"});
        const auto y = numbersIn(group, {"y_coordinates", "yCoordinates"});
        if (std::ssize(x) != size.samples || std::ssize(y) != size.lines || std::min(size.lines, size.samples) < 2)
            return georeference;
        const double stepX = (x.back() - x.front()) / (size.samples - 1);
        const double stepY = (y.back() - y.front()) / (size.lines - 1);
        georeference.transform = {x[0] - stepX / 2, stepX, 0, y[0] - stepY / 2, 0, stepY};  // They are pixel centres.
        if (const double epsg = positiveAt(group + "projection"); epsg > 0)
            georeference.crs = "EPSG:" + fixedText(epsg, 0);
        completeGeoreference(georeference, size);
        return georeference;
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

    Image imageOf(const Array& array, const std::string& place) const {
        const std::string group = groupOf(place);
        const std::string leaf = place.substr(group.size());
        Image image{.name = group == "/data/" ? leaf : place.substr(1),
                    .aliases = {leaf, place, place.substr(1)},
                    .storedType = array.storedType,
                    .georeference = georeferenceIn(group, array.source->size()),
                    .polarisation = leaf.size() == 2 ? upperCase(leaf) : "",
                    .encoding = array.encoding,
                    .isInterferogram = isDerived() && isComplex(array.source->type())};
        image.raster = validPartOf(array.source, place, image.warnings);
        image.hasOwnMask = image.raster != array.source && !array.encoding.noData;
        if (const std::size_t at = place.rfind("/frequency"); at != std::string::npos) {
            const double metres = positiveAt(group + "slantRangeSpacing");
            image.name = place.substr(at + 1);
            image.aliases.push_back(image.name.substr(std::string_view("frequency").size()));
            // A geocoded product repeats its radar grid's spacing, which is not that of its pixels.
            if (!image.georeference.transform)
                image.sampling = {positiveAt(place.substr(0, at + 1) + "zeroDopplerTimeSpacing"),
                                  metres > 0 ? lightSpeed / (2 * metres) : 0};
        }
        return image;
    }

    Lock lock_;
    std::string path_;
    std::shared_ptr<Id> file_;
    std::vector<std::string> places_;
    std::string nisarType_;
};

}  // namespace
}  // namespace hdf5

std::optional<Dataset> readHdf5(const std::string& path) { return hdf5::ProductFile(path).read(); }

}  // namespace burstlens
