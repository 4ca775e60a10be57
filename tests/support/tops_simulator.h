#pragma once

#include <QString>
#include <vector>

/// Sentinel-1 IW pairs with a known answer. Nothing here uses the product's code, so that an error of sign, origin or
/// unit cannot cancel between the two.
///
/// Each date flies a circle about the centre of an Earth that does not turn, so a point's time and range have closed
/// forms. The ground is a cloud of point scatterers, and an image is the sum of their impulse responses.
namespace burstlens::testing {

struct SimulatedScene {
    bool ascending = true;
    double groundHeight = 250;     ///< Metres above the WGS 84 ellipsoid.
    double annotatedHeight = 250;  ///< What the annotation says that it is.
    double coherence = 0.9;
    double shiftLines = 0;    ///< The ground lies on this much later lines of the secondary than its annotation says.
    double motionMetres = 0;  ///< Of all the ground between the dates, towards the satellite.
};

/// In degrees on WGS 84.
struct SimulatedTarget {
    double latitude = 0;
    double longitude = 0;
};

struct SimulatedPair {
    QString reference;  ///< The path of a SAFE folder.
    QString secondary;
    double wavelength = 0;                 ///< In metres.
    std::vector<SimulatedTarget> targets;  ///< Bright points: thirty, along all the bursts and their overlaps.
};

/// Writes two products of three bursts by 160 samples into `folder`.
SimulatedPair simulateTopsPair(const SimulatedScene& scene, const QString& folder);

}  // namespace burstlens::testing
