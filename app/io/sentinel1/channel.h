#pragma once

#include <functional>
#include <memory>
#include <string>

#include "app/io/files/container.h"
#include "app/io/text/xml.h"
#include "app/model/acquisition.h"

namespace burstlens::io {

/// @file
/// From Sentinel-1's annotation and manifest to the model, for whole products and for single bursts.

/// From the root of an annotation.
Overpass readHeader(const XmlNode& root);
/// Adds the tracks and the processor's version.
void readManifest(const XmlNode& root, Overpass& overpass);

using OpenSamples = std::function<RasterPtr()>;

/// Opens a swath's TIFF at the first call, and keeps it, so that all bursts share a zip's seek points.
OpenSamples openOnce(const Swath& swath, const std::shared_ptr<const Container>& container, const std::string& name);

RadarChannel makeChannel(const SwathPtr& swath, const Overpass& overpass, const OpenSamples& open);

}  // namespace burstlens::io
