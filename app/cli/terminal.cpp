#include "app/cli/terminal.h"

#include <iostream>

#include "app/cli/process_setup.h"
#include "gpu/runtime/system.h"

namespace burstlens::cli {
namespace {

bool barShown = false;

void showProgress(const Progress& progress) {
    constexpr int width = 30;
    // A line that wraps at 80 columns could not be drawn over.
    constexpr std::size_t longestActivity = 46;
    const auto filled = static_cast<std::size_t>(std::clamp(progress.fraction, 0.0, 1.0) * width);
    std::cerr << "\r\033[K[" << std::string(filled, '#') << std::string(width - filled, ' ') << "] "
              << progress.activity.substr(0, longestActivity) << std::flush;
    barShown = true;
}

}  // namespace

JobHooks terminalHooks() {
    JobHooks hooks{interruption()};
    if (isTerminal(stderr)) hooks.progress = showProgress;
    return hooks;
}

void clearProgress() {
    if (barShown) std::cerr << "\r\033[K" << std::flush;
    barShown = false;
}

}  // namespace burstlens::cli
