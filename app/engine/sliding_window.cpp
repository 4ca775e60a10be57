#include "app/engine/sliding_window.h"

#include <map>

#include "app/engine/context.h"
#include "app/engine/strips.h"

namespace burstlens {
namespace {

class SlidingWindow : public Raster {
public:
    SlidingWindow(RasterPtr raster, std::vector<Region> strips, StripListener onStrip)
        : Raster(raster->size(), raster->type(), "window(" + raster->key() + ')'),
          raster_(std::move(raster)),
          strips_(std::move(strips)),
          onStrip_(std::move(onStrip)) {}

    Tile read(Region region, Context& context) const override {
        require(!region.empty() && bounds().contains(region), "the region lies outside the raster");
        const std::size_t first = stripAt(region.line);
        const std::size_t last = stripAt(region.endLine() - 1);
        // Strips that have been passed go only when a new one needs their room, so a small step back costs nothing.
        if (!held_.contains(last)) held_.erase(held_.begin(), held_.lower_bound(first));
        if (first == last) return strip(first, context).part(region);
        for (std::size_t index = first; index <= last; ++index) strip(index, context);
        Tile joined = context.cache().allocate(region, type(), context.stream());
        for (std::size_t index = first; index <= last; ++index)
            copyPixels(held_.at(index).view, joined.view, context.stream());
        return joined;
    }

    void prefetch(Region, Context&) const override {}
    bool isBlank(Region region) const override { return raster_->isBlank(region); }
    bool seeksCheaply() const override { return raster_->seeksCheaply(); }

private:
    std::size_t stripAt(int line) const {
        return std::ranges::upper_bound(strips_, line, {}, &Region::endLine) - strips_.begin();
    }

    const Tile& strip(std::size_t index, Context& context) const {
        if (!held_.contains(index)) {
            prefetchAhead({raster_}, strips_, index, context);
            held_.emplace(index, raster_->read(strips_.at(index), context));
        }
        for (; onStrip_ && announced_ <= index; ++announced_) onStrip_(strips_[announced_], context);
        return held_.at(index);
    }

    RasterPtr raster_;
    std::vector<Region> strips_;
    StripListener onStrip_;
    mutable std::size_t announced_ = 0;
    mutable std::map<std::size_t, Tile> held_;
};

}  // namespace

RasterPtr slidingWindow(const RasterPtr& raster, std::vector<Region> strips, StripListener onStrip) {
    return std::make_shared<SlidingWindow>(raster, std::move(strips), std::move(onStrip));
}

}  // namespace burstlens
