#pragma once

#include <QObject>
#include <QTimer>

#include "app/demos/demos.h"
#include "app/session/workspace.h"
#include "app/window/export_queue.h"

namespace burstlens {

/// What the window is looking at: a scene, an inspection and its parameters, and the result of the three.
class Document : public QObject {
    Q_OBJECT

public:
    explicit Document(Workers& workers, QObject* parent = nullptr);

    /// Each leaves the scene as it is until the new one has opened, and for good if that fails. Unless `keepsTab` is
    /// on, an image without phase moves from a radar tab to the first that can take it.
    void open(const std::vector<std::string>& paths, const Selection& selection = {}, bool keepsTab = false);
    /// Without `keepsTab`, it opens on the demo's own inspection and settings.
    void openDemo(const Demo& demo, const Parameters& parameters, bool keepsTab = false);
    /// With its data and settings. The rest is left to those who hear `workspaceOpened`.
    void openWorkspace(const Workspace& workspace);
    /// Makes the demo again. The view, and the result until there is a new one, stay.
    void setDemoParameter(const std::string& name, const ParameterValue& value);
    /// Opens further files with those that are open: a secondary, or more slices.
    void add(const std::vector<std::string>& paths);
    void select(const Selection& selection);
    /// Keeps the parameters and the shapes, and is a step that can be undone.
    void swapDates();
    /// Whether the dates are the other way round than when the data was opened.
    bool isSwapped() const { return swapped_; }

    const std::shared_ptr<const Scene>& scene() const { return scene_; }
    /// Null unless the scene is one.
    const Demo* demo() const { return demo_; }
    const Parameters& demoParameters() const { return demoParameters_; }
    const Inspection& inspection() const { return *inspection_; }
    const Parameters& parameters() const { return parameters_.at(inspection_); }
    const Parameters& parametersOf(const Inspection& inspection) const { return parameters_.at(&inspection); }
    /// The region and the line that are measured on any layer.
    const Parameters& measure() const { return measure_; }
    Variant variant() const;
    /// Without a pinned result and a view.
    Workspace workspace() const;
    /// Makes the scene of another variant of the open data, on any thread.
    std::function<Scene()> sceneMaker(const Variant& other) const;
    /// Whether the variant's scene is the one that is open.
    bool hasSceneOf(const Variant& other) const;
    /// Why the inspection cannot work on the scene, or nothing.
    std::string refusal() const { return scene_ ? inspection_->refusal(*scene_) : ""; }
    /// Null until there is one. While an analysis runs, it is the one before.
    const Result* result() const { return result_ ? &*result_ : nullptr; }
    /// Whether the result is that of the present parameters.
    bool resultIsCurrent() const { return current_; }

    void setInspection(const Inspection& inspection);
    void setParameter(const std::string& name, const ParameterValue& value);
    void setMeasure(const std::string& name, const std::string& text);
    /// All at once, as an edit.
    void change(const Settings& settings);
    /// Goes back to an earlier variant of the open data. That is no edit.
    void restore(const Variant& earlier);
    /// Makes a layer of the present inspection the input of another, which follows its parameters from then on.
    void useLayerIn(const Inspection& target, const std::string& layer);
    bool canUseLayerIn(const Inspection& target) const;
    /// `switches` are turned on for the export alone.
    void exportTo(const std::string& path, const std::vector<std::string>& switches = {});
    /// Joins the queue of exports. The file appears whole or not at all, and never in an input's place.
    void exportWith(const std::string& path, std::function<void(const OutputFile&, Context&)> write);

    ExportQueue& exports() { return exports_; }

    /// Stops all work, and `resume` takes up the picture and the result again. While data is being opened, exports go
    /// on.
    void cancel();
    void resume();
    bool isCancelled() const { return cancelled_; }

signals:
    /// `otherData` is false if only the choice within the datasets is new.
    void sceneChanged(bool otherData);
    void workspaceOpened(const burstlens::Workspace& workspace);
    /// A file holds several arrays, and nothing says which is the image. `choose` opens it with one of them.
    void imageChoiceNeeded(const std::vector<std::string>& names, const std::function<void(std::string)>& choose);
    void demoRetuned();
    /// Comes just before `sceneChanged`.
    void datesSwapped();
    /// The user has changed a value.
    void edited();
    void measureChanged();
    /// The user has drawn something to measure.
    void measured();
    void inspectionChanged();
    void parametersChanged();
    void resultChanged();
    /// The same, but a result that only goes out of date gets a moment to be replaced first, which saves drawing it
    /// twice.
    void resultToShow();
    void cancelledChanged();
    void exported(const QString& path);

private:
    enum class SceneChange { OtherData, OtherChoice, SwappedDates };

    void load(std::function<std::vector<Dataset>()> datasets, const Selection& selection, SceneChange change);
    void adopt(std::shared_ptr<const Scene> scene, SceneChange change, const Settings* settings = nullptr);
    void goBackToPrevious();
    void take(const Settings& settings);
    void remakeDemo();
    void fitParameters(const Scene* old);
    void followSource(const Inspection& inspection);
    void dropWork();
    void analyse();

    Workers& workers_;
    ExportQueue exports_;
    std::shared_ptr<const Scene> scene_;
    /// Comes back if the new scene turns out to be unreadable before its first picture and result are done.
    std::shared_ptr<const Scene> previous_;
    SceneChange lastChange_ = SceneChange::OtherData;
    bool swapped_ = false;
    const Demo* demo_ = nullptr;
    Parameters demoParameters_;
    bool demoIsStale_ = false;
    const Inspection* inspection_;
    std::map<const Inspection*, Parameters> parameters_;
    Parameters measure_ = measureParameters();
    std::optional<Result> result_;
    QTimer outdated_;
    std::uint64_t revision_ = 0;
    bool current_ = false;
    bool cancelled_ = false;
    bool keepsTab_ = false;
};

}  // namespace burstlens
