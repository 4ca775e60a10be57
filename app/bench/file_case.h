#pragma once

#include "app/bench/bench_files.h"
#include "gpu/bench/benchmark.h"

namespace burstlens::bench {

/// A benchmark whose inputs are files. `run` throws an Error if its answer is wrong.
struct FileCase {
    std::string name;
    std::function<Measurement(BenchFiles&, Context&)> run;
};

/// Whole new processes, from their files to their answers.
std::vector<FileCase> jobCases();
/// One control of the real window each.
std::vector<FileCase> sliderCases();
/// The first view of a huge file, and each command at two sizes.
std::vector<FileCase> largeFileCases();

}  // namespace burstlens::bench
