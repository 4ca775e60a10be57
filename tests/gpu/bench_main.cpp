// gpu_bench [DEVICE [CASE]]: the operator cases of `burstlens bench`, for hosts without Qt or GDAL.
#include <iostream>

#include "gpu/bench/benchmark.h"

int main(int argc, char** argv) {
    using namespace burstlens;
    try {
        Stream stream(selectDevice(argc > 1 ? argv[1] : "auto"));
        const Stopwatch stopwatch(stream);
        std::cout << tableHeading(stopwatch) << '\n';
        for (const auto& [name, run] : operatorBenchmarks()) {
            if (argc <= 2 || name == argv[2]) std::cout << tableRow(name, run(stopwatch)) << std::endl;
        }
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
    return 0;
}
