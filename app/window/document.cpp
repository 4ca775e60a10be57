#include "app/window/document.h"

#include "app/inspections/chain.h"
#include "app/session/swapped_dates.h"

namespace burstlens {

Document::Document(Workers& workers, QObject* parent)
    : QObject(parent), workers_(workers), exports_(workers), inspection_(allInspections().front()) {
    for (const Inspection* inspection : allInspections()) parameters_[inspection] = inspection->defaults();
    connect(&exports_, &ExportQueue::written, this, &Document::exported);
    outdated_.setSingleShot(true);
    outdated_.setInterval(50);
    connect(&outdated_, &QTimer::timeout, this, &Document::resultToShow);
    connect(this, &Document::resultChanged, this, [this] {
        if (current_ || !result_) {
            outdated_.stop();
            emit resultToShow();
        } else if (!outdated_.isActive()) {
            outdated_.start();
        }
    });
    connect(&workers, &Workers::failed, this, [this](const QString&, Workers::Lane lane, bool unusable) {
        if (lane == Workers::Analysis) {
            result_.reset();
            emit resultChanged();
        }
        if (!previous_ || !unusable || (lane != Workers::Picture && lane != Workers::Analysis)) return;
        goBackToPrevious();
    });
    connect(&workers, &Workers::busyChanged, this, [this] {
        // Its files are closed off the GUI thread.
        if (previous_ && workers_.isIdle())
            workers_.compute(Workers::Housekeeping, [old = std::move(previous_)](Context&, const Workers::Post&) {});
    });
}

void Document::open(const std::vector<std::string>& paths, const Selection& selection, bool keepsTab) {
    keepsTab_ = keepsTab;
    load([paths, iq = selection.iq] { return openDatasets(paths, iq); }, selection, SceneChange::OtherData);
}

void Document::openDemo(const Demo& demo, const Parameters& parameters, bool keepsTab) {
    if (!keepsTab) setInspection(*inspectionNamed(demo.inspection));
    for (const Fact& setting : keepsTab ? std::vector<Fact>() : demo.settings)
        setParameter(setting.label, setting.text);
    workers_.open([=, this, &demo](const Workers::Post& post) {
        post([=, this, &demo, scene = std::make_shared<const Scene>(makeScene(demo.make(parameters), {}))] {
            demo_ = &demo;
            demoParameters_ = parameters;
            keepsTab_ = true;
            adopt(scene, SceneChange::OtherData);
        });
    });
}

void Document::openWorkspace(const Workspace& workspace) {
    workers_.open([this, workspace](const Workers::Post& post) {
        const Variant& wanted = workspace.current;
        const Demo* demo = workspace.demo.empty() ? nullptr : &demoNamed(workspace.demo);
        const auto scene = std::make_shared<const Scene>(makeScene(
            demo != nullptr ? demo->make(wanted.settings.demo) : openDatasets(workspace.files, wanted.selection.iq),
            wanted.selection));
        post([=, this] {
            demo_ = demo;
            adopt(scene, SceneChange::OtherData, &workspace.current.settings);
            emit workspaceOpened(workspace);
        });
    });
}

Variant Document::variant() const {
    Variant now{scene_ ? scene_->selection : Selection(),
                {inspection_->about().name, {}, demo_ != nullptr ? demoParameters_ : Parameters(), measure_},
                swapped_};
    for (const auto& [inspection, parameters] : parameters_)
        now.settings.parameters[inspection->about().name] = parameters;
    return now;
}

Workspace Document::workspace() const {
    Workspace now{.demo = demo_ != nullptr ? demo_->name : "", .current = variant()};
    for (std::size_t index = 0; scene_ && demo_ == nullptr && index < scene_->datasets.size(); ++index)
        now.files.push_back(scene_->datasets[index].path);
    return now;
}

std::function<Scene()> Document::sceneMaker(const Variant& other) const {
    // A demo is made in its own order, and open datasets are in the present one.
    const bool swaps = demo_ != nullptr ? other.swapped : other.swapped != swapped_;
    return [other, swaps, demo = demo_, scene = scene_] {
        std::vector<Dataset> datasets = demo != nullptr ? demo->make(other.settings.demo) : scene->datasets;
        if (swaps) datasets = swapDatasets(datasets);
        return makeScene(std::move(datasets), other.selection);
    };
}

bool Document::hasSceneOf(const Variant& other) const {
    return !scene_ || (other.swapped == swapped_ && other.selection.choices() == scene_->selection.choices() &&
                       (demo_ == nullptr || other.settings.demo == demoParameters_));
}

void Document::take(const Settings& settings) {
    for (auto& [inspection, parameters] : parameters_) parameters = settings.parameters.at(inspection->about().name);
    demoParameters_ = settings.demo;
    measure_ = settings.measure;
    if (scene_) fitParameters(nullptr);
}

void Document::restore(const Variant& earlier) {
    if (!hasSceneOf(earlier) || workers_.isBusy(Workers::Opening)) {
        demoIsStale_ = false;
        const SceneChange change = earlier.swapped == swapped_ ? SceneChange::OtherChoice : SceneChange::SwappedDates;
        return workers_.open(
            [this, change, make = sceneMaker(earlier), settings = earlier.settings](const Workers::Post& post) {
                post([this, change, settings, scene = std::make_shared<const Scene>(make())] {
                    adopt(scene, change, &settings);
                });
            });
    }
    take(earlier.settings);
    setInspection(*inspectionNamed(earlier.settings.inspection));
    emit measureChanged();
    resume();
}

void Document::change(const Settings& settings) {
    take(settings);
    emit edited();
    emit measureChanged();
    resume();
}

void Document::setMeasure(const std::string& name, const std::string& text) {
    measure_.set(name, text);
    emit edited();
    emit measureChanged();
    if (!text.empty()) emit measured();
}

void Document::setDemoParameter(const std::string& name, const ParameterValue& value) {
    demoParameters_.set(name, value);
    emit edited();
    // One at a time, or a moving slider would cancel each before it is made.
    demoIsStale_ = workers_.isBusy(Workers::Opening);
    if (!demoIsStale_) remakeDemo();
}

void Document::remakeDemo() {
    Variant retuned = variant();
    if (!swapped_) retuned.selection = {};
    workers_.open([this, make = sceneMaker(retuned)](const Workers::Post& post) {
        post([this, scene = std::make_shared<const Scene>(make())] {
            fitParameters(std::exchange(scene_, scene).get());
            emit demoRetuned();
            resume();
            if (std::exchange(demoIsStale_, false)) remakeDemo();
        });
    });
}

void Document::add(const std::vector<std::string>& paths) {
    if (!scene_) return open(paths);
    // A pair of plain images gets a new secondary. Products keep what they have, since these may be slices.
    std::vector<Dataset> kept = scene_->datasets;
    if (!kept[0].product) kept.resize(1);
    load(
        [kept, paths]() mutable {
            for (Dataset& dataset : openDatasets(paths)) kept.push_back(std::move(dataset));
            return kept;
        },
        {.image = scene_->selection.image,
         .orbits = scene_->selection.orbits,
         .dem = scene_->selection.dem,
         .demDatum = scene_->selection.demDatum},
        SceneChange::OtherData);
}

void Document::select(const Selection& selection) {
    if (scene_) load([datasets = scene_->datasets] { return datasets; }, selection, SceneChange::OtherChoice);
}

void Document::swapDates() {
    if (!scene_ || !scene_->pair) return;
    load([datasets = swapDatasets(scene_->datasets)] { return datasets; }, swapSelection(*scene_),
         SceneChange::SwappedDates);
}

void Document::load(std::function<std::vector<Dataset>()> datasets, const Selection& selection, SceneChange change) {
    workers_.open([this, datasets = std::move(datasets), selection, change](const Workers::Post& post) {
        try {
            post([this, change, scene = std::make_shared<const Scene>(makeScene(datasets(), selection))] {
                adopt(scene, change);
            });
        } catch (const ImageChoiceNeeded& needed) {
            const auto choose = [this, datasets, selection, change](std::string name) {
                Selection chosen = selection;
                std::string& open = chosen.image.empty() ? chosen.image : chosen.secondaryImage;
                open = std::move(name);
                load(datasets, chosen, change);
            };
            post([this, names = needed.names, choose] { emit imageChoiceNeeded(names, choose); });
            throw;
        }
    });
}

void Document::adopt(std::shared_ptr<const Scene> scene, SceneChange change, const Settings* settings) {
    const bool otherData = change == SceneChange::OtherData;
    const bool swaps = change == SceneChange::SwappedDates;
    dropWork();
    previous_ = std::exchange(scene_, std::move(scene));
    lastChange_ = change;
    if (otherData) swapped_ = false;
    if (swaps) swapped_ = !swapped_;
    if (!scene_->datasets[0].files.empty()) demo_ = nullptr;
    if (otherData || swaps)
        workers_.compute(Workers::Housekeeping, [](Context& context, const Workers::Post&) { context.forget(); });

    const Inspection* suitable = inspection_;
    if (settings != nullptr) {
        take(*settings);
        suitable = inspectionNamed(settings->inspection);
    } else {
        // Two dates show the same ground, so the shapes stay even if their grids differ a little.
        fitParameters(swaps ? nullptr : previous_.get());
        if (otherData && !std::exchange(keepsTab_, false)) suitable = suitableInspection(*scene_, *inspection_);
    }
    if (std::exchange(inspection_, suitable) != suitable) emit inspectionChanged();
    if (swaps) emit datesSwapped();
    emit sceneChanged(otherData);
    analyse();
}

void Document::goBackToPrevious() {
    adopt(previous_, lastChange_ == SceneChange::SwappedDates ? lastChange_ : SceneChange::OtherData);
    previous_.reset();
}

void Document::fitParameters(const Scene* old) {
    const bool otherGrid = old != nullptr && old->reference.raster->size() != scene_->reference.raster->size();
    if (otherGrid) measure_ = measureParameters();
    for (auto& [inspection, parameters] : parameters_) {
        for (const Parameter& parameter : parameters.declared()) {
            const bool onGrid = parameter.kind == TextKind::File || parameter.kind == TextKind::Region ||
                                parameter.kind == TextKind::Line;
            const bool lostSource = old != nullptr && parameter.kind == TextKind::Source &&
                                    !parameters.isDefault(parameter.name) &&
                                    (otherGrid || (old->pair && !scene_->pair));
            if (!inspection->whyUnavailable(*scene_, parameter.name).empty() || (otherGrid && onGrid) || lostSource)
                parameters.set(parameter.name, parameter.initial);
        }
    }
}

void Document::followSource(const Inspection& inspection) {
    Parameters& own = parameters_.at(&inspection);
    if (!own.has("source") || own.isDefault("source")) return;
    LayerSource source = LayerSource::parse(own.text("source"));
    if (source.uses(inspection) ||
        LayerSource{source.inspection, {}, parametersOf(*source.inspection)}.uses(inspection))
        return;
    followSource(*source.inspection);
    source.parameters = parametersOf(*source.inspection);
    own.set("source", source.text());
}

bool Document::canUseLayerIn(const Inspection& target) const {
    return scene_ && refusal().empty() && !LayerSource{inspection_, {}, parameters()}.uses(target);
}

void Document::useLayerIn(const Inspection& target, const std::string& layer) {
    if (!canUseLayerIn(target)) return;
    parameters_.at(&target).set("source", LayerSource{inspection_, layer, parameters()}.text());
    emit edited();
    setInspection(target);
}

void Document::setInspection(const Inspection& inspection) {
    if (&inspection == inspection_) return;
    dropWork();
    inspection_ = &inspection;
    followSource(inspection);
    emit inspectionChanged();
    analyse();
}

void Document::setParameter(const std::string& name, const ParameterValue& value) {
    Parameters& own = parameters_.at(inspection_);
    const ParameterValue before = own.value(name);
    own.set(name, value);
    if (own.value(name) == before) return;
    const auto& declared = own.declared();
    const std::string link =
        std::find_if(declared.begin(), declared.end(), [&](const Parameter& p) { return p.name == name; })->link;
    for (auto& [inspection, parameters] : parameters_) {
        for (const Parameter& other : parameters.declared()) {
            if (!link.empty() && other.link == link) parameters.set(other.name, value);
        }
    }
    // The tabs up the chain take the parameters that a source names, so that going there and back changes nothing.
    for (const Parameters* user = &own; name == "source" && user->has(name) && !user->isDefault(name);) {
        const LayerSource source = LayerSource::parse(user->text(name));
        if (source.uses(*inspection_)) break;
        const bool repeats = source.parameters.has(name) && !source.parameters.isDefault(name) &&
                             LayerSource::parse(source.parameters.text(name)).uses(*source.inspection);
        user = &(parameters_.at(source.inspection) = source.parameters);
        if (repeats) break;
    }
    emit edited();
    resume();
}

void Document::resume() {
    emit parametersChanged();
    analyse();
}

void Document::dropWork() {
    for (const auto lane : {Workers::Probe, Workers::Picture, Workers::Analysis, Workers::Inset}) workers_.cancel(lane);
    result_.reset();
}

void Document::cancel() {
    const bool unfinished = workers_.isBusy(Workers::Picture) || workers_.isBusy(Workers::Analysis);
    if (!workers_.isBusy(Workers::Opening)) exports_.cancel();
    for (const auto lane : {Workers::Picture, Workers::Analysis, Workers::Measuring, Workers::Comparison,
                            Workers::Inset, Workers::Checking, Workers::Opening})
        workers_.cancel(lane);
    cancelled_ = cancelled_ || unfinished;
    emit cancelledChanged();
}

void Document::analyse() {
    if (std::exchange(cancelled_, false)) emit cancelledChanged();
    current_ = false;
    emit resultChanged();
    if (!scene_ || !refusal().empty()) return;
    workers_.compute(Workers::Analysis, [this, scene = scene_, inspection = inspection_, parameters = parameters(),
                                         revision = ++revision_](Context& context, const Workers::Post& post) {
        const auto publish = [&](const Result& result) {
            post([this, result, revision] {
                result_ = result;
                current_ = revision == revision_;
                emit resultChanged();
            });
        };
        Result result = inspection->analyse(*scene, parameters, context);
        publish(result);
        // The details wait until the slider rests.
        if (!context.hooks().cancel.expiring() && inspection->addDetails(*scene, parameters, context, result))
            publish(result);
    });
}

void Document::exportTo(const std::string& path, const std::vector<std::string>& switches) {
    Parameters chosen = parameters();
    for (const std::string& name : switches) chosen.set(name, true);
    exportWith(path, [scene = scene_, inspection = inspection_, chosen](const OutputFile& file, Context& context) {
        inspection->write(*scene, chosen, file, context);
    });
}

void Document::exportWith(const std::string& path, std::function<void(const OutputFile&, Context&)> write) {
    exports_.add({.path = path,
                  .inputs = [scene = scene_, parameters = parameters()] { return inputFilesOf(*scene, parameters); },
                  .write = std::move(write)});
}

}  // namespace burstlens
