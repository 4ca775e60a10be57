#pragma once

#include <set>

#include "app/io/gdal/map_sheet.h"
#include "app/qa/check.h"
#include "app/session/bench_request.h"
#include "app/session/window_request.h"

namespace burstlens::cli {

enum ExitCode { Done = 0, Failed = 1, BadUsage = 2, CheckFailed = 3, Interrupted = 130 };

/// A command line that has been checked.
struct Invocation {
    /// Empty for the window alone.
    std::string command;
    /// The files, the choices and the device, which commands and the window share.
    session::WindowRequest request;
    std::string output;
    std::string layerOutput;
    std::string figure;
    std::string figureTitle;
    io::MapRequest map;

    bool geocodes() const { return flags.contains("geocode") || flags.contains("crs") || flags.contains("pixel"); }
    /// The flags that were given, without their dashes, and FILE or PATH if there was one.
    std::set<std::string> flags;
    qa::Check check;
    bool merges = false;
    session::BenchRequest bench;
    int threads = 0;
    bool allowsNetwork = false;
    bool json = false;
    bool details = false;
    bool opensWindow = false;
};

/// An invocation, or the exit code after help or a usage error has been printed.
std::variant<Invocation, int> parseArguments(int argc, const char* const* argv,
                                             const std::vector<std::string>& benchmarkNames);

}  // namespace burstlens::cli
