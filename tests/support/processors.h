#pragma once

#include <QStringList>

#include "gpu/runtime/buffer.h"

/// Products of other makers, written from what their documents and readers say of them.
namespace burstlens::testing {

/// How ASF's tools name the XML beside a burst: after the burst, after its product, or both after the burst's index.
enum class AsfNaming { Granule, Parent, Index };

/// Cuts a SAFE folder of one swath into ASF's bursts, and returns their TIFFs. `parent` is four characters that stand
/// for the product.
QStringList splitIntoAsfBursts(const QString& safe, const QString& folder, AsfNaming naming, const QString& parent);

/// A back-geocoded SNAP stack with the burst list of a SAFE folder, whose samples are its reference. Each secondary is
/// those with other amplitudes, and a phase that grows along every burst by its `radiansPerLine`. The days are 13, 25
/// January 2024 and on.
void writeSnapStack(const QString& path, const QString& safe, const std::vector<double>& radiansPerLine,
                    bool hasNewNames);

/// A SICD whose columns are the tile's lines, with its rows in two image segments. `type` is one of SICD's PixelTypes,
/// and `sign` that of its phase.
void writeSicd(const QString& path, const Tile& pixels, const QString& type = "RE32F_IM32F", int sign = -1);

/// A topsApp run with the first burst of a SAFE folder as both dates.
void writeTopsAppRun(const QString& folder, const QString& safe);

}  // namespace burstlens::testing
