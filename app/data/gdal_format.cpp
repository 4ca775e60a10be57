#include <gdal_priv.h>

#include "app/data/exif.h"
#include "app/data/formats.h"
#include "app/data/gdal_access.h"
#include "app/data/gdal_picture.h"
#include "app/engine/file_error.h"
#include "app/engine/image_stages.h"

namespace burstlens {
namespace {

constexpr int mostSubdatasets = 256;

void addBands(GDALDataset& source, const std::string& prefix, Dataset& dataset) {
    if (source.GetRasterCount() == 0) return;
    const Georeference georeference = georeferenceOf(source);
    // A map's grid says how it lies, and a GIS goes by that alone.
    const bool photograph = prefix.empty() && !georeference.transform && georeference.controlPoints.empty();
    const int orientation = photograph ? exifOrientation(*openBytes(dataset.path)) : 1;
    // A PNG's transparent colour is no-data only where all channels have it, which GDAL's mask says.
    const int flags = source.GetRasterBand(1)->GetMaskFlags();
    const bool masked = (flags & GMF_PER_DATASET) != 0 && (flags & GMF_ALPHA) == 0;
    const auto declared = masked && (flags & GMF_NODATA) != 0 ? DeclaredNoData::Ignored : DeclaredNoData::Applied;
    const std::vector<SourcePtr> sources = makeGdalSources(source, dataset.path, declared);
    const bool real =
        std::none_of(sources.begin(), sources.end(), [](const SourcePtr& band) { return isComplex(band->type()); });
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
        const char* polarisation = band.GetMetadataItem("POLARIMETRIC_INTERP");
        image.polarisation = upperCase(polarisation != nullptr ? polarisation : description);
        if (image.polarisation.size() != 2) image.polarisation.clear();
        int hasNoData = 0;
        const double marker = band.GetNoDataValue(&hasNoData);
        if (hasNoData != 0 && declared == DeclaredNoData::Applied && std::abs(marker) < 1e38)
            image.noData = static_cast<float>(marker);
        dataset.images.push_back(std::move(image));
    }
    if (real && prefix.empty())
        dataset.whole = pictureOfBands(source, dataset.images,
                                       masked ? oriented(makeGdalMask(source, dataset.path), orientation) : nullptr);
}

}  // namespace

Dataset readWithGdal(const std::string& path) {
    const GdalHandle source = openGdal(path, path);
    Dataset dataset{path, source->GetDriverName()};
    const CPLStringList files(source->GetFileList());
    for (int index = 0; index < files.size(); ++index) dataset.files.emplace_back(files[index]);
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
    }
    if (dataset.images.empty()) throw FileError(path, "the file holds no image");
    std::stable_partition(dataset.images.begin(), dataset.images.end(),
                          [](const Image& image) { return isComplex(image.raster->type()); });
    return dataset;
}

}  // namespace burstlens
