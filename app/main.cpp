#include "app/bench/bench.h"
#include "app/cli/commands.h"
#include "app/cli/process_setup.h"
#include "app/window/application.h"

int main(int argc, char** argv) {
    using namespace burstlens;
    setUpProcess();
    return runCommandLine(
        argc, argv, {.showWindow = runWindow, .benchmarkNames = benchmarkNames(), .runBenchmarks = runBenchmarks});
}
