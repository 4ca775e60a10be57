#pragma once

#include <array>
#include <numbers>
#include <optional>
#include <string>
#include <vector>

#include "app/engine/grid.h"
#include "app/geometry/instant.h"

namespace burstlens {

/// What the values of a real raster are, or the argument of a complex one.
enum class PhaseKind { Wrapped, Unwrapped, MetresAway, MetresTowards };

/// The motion away from the satellite that adds one radian between an earlier date and a later. The wavelength is in
/// metres.
inline double centimetresAwayPerRadian(double wavelength) { return 100 * wavelength / (4 * std::numbers::pi); }

/// An interferogram that a processor has finished. Its phase is that of the reference times the conjugate of the
/// secondary, so it grows where the ground moves away from the satellite between the two.
struct PhaseProduct {
    std::string maker;  ///< Empty if it is not known.
    std::string path;
    std::string band;
    Field values;  ///< With its no-data marked.
    PhaseKind kind = PhaseKind::Wrapped;
    RasterPtr coherence;        ///< From 0 to 1, on the same grid. Null if there is none.
    std::string coherenceName;  ///< The file or the band that holds it.
    double wavelength = 0;      ///< In metres. 0 if it is not known.
    /// The reference's and the secondary's.
    std::optional<std::array<Instant, 2>> dates;
    bool isUnitAssumed = false;  ///< Nothing says that the values are radians.
    std::vector<std::string> warnings;

    bool isWrapped() const { return kind == PhaseKind::Wrapped; }
    bool isInMetres() const { return kind == PhaseKind::MetresAway || kind == PhaseKind::MetresTowards; }
    bool runsBackwards() const { return dates && (*dates)[1] < (*dates)[0]; }
    /// The phase of a product that is not wrapped. Throws FileError for metres without a wavelength.
    RasterPtr radians(double knownWavelength) const;
    PhaseProduct cropped(Region region) const;
};

/// A band's values as such a kind. Unless the file declares another no-data value, 0 is taken for it.
Field phaseValues(Field stored, PhaseKind kind, bool declaresNoData);

}  // namespace burstlens
