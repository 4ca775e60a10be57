#pragma once

#include <string>
#include <variant>
#include <vector>

#include "app/geometry/terrain.h"
#include "app/model/acquisition.h"
#include "app/model/image.h"
#include "app/model/phase_product.h"
#include "app/model/recording.h"

namespace burstlens {

/// The radar dates of one file. Where there are several, they are coregistered to the first.
struct Acquisitions {
    std::vector<Acquisition> dates;
    Image derived;  ///< Real bands beside them, such as SNAP's coherence.
    std::optional<Truth> truth;
    TerrainPtr terrain;          ///< The ground of a simulated satellite product.
    bool areFlattened = false;   ///< The processor has taken out the flat Earth and the topography.
    bool namesEachDate = false;  ///< Its bursts' dates can be chosen by name. Else they go together.
    std::vector<Fact> facts;     ///< What the processor says of its own work.
};

/// A channel or a band, as lists show it.
struct Listing {
    std::string name;
    Size size;
    std::string storedType;
};

/// What a reader returns for one path. Opening it reads no samples.
struct Product {
    std::string path;
    std::string format;  ///< For people to read.
    std::variant<Acquisitions, Image, Recording> content;
    std::vector<std::string> files;  ///< All that it reads. None for generated data.
    bool needsChoice = false;        ///< Nothing says which of its arrays is the image, so there is no default.
    bool isSimulated = false;
    bool isDerived = false;  ///< A mission's product that was made from SLCs, such as NISAR's GUNW.
    bool isRawIq = false;    ///< A recording with no header, whose sample type and rate are the user's to give.

    /// Those of its images that are finished interferograms, the default first.
    std::vector<PhaseProduct> phases;

    /// These are null for another kind of content.
    const Acquisitions* acquisitions() const { return std::get_if<Acquisitions>(&content); }
    const Recording* recording() const { return std::get_if<Recording>(&content); }
    /// An image, or the bands beside acquisitions. Null for a recording.
    const Image* image() const;
    /// The date of a satellite's own product. Null for any other.
    const Acquisition* satelliteDate() const;
    /// Whether it holds bursts that another processor has coregistered, as a burst list does.
    bool hasCoregisteredBursts() const;
    /// Whether those come with a swath's annotation, as topsApp's and SNAP's do and a burst list's do not.
    bool isAnotherProcessors() const;

    /// Among all dates, by name or alias. Null if there is none.
    const RadarChannel* findChannel(const std::string& name) const;
    /// The channels and bands that --image chooses among.
    std::vector<Listing> list() const;
};

/// Acquisitions if there are channels, and else an image.
Product makeProduct(const std::string& path, std::string format, std::vector<RadarChannel> channels, Image image);

Product makeProduct(const Recording& recording, std::string format);

/// No side of a raster may be longer. It is many times that of any real product.
inline constexpr int longestSide = 1 << 22;

/// Throws FileError unless both sides are from 1 to `longestSide`.
Size checkedSize(std::int64_t lines, std::int64_t samples, const std::string& path);

}  // namespace burstlens
