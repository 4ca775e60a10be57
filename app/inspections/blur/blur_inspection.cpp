#include "app/inspections/blur/blur_inspection.h"

#include <numeric>

#include "app/engine/image_stages.h"
#include "app/engine/measures.h"
#include "app/engine/planes.h"
#include "app/inspections/chain.h"
#include "app/inspections/json.h"
#include "app/inspections/shapes.h"
#include "app/io/output/picture_file.h"
#include "gpu/blur/planes.h"

namespace burstlens {
namespace {

std::vector<Parameter> blurParameters() {
    Parameter radius =
        numberParameter("radius", "Radius", "Of the binomial weights C(2r, k)", 3, 1, largestBlurRadius, 0);
    radius.whyIdle = [](const Parameters& all) { return all.number("sigma") > 0 ? "beside --sigma" : ""; };
    return {sourceParameter(),
            radius,
            numberParameter("sigma", "Sigma", "A Gaussian of this many pixels, up to 100, in place of the radius", 0, 0,
                            largestBlurSigma, 2, {.logarithmic = true}),
            {"wrap", "Wrap left to right", "The left and right edges meet, as in a 360° panorama", false},
            lineParameter("profile", "Profile", "The line along which values are plotted, by default the middle one")};
}

BlurOptions blurOptionsOf(const Parameters& parameters) {
    const double sigma = parameters.number("sigma");
    return {parameters.whole("radius"), sigma > 0 ? std::optional(sigma) : std::nullopt, parameters.isOn("wrap")};
}

Picture blurred(const Picture& picture, BlurOptions options) {
    const bool eight = picture.type == StoredType::UInt8;
    const bool sixteen = picture.type == StoredType::UInt16 || picture.type == StoredType::Int16;
    const PlaneFormat format{eight ? 8 : sixteen ? 16 : 0, eight || sixteen ? limitsOf(picture.type).low : 0};
    options.noData = picture.noData;
    const std::string name =
        "blur" + joined({options.sigma ? 's' + exactText(*options.sigma) : std::to_string(options.radius),
                         options.wrap ? "wrap" : "", nameOf(picture.type)});
    const auto input = [&](const RasterPtr& raster) {
        return StageInput::around(raster, {options.halo(), options.wrap ? picture.size().samples : options.halo()});
    };
    if (!picture.alpha || format.bits == 0) {
        return picture.changed([&](const RasterPtr& band, std::size_t) {
            const RasterPtr result =
                makeStage({name,
                           picture.size(),
                           SampleType::Float32,
                           {input(quantityOf(band, Quantity::Value, picture.alpha))},
                           [=](std::span<const Tile> in, AnyView out, Stream& stream) {
                               blurPlane(in[0].as<float>(), format, options, out.as<float>(), stream);
                           }});
            return format.bits == 0 && picture.type != StoredType::Float32 ? mixed({result}, {.rounds = true}) : result;
        });
    }
    // Three bands share one pass, unless each has holes of its own.
    const std::size_t together = picture.bands.size() == 3 && !picture.noData ? 3 : 1;
    std::vector<RasterPtr> results;
    for (std::size_t first = 0; first < picture.bands.size(); first += together) {
        PlanesRecipe recipe{name + "alpha", std::vector(together, picture.size()), {input(picture.alpha)}};
        for (std::size_t band = first; band < first + together; ++band)
            recipe.inputs.push_back(input(picture.bands[band].raster));
        recipe.compute = [=](std::span<const Tile> in, std::span<const View<float>> out, Stream& stream) {
            std::vector<View<const float>> colours;
            for (const Tile& tile : in.subspan(1)) colours.emplace_back(tile.as<float>());
            blurPlanesUnderAlpha(colours, in[0].as<float>(), format, options, out, stream);
        };
        for (const RasterPtr& plane : makePlanes(recipe)) results.push_back(plane);
    }
    return picture.changed([&](const RasterPtr&, std::size_t band) { return results[band]; });
}

/// The picture before and after.
struct BlurSetup {
    Picture before;
    BlurOptions options;
    Picture after;

    BlurSetup(const Scene& scene, const Parameters& parameters, Context& context)
        : before(sourcePicture(scene, parameters, context)),
          options(blurOptionsOf(parameters)),
          after(blurred(before, options)) {}

    RasterPtr change(std::size_t band) const {
        return quantityOf(difference(after.bands[band].raster, before.bands[band].raster), Quantity::Value,
                          before.alpha);
    }
};

Curve kernelOf(const BlurOptions& options) {
    Curve kernel;
    const std::vector<float> weights = blurWeights(options);
    const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
    for (const float weight : weights) {
        kernel.x.push_back(static_cast<double>(kernel.y.size()) - options.halo());
        kernel.y.push_back(weight / total);
    }
    return kernel;
}

class BlurInspection : public Inspection {
public:
    BlurInspection()
        : Inspection({"blur", "Blur", "A Gaussian blur that knows about holes",
                      "The blurred picture, in its own sample type", pictureExtensions(), blurParameters(),
                      "The image, or the files that --source needs"}) {}

