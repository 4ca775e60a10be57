#include "app/engine/planes.h"

namespace burstlens {
namespace {

/// The planes lie side by side in one stage, so that they are cached and dropped together.
class Plane : public Raster {
public:
    Plane(RasterPtr all, Region place)
        : Raster(place.size(), SampleType::Float32, makeKey("plane", place, all)),
          all_(std::move(all)),
          left_(place.sample) {}

    Tile read(Region region, Context& context) const override {
        return all_->read(wholeLines(region), context).moved(0, -left_).part(region);
    }
    void prefetch(Region region, Context& context) const override { all_->prefetch(wholeLines(region), context); }
    bool seeksCheaply() const override { return all_->seeksCheaply(); }

private:
    Region wholeLines(Region region) const { return all_->bounds().withLines(region.line, region.endLine()); }

    RasterPtr all_;
    int left_;
};

}  // namespace

std::vector<RasterPtr> makePlanes(PlanesRecipe recipe) {
    std::vector<Region> places;
    for (const Size size : recipe.sizes)
        places.push_back({0, places.empty() ? 0 : places.back().endSample(), size.lines, size.samples});
    for (StageInput& input : recipe.inputs) {
        input.needs = [needs = input.needs, first = places[0]](Region region) {
            return needs(first.withLines(region.line, region.endLine()));
        };
    }
    const auto compute = [places, inner = recipe.compute](std::span<const Tile> in, AnyView out, Stream& stream) {
        std::vector<View<float>> views;
        for (const Region place : places) {
            const Region part = place.intersected(out.region);
            views.push_back(part.empty() ? View<float>() : out.part(part).moved(0, -place.sample).as<float>());
        }
        inner(in, views, stream);
    };
    const RasterPtr all = makeStage({recipe.name,
                                     {places[0].lines, places.back().endSample()},
                                     SampleType::Float32,
                                     recipe.inputs,
                                     compute,
                                     std::vector<int>()});
    std::vector<RasterPtr> planes;
    for (const Region place : places) planes.push_back(place.empty() ? nullptr : std::make_shared<Plane>(all, place));
    return planes;
}

}  // namespace burstlens
