#pragma once

#include <optional>
#include "app/window/tabs/tab.h"

namespace burstlens::window {

class OffsetsTab : public Tab {
public:
    explicit OffsetsTab(const TabParts& parts);

    std::optional<Distribution> distribution(const inspections::Parameter& parameter) const override;

private:
    void fillAnswer(const inspections::Result& result, Answer& answer) const override;
};

/// An arrow for each patch, kept or not, with a line for its residual.
Annotations annotatePatches(const Annotated& subject);

/// The button that turns on the coregistration of the tab in front. None where the pair cannot have it, or has it.
std::optional<Answer::Remedy> offerCoregistration(Document& document);

}  // namespace burstlens::window
