#pragma once

#include "app/engine/source.h"
#include "app/io/hdf5/access.h"
#include "app/model/product.h"

/// Which samples of a NISAR image are data.
namespace burstlens::io::hdf5 {

/// An image of a radar grid, with no-data outside its group's validSamplesSubSwathN. Spans that do not fit the image,
/// or that leave nothing valid, are those of a larger one that it was cut from. They are ignored, with a warning.
SourcePtr withinValidSpans(const SourcePtr& image, hid_t file, const std::string& group,
                           std::vector<std::string>& warnings);

/// An image of a map grid, with no-data where its mask says that a subswath has no valid sample. An interferogram's
/// mask has a decimal digit for each date.
SourcePtr withinSubswathMask(const SourcePtr& image, const SourcePtr& mask, bool hasTwoDates);

}  // namespace burstlens::io::hdf5
