#pragma once

#include "app/io/text/xml.h"
#include "app/model/product.h"

namespace burstlens::io {

/// Adds what the metadata of a SNAP stack says of its dates. If the stack is back-geocoded and still has its bursts,
/// each channel is cut into them. Otherwise, a warning may say why that was not possible.
void describeSnapStack(const XmlNode& root, Acquisitions& stack);

}  // namespace burstlens::io
