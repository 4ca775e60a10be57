#include "app/window/document.h"

#include <QMetaObject>
#include <array>
#include <utility>

#include "app/inspections/interferogram/interferogram_inspection.h"
#include "app/inspections/stack/stack_inspection.h"
#include "app/session/chosen_pair.h"
#include "app/window/qt_text.h"

namespace burstlens::window {

Document::Document(Workers& workers, QObject* parent) : QObject(parent), workers_(workers), exports_(workers) {
    outdated_.setSingleShot(true);
    outdated_.setInterval(50);
    connect(&outdated_, &QTimer::timeout, this, &Document::resultToShow);
    connect(this, &Document::resultChanged, this, &Document::scheduleResultToShow);
    connect(&exports_, &ExportQueue::written, this, &Document::exported);
    connect(&workers, &Workers::failed, this,
            [this](const QString&, Workers::Lane lane, bool unusable) { handleFailure(lane, unusable); });
    connect(&workers, &Workers::busyChanged, this, &Document::releasePrevious);
}

void Document::open(const std::vector<std::string>& paths, const session::Selection& selection, bool keepsTab) {
    session::Opening opening = session::Opening::ofFiles(paths, selection);
    opening.keepsInspection = keepsTab;
    start(opening);
}

void Document::openDemo(const session::Demo& demo, const inspections::Parameters& parameters, bool keepsTab) {
    // The tab changes at once, so that one which the user picks while the demo is being made stays.
    if (!keepsTab) {
        setInspection(*demo.inspection);
        inspections::Parameters tuned = session_.parameters();
        if (demo.tune) demo.tune(tuned);
        for (const inspections::Parameter& parameter : tuned.declared())
            setParameter(parameter.name, tuned.value(parameter.name));
    }
    session::Opening opening = session::Opening::ofDemo(demo, parameters);
    opening.keepsInspection = true;
    start(opening);
}

void Document::openWorkspace(const session::Workspace& workspace, const std::function<void()>& whenOpened) {
    start(session::Opening::ofWorkspace(workspace), [this, workspace, whenOpened] {
        emit workspaceOpened(workspace);
        if (whenOpened) whenOpened();
    });
}

void Document::replace(const std::vector<std::string>& paths) { start(session_.replacing(paths)); }

void Document::add(const std::vector<std::string>& paths) { start(session_.adding(paths)); }

void Document::select(const session::Selection& selection) {
    if (data()) start(session_.selecting(selection));
}

void Document::choosePair(std::array<insar::DateIndex, 2> dates) {
    if (!data() || !session::isPair(data()->input, dates)) return;
    // A network's own layers are the same for every pair.
    if (data()->input.network && &inspection() == &inspections::stackInspection())
        setInspection(inspections::interferogramInspection());
    if (dates != data()->input.chosen) start(session_.choosingPair(dates));
}

void Document::swapDates() {
    if (data() && data()->input.pair()) start(session_.swappingDates());
}

void Document::fetch(std::string session::Selection::*choice) {
    session::Selection selection = data()->selection;
    selection.*choice = io::fetchedChoice;
    if (choice == &session::Selection::dem) selection.demDatum = io::DemDatum::Automatic;
    selection.fetching = io::Fetching::Allowed;
    select(selection);
}

void Document::placeShapes() {
    for (const std::string& failure : session_.placeShapes()) {
        // Queued, since the change that follows takes the last message away.
        QMetaObject::invokeMethod(
            this, [this, failure] { emit workers_.failed(toQt(failure), Workers::Export, false); },
            Qt::QueuedConnection);
    }
}

void Document::start(session::Opening opening, const std::function<void()>& whenAdopted) {
    opening.selection.isForWindow = true;
    workers_.open([this, opening, whenAdopted](const Workers::Post& post) {
        try {
            post([this, opening, whenAdopted, opened = opening.run()] {
                adopt(opening, opened);
                if (whenAdopted) whenAdopted();
            });
        } catch (const session::ImageChoiceNeeded& needed) {
            post([this, needed, opening, whenAdopted] { askForImage(needed, opening, whenAdopted); });
        }
    });
}

void Document::askForImage(const session::ImageChoiceNeeded& needed, const session::Opening& opening,
                           const std::function<void()>& whenAdopted) {
    emit imageChoiceNeeded(needed, [this, opening, whenAdopted](const std::string& name) {
        session::Opening chosen = opening;
        if (chosen.selection.image.empty()) {
            chosen.selection.image = name;
        } else {
            chosen.selection.secondaryImage = name;
        }
        start(chosen, whenAdopted);
    });
}

void Document::adopt(const session::Opening& opening, session::OpenDataPtr opened) {
    const auto before = std::make_shared<const session::Session>(session_);
    session_.adopt(opening, std::move(opened));
    placeShapes();
    previous_ = before->data() ? before : nullptr;
    lastChange_ =
        opening.change == session::Opening::Change::OtherChoice ? session::Opening::Change::OtherData : opening.change;
    dropWork();
    if (opening.sameStack) emit pairChosen();
    announceData(*before, opening.change);
    if (opening.change == session::Opening::Change::OtherChoice && !opening.edits) reportResets(*before);
}

/// Other bursts may not take a setting, such as ESD's shift or a place outside them.
void Document::reportResets(const session::Session& before) {
    QStringList labels;
    for (const inspections::Parameter& parameter : parameters().declared()) {
        if (parameters().isDefault(parameter.name) && !before.parameters().isDefault(parameter.name))
            labels << toQt(parameter.label);
    }
    if (!labels.isEmpty()) emit settingsReset(labels);
}

void Document::announceData(const session::Session& before, session::Opening::Change change) {
    const bool otherData = change == session::Opening::Change::OtherData;
    const bool swapped = change == session::Opening::Change::SwappedDates;
    if (otherData || swapped)
        workers_.compute(Workers::Housekeeping, [](Context& context, const Workers::Post&) { context.forget(); });
    if (&before.inspection() != &inspection()) emit inspectionChanged();
    if (swapped) emit datesSwapped();
    if (change == session::Opening::Change::OtherFiles) emit filesReplaced();
    if (!otherData && before.edits().demo != edits().demo) emit demoRetuned();
    emit dataChanged(otherData);
    analyse();
}

void Document::handleFailure(Workers::Lane lane, bool unusable) {
    if (lane == Workers::Analysis) {
        result_.reset();
        emit resultChanged();
    }
    const bool dataIsUnreadable = unusable && (lane == Workers::Picture || lane == Workers::Analysis);
    if (!dataIsUnreadable || !previous_) return;
    const session::Session failed = std::exchange(session_, *std::exchange(previous_, nullptr));
    dropWork();
    announceData(failed, lastChange_);
}

void Document::releasePrevious() {
    if (!previous_ || !workers_.isIdle()) return;
    // The job owns it, so that its files are closed off the GUI thread.
    workers_.compute(Workers::Housekeeping, [old = std::move(previous_)](Context&, const Workers::Post&) {});
}

void Document::restore(const session::Variant& earlier) {
    if (!session_.hasDataOf(earlier) || workers_.isBusy(Workers::Opening)) {
        demoIsStale_ = false;
        start(session_.restoring(earlier));
        return;
    }
    session_.takeValues(earlier.edits);
    setInspection(*earlier.edits.inspection);
    emit measureChanged();
    resume();
}

void Document::returnTo(session::Variant earlier) {
    earlier.edits.inspection = &inspection();
    earlier.edits.measure = edits().measure;
    session_.hasDataOf(earlier) ? takeValues(earlier.edits) : restore(earlier);
}

void Document::takeValues(const session::Edits& edits) {
    session_.takeValues(edits);
    placeShapes();
    emit edited();
    emit measureChanged();
    resume();
}

void Document::setMeasure(const inspections::MeasureSettings& shapes) {
    inspections::Parameters changed = edits().measure;
    changed.edit<inspections::MeasureSettings>([&](inspections::MeasureSettings& settings) { settings = shapes; });
    takeMeasure(changed);
}

void Document::takeMeasure(const inspections::Parameters& changed) {
    const std::vector<Point> lineBefore = measure().line;
    session_.setMeasure(changed);
    placeShapes();
    emit edited();
    emit measureChanged();
    if (inspection().about().followsLine && measure().line != lineBefore) analyse();
    if (!measure().region.empty() || !measure().line.empty()) emit measured();
}

void Document::setDemoParameter(const std::string& name, const inspections::ParameterValue& value) {
    session_.setDemoParameter(name, value);
    emit edited();
    // One demo is made at a time, or a moving slider would cancel each before it is done.
    demoIsStale_ = workers_.isBusy(Workers::Opening);
    if (!demoIsStale_) retuneDemo();
}

void Document::retuneDemo() {
    session::Opening opening = session_.retuningDemo();
    opening.selection.isForWindow = true;
    workers_.open([this, opening](const Workers::Post& post) {
        post([this, opening, opened = opening.run()] {
            session_.adopt(opening, opened);
            emit demoRetuned();
            resume();
            if (std::exchange(demoIsStale_, false)) retuneDemo();
        });
    });
}

void Document::useLayerIn(const inspections::Inspection& target, const std::string& layer) {
    if (!canUseLayerIn(target)) return;
    session_.feed(target, layer);
    emit edited();
    setInspection(target);
}

void Document::setInspection(const inspections::Inspection& inspection) {
    if (&inspection == &session_.inspection()) return;
    dropWork();
    session_.setInspection(inspection);
    emit inspectionChanged();
    analyse();
}

void Document::setParameter(const std::string& name, const inspections::ParameterValue& value) {
    if (session_.setParameter(name, value)) announceEdit();
}

void Document::announceEdit() {
    placeShapes();
    emit edited();
    resume();
}

void Document::resume() {
    emit parametersChanged();
    analyse();
}

void Document::dropWork() {
    for (const auto lane :
         {Workers::Probe, Workers::Picture, Workers::Sampling, Workers::Analysis, Workers::Inset, Workers::Refining})
        workers_.cancel(lane);
    result_.reset();
}

void Document::cancel() {
    const bool unfinished = workers_.isBusy(Workers::Picture) || workers_.isBusy(Workers::Refining) ||
                            workers_.isBusy(Workers::Analysis) || workers_.isBusy(Workers::Surveying);
    if (!workers_.isBusy(Workers::Opening)) exports_.cancel();
    for (const auto lane : {Workers::Picture, Workers::Analysis, Workers::Measuring, Workers::Comparison,
                            Workers::Inset, Workers::Refining, Workers::Surveying, Workers::Checking, Workers::Opening})
        workers_.cancel(lane);
    cancelled_ = cancelled_ || unfinished;
    emit cancelledChanged();
}

void Document::analyse() {
    if (std::exchange(cancelled_, false)) emit cancelledChanged();
    resultIsCurrent_ = false;
    emit resultChanged();
    if (!canInspect()) return;
    const std::uint64_t revision = ++revision_;
    const auto publish = [this, revision](const inspections::Result& result, bool isWhole, const Workers::Post& post) {
        post([this, result, revision, isWhole] {
            result_ = result;
            ++resultCount_;
            resultIsCurrent_ = isWhole && revision == revision_;
            emit resultChanged();
        });
    };
    const auto job = [this, revision, publish, task = session_.task()](Context& context, const Workers::Post& post) {
        const inspections::Result result =
            task.analyse(context, [&](const inspections::Result& part) { publish(part, false, post); });
        publish(result, true, post);
        if (!task.inspection->about().showsDetails) return;
        const auto addDetails = [task, result, publish](Context& later, const Workers::Post& laterPost) {
            inspections::Result detailed = result;
            if (task.addDetails(later, detailed)) publish(detailed, true, laterPost);
        };
        // The details wait until the slider rests.
        post([this, revision, addDetails] {
            if (revision == revision_) workers_.computeAtRest(Workers::Analysis, addDetails);
        });
    };
    workers_.compute(Workers::Analysis, job);
}

void Document::scheduleResultToShow() {
    if (resultIsCurrent_ || !result_) {
        outdated_.stop();
        emit resultToShow();
    } else if (!outdated_.isActive()) {
        outdated_.start();
    }
}

void Document::exportTo(const std::string& path, const session::Task& task) {
    exports_.add({.path = path,
                  .inputs = [task] { return task.inputFiles(); },
                  .write = [task](const io::OutputFile& file, Context& context) { task.write(file, context); }});
}

void Document::exportWith(const std::string& path, std::function<void(const io::OutputFile&, Context&)> write) {
    exports_.add(
        {.path = path, .inputs = [task = session_.task()] { return task.inputFiles(); }, .write = std::move(write)});
}

}  // namespace burstlens::window
