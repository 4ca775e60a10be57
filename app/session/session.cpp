#include "app/session/session.h"

#include <array>
#include <utility>

#include "app/geometry/places.h"
#include "app/inspections/chain.h"
#include "app/io/readers.h"

#include "app/inspections/interval.h"
#include "app/inspections/stack/settings.h"
#include "app/inspections/stack/stack_inspection.h"
#include "app/io/stack_files.h"
#include "app/session/chosen_pair.h"
#include "app/session/swapped_dates.h"

namespace burstlens::session {
namespace {

/// Whether a parameter's value belongs to the pixels of one image.
bool isTiedToGrid(const inspections::Parameter& parameter) {
    return parameter.kind == inspections::TextKind::File || inspections::isShape(parameter) ||
           parameter.kind == inspections::TextKind::Source;
}

/// Whether a parameter is a span of one recording's time or frequency.
bool isCursor(const inspections::Parameter& parameter) {
    return parameter.name == inspections::timeFlag || parameter.name == inspections::frequencyFlag;
}

/// Whether a radar's pixels count from elsewhere, because other swaths, bursts or pixels are chosen.
bool isOtherPartOfFrame(const OpenData& old, const OpenData& now) {
    return old.input.grid().radar() != nullptr && now.input.grid().radar() != nullptr &&
           !old.selection.hasSceneOf(now.selection);
}

}  // namespace

Opening Opening::ofFiles(const std::vector<std::string>& paths, const Selection& selection) {
    return {.products = [paths, iq = selection.iq] { return io::openProducts(io::withDatesOfFolders(paths), iq); },
            .selection = selection};
}

Opening Opening::ofDemo(const Demo& demo, const inspections::Parameters& parameters) {
    return {.products = [&demo, parameters] { return demo.make(parameters); },
            .selection = {.prefersFrame = true},
            .demo = &demo,
            .demoParameters = parameters};
}

Opening Opening::ofWorkspace(const Workspace& workspace) {
    const Variant& wanted = workspace.current;
    Opening opening = workspace.demo != nullptr ? ofDemo(*workspace.demo, wanted.edits.demo)
                                                : ofFiles(workspace.files, wanted.selection);
    opening.selection = wanted.selection;
    opening.selection.prefersFrame = workspace.demo != nullptr;
    opening.edits = wanted.edits;
    return opening;
}

OpenDataPtr Opening::run() const {
    if (sameStack) return std::make_shared<const OpenData>(withPair(*sameStack, selection.pair));
    const std::vector<Product> opened = products();
    try {
        return std::make_shared<const OpenData>(openData(opened, selection));
    } catch (const FileError&) {
        if (change != Change::OtherFiles) throw;
        return std::make_shared<const OpenData>(openData(opened, {.isForWindow = selection.isForWindow}));
    }
}

Variant Session::variant() const {
    return {.selection = data_ ? data_->selection : Selection(), .edits = edits_, .swapped = swapped_};
}

Workspace Session::workspace() const {
    Workspace now{.demo = demo_, .current = variant()};
    if (!data_ || demo_ != nullptr) return now;
    for (const Product& product : data_->products) now.files.push_back(product.path);
    return now;
}

Opening Session::adding(const std::vector<std::string>& paths) const {
    if (!data_ || demo_ != nullptr) return Opening::ofFiles(paths);
    // A pair of plain images gets a new secondary. A stack's files all stay, and so do satellite products, since the
    // new ones may be slices.
    std::vector<Product> kept = data_->products;
    if (kept[0].satelliteDate() == nullptr && kept.size() == 2) kept.resize(1);
    const auto products = [kept, paths] {
        std::vector<Product> all = kept;
        std::ranges::move(io::openProducts(paths), std::back_inserter(all));
        return all;
    };
    const Selection& now = data_->selection;
    return {
        .products = products,
        .selection = {
            .image = now.image, .orbits = now.orbits, .dem = now.dem, .demDatum = now.demDatum, .prefersFrame = true}};
}

/// The open data if a selection differs from its own only in the pair of a stack, and else null.
OpenDataPtr Session::stackFor(Selection selection) const {
    if (!data_->stackCard || selection.pair == data_->selection.pair) return nullptr;
    selection.pair = data_->selection.pair;
    return selection.choices() == data_->selection.choices() ? data_ : nullptr;
}

Opening Session::choosingPair(std::array<insar::DateIndex, 2> dates) const {
    Selection selection = data_->selection;
    selection.pair = pairText(data_->input, dates);
    selection.fetching = io::Fetching::Refused;
    return selecting(selection);
}

Opening Session::selecting(const Selection& selection) const {
    return {.products = [data = data_] { return data->products; },
            .sameStack = stackFor(selection),
            .selection = selection,
            .change = Opening::Change::OtherChoice};
}

Opening Session::replacing(const std::vector<std::string>& paths) const {
    Opening opening = Opening::ofFiles(paths, data_->selection);
    opening.change = Opening::Change::OtherFiles;
    opening.selection.fetching = io::Fetching::Refused;
    return opening;
}

Opening Session::swappingDates() const {
    if (data_->stackCard) return choosingPair({data_->input.chosen[1], data_->input.chosen[0]});
    return {.products = [data = data_] { return swapProducts(data->products); },
            .selection = swapSelection(*data_),
            .change = Opening::Change::SwappedDates};
}

Opening Session::retuningDemo() const {
    Opening opening = restoring(variant());
    // Another number of bursts may lack the chosen ones.
    if (!swapped_) opening.selection = {.prefersFrame = true};
    opening.change = Opening::Change::RetunedDemo;
    opening.edits.reset();
    return opening;
}

Opening Session::restoring(const Variant& earlier) const {
    // A demo is made in its own order, and open products are in the present one.
    const bool swaps = demo_ != nullptr ? earlier.swapped : earlier.swapped != swapped_;
    const auto products = [swaps, demo = demo_, data = data_, parameters = earlier.edits.demo] {
        const std::vector<Product> all = demo != nullptr ? demo->make(parameters) : data->products;
        return swaps ? swapProducts(all) : all;
    };
    const bool hasSameProducts = !swaps && (demo_ == nullptr || earlier.edits.demo == edits_.demo);
    return {.products = products,
            .sameStack = hasSameProducts ? stackFor(earlier.selection) : nullptr,
            .selection = earlier.selection,
            .change = earlier.swapped == swapped_ ? Opening::Change::OtherChoice : Opening::Change::SwappedDates,
            .edits = earlier.edits};
}

bool Session::hasDataOf(const Variant& other) const {
    if (!data_) return true;
    return other.swapped == swapped_ && other.selection.choices() == data_->selection.choices() &&
           (demo_ == nullptr || other.edits.demo == edits_.demo);
}

void Session::adopt(const Opening& opening, OpenDataPtr data) {
    const OpenDataPtr old = std::exchange(data_, std::move(data));
    const bool isOtherData = opening.change == Opening::Change::OtherData;
    const bool swaps = opening.change == Opening::Change::SwappedDates;
    if (isOtherData) {
        swapped_ = false;
        demo_ = opening.demo;
        edits_.demo = opening.demoParameters.value_or(inspections::Parameters());
    }
    if (swaps) swapped_ = !swapped_;
    if (opening.edits) {
        takeValues(*opening.edits);
        edits_.inspection = opening.edits->inspection;
        return;
    }

    const bool carriesShapes = opening.change == Opening::Change::OtherChoice && isOtherPartOfFrame(*old, *data_);
    if (carriesShapes) carryShapesFrom(old->input.grid());
    // Two dates show the same ground, so the shapes stay even if their grids differ a little.
    resetWhatNoLongerFits(swaps || carriesShapes ? nullptr : old.get());
    if (isOtherData && demo_ != nullptr && !demo_->line.empty()) edits_.measure.set("measure-line", demo_->line);
    if (!isOtherData || opening.keepsInspection) return;
    edits_.inspection =
        demo_ != nullptr ? demo_->inspection : inspections::suitableInspection(data_->input, inspection());
    if (demo_ != nullptr && demo_->tune) demo_->tune(edits_.parameters.at(edits_.inspection));
}

void Session::carryShapesFrom(const Grid& old) {
    const Field now = data_->input.first();
    edits_.measure = inspections::carriedOver(old, now, edits_.measure);
    for (auto& [inspection, parameters] : edits_.parameters) {
        // A mask belongs to the old pixels, and the shapes on another tab's layer do too.
        const bool hadSource = parameters.source() != nullptr;
        parameters = inspections::carriedOver(old, now, parameters);
        for (const inspections::Parameter& parameter : parameters.declared()) {
            if (isTiedToGrid(parameter) && (hadSource || !inspections::isShape(parameter)))
                parameters.set(parameter.name, parameter.initial);
        }
    }
}

std::vector<std::string> Session::placeShapes() {
    std::vector<std::string> failures;
    const auto place = [&](inspections::Parameters& parameters) {
        if (!data_ || parameters.source() || !inspections::hasDegrees(parameters)) return;
        try {
            parameters = inspections::placedOn(data_->input.grid(), parameters);
        } catch (const Error& error) {
            failures.emplace_back(error.what());
            for (const inspections::Parameter& parameter : parameters.declared()) {
                if (inspections::isShape(parameter) && anyOnGround(parsePlaces(parameters.text(parameter.name))))
                    parameters.set(parameter.name, parameter.initial);
            }
        }
    };
    place(edits_.measure);
    for (auto& [inspection, parameters] : edits_.parameters) place(parameters);
    return failures;
}

void Session::resetWhatNoLongerFits(const OpenData* old) {
    const inspections::Input& input = data_->input;
    const bool otherGrid = old != nullptr && old->input.first().size() != input.first().size();
    const bool otherRecording = old != nullptr && old->input.recording() != nullptr &&
                                (input.recording() == nullptr || input.recording()->key != old->input.recording()->key);
    const bool lostPair = old != nullptr && old->input.pair() && !input.pair();
    if (otherGrid) edits_.measure = inspections::measureParameters();
    for (auto& [inspection, parameters] : edits_.parameters) {
        if (lostPair && parameters.takesSource()) parameters.setSource(nullptr);
        for (const inspections::Parameter& parameter : parameters.declared()) {
            const bool isUnavailable = parameter.whyUnavailable && !parameter.whyUnavailable(input).empty();
            if (isUnavailable || (otherGrid && isTiedToGrid(parameter)) || (otherRecording && isCursor(parameter)))
                parameters.set(parameter.name, parameter.initial);
        }
    }
}

void Session::followPlace(const GivenPlace& place) {
    if (&inspection() != &inspections::stackInspection() || !parameters().isDefault(inspections::historyFlag)) return;
    edit<inspections::StackSettings>([&](auto& settings) { settings.history = {pixelOf(place, data_->input.grid())}; });
}

void Session::takeValues(const Edits& edits) {
    edits_ = {
        .inspection = edits_.inspection, .parameters = edits.parameters, .demo = edits.demo, .measure = edits.measure};
    if (data_) resetWhatNoLongerFits(nullptr);
}

void Session::setInspection(const inspections::Inspection& inspection) {
    edits_.inspection = &inspection;
    updateSource(inspection);
}

void Session::updateSource(const inspections::Inspection& inspection) {
    inspections::Parameters& own = edits_.parameters.at(&inspection);
    const inspections::Chain source = own.source();
    if (!source || inspections::chainUses(source, inspection)) return;
    // Tabs may have come to feed each other in a circle since this source was chosen.
    std::set<const inspections::Inspection*> seen{&inspection};
    for (inspections::Chain link = source; link; link = edits_.parameters.at(link->inspection).source()) {
        if (!seen.insert(link->inspection).second) return;
    }
    updateSource(*source->inspection);
    own.setSource(inspections::makeChain(*source->inspection, source->layer, edits_.parameters.at(source->inspection)));
}

bool Session::setParameter(const std::string& name, const inspections::ParameterValue& value) {
    inspections::Parameters& own = edits_.parameters.at(edits_.inspection);
    const inspections::ParameterValue before = own.value(name);
    own.set(name, value);
    if (own.value(name) == before) return false;

    const inspections::Parameter& changed = own.declaration(name);
    if (changed.kind == inspections::TextKind::Source) adoptSourceParameters();
    shareBetweenTabs(changed, value, edits_.parameters);
    return true;
}

/// The tabs up the chain take the parameters that a source names, so that going there and back changes nothing.
void Session::adoptSourceParameters() {
    for (inspections::Chain link = parameters().source(); link && !inspections::chainUses(link, inspection());
         link = link->parameters.source()) {
        edits_.parameters.at(link->inspection) = link->parameters;
        edits_.parameters.at(link->inspection).forgetGiven();
        if (inspections::chainUses(link->parameters.source(), *link->inspection)) return;
    }
}

bool Session::canFeed(const inspections::Inspection& target) const {
    return data_ && task().refusal().empty() && &target != &inspection() &&
           !inspections::chainUses(parameters().source(), target);
}

void Session::feed(const inspections::Inspection& target, const std::string& layer) {
    edits_.parameters.at(&target).setSource(inspections::makeChain(inspection(), layer, parameters()));
}

}  // namespace burstlens::session
