#pragma once

#include <functional>
#include "app/inspections/inspection.h"
#include "app/io/gdal/map_sheet.h"
#include "app/session/open_data.h"
#include "gpu/image/image.h"

namespace burstlens::session {

/// One inspection of some open data, with its parameters. It is a snapshot, so any thread may work on a copy.
struct Task {
    OpenDataPtr data;
    const inspections::Inspection* inspection = nullptr;
    inspections::Parameters parameters;
    std::vector<Point> line;            ///< That is measured along, in the scene's pixels.
    std::optional<io::MapRequest> map;  ///< Set if its rasters are written on a map.

    /// Says why the inspection cannot work on the data, or nothing. The calls that compute need it to be empty.
    std::string refusal() const;
    /// Whether the pair's sizes differ, and turning the inspection's coregistration on would make up for it.
    bool awaitsCoregistration() const;

    std::vector<Layer> layers(Context& context) const { return inspection->layers(data->input, parameters, context); }
    Layer layer(const std::string& name, Context& context) const {
        return inspection->layer(data->input, parameters, name, context);
    }
    /// An inspection that takes long hands its findings so far to `onPartial`.
    inspections::Result analyse(Context& context,
                                std::function<void(const inspections::Result&)> onPartial = nullptr) const;
    bool addDetails(Context& context, inspections::Result& result) const {
        return inspection->addDetails(data->input, parameters, context, result);
    }

    /// These write the inspection's own export, and a layer's values. `more` joins the record. The caller commits the
    /// file.
    void write(const io::OutputFile& file, Context& context) const;
    void writeLayer(const Layer& layer, const io::OutputFile& file, Context& context,
                    const std::vector<Fact>& more = {}) const;

    /// The inputs, the choices among them, and the parameters, by their flags' names.
    std::vector<Fact> record() const;
    /// Every file that it reads, which no output may replace. It opens masks to learn theirs.
    std::vector<std::string> inputFiles() const;
    /// Warnings for the files and flags that were given, and that have no effect.
    std::vector<std::string> unusedInput() const;
    bool ignoresSecondImage() const;
};

}  // namespace burstlens::session
