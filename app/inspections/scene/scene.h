#pragma once

#include "app/insar/coregistration.h"
#include "app/io/dataset.h"
#include "app/io/dem/dem.h"

namespace burstlens {

class SceneGeometry;

/// Bursts counted from 1, both ends included.
struct BurstSpan {
    int first = 1;
    int last = 1;

    /// "3" or "2-4". Throws InvalidArgument.
    static BurstSpan parse(const std::string& text);
    std::string text() const;
    bool operator==(const BurstSpan&) const = default;
};

/// What to take from some datasets. What is empty is left to its default.
struct Selection {
    std::string image;
    std::string secondaryImage;
    std::string swath;
    std::string polarisation;
    std::optional<BurstSpan> bursts;
    std::string orbits;  ///< A folder of .EOF files.
    std::string dem;
    DemDatum demDatum = DemDatum::Automatic;
    RawIq iq;

    /// Those that are made, by their flags' names.
    std::vector<Fact> choices() const;
    /// By a flag's name and text. Throws InvalidArgument.
    void choose(const std::string& name, const std::string& text);
};

/// A swath that two dates have, or that one has alone, with the numbers of its usable bursts.
struct SwathChoice {
    std::string name;
    std::string polarisation;
    std::vector<int> bursts;
    bool hasSamples = false;
};

/// What an inspection looks at: one image, or a pair on one grid.
struct Scene {
    std::string title;
    std::vector<Dataset> datasets;
    Selection selection;  ///< With the defaults filled in.
    Image reference;      ///< Of bursts, their mosaic.
    bool isAmplitude = false;
    /// The first image and the second, if there is one, as real pictures. Complex samples give their amplitude in dB.
    std::vector<Picture> pictures;
    std::optional<Pair> pair;
    std::optional<Pair> bursts;                     ///< Of one Sentinel-1 date, with no secondaries.
    std::string whyNoPair;                          ///< Says what is needed.
    std::shared_ptr<const SceneGeometry> geometry;  ///< For Sentinel-1 bursts.
    std::optional<BurstMatch> match;                ///< Of two Sentinel-1 dates: their middle burst in common.
    std::vector<SwathChoice> swaths;
    std::vector<Fact> card;
    std::vector<std::string> warnings;
    std::vector<std::string> files;  ///< All that it reads: the datasets' files, the orbits and the DEM.

    bool isSimulated() const {
        return datasets[0].format == "simulation" || (pair && pair->truth) ||
               (datasets[0].recording && datasets[0].recording->simulated);
    }
    /// Why the image inspections have no use for it, or nothing.
    std::string whyNoPicture() const { return datasets[0].recording ? whyNoPair : ""; }
};

/// The reference comes first. Sentinel-1 dates may each have several slices. It reads no samples. Throws Error.
Scene makeScene(std::vector<Dataset> datasets, const Selection& selection);

std::vector<Dataset> openDatasets(const std::vector<std::string>& paths, const RawIq& iq = {});

/// The last part of a path, also of one that ends in a slash or in a product's manifest.
std::string shortName(const std::string& path);

}  // namespace burstlens
