#pragma once

#include <string>
#include <vector>

namespace burstlens::bench {

struct FinishedProcess {
    std::string output;
    double milliseconds = 0;  ///< From its start to its end, as seen from outside.
};

/// Runs this program as a new process. Throws Error if it fails.
FinishedProcess runProgram(const std::vector<std::string>& arguments);

}  // namespace burstlens::bench