    std::string refusal(const Scene& scene) const override { return scene.whyNoPicture(); }

    void check(const Parameters& parameters) const override {
        require(!parameters.isGiven("sigma") || parameters.number("sigma") > 0,
                "--sigma must be above 0 and at most 100");
    }

    std::vector<Layer> layers(const Scene& scene, const Parameters& parameters, Context& context) const override {
        const BlurSetup setup(scene, parameters, context);
        const Layer original = setup.before.layer("original", "Original");
        Layer swipe = setup.after.layer("swipe", "Before and after");
        swipe.before = std::make_shared<Layer>(original);
        swipe.afterTitle = "Blurred";
        Layer change{"difference",
                     "Blurred − original",
                     setup.before.unit,
                     ColourMap::Coolwarm,
                     {difference(setup.after.grey(), setup.before.grey())}};
        change.onScene = setup.before.onScene;
        return {swipe, setup.after.layer("blurred", "Blurred"), original, change};
    }

    Picture picture(const Scene& scene, const Parameters& parameters, const std::string& layer,
                    Context& context) const override {
        if (layer == "blurred" || layer == "swipe") return BlurSetup(scene, parameters, context).after;
        return Inspection::picture(scene, parameters, layer, context);
    }

    Result analyse(const Scene& scene, const Parameters& parameters, Context& context) const override {
        const BlurSetup setup(scene, parameters, context);
        const Size size = setup.before.size();
        std::vector<RasterPtr> measured;
        for (std::size_t band = 0; band < setup.before.bands.size(); ++band) measured.push_back(setup.change(band));
        measured.push_back(setup.before.grey());
        measureTogether(measured, {}, context);
        measured.pop_back();
        const Moments change = momentsOf(measured, context);
        const std::int64_t holes = size.pixels() - momentsOf(setup.before.grey(), context).count;
        const double sigma = setup.options.sigma.value_or(std::sqrt(setup.options.radius / 2.0));
        const auto known = [&](double value) { return change.count > 0 ? std::optional(value) : std::nullopt; };

        Result result;
        const Curve& kernel = result.curves["kernel"] = kernelOf(setup.options);
        result.summary = std::make_shared<Json>(
            Json{{"lines", size.lines},
                 {"samples", size.samples},
                 {"channels", setup.before.bands.size() + (setup.before.alpha ? 1 : 0)},
                 {"sample_type", nameOf(setup.before.packing ? setup.before.packing->type : setup.before.type)},
                 {"sigma_pixels", sigma},
                 {"kernel", kernel.y},
                 {"holes", holes},
                 {"rms_difference", orNull(known(change.rms()))},
                 {"max_difference", orNull(known(change.largestMagnitude()))}});
        result.facts = {
            {"Kernel", std::to_string(kernel.y.size()) + (setup.options.sigma ? " Gaussian taps" : " binomial taps")},
            {"Sigma", roughText(sigma) + " pixels"},
            {"RMS difference", change.count > 0 ? roughText(change.rms()) + ' ' + setup.before.unit : "none"},
            {"Largest difference",
             change.count > 0 ? roughText(change.largestMagnitude(), 5) + ' ' + setup.before.unit : "none"},
            {"Holes", countText(holes) + " pixels"},
            {"Size", sizeText(size)}};
        if (change.count == 0) result.warnings.emplace_back("Every pixel is a hole, so nothing is blurred.");
        const double middle = size.lines >> 1;
        const std::vector<Point> ends = parameters.isDefault("profile")
                                            ? std::vector<Point>{{0, middle}, {size.samples - 1.0, middle}}
                                            : parsePoints(parameters.text("profile"));
        for (const auto& [name, picture] : {std::pair("before", &setup.before), std::pair("after", &setup.after)}) {
            const LineProfile profile = profileOf(picture->grey(), ends[0], ends[1], context);
            result.curves[name] = {profile.distances, profile.values};
            if (profile.isCut && picture == &setup.before)
                result.warnings.emplace_back("The profile is cut to the image.");
            if (!parameters.isDefault("profile"))
                (*result.summary)["profile"].update({{"distance", profile.distances}, {name, profile.values}});
        }
        result.details = ends;
        return result;
    }

    void write(const Scene& scene, const Parameters& parameters, const OutputFile& file,
               Context& context) const override {
        writePicture(file, BlurSetup(scene, parameters, context).after, recordOf(*this, scene, parameters), context);
    }
};

}  // namespace

const Inspection& blurInspection() {
    static const BlurInspection inspection;
    return inspection;
}

}  // namespace burstlens
