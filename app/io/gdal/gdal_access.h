#pragma once

#include <memory>
#include <string>

#include "app/engine/grid.h"
#include "app/engine/source.h"
#include "app/model/encoding.h"

class GDALDataset;
class GDALRasterBand;
class OGRSpatialReference;

/// What the readers and writers that use GDAL have in common.
namespace burstlens::io {

using GdalHandle = std::shared_ptr<GDALDataset>;

/// GDAL's last message on this thread, or `otherwise`.
std::string gdalMessage(const std::string& otherwise);
/// Notes the files behind it as inputs. `shownAs` names the file in errors.
GdalHandle openGdal(const std::string& name, const std::string& shownAs);

/// The scale, offset, unit, sign and no-data value that a band declares.
Encoding encodingOf(GDALRasterBand& band);

/// One band's values: plain CInt16 as it is, other complex types as CFloat32, and real types as Float32. What the band
/// declares, or its mask hides, becomes the engine's no-data. `encoding` takes the place of the band's own.
/// Throws FileError if the file is shorter than its header says.
SourcePtr makeGdalSource(GDALDataset& dataset, int band, const std::string& shownAs,
                         const std::optional<Encoding>& encoding = {});

/// Every band, as `makeGdalSource` gives it. They share their handles, so that interleaved bands are decoded once. With
/// `masksApart`, a mask that all bands share is left to the caller.
std::vector<SourcePtr> makeGdalSources(GDALDataset& dataset, const std::string& shownAs, bool masksApart);
/// GDAL's mask of the first band: 0 or 255.
SourcePtr makeGdalMask(GDALDataset& dataset, const std::string& shownAs);

/// The GDALDataType of the engine's samples.
int gdalTypeOf(SampleType type);

/// Whether the geotransform only counts pixels, though its coordinate system calls them degrees, as ISCE's do.
bool countsPixels(GDALDataset& dataset);
Grid readGrid(GDALDataset& dataset);
/// Adds `locate` from the transform or the control points, and `spacing` if it is missing. Adds neither if
/// the image does not lie on the Earth.
void tieToEarth(Grid& grid, Size size);
/// The grid of ground control points in longitude and latitude, tied to the Earth.
Grid makeControlPointGrid(std::vector<ControlPoint> points, std::optional<PixelSpacing> spacing, Size size);
/// The "key=value" items of one of GDAL's metadata domains.
std::vector<Fact> readMetadata(GDALDataset& dataset, const char* domain = nullptr);

/// With longitude or easting first. False if the text is not understood.
bool readCrs(const std::string& crs, OGRSpatialReference& out);

}  // namespace burstlens::io
