#include "app/window/gallery/gallery_exports.h"

#include "app/qa/check.h"
#include "app/window/menus/edit_menu.h"
#include "app/window/menus/save_dialog.h"
#include "app/window/qt_text.h"
#include "widgets/controls/controls.h"

namespace burstlens::window {
namespace {

qa::Delivery listedPart(const GalleryModel& model) {
    qa::Delivery part = model.delivery();
    part.items.clear();
    for (int row = 0; row < model.rowCount(); ++row) part.items.push_back(model.itemAt(row));
    qa::recordLimits(model.limits(), part.record);
    return part;
}

/// What has been accepted, and what passes and has not been rejected.
std::string pathsFitToUse(const qa::Delivery& delivery) {
    std::vector<std::string> paths;
    for (const qa::QaItem& item : delivery.items) {
        const std::string& decision = item.review.decision;
        if (decision == "accept" || (decision.empty() && item.status == qa::Status::Pass))
            paths.push_back(item.path + '\n');
    }
    std::ranges::sort(paths);
    return joined(paths, "");
}

}  // namespace

QMenu* makeGalleryExports(const GalleryModel& model, const WindowParts& parts) {
    auto* menu = new QMenu(parts.window);
    const auto add = [&](const QString& text, const char* suffix, const FileKind& kind,
                         const std::function<void(const io::OutputFile&)>& write) {
        addCommand(menu, text, {}, [=, &model] {
            const std::string& name = model.delivery().cover.name;
            const auto place = askWhereToSave(parts.window, QString(text).remove("…"),
                                              toQt((name.empty() ? "delivery" : name) + suffix), {kind});
            const bool isWritten = place && parts.workers.attempt([&] {
                io::OutputFile file(place->path);
                write(file);
                file.commit();
            });
            if (isWritten) emit parts.document.exported(toQt(place->path));
        });
    };
    add(QObject::tr("The listed items as a table…"), "-items", {"Table", ".csv"},
        [&model](const io::OutputFile& file) { qa::writeTable(file, listedPart(model)); });
    add(QObject::tr("The listed items as a report…"), "-report", {"Web page", ".html"},
        [&model](const io::OutputFile& file) { qa::writeReport(file, listedPart(model), model.results()); });
    add(QObject::tr("The paths of all that is accepted or passes…"), "-usable", {"Text", ".txt"},
        [&model](const io::OutputFile& file) { file.write(pathsFitToUse(model.delivery())); });
    return menu;
}

bool saveLimitsAsPreset(const GalleryModel& model, const WindowParts& parts) {
    return askToSavePreset(parts, QObject::tr("A name for this check's limits and parameters"),
                           {.parameters = qa::parametersOf(model.delivery()), .limits = model.limits()});
}

}  // namespace burstlens::window
