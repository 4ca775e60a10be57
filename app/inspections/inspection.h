#pragma once

#include "app/engine/layer.h"
#include "app/inspections/parameters.h"
#include "app/inspections/result.h"
#include "app/inspections/scene/scene.h"
#include "app/io/output/geotiff.h"

namespace burstlens {

/// One way of looking at a scene. The command line and the window are both thin fronts for it. It holds no state:
/// what is worth keeping between calls is in the context's cache.
class Inspection {
public:
    struct About {
        std::string name;  ///< The command.
        std::string title;
        std::string help;
        std::string outputHelp;
        std::vector<std::string> outputExtensions;
        std::vector<Parameter> parameters;
        std::string filesHelp = "The reference and the secondary, with all their slices, or one file that holds both";
        /// The command gives the details without being asked.
        bool alwaysDetailed = false;
    };

    explicit Inspection(About about) : about_(std::move(about)) {}
    Inspection(const Inspection&) = delete;
    Inspection& operator=(const Inspection&) = delete;
    virtual ~Inspection() = default;

    const About& about() const { return about_; }
    Parameters defaults() const { return Parameters(about_.parameters); }

    /// What the scene lacks for this inspection, or nothing. The other calls need a scene that lacks nothing.
    virtual std::string refusal(const Scene& scene) const = 0;
    /// Why a switch cannot be turned on for this scene, or nothing.
    virtual std::string whyUnavailable(const Scene&, const std::string& /*parameter*/) const { return {}; }
    /// Throws InvalidArgument for values that are valid one by one, but not as they stand.
    virtual void check(const Parameters&) const {}
    /// Warnings for the files and flags that were given, and that this scene leaves without effect.
    virtual std::vector<std::string> unusedInput(const Scene& scene, const Parameters& parameters) const;
    /// Without what the window passes over and a command would refuse, such as a gain for a band that is not there.
    virtual Parameters tidied(const Scene&, Parameters parameters) const { return parameters; }

    virtual std::vector<Layer> layers(const Scene& scene, const Parameters& parameters, Context& context) const = 0;
    /// Without a name, the first. Throws InvalidArgument if there is none of that name.
    Layer layer(const Scene& scene, const Parameters& parameters, const std::string& name, Context& context) const;
    /// A layer as the input of another inspection.
    virtual Picture picture(const Scene& scene, const Parameters& parameters, const std::string& layer,
                            Context& context) const;
    virtual Result analyse(const Scene& scene, const Parameters& parameters, Context& context) const = 0;
    /// Adds what takes a further pass over the pixels. False if there is nothing to add.
    virtual bool addDetails(const Scene&, const Parameters&, Context&, Result&) const { return false; }
    /// In the format that the file's extension names. The caller commits the file.
    virtual void write(const Scene& scene, const Parameters& parameters, const OutputFile& file,
                       Context& context) const = 0;

private:
    About about_;
};

/// In the order of the window's tabs.
const std::vector<const Inspection*>& allInspections();

/// The one to open a scene in: `present`, unless that has no use for this kind of data.
const Inspection* suitableInspection(const Scene& scene, const Inspection& present);
/// Null if there is none.
const Inspection* inspectionNamed(const std::string& name);

/// What can be shown of any scene: the amplitude and phase of its first image, or its values.
std::vector<Layer> imageLayers(const Scene& scene);

struct ExportedBand {
    std::string name;
    std::string unit;
    RasterPtr raster;
    Quantity quantity = Quantity::Value;
};

struct RasterExport {
    std::vector<ExportedBand> bands;
    Size looks{1, 1};
    bool geocode = false;
    std::vector<Fact> notes;  ///< Recorded beside the parameters.
    /// Sees each strip of the looked bands in radar geometry. A geocoded export shows it the first band alone.
    std::function<void(const std::vector<Tile>&)> observe;
};

/// A GeoTIFF with the scene's georeferencing, and with the inputs and parameters that made it.
void exportRasters(const RasterExport& content, const Inspection& inspection, const Scene& scene,
                   const Parameters& parameters, const OutputFile& file, Context& context);

/// The inputs, the choices among them, and the parameters, by their flags' names.
std::vector<Fact> recordOf(const Inspection& inspection, const Scene& scene, const Parameters& parameters);

/// Adds "--NAME has no effect `when`." for each of these parameters that was given as a flag.
void warnIfGiven(const Parameters& parameters, const std::vector<std::string>& names, const std::string& when,
                 std::vector<std::string>& warnings);

/// Every file that the inspection reads, which no output may replace.
std::vector<std::string> inputFilesOf(const Scene& scene, const Parameters& parameters);

Parameter geocodeParameter();

}  // namespace burstlens
