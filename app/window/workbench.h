#pragma once

#include <QAction>
#include <QResizeEvent>
#include <QWidget>
#include <map>

#include "app/inspections/inspection.h"
#include "app/window/bars/tool_bar.h"
#include "app/window/inspector/inspector.h"
#include "app/window/lessons/caption.h"
#include "app/window/lessons/lesson_player.h"
#include "app/window/menus/picture_actions.h"
#include "app/window/menus/window_parts.h"
#include "app/window/picture/shape_editor.h"
#include "app/window/picture/stage.h"
#include "app/window/rail/rail.h"
#include "app/window/stack/date_rail.h"
#include "app/window/stack/stack_cards.h"
#include "app/window/tabs/measure_cards.h"
#include "app/window/tabs/tab.h"
#include "widgets/plot/card.h"
#include "widgets/plot/card_strip.h"

namespace burstlens::window {

/// The page on which data is inspected: the tool bar on top, the rail on the left, the inspector on the right, and
/// between them the stage over the plots. It gives way to a small window, and to a presentation.
class Workbench : public QWidget {
    Q_OBJECT

public:
    Workbench(const WindowParts& parts, LessonPlayer& lessons);

    Stage& stage() const { return *stage_; }
    Rail& rail() const { return *rail_; }
    DateRail& dates() const { return *dates_; }
    const StackSurvey& survey() const { return *survey_; }
    const QList<Card*>& stackCards() const { return stackCards_->cards(); }
    ToolBar& toolBar() const { return *toolBar_; }
    const PictureActions& pictureActions() const { return *actions_; }
    Tab& tab() const { return *tabs_.at(&parts_.document.inspection()); }
    /// Those of what is measured, of the present tab, and of a stack.
    QList<Card*> cards() const;

    void setPresenting(bool presents);
    bool isPresenting() const { return presents_; }

    /// Puts a card in the picture's place, or with null brings the picture back.
    void enlarge(Card* card);
    Card* enlarged() const { return enlarged_; }
    /// The enlarged one, or else the one that a lesson's step names.
    Card* cardOnStage() const { return onStage_; }
    /// Throws a FileError if a step names a plot that its tab does not have.
    void requirePlots(const session::Lesson& lesson) const;

    /// Checkable, for the menu.
    const QList<QAction*>& panelActions() const { return panelActions_; }

protected:
    void resizeEvent(QResizeEvent*) override { giveWay(); }

private:
    QAction* addPanelAction(const QString& text, const QString& keys, const QString& key);
    void makeLayout();
    void connectParts();
    void showTab();
    void showResult();
    void showAnnotations();
    void showStep();
    void placeCardOnStage();
    void giveWay();

    WindowParts parts_;
    LessonPlayer& lessons_;
    ShapeEditor* shapes_;
    PictureActions* actions_;
    ToolBar* toolBar_;
    Rail* rail_;
    StackSurvey* survey_;
    DateRail* dates_;
    Stage* stage_;
    QWidget* stageRow_ = nullptr;
    CardStrip* strip_;
    Caption* caption_;
    Inspector* inspector_;
    std::map<const inspections::Inspection*, Tab*> tabs_;
    MeasureCards* measure_ = nullptr;
    StackCards* stackCards_ = nullptr;
    QList<QAction*> panelActions_;
    QAction* showsRail_;
    QAction* showsInspector_;
    QAction* showsPlots_;
    /// What the user wants of the plots where they are folded for lack of room, or for a lesson.
    bool unfoldsAnyway_ = false;
    bool presents_ = false;
    std::uint64_t annotatedResults_ = 0;  ///< The document's count of results when its annotations were last made.
    bool showsControls_ = false;
    Card* enlarged_ = nullptr;
    Card* onStage_ = nullptr;
};

}  // namespace burstlens::window
