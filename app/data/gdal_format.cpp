#include <gdal_priv.h>

#include "app/data/formats.h"
#include "app/data/gdal_access.h"
#include "app/engine/file_error.h"

namespace burstlens {
namespace {

constexpr int mostSubdatasets = 256;

void addBands(GDALDataset& source, const std::string& prefix, Dataset& dataset) {
    if (source.GetRasterCount() == 0) return;
    const Georeference georeference = georeferenceOf(source);
    for (int index = 1; index <= source.GetRasterCount(); ++index) {
        GDALRasterBand& band = *source.GetRasterBand(index);
        const std::string number = "band " + std::to_string(index);
        const std::string description = band.GetDescription();
        Image image{description.empty() ? number : description,
                    {number, std::to_string(index)},
                    makeGdalSource(source, index, dataset.path),
                    GDALGetDataTypeName(band.GetRasterDataType()),
                    georeference};
        if (!prefix.empty()) image.name = source.GetRasterCount() == 1 ? prefix : prefix + ' ' + image.name;
        const char* polarisation = band.GetMetadataItem("POLARIMETRIC_INTERP");
        image.polarisation = upperCase(polarisation != nullptr ? polarisation : description);
        if (image.polarisation.size() != 2) image.polarisation.clear();
        dataset.images.push_back(std::move(image));
    }
}

}  // namespace

Dataset readWithGdal(const std::string& path) {
    const GdalHandle source = openGdal(path, path);
    Dataset dataset{path, source->GetDriverName()};
    const CPLStringList files(source->GetFileList());
    for (int index = 0; index < files.size(); ++index) dataset.files.emplace_back(files[index]);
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
