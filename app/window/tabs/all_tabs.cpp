#include "app/window/tabs/all_tabs.h"

#include <algorithm>

#include "app/inspections/blur/blur_inspection.h"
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
#include "app/window/tabs/blur/blur_tab.h"
#include "app/window/tabs/coherence/coherence_tab.h"
#include "app/window/tabs/esd/esd_tab.h"
#include "app/window/tabs/image/image_tab.h"
#include "app/window/tabs/interferogram/interferogram_tab.h"
#include "app/window/tabs/keypoints/keypoint_marks.h"
#include "app/window/tabs/keypoints/keypoints_tab.h"
#include "app/window/tabs/keypoints/match_tab.h"
#include "app/window/tabs/ofdm/ofdm_tab.h"
#include "app/window/tabs/offsets/offsets_tab.h"
#include "app/window/tabs/spectrogram/spectrogram_tab.h"
#include "app/window/tabs/spectrum/spectrum_tab.h"
#include "app/window/tabs/stack/stack_tab.h"
#include "app/window/tabs/wavelet/wavelet_tab.h"

namespace burstlens::window {
namespace {

template <class Kind>
Tab* makeTab(const TabParts& parts) {
    return new Kind(parts);
}

}  // namespace

const std::vector<TabKind>& allTabs() {
    static const std::vector<TabKind> all{
        {&inspections::imageInspection(), "window.md", "Ctrl+Shift+I", makeTab<ImageTab>},
        {&inspections::coherenceInspection(), "coherence.md#in-the-window", "Ctrl+1", makeTab<CoherenceTab>},
        {&inspections::interferogramInspection(), "interferogram.md#in-the-window", "Ctrl+Shift+G",
         makeTab<InterferogramTab>, annotateLineEnds},
        {&inspections::esdInspection(), "esd.md#in-the-window", "Ctrl+2", makeTab<EsdTab>, annotateOverlaps},
        {&inspections::stackInspection(), "stacks.md#in-the-window", "Ctrl+Shift+K", makeTab<StackTab>, annotateStack},

        {&inspections::keypointsInspection(), "keypoints.md", "Ctrl+3", makeTab<KeypointsTab>, annotateKeypoints},
        {&inspections::matchInspection(), "keypoints.md", "Ctrl+4", makeTab<MatchTab>, annotateMatches},
        {&inspections::offsetsInspection(), "offsets.md#in-the-window", "Ctrl+Shift+J", makeTab<OffsetsTab>,
         annotatePatches},
        {&inspections::waveletInspection(), "wavelets.md", "Ctrl+5", makeTab<WaveletTab>},
        {&inspections::blurInspection(), "blur.md", "Ctrl+6", makeTab<BlurTab>, annotateProfile},
        {&inspections::spectrogramInspection(), "spectrogram.md", "Ctrl+Shift+Y", makeTab<SpectrogramTab>,
         annotateRecording},
        {&inspections::spectrumInspection(), "spectrum.md", "Ctrl+7", makeTab<SpectrumTab>},
        {&inspections::ofdmInspection(), "ofdm.md", "Ctrl+8", makeTab<OfdmTab>}};
    return all;
}

const TabKind& tabKindOf(const inspections::Inspection& inspection) {
    const auto found = std::ranges::find(allTabs(), &inspection, &TabKind::inspection);
    if (found == allTabs().end()) throw InvalidArgument("the inspection " + inspection.about().name + " has no tab");
    return *found;
}

Annotations annotate(const Annotated& subject) {
    const TabKind& kind = tabKindOf(*subject.task.inspection);
    return kind.annotate != nullptr && subject.task.refusal().empty() ? kind.annotate(subject) : Annotations();
}

TabPlace placeOfTab(const inspections::Inspection& inspection, const inspections::Input& input) {
    const bool isMatches = &inspection == &inspections::matchInspection();
    // The Matches tab of one photograph asks for a second.
    const bool applies =
        inspection.refusal(input).empty() || (isMatches && input.imageCount() == 1 && !input.isRadar());
    // Whole numbers are no phase in radians.
    const bool isPicture = input.realImages() != nullptr && !input.phase && input.picture(0).range.has_value();
    if (&inspection == &inspections::stackInspection() && !input.hasManyDates()) return TabPlace::Hidden;
    if (!applies || (isPicture && &inspection == &inspections::interferogramInspection())) return TabPlace::Hidden;
    // It shows a recording's samples as a picture.
    if (&inspection == &inspections::spectrumInspection() && input.recording() != nullptr) return TabPlace::BehindMore;
    const bool isForPictures =
        isMatches || (inspection.defaults().takesSource() && &inspection != &inspections::spectrumInspection());
    return isForPictures && (input.isRadar() || input.phase) ? TabPlace::BehindMore : TabPlace::Shown;
}

}  // namespace burstlens::window
