#pragma once

#include <memory>
#include <string>

#include "app/data/gdal_setup.h"
#include "app/engine/georeference.h"
#include "app/engine/source.h"

class GDALDataset;
class OGRSpatialReference;

/// What the readers and writers that use GDAL have in common.
namespace burstlens {

using GdalHandle = std::shared_ptr<GDALDataset>;

/// GDAL's last message on this thread, or `otherwise`.
std::string gdalMessage(const std::string& otherwise);
/// `shownAs` names the file in errors.
GdalHandle openGdal(const std::string& name, const std::string& shownAs);

enum class DeclaredNoData { Applied, Ignored };

/// One band: CInt16 as it is, other complex types as CFloat32, and real types as Float32. Declared no-data
/// becomes the engine's. Throws FileError if the file is shorter than its header says.
SourcePtr makeGdalSource(GDALDataset& dataset, int band, const std::string& shownAs,
                         DeclaredNoData declared = DeclaredNoData::Applied);

/// The same for every band. They share their handles, so that a file whose bands are interleaved is decoded once.
std::vector<SourcePtr> makeGdalSources(GDALDataset& dataset, const std::string& shownAs, DeclaredNoData declared);
/// GDAL's mask of the first band: 0 or 255.
SourcePtr makeGdalMask(GDALDataset& dataset, const std::string& shownAs);

/// The GDALDataType of the engine's samples.
int gdalTypeOf(SampleType type);

Georeference georeferenceOf(GDALDataset& dataset);
/// Adds `locate` from the transform or the control points, and `spacing` if it is missing. Adds neither if
/// the image does not lie on the Earth.
void completeGeoreference(Georeference& georeference, Size size);

/// With longitude or easting first. False if the text is not understood.
bool readCrs(const std::string& crs, OGRSpatialReference& out);

}  // namespace burstlens
