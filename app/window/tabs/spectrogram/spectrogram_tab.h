#pragma once

#include "app/window/picture/annotations.h"
#include "app/window/tabs/spectrogram/cursor_editor.h"
#include "app/window/tabs/tab.h"
#include "app/window/tabs/table_view.h"

namespace burstlens::window {

/// A recording's cursors, with the spectrum and the power between them, and its annotations.
class SpectrogramTab : public Tab {
public:
    explicit SpectrogramTab(const TabParts& parts);

    QWidget* makeControl(const inspections::Parameter& parameter) override;
    void clicked(QPointF point) override;

private:
    void fillAnswer(const inspections::Result& result, Answer& answer) const override;
    void refreshOthers() override;
    void addCursorCard();
    void selectAnnotation(const SignalAnnotation& annotation);
    void fitCursorsToBurst();
    void exportSelection() const;
    /// The colour bar and the two sliders show the same limits.
    void takeColourLimits();
    void dropStaleColourLimits();

    CursorEditor* cursors_;
    FactList* cursorFacts_;
    Button* fit_ = nullptr;
    TableView* annotations_;
    Card* cursorCard_ = nullptr;
    Card* powerCard_ = nullptr;
    Card* annotationCard_ = nullptr;
    std::shared_ptr<const std::vector<SignalAnnotation>> listed_;
};

/// The annotations, the retunes and the gaps.
Annotations annotateRecording(const Annotated& subject);

}  // namespace burstlens::window
