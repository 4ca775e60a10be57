#pragma once

#include <QObject>
#include <QString>
#include <QTimer>
#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "app/engine/context.h"
#include "app/inspections/inspection.h"
#include "app/inspections/measure.h"
#include "app/inspections/parameters.h"
#include "app/inspections/result.h"
#include "app/io/output/output_file.h"
#include "app/session/demo.h"
#include "app/session/open_data.h"
#include "app/session/selection.h"
#include "app/session/session.h"
#include "app/session/task.h"
#include "app/session/workspace.h"
#include "app/window/export_queue.h"
#include "app/window/workers.h"

namespace burstlens::window {

/// The window's front for a Session. It opens data and analyses it on other threads, and announces every change.
class Document : public QObject {
    Q_OBJECT

public:
    using ImageChooser = std::function<void(const std::string& name)>;

    explicit Document(Workers& workers, QObject* parent = nullptr);

    // The open data stays until the new data has opened, and for good if that fails.

    /// Unless `keepsTab` is on, data that the present tab has no use for moves to the first tab that has.
    void open(const std::vector<std::string>& paths, const session::Selection& selection = {}, bool keepsTab = false);
    /// Unless `keepsTab` is on, the demo opens on its own inspection and settings.
    void openDemo(const session::Demo& demo, const inspections::Parameters& parameters, bool keepsTab = false);
    /// Takes a workspace's data and edits. Its pinned result and its view are left to those who hear `workspaceOpened`.
    void openWorkspace(const session::Workspace& workspace, const std::function<void()>& whenOpened = nullptr);
    /// Opens other files in place of the open ones, or the same afresh. The tab, the settings, the pin and the view
    /// stay.
    void replace(const std::vector<std::string>& paths);
    /// Opens further files with those that are open: a secondary, or more slices.
    void add(const std::vector<std::string>& paths);
    void select(const session::Selection& selection);
    /// Looks at two other dates of the open stack. It does nothing for two that are no pair.
    void choosePair(std::array<insar::DateIndex, 2> dates);
    /// Keeps the parameters and the shapes, and is a step that can be undone.
    void swapDates();

    const session::Session& session() const { return session_; }
    /// Null until something has been opened.
    const session::OpenDataPtr& data() const { return session_.data(); }
    const session::Edits& edits() const { return session_.edits(); }
    const inspections::Inspection& inspection() const { return session_.inspection(); }
    const inspections::Parameters& parameters() const { return session_.parameters(); }
    /// The region and the line that are measured on any layer.
    const inspections::MeasureSettings& measure() const { return edits().measure.as<inspections::MeasureSettings>(); }
    /// Says why the inspection cannot work on the open data, or nothing.
    std::string refusal() const { return data() ? session_.task().refusal() : ""; }
    /// Whether there is data that the inspection can work on.
    bool canInspect() const { return data() && refusal().empty(); }
    /// Null until there is one. While an analysis runs, it is the one before.
    const inspections::Result* result() const { return result_ ? &*result_ : nullptr; }
    /// Whether the result is that of the present parameters.
    bool resultIsCurrent() const { return resultIsCurrent_; }
    /// How many results have come so far.
    std::uint64_t resultCount() const { return resultCount_; }

    void setInspection(const inspections::Inspection& inspection);
    /// Sets a parameter of the inspection in front by its flag, as the form does.
    void setParameter(const std::string& name, const inspections::ParameterValue& value);
    /// Calls `change` on the typed settings of the inspection in front.
    template <class Settings, class Change>
    void edit(Change change) {
        if (session_.edit<Settings>(change)) announceEdit();
    }
    void setMeasure(const inspections::MeasureSettings& shapes);
    /// As a command line gives it, with places that may be in degrees.
    void takeMeasure(const inspections::Parameters& changed);
    /// Downloads what the cache lacks of the DEM or of the precise orbits, and uses it.
    void fetch(std::string session::Selection::*choice);
    /// Makes the demo again. The view, and the result until there is a new one, stay.
    void setDemoParameter(const std::string& name, const inspections::ParameterValue& value);
    /// Takes all values at once, as one edit.
    void takeValues(const session::Edits& edits);
    /// Goes back to an earlier variant of the open data. That is no edit.
    void restore(const session::Variant& earlier);
    /// The same as a step that can be undone, and in the present tab.
    void returnTo(session::Variant earlier);

