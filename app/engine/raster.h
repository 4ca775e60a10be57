#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "app/engine/key.h"
#include "gpu/runtime/buffer.h"

namespace burstlens {

class Context;
class Raster;

/// A quick likeness of a raster whose exact pixels cost too much for a preview, as those of a wide blur do.
struct Sketch {
    /// With a smaller factor it would not be quick.
    int leastFactor = 1;
    /// Gives the likeness, with a pixel for each square block of that side.
    std::function<std::shared_ptr<const Raster>(int factor)> make;
};

/// An image that exists only as far as it is asked for: a file, a mosaic, or a stage made from other rasters.
/// It never changes, and may be shared between threads.
class Raster {
public:
    Raster(Size size, SampleType type, const std::string& key) : size_(size), type_(type), key_(hashKey(key)) {}
    Raster(const Raster&) = delete;
    Raster& operator=(const Raster&) = delete;
    virtual ~Raster() = default;

    Size size() const { return size_; }
    Region bounds() const { return Region::of(size_); }
    SampleType type() const { return type_; }
    /// Names the content: rasters with equal keys have equal pixels, and share their cached tiles. It is a hash, so a
    /// long chain of stages has a short one.
    const std::string& key() const { return key_; }

    /// The pixels of a region within the bounds, on the context's device. They must not be changed.
    virtual Tile read(Region region, Context& context) const = 0;
    /// Starts reading the files behind the region, and returns at once.
    virtual void prefetch(Region region, Context& context) const = 0;
    /// Announces that the region will be read, before there is a context. A zip starts inflating it.
    virtual void expect(Region) const {}
    /// Lines at which a strip should start, because the pixels above come from elsewhere.
    virtual std::vector<int> seams() const { return {}; }
    /// True if the region is known to be all no-data, without reading it.
    virtual bool isBlank(Region) const { return false; }
    /// False while reaching a line means decoding all that comes before it.
    virtual bool seeksCheaply() const = 0;
    /// How many pixels are read for each of these, which makes this raster's strips that much smaller.
    virtual std::int64_t pixelsPerPixel() const { return 1; }
    /// A stored copy that is smaller by a whole factor of at most `most`, or null. Its pixels are only for a preview.
    virtual std::shared_ptr<const Raster> overview(int /*most*/) const { return nullptr; }
    virtual std::optional<Sketch> sketch() const { return std::nullopt; }

private:
    Size size_;
    SampleType type_;
    std::string key_;
};

using RasterPtr = std::shared_ptr<const Raster>;

/// A key that no other raster has.
std::string uniqueKey();

}  // namespace burstlens
