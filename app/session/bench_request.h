#pragma once

#include <string>
#include <vector>

namespace burstlens::session {

/// What `bench` is asked for. It lies here so that the command line and the benchmarks need not know each other.
struct BenchRequest {
    /// Names of cases, or "jobs" or "sliders" for all of that kind. Empty for the quick ones.
    std::vector<std::string> cases;
    std::vector<std::string> annotation;  ///< Two products whose annotation the subswath's cases fill, or none.
    std::string keptFolder;               ///< Where the inputs stay, or empty.
};

}  // namespace burstlens::session
