#include "app/window/pin.h"

#include "app/session/swapped_dates.h"

namespace burstlens {

Pin::Pin(Document& document, Workers& workers) : document_(document), workers_(workers) {
    connect(&document, &Document::sceneChanged, this, [this](bool otherData) {
        if (otherData && variant_) adopt(std::nullopt, nullptr);
    });
    connect(&document, &Document::workspaceOpened, this, [this](const Workspace& workspace) {
        if (const auto& pinned = workspace.pinned)
            adopt(pinned, document_.hasSceneOf(*pinned) ? document_.scene() : nullptr);
    });
    connect(&document, &Document::datesSwapped, this, &Pin::swapDates);
    connect(&document, &Document::inspectionChanged, this, &Pin::analyse);
    connect(&document, &Document::cancelledChanged, this, [this] {
        if (!document_.isCancelled() && !result_) analyse();
    });
}

void Pin::set() {
    if (!document_.scene()) return;
    adopt(document_.variant(), document_.scene());
    emit moved();
}

void Pin::clear() {
    adopt(std::nullopt, nullptr);
    emit moved();
}

void Pin::adopt(std::optional<Variant> variant, std::shared_ptr<const Scene> scene) {
    variant_ = std::move(variant);
    scene_ = std::move(scene);
    analyse();
    emit changed();
}

void Pin::swapDates() {
    if (!variant_) return;
    Variant turned = *variant_;
    turned.swapped = document_.isSwapped();
    if (scene_) {
        turned.selection = swapSelection(*scene_);
    } else {
        // A's scene is still being made, so it takes the only bursts whose new numbers are known.
        std::swap(turned.selection.image, turned.selection.secondaryImage);
        turned.selection.bursts = document_.scene()->selection.bursts;
    }
    adopt(turned, document_.hasSceneOf(turned) ? document_.scene() : nullptr);
}

const Parameters& Pin::parameters() const {
    return variant_.value().settings.parameters.at(document_.inspection().about().name);
}

void Pin::analyse() {
    workers_.cancel(Workers::Comparison);
    result_.reset();
    emit resultChanged();
    if (!variant_) return;
    if (!scene_) {
        return workers_.compute(
            Workers::Comparison, [this, make = document_.sceneMaker(*variant_)](Context&, const Workers::Post& post) {
                post([this, scene = std::make_shared<const Scene>(make())] { adopt(variant_, scene); });
            });
    }
    if (!document_.inspection().refusal(*scene_).empty()) return;
    workers_.compute(Workers::Comparison, [this, scene = scene_, inspection = &document_.inspection(),
                                           own = parameters()](Context& context, const Workers::Post& post) {
        post([this, result = inspection->analyse(*scene, own, context)] {
            result_ = result;
            emit resultChanged();
        });
    });
}

std::vector<Fact> Pin::differences() const {
    if (!variant_) return {};
    std::vector<Fact> facts;
    const auto addValues = [&](const Parameters& own, const Parameters& present) {
        for (const Parameter& parameter : own.declared()) {
            const std::string text = own.text(parameter.name);
            if (present.has(parameter.name) && text != present.text(parameter.name))
                facts.push_back({parameter.label, text.empty() ? "None" : text});
        }
    };
    const auto addFacts = [&](const std::vector<Fact>& own, const std::vector<Fact>& present) {
        std::copy_if(own.begin(), own.end(), std::back_inserter(facts), [&](const Fact& fact) {
            return std::find(present.begin(), present.end(), fact) == present.end();
        });
    };
    addFacts(variant_->selection.choices(), document_.scene()->selection.choices());
    addValues(variant_->settings.demo, document_.demoParameters());
    addValues(parameters(), document_.parameters());
    if (result_ && document_.result() != nullptr) addFacts(result_->facts, document_.result()->facts);
    if (facts.empty()) facts.push_back({"Nowhere yet", "Change a parameter"});
    return facts;
}

}  // namespace burstlens
