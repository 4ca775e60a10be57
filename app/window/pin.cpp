#include "app/window/pin.h"

#include "app/engine/context.h"
#include "app/session/session.h"
#include "app/session/swapped_dates.h"

namespace burstlens::window {

Pin::Pin(Document& document, Workers& workers) : document_(document), workers_(workers) {
    connect(&document, &Document::dataChanged, this, [this](bool otherData) {
        if (otherData && variant_) adopt(std::nullopt, nullptr);
    });
    connect(&document, &Document::workspaceOpened, this, [this](const session::Workspace& workspace) {
        if (workspace.pinned) adoptAndFindData(*workspace.pinned);
    });
    connect(&document, &Document::datesSwapped, this, &Pin::swapDates);
    connect(&document, &Document::filesReplaced, this, [this] {
        if (variant_)
            adopt(session::Variant{.selection = document_.data()->selection,
                                   .edits = variant_->edits,
                                   .swapped = document_.session().isSwapped()},
                  document_.data());
    });
    connect(&document, &Document::inspectionChanged, this, &Pin::analyse);
    connect(&document, &Document::measureChanged, this, [this] {
        if (variant_ && document_.inspection().about().followsLine) analyse();
    });
    connect(&document, &Document::cancelledChanged, this, [this] {
        if (!document_.isCancelled() && !result_) analyse();
    });
}

void Pin::set() {
    if (!document_.data()) return;
    adopt(document_.session().variant(), document_.data());
    emit moved();
}

void Pin::clear() {
    adopt(std::nullopt, nullptr);
    emit moved();
}

void Pin::adopt(std::optional<session::Variant> variant, session::OpenDataPtr data) {
    variant_ = std::move(variant);
    data_ = std::move(data);
    analyse();
    emit changed();
}

/// Shares the document's data if that is the variant's. Otherwise the analysis opens it first.
void Pin::adoptAndFindData(const session::Variant& variant) {
    adopt(variant, document_.session().hasDataOf(variant) ? document_.data() : nullptr);
}

void Pin::swapDates() {
    if (!variant_) return;
    session::Variant swapped = *variant_;
    swapped.swapped = document_.session().isSwapped();
    if (data_) {
        swapped.selection = session::swapSelection(*data_);
    } else {
        // A's data is still being opened, so it takes the only bursts whose new numbers are known.
        std::swap(swapped.selection.image, swapped.selection.secondaryImage);
        swapped.selection.bursts = document_.data()->selection.bursts;
    }
    adoptAndFindData(swapped);
}

const inspections::Parameters& Pin::parameters() const {
    return variant_.value().edits.parameters.at(&document_.inspection());
}

std::optional<session::Task> Pin::task() const {
    if (!data_) return std::nullopt;
    session::Task pinned{.data = data_, .inspection = &document_.inspection(), .parameters = parameters()};
    if (data_->selection.hasSceneOf(document_.data()->selection)) pinned.line = document_.measure().line;
    return pinned;
}

void Pin::analyse() {
    workers_.cancel(Workers::Comparison);
    result_.reset();
    emit resultChanged();
    if (!variant_) return;
    if (!data_) {
        session::Opening opening = document_.session().restoring(*variant_);
        opening.selection.isForWindow = true;
        workers_.compute(Workers::Comparison, [this, opening](Context&, const Workers::Post& post) {
            post([this, opened = opening.run()] { adopt(variant_, opened); });
        });
        return;
    }
    const session::Task pinned = task().value();
    if (!pinned.refusal().empty()) return;
    workers_.compute(Workers::Comparison, [this, pinned](Context& context, const Workers::Post& post) {
        const auto publish = [&](const inspections::Result& result) {
            post([this, result] {
                result_ = result;
                emit resultChanged();
            });
        };
        inspections::Result result = pinned.analyse(context);
        publish(result);
        if (pinned.addDetails(context, result)) publish(result);
    });
}

}  // namespace burstlens::window
