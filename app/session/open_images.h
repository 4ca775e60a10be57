#pragma once

#include "app/session/open_data.h"

namespace burstlens::session {

/// Fills in data whose products are one or two files of real or complex images.
void openImages(OpenData& data);

}  // namespace burstlens::session
