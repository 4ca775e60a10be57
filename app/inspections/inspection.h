#pragma once

#include <string>
#include <vector>

#include "app/inspections/input.h"
#include "app/inspections/parameters.h"
#include "app/inspections/result.h"
#include "app/io/gdal/map_sheet.h"
#include "app/io/output/output_file.h"

namespace burstlens::inspections {

/// Where an inspection writes, and what it records there of the inputs and parameters.
struct Output {
    const io::OutputFile& file;  ///< Its extension names the format. The caller commits it.
    std::vector<Fact> record;
    std::optional<io::MapRequest> map;  ///< Set if a raster is to be geocoded.
};

/// One way of looking at data, for code that works with any. An inspection derives from TypedInspection. It holds no
/// state: what is worth keeping between calls is in the context's cache.
///
/// `input` is the open data. Where the parameters have a source, each call works on the layer that it names.
class Inspection {
public:
    struct About {
        std::string name;  ///< The command.
        std::string title;
        std::string help;
        std::string filesHelp = "The reference and the secondary, with all their slices, or one file that holds both";
        std::string outputHelp;
        std::vector<std::string> outputExtensions;
        bool alwaysDetailed = false;  ///< The command gives the details without being asked.
        bool followsLine = false;     ///< Its findings have a profile along the input's line.
        bool showsDetails = true;     ///< The window computes the details, as well as the command.
    };

    Inspection(About about, Parameters defaults) : about_(std::move(about)), defaults_(std::move(defaults)) {}
    Inspection(const Inspection&) = delete;
    Inspection& operator=(const Inspection&) = delete;
    virtual ~Inspection() = default;

    const About& about() const { return about_; }
    const Parameters& defaults() const { return defaults_; }

    /// Says what the data lacks for this inspection, or nothing. The other calls need data that lacks nothing.
    virtual std::string refusal(const Input& input) const = 0;
    /// Whether it makes use of a second image.
    virtual bool usesSecondImage(const Input& input) const = 0;
    /// Drops settings that this data cannot use, such as a gain for a missing band. A command would refuse them.
    virtual Parameters fitted(const Input& input, Parameters parameters) const = 0;

    virtual std::vector<Layer> layers(const Input& input, const Parameters& parameters, Context& context) const = 0;
    /// The layer of that name, completed, or without a name the first. Throws InvalidArgument if there is none.
    Layer layer(const Input& input, const Parameters& parameters, const std::string& name, Context& context) const;
    /// A layer as the input of the next inspection in a chain.
    virtual Input passOn(const Input& input, const Parameters& parameters, const std::string& layer,
                         Context& context) const = 0;

    virtual Result analyse(const Input& input, const Parameters& parameters, Context& context) const = 0;
    /// Adds what takes a further pass over the pixels. False if there is nothing to add.
    virtual bool addDetails(const Input& input, const Parameters& parameters, Context& context,
                            Result& result) const = 0;
    virtual void write(const Input& input, const Parameters& parameters, const Output& output,
                       Context& context) const = 0;

private:
    About about_;
    Parameters defaults_;
};

/// In the order of the keys that choose their tabs.
const std::vector<const Inspection*>& allInspections();
/// Null if there is none.
const Inspection* inspectionNamed(const std::string& name);
/// The inspection to open data in. One raster opens in Image, and other data in `present` if that can work on it.
const Inspection* suitableInspection(const Input& input, const Inspection& present);

/// The open data, or the layer that the parameters' source names.
Input followSource(const Input& input, const Parameters& parameters, Context& context);

}  // namespace burstlens::inspections
