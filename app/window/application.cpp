#include "app/window/application.h"

#include <QApplication>
#include <QCoreApplication>
#include <QEventLoop>
#include <QLoggingCategory>
#include <QObject>
#include <algorithm>
#include <array>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "app/io/output/output_file.h"
#include "app/session/open_data.h"
#include "app/window/document.h"
#include "app/window/main_window.h"
#include "app/window/qt_text.h"
#include "app/window/saved_picture.h"

namespace burstlens::window {
namespace {

/// Waits until no work is left, and none follows from the layout that the last results caused.
void settle(MainWindow& window) {
    constexpr int deepestNesting = 16;  // A new size travels outwards by one layout in each pass.
    for (int quiet = 0; quiet < deepestNesting;) {
        QCoreApplication::processEvents(window.workers().isIdle() ? QEventLoop::AllEvents
                                                                  : QEventLoop::WaitForMoreEvents);
        quiet = window.workers().isIdle() ? quiet + 1 : 0;
    }
}

void takeScreenshot(const session::WindowRequest& request) {
    std::optional<session::ImageChoiceNeeded> unanswered;  // Nobody is there to answer the window's question.
    MainWindow window(request, false);
    QObject::connect(&window.document(), &Document::imageChoiceNeeded, &window,
                     [&unanswered](const session::ImageChoiceNeeded& needed) { unanswered.emplace(needed); });
    window.show();
    settle(window);
    if (unanswered) throw session::ImageChoiceNeeded(*unanswered);
    if (!window.failure().isEmpty()) throw Error(fromQt(window.failure()));
    const Document& document = window.document();
    if (request.inspection != nullptr && !document.refusal().empty()) throw Error(document.refusal());
    if (!request.layer.empty() && window.picture().shownLayer().id != request.layer)
        throw Error("there is no layer \"" + request.layer + "\" here");
    std::vector<std::string> inputs = request.presetFiles;
    if (document.data()) std::ranges::copy(document.session().task().inputFiles(), std::back_inserter(inputs));
    io::OutputFile file(request.screenshot, inputs);
    writePng(file, window.grab().toImage());
    file.commit();
}

}  // namespace

bool hasDisplay() {
#ifdef Q_OS_LINUX
    return !qEnvironmentVariableIsEmpty("DISPLAY") || !qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") ||
           !qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM");
#else
    return true;
#endif
}

std::unique_ptr<QApplication> startQt(bool offscreen) {
    if (offscreen) {
        qputenv("QT_QPA_PLATFORM", "offscreen");
        // Its notes about what a desktop would have are noise to a script.
        QLoggingCategory::setFilterRules("default.warning=false");
    }
    // Qt would abort.
    if (!hasDisplay())
        throw Error("there is no display for the window. Use --screenshot FILE.png, or a command: see --help");
    static int count = 1;
    static std::string name = "burstlens";
    static std::array<char*, 2> arguments{name.data(), nullptr};
    auto application = std::make_unique<QApplication>(count, arguments.data());
    std::setlocale(LC_NUMERIC, "C");  // Qt has just set the user's, and C libraries would read "0.5" as 0.
    QApplication::setOrganizationName("Burstlens");
    QApplication::setApplicationName("Burstlens");
    QApplication::setApplicationDisplayName("Burstlens");
    QApplication::setDesktopFileName("burstlens");
    return application;
}

void runWindow(const session::WindowRequest& request) {
    const auto application = startQt(!request.screenshot.empty());
    // A card that was asked for by name and is missing ends the program, as it does for a command.
    if (request.device.starts_with("cuda")) selectDevice(request.device);
    if (!request.screenshot.empty()) return takeScreenshot(request);
    MainWindow window(request, true);
    window.fitScreen(request.windowSize);
    window.show();
    QApplication::exec();
}

}  // namespace burstlens::window
