#pragma once

#include "app/session/window_request.h"

/// Times of the real window with a picture of 1920 × 1080, each until Qt has painted.
namespace burstlens::bench {

struct WindowTimes {
    double firstView = 0;  ///< From opening the window to a picture of the whole view.
    /// For each move of the slider.
    std::vector<double> firstFrames;
    std::vector<double> exactFrames;
    double longestStall = 0;  ///< Of the GUI thread during the moves.
    /// The place on the colour scale, from 0 to 1, of the centre of the first view and of each exact frame.
    std::vector<double> centres;
    std::string platform;
};

/// After the first view and, if there are moves, once all work is done, it moves the slider of the coherence window's
/// samples to each width, as soon as the last one's exact frame is on screen.
WindowTimes timeWindow(const session::WindowRequest& request, const std::vector<int>& widths);

/// This program as a new process. Returns what it prints, or throws Error.
std::string runProgram(const std::vector<std::string>& arguments);

}  // namespace burstlens::bench
