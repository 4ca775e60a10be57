#include "app/bench/bench.h"
#include "app/cli/commands.h"
#include "app/cli/process_setup.h"
#include "app/window/application.h"
#include "app/window/figure/figure.h"

int main(int argc, char** argv) {
    using namespace burstlens;
    cli::setUpProcess();
    return cli::runCommandLine(argc, argv,
                               {.showWindow = window::runWindow,
                                .writeFigure = window::writeRequestedFigure,
                                .benchmarkNames = bench::benchmarkNames(),
                                .runBenchmarks = bench::runBenchmarks});
}
