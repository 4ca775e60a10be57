#pragma once

#include "app/window/picture/annotations.h"
#include "app/window/tabs/tab.h"

namespace burstlens::window {

/// The profile in centimetres, and the coherence that masks the fringes.
class InterferogramTab : public Tab {
public:
    explicit InterferogramTab(const TabParts& parts);
    std::optional<Distribution> distribution(const inspections::Parameter& parameter) const override;

private:
    void fillAnswer(const inspections::Result& result, Answer& answer) const override;
    void refreshOthers() override;
    QPolygonF placeAlongLine(double distance) const;
};

/// The distances at the two ends of the profile, and the reference place.
Annotations annotateLineEnds(const Annotated& subject);

}  // namespace burstlens::window
