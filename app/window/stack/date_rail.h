#pragma once

#include "app/window/rail/tile_list.h"
#include "app/window/stack/stack_survey.h"

namespace burstlens::window {

/// The dates of an open stack, with its reference, its secondary and the bad ones marked. A click chooses the
/// secondary.
class DateRail : public TileList {
public:
    DateRail(Document& document, Workers& workers, StackSurvey& survey);

    /// Steps the secondary, past the reference. In a network it steps through the interferograms.
    void step(int by);
    Tile tileAt(int row) const override;

protected:
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    void followData();
    void choose(insar::DateIndex date, std::size_t role);

    Document& document_;
    StackSurvey& survey_;
    std::string listedKey_;
};

}  // namespace burstlens::window
