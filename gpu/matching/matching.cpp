#include "gpu/matching/twins.h"
#include "gpu/runtime/dispatch.h"

namespace burstlens {

std::vector<Nearest> nearestDescriptors(View<const float> queries, View<const float> candidates, Stream& stream) {
    std::vector<Nearest> nearest(queries.region.lines);
    if (queries.region.empty() || candidates.region.empty()) return nearest;
    require(queries.region.samples == candidates.region.samples && queries.region.samples % descriptorStep == 0,
            "descriptors must have one length, a multiple of 32");
    BURSTLENS_DISPATCH(stream, nearest, queries, candidates, nearest.data());
    return nearest;
}

}  // namespace burstlens
