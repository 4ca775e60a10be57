#pragma once

#include <map>

#include "app/engine/file_error.h"
#include "app/engine/picture.h"
#include "app/geometry/pair.h"
#include "app/model/encoding.h"
#include "app/model/recording.h"

namespace burstlens {

struct Sentinel1Product;

/// No side of a raster may be longer. It is many times that of any real product.
inline constexpr int longestSide = 1 << 22;

struct Image {
    std::string name;                  ///< Within its file.
    std::vector<std::string> aliases;  ///< Other names that select it.
    RasterPtr raster;                  ///< Complex, or Float32 for an image without phase.
    std::string storedType;
    Georeference georeference;
    std::string polarisation;  ///< If known.
    bool isSecondary = false;  ///< Marked as a coregistered secondary, in a file that holds both dates.
    Encoding encoding;         ///< What the file declares. The raster has the values that it stands for.
    Sampling sampling;
    bool hasOwnMask = false;       ///< A mask gives it holes that no stored value stands for.
    bool isInterferogram = false;  ///< Its complex samples are a product of two dates, and not an SLC.
    std::vector<std::string> warnings;

    /// Of an image without phase.
    Picture picture() const;
};

/// What one path holds. Opening it reads no samples.
struct Dataset {
    std::string path;
    std::string format;
    std::vector<Image> images;
    std::optional<Pair> bursts;  ///< Of a burst list.
    std::shared_ptr<const Sentinel1Product> product;
    std::vector<std::string> files;  ///< All that it reads, which no output may replace.
    /// All its bands as a viewer shows them, if they are real and of one size.
    std::optional<Picture> whole;
    std::map<std::string, std::string> metadata;
    std::shared_ptr<const Recording> recording;
    /// Nothing says which of its arrays is the image, so there is no default.
    bool needsChoice = false;

    /// By name or alias, in any letter case. Without a name, the first co-polarised image, or else the first.
    /// Throws a FileError that lists the names.
    const Image& image(const std::string& name = {}) const;
    /// The same, but without a name it takes the secondary that goes with `reference`. Null if the file holds none.
    const Image* secondaryImage(const std::string& name, const Image& reference) const;
    /// "all" or nothing for the whole, an image's name, or three with commas for red, green and blue. None for complex
    /// images.
    std::optional<Picture> picture(const std::string& choice) const;
};

/// A file that holds several arrays, of which the user must choose one.
class ImageChoiceNeeded : public FileError {
public:
    explicit ImageChoiceNeeded(const Dataset& dataset);

    std::vector<std::string> names;
};

inline constexpr const char* allBandsChoice = "all";

/// What a file of bare I and Q cannot say itself.
struct RawIq {
    std::string format;  ///< A SigMF type, such as ci16. Empty if it is not given.
    std::optional<double> rateHz;
    bool expected = false;  ///< Any file that is not SigMF is bare I and Q, whatever its name.
};

/// Finds the format, and opens the file with it. Throws FileError.
Dataset openDataset(const std::string& path, const RawIq& iq = {});

/// The raster that an ENVI header or ISCE's XML describes. Any other path stays as it is. Throws FileError.
std::string rasterFileOf(const std::string& path);

/// Its one image is the samples, in lines of a millisecond at LTE's lowest rate.
Dataset recordingDataset(const Recording& recording, const std::string& format);

/// Throws FileError unless both sides are from 1 to `longestSide`.
Size checkedSize(std::int64_t lines, std::int64_t samples, const std::string& path);

bool isCoPolarised(const std::string& polarisation);

}  // namespace burstlens
