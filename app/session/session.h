#pragma once

#include <array>
#include <functional>

#include "app/session/task.h"
#include "app/session/workspace.h"

namespace burstlens::session {

/// Data on its way into a session. Opening it reads files, so the window does that on another thread.
struct Opening {
    enum class Change { OtherData, OtherFiles, OtherChoice, SwappedDates, RetunedDemo };

    std::function<std::vector<Product>()> products;
    /// Data that differs at most in its chosen pair. It is used again, with all that has been computed of it.
    OpenDataPtr sameStack;
    Selection selection;
    Change change = Change::OtherData;
    const Demo* demo = nullptr;  ///< For other data, the demo that it is.
    std::optional<inspections::Parameters> demoParameters;
    std::optional<Edits> edits;    ///< They replace the session's.
    bool keepsInspection = false;  ///< Else data that the present inspection has no use for moves to one that has.

    static Opening ofFiles(const std::vector<std::string>& paths, const Selection& selection = {});
    static Opening ofDemo(const Demo& demo, const inspections::Parameters& parameters);
    /// Its pinned result and its view are left to the window.
    static Opening ofWorkspace(const Workspace& workspace);

    /// Throws Error.
    OpenDataPtr run() const;
};

/// What is open, the inspection in front, and the user's edits. The commands and the window are both thin fronts for
/// it.
class Session {
public:
    /// Null until something has been opened.
    const OpenDataPtr& data() const { return data_; }
    /// Null unless the data is one.
    const Demo* demo() const { return demo_; }
    const Edits& edits() const { return edits_; }
    const inspections::Inspection& inspection() const { return *edits_.inspection; }
    const inspections::Parameters& parameters() const { return edits_.parameters.at(edits_.inspection); }
    /// Whether the dates are the other way round than when the data was opened.
    bool isSwapped() const { return swapped_; }

    /// The inspection in front, as it stands. It needs data.
    Task task() const { return taskOf(inspection()); }
    Task taskOf(const inspections::Inspection& one) const {
        return {data_, &one, edits_.parameters.at(&one), edits_.measure.as<inspections::MeasureSettings>().line};
    }
    Variant variant() const;
    /// Without a pinned result and a view.
    Workspace workspace() const;

    // Ways to other data from what is open. They change nothing until the data is adopted.

    /// With further files: a secondary, or more slices.
    Opening adding(const std::vector<std::string>& paths) const;
    Opening selecting(const Selection& selection) const;
    /// Other files in place of the open ones, or the same files afresh. The tab and the settings stay, and so does the
    /// selection if those files can meet it.
    Opening replacing(const std::vector<std::string>& paths) const;
    /// Two of a stack's dates.
    Opening choosingPair(std::array<insar::DateIndex, 2> dates) const;
    /// It needs a pair.
    Opening swappingDates() const;
    /// The demo again, with its present parameters.
    Opening retuningDemo() const;
    /// An earlier variant of the open data, with its edits.
    Opening restoring(const Variant& earlier) const;
    /// Whether a variant's data is the one that is open.
    bool hasDataOf(const Variant& other) const;

    /// Takes the data that an opening has made. Settings that do not fit it, such as shapes on another grid, are reset.
    void adopt(const Opening& opening, OpenDataPtr data);
    void open(const Opening& opening) { adopt(opening, opening.run()); }

    /// Turns the places that are given in degrees into the open data's pixels, as the window needs them. Those that it
    /// cannot have are dropped, and a message for each is returned.
    std::vector<std::string> placeShapes();

    /// Brings an inspection to the front. Its source catches up with the tabs up its chain.
    void setInspection(const inspections::Inspection& inspection);
    /// Sets a parameter of the inspection in front, and those linked to it. False if that changed nothing.
    bool setParameter(const std::string& name, const inspections::ParameterValue& value);
    /// Calls `change` on the typed settings of the inspection in front. False if that changed nothing.
    template <class Settings, class Change>
    bool edit(Change change) {
        Settings changed = parameters().as<Settings>();
        change(changed);
        bool any = false;
        for (const auto& [name, value] : parameters().differences(changed)) any = setParameter(name, value) || any;
        return any;
    }
    /// Replaces the parameters of the inspection in front, as a command line gives them.
    void setParameters(const inspections::Parameters& parameters) {
        edits_.parameters.at(edits_.inspection) = parameters;
    }
    /// Gives the Stack tab the place of its history, if that tab is in front and has none.
    void followPlace(const GivenPlace& place);
    void setMeasure(const inspections::Parameters& measure) { edits_.measure = measure; }
    void setDemoParameter(const std::string& name, const inspections::ParameterValue& value) {
        edits_.demo.set(name, value);
    }
    /// Takes all values of some edits, and leaves the inspection in front as it is.
    void takeValues(const Edits& edits);

    /// Whether a layer of the inspection in front can feed another without making a circle.
    bool canFeed(const inspections::Inspection& target) const;
    /// Makes that layer the other's source, which follows this inspection's parameters from then on.
    void feed(const inspections::Inspection& target, const std::string& layer);

private:
    OpenDataPtr stackFor(Selection selection) const;
    void carryShapesFrom(const Grid& old);
    void resetWhatNoLongerFits(const OpenData* old);
    void updateSource(const inspections::Inspection& inspection);
    void adoptSourceParameters();

    OpenDataPtr data_;
    const Demo* demo_ = nullptr;
    Edits edits_;
    bool swapped_ = false;
};

}  // namespace burstlens::session
