#include <gdal_priv.h>

#include "app/engine/file_error.h"
#include "app/engine/image_stages.h"
#include "app/io/gdal/exif.h"
#include "app/io/gdal/gdal_access.h"
#include "app/io/gdal/gdal_picture.h"
#include "app/io/readers.h"

namespace burstlens {
namespace {

constexpr int mostSubdatasets = 256;

void addBands(GDALDataset& source, const std::string& prefix, Dataset& dataset) {
    if (source.GetRasterCount() == 0) return;
    const Georeference georeference = georeferenceOf(source);
    // A map's grid says how it lies, and a GIS goes by that alone.
    const bool photograph = prefix.empty() && !georeference.transform && georeference.controlPoints.empty();
    const int orientation = photograph ? exifOrientation(*openBytes(dataset.path)) : 1;
    bool real = true;
    for (GDALRasterBand* band : source.GetBands()) real = real && GDALDataTypeIsComplex(band->GetRasterDataType()) == 0;
    // A picture keeps the mask that its bands share as its alpha.
    const bool isPicture = real && prefix.empty();
    const int flags = source.GetRasterBand(1)->GetMaskFlags();
    const bool masked = (flags & GMF_PER_DATASET) != 0 && (flags & GMF_ALPHA) == 0;
    const std::vector<SourcePtr> sources = makeGdalSources(source, dataset.path, isPicture);
    for (int index = 1; index <= source.GetRasterCount(); ++index) {
        GDALRasterBand& band = *source.GetRasterBand(index);
        const std::string number = "band " + std::to_string(index);
        const std::string description = band.GetDescription();
        Image image{description.empty() ? number : description,
                    {number, std::to_string(index)},
                    real ? oriented(sources[index - 1], orientation) : sources[index - 1],
                    GDALGetDataTypeName(band.GetRasterDataType()),
                    georeference};
        if (!prefix.empty()) image.name = source.GetRasterCount() == 1 ? prefix : prefix + ' ' + image.name;
        // GDAL starts the name of an HDF5 array with two slashes.
        if (image.name.starts_with("//"))
            image.aliases.insert(image.aliases.end(), {image.name.substr(1), image.name.substr(2)});
        const char* polarisation = band.GetMetadataItem("POLARIMETRIC_INTERP");
        image.polarisation = upperCase(polarisation != nullptr ? polarisation : description);
        if (image.polarisation.size() != 2) image.polarisation.clear();
        image.encoding = encodingOf(band);
        if (image.encoding.isSignedByte) image.storedType = "Int8";
        if (masked && (flags & GMF_NODATA) != 0) image.encoding.noData.reset();
        image.hasOwnMask = band.GetMaskFlags() == 0 || (masked && !isPicture);
        dataset.images.push_back(std::move(image));
    }
    if (isPicture)
        dataset.whole = pictureOfBands(source, dataset.images,
                                       masked ? oriented(makeGdalMask(source, dataset.path), orientation) : nullptr);
}

}  // namespace

Dataset readWithGdal(const std::string& path) {
    const GdalHandle source = openGdal(path, path);
    Dataset dataset{path, source->GetDriverName()};

    for (CSLConstList item = source->GetMetadata(); item != nullptr && *item != nullptr; ++item) {
        const std::string_view text = *item;
        if (const std::size_t equals = text.find('='); equals != std::string_view::npos)
            dataset.metadata.emplace(text.substr(0, equals), text.substr(equals + 1));
    }
    addBands(*source, {}, dataset);
    for (int index = 1; source->GetRasterCount() == 0 && index <= mostSubdatasets; ++index) {
        const char* name =
            source->GetMetadataItem(("SUBDATASET_" + std::to_string(index) + "_NAME").c_str(), "SUBDATASETS");
        if (name == nullptr) break;
        const std::string whole = name;
        addBands(*openGdal(whole, path), whole.substr(whole.rfind(':') + 1), dataset);
        // Tables, coordinates and images all look alike in these containers.
        dataset.needsChoice = index > 1 && (dataset.format.starts_with("HDF") || dataset.format == "netCDF");
    }
    if (dataset.images.empty()) throw FileError(path, "the file holds no image");
    std::stable_partition(dataset.images.begin(), dataset.images.end(),
                          [](const Image& image) { return isComplex(image.raster->type()); });
    return dataset;
}

}  // namespace burstlens