    /// Makes a layer of the present inspection the input of another, which follows its parameters from then on.
    void useLayerIn(const inspections::Inspection& target, const std::string& layer);
    bool canUseLayerIn(const inspections::Inspection& target) const { return canInspect() && session_.canFeed(target); }

    /// Queues the export of a task's result, or of the present one's.
    void exportTo(const std::string& path, const session::Task& task);
    void exportTo(const std::string& path) { exportTo(path, session_.task()); }
    /// Joins the queue of exports. The file appears whole or not at all, and never in an input's place.
    void exportWith(const std::string& path, std::function<void(const io::OutputFile&, Context&)> write);
    ExportQueue& exports() { return exports_; }

    /// Stops all work, and `resume` takes up the picture and the result again. While data is being opened, exports go
    /// on.
    void cancel();
    void resume();
    bool isCancelled() const { return cancelled_; }

signals:
    /// `otherData` is false if the user's work goes on: with another choice or order, or with files that replace the
    /// old.
    void dataChanged(bool otherData);
    void workspaceOpened(const burstlens::session::Workspace& workspace);
    /// A file holds several arrays, and nothing says which is the image. `choose` opens it with one of them.
    void imageChoiceNeeded(const burstlens::session::ImageChoiceNeeded& needed,
                           const burstlens::window::Document::ImageChooser& choose);
    void demoRetuned();
    /// Another choice within the data has put these back to their defaults.
    void settingsReset(const QStringList& labels);
    /// These two come just before `dataChanged`.
    void datesSwapped();
    void filesReplaced();
    /// So does this, if the data is the same stack with another pair.
    void pairChosen();
    /// The user has changed a value.
    void edited();
    void measureChanged();
    /// The user has drawn something to measure.
    void measured();
    void inspectionChanged();
    void parametersChanged();
    void resultChanged();
    /// Follows `resultChanged`. A result that only goes out of date gets a moment to be replaced first, which saves
    /// drawing it twice.
    void resultToShow();
    void cancelledChanged();
    void exported(const QString& path);
    /// A short message about something that is done.
    void announced(const QString& message);
    /// The user wants to choose a second image for the open one.
    void secondaryWanted();

private:
    void placeShapes();
    void reportResets(const session::Session& before);
    void start(session::Opening opening, const std::function<void()>& whenAdopted = nullptr);
    void askForImage(const session::ImageChoiceNeeded& needed, const session::Opening& opening,
                     const std::function<void()>& whenAdopted);
    void adopt(const session::Opening& opening, session::OpenDataPtr data);
    void announceData(const session::Session& before, session::Opening::Change change);
    void retuneDemo();
    void handleFailure(Workers::Lane lane, bool unusable);
    void releasePrevious();
    void announceEdit();
    void scheduleResultToShow();
    void dropWork();
    void analyse();

    Workers& workers_;
    ExportQueue exports_;
    session::Session session_;
    /// Comes back if the new data turns out to be unreadable before its first picture and result are done.
    std::shared_ptr<const session::Session> previous_;
    session::Opening::Change lastChange_ = session::Opening::Change::OtherData;
    bool demoIsStale_ = false;  ///< Its parameters have changed since it began to be made.
    std::optional<inspections::Result> result_;
    QTimer outdated_;
    std::uint64_t revision_ = 0;  ///< Counts the analyses that were asked for.
    std::uint64_t resultCount_ = 0;
    bool resultIsCurrent_ = false;
    bool cancelled_ = false;
};

}  // namespace burstlens::window
