#include "app/io/hdf5/iceye.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <optional>
#include <string>
#include <vector>

#include "app/engine/file_error.h"
#include "app/io/hdf5/array.h"
#include "app/io/iq_source.h"

namespace burstlens::io::hdf5 {

std::optional<Product> readIceye(hid_t file, const std::string& path) {
    const std::optional<Array> i = openArray(file, "/s_i", path);
    const std::optional<Array> q = openArray(file, "/s_q", path);
    if (!i || !q) return std::nullopt;
    if (i->source->size() != q->source->size() || isComplex(i->source->type()) || isComplex(q->source->type()))
        throw FileError(path, "s_i and s_q must be real arrays of one size");
    const auto positive = [&](const char* place) {
        const std::vector<double> values = numbersAt(file, place);
        return values.size() == 1 && values[0] > 0 ? values[0] : 0;
    };

    Field samples{makeIqSource(i->source, q->source, SampleType::CFloat32)};
    const double sine = std::sin(std::min(positive("/incidence_center"), 90.0) * std::numbers::pi / 180);
    if (positive("/azimuth_ground_spacing") * positive("/slant_range_spacing") * sine > 0)
        samples.grid.spacing = {positive("/azimuth_ground_spacing"), positive("/slant_range_spacing") / sine};
    const std::string polarisation = upperCase(textAt(file, "/polarization"));
    RadarChannel channel = RadarChannel::of(
        polarisation.empty() ? "image" : polarisation, samples, 'C' + i->storedType,
        {.lineInterval = positive("/azimuth_time_interval"), .rangeRateHz = positive("/range_sampling_rate")});
    channel.polarisation = polarisation;
    return makeProduct(path, "ICEYE SLC", {channel}, {});
}

}  // namespace burstlens::io::hdf5
