#pragma once

#include <functional>

#include "app/session/bench_request.h"
#include "app/session/report.h"
#include "app/session/window_request.h"

namespace burstlens::cli {

/// What the command line hands over to, and does not link: both need Qt.
struct Fronts {
    /// Runs the window to its end, or throws Error.
    std::function<void(const session::WindowRequest&)> showWindow;
    /// Writes a PNG or a PDF, by the file's extension. The caller commits it.
    std::function<void(const session::FigureRequest&, const io::OutputFile&, Context&)> writeFigure;
    std::vector<std::string> benchmarkNames;
    /// Times some cases, and prints a line for each.
    std::function<io::Json(const session::BenchRequest&, Context&,
                           const std::function<void(const std::string&)>& printLine)>
        runBenchmarks;
};

/// Runs a command line, and returns its exit code.
int runCommandLine(int argc, const char* const* argv, const Fronts& fronts);

}  // namespace burstlens::cli
