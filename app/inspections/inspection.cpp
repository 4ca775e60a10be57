#include "app/inspections/inspection.h"

#include <fmt/format.h>

#include "app/inspections/blur/blur_inspection.h"
#include "app/inspections/chain.h"
#include "app/inspections/coherence/coherence_inspection.h"
#include "app/inspections/esd/esd_inspection.h"
#include "app/inspections/image/image_inspection.h"
#include "app/inspections/interferogram/interferogram_inspection.h"
#include "app/inspections/keypoints/keypoints_inspection.h"
#include "app/inspections/keypoints/match_inspection.h"
#include "app/inspections/ofdm/ofdm_inspection.h"
#include "app/inspections/offsets/offsets_inspection.h"
#include "app/inspections/spectrogram/spectrogram_inspection.h"
#include "app/inspections/spectrum/spectrum_inspection.h"
#include "app/inspections/stack/stack_inspection.h"
#include "app/inspections/wavelet/wavelet_inspection.h"

namespace burstlens::inspections {

const std::vector<const Inspection*>& allInspections() {
    static const std::vector<const Inspection*> all{
        &coherenceInspection(),  &esdInspection(),           &keypointsInspection(), &matchInspection(),
        &waveletInspection(),    &blurInspection(),          &spectrumInspection(),  &ofdmInspection(),
        &imageInspection(),      &interferogramInspection(), &offsetsInspection(),   &stackInspection(),
        &spectrogramInspection()};
    return all;
}

const Inspection* inspectionNamed(const std::string& name) {
    for (const Inspection* inspection : allInspections()) {
        if (inspection->about().name == name) return inspection;
    }
    return nullptr;
}

const Inspection* suitableInspection(const Input& input, const Inspection& present) {
    if (const Recording* recording = input.recording())
        return recording->grid ? &ofdmInspection() : &spectrogramInspection();
    if (input.network) return &stackInspection();
    if (input.phase) return &interferogramInspection();
    if (input.wholeSecondary) return &offsetsInspection();
    if (input.imageCount() == 1) return &imageInspection();
    const bool isLeft = &present == &imageInspection() || (&present == &stackInspection() && !input.hasManyDates());
    if (!isLeft && present.refusal(input).empty()) return &present;
    return input.pair() ? &coherenceInspection() : &matchInspection();
}

Layer Inspection::layer(const Input& input, const Parameters& parameters, const std::string& name,
                        Context& context) const {
    std::vector<std::string> names;
    for (const Layer& candidate : layers(input, parameters, context)) {
        if (candidate.id == name || name.empty()) return candidate.completed(context);
        names.push_back(candidate.id);
    }
    throw InvalidArgument(fmt::format(R"({} has no layer "{}" here; it has {})", about_.name, name, joined(names)));
}

Input followSource(const Input& input, const Parameters& parameters, Context& context) {
    const Chain source = parameters.source();
    if (!source) return input;
    if (const std::string refusal = source->inspection->refusal(input); !refusal.empty()) throw Error(refusal);
    return source->inspection->passOn(input, source->parameters, source->layer, context);
}

}  // namespace burstlens::inspections
