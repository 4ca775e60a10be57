#pragma once

#include <string>
#include <vector>

#include "app/engine/picture.h"
#include "app/inspections/json.h"
#include "app/inspections/measure.h"
#include "app/inspections/result.h"
#include "app/io/text/json_file.h"

namespace burstlens::inspections {

struct ImageFindings {
    struct Band {
        std::string name;
        RegionStatistics statistics;
    };

    Size size;
    StoredType type = StoredType::Float32;
    std::string unit;
    std::vector<Band> bands;
    std::vector<std::size_t> shown;  ///< One band, or the red, the green and the blue one.
    RegionStatistics grey;           ///< Of the shown bands together.
};

io::Json toJson(const ImageFindings& findings);
Summary summarise(const ImageFindings& findings);

}  // namespace burstlens::inspections
