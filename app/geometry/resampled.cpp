#include "app/geometry/resampled.h"

#include "app/engine/stage.h"
#include "app/engine/text.h"

namespace burstlens {

RasterPtr resampled(const BurstResampling& burst, double shiftLines) {
    const auto plan = burst.plan;
    const auto needs = [plan, shiftLines, heights = burst.heightRange](Region region) {
        return resamplingReach(*plan, shiftLines, region, heights);
    };
    std::vector<StageInput> inputs{{burst.secondary, needs}};
    if (burst.heights) inputs.push_back(StageInput::around(burst.heights));
    const auto compute = [plan, shiftLines](std::span<const Tile> in, AnyView out, Stream& stream) {
        resample(in[0].view, *plan, shiftLines, in.size() > 1 ? in[1].as<float>() : View<float>(), out.as<CFloat32>(),
                 stream);
    };
    return makeStage({"resample" + burst.planKey + ':' + exactText(shiftLines), burst.size, SampleType::CFloat32,
                      inputs, compute, std::vector<int>()});
}

}  // namespace burstlens
