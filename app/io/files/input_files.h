#pragma once

#include <set>
#include <string>
#include <vector>

namespace burstlens::io {

/// Collects the files that this thread opens while it lives. Whatever opens a file calls `note`, so the list that
/// guards against overwriting, and that tells a check what is stale, is complete without each reader keeping its own.
class InputFiles {
public:
    InputFiles();
    InputFiles(const InputFiles&) = delete;
    InputFiles& operator=(const InputFiles&) = delete;
    ~InputFiles();

    /// Adds a path to every list that is being collected on this thread.
    static void note(const std::string& path);
    static bool areCollected();

    /// Sorted, each once.
    std::vector<std::string> paths() const { return {paths_.begin(), paths_.end()}; }

private:
    InputFiles* outer_;
    std::set<std::string> paths_;
};

}  // namespace burstlens::io
