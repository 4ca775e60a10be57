#pragma once

#include <optional>
#include "app/engine/context.h"
#include "app/insar/network.h"
#include "app/model/phase_product.h"

namespace burstlens::insar {

/// Unwrapped interferograms on one grid, between some dates.
struct PhaseNetwork {
    std::vector<Instant> dates;  ///< In order.
    /// Each from an earlier date to a later one, in the order of those.
    std::vector<Arc> arcs;
    std::vector<PhaseProduct> products;  ///< One for each arc.
    std::vector<std::string> warnings;
    std::string key = uniqueKey();

    /// Maps of one pixel size are cut to the ground that they share. A repeated pair is used once. Throws FileError for
    /// a product that is wrapped, has no dates, or lies on another grid.
    static PhaseNetwork of(std::vector<PhaseProduct> products);

    PhaseNetwork cropped(Region region) const;
};

/// A network whose interferograms are all 0 at one pixel, in radians from the earlier date to the later.
class ReferredNetwork {
public:
    /// Without a place, it takes the most coherent pixel that is valid in all. An interferogram without data at the
    /// place is left out. Throws InvalidArgument if none is left.
    ReferredNetwork(const PhaseNetwork& network, std::optional<Region> place, double wavelength, Context& context);

    Region place() const { return place_; }
    const std::vector<Arc>& arcs() const { return arcs_; }

    /// |φab + φbc − φac| of each triangle.
    std::vector<RasterPtr> closures() const;
    /// The least-squares phase of a date that arcs join to the first. It is no-data unless all their interferograms
    /// have data.
    RasterPtr phaseOf(std::size_t date) const;
    /// The same for one pixel and every date, from the interferograms that have data there. None for a date that those
    /// do not join to the first.
    std::vector<std::optional<double>> historyAt(Region pixel, Context& context) const;

private:
    std::size_t dates_;
    Region place_;
    std::vector<Arc> arcs_;
    std::vector<RasterPtr> phases_;
};

/// The number of triangles whose closure exceeds π, and no-data where no triangle has data. There is at least one.
RasterPtr countClosureErrors(const std::vector<RasterPtr>& closures);

}  // namespace burstlens::insar
