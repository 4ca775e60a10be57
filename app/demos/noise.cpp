#include "app/demos/noise.h"

#include <numbers>

namespace burstlens::demos {

const std::array<float, 4096>& gaussianLevels() {
    static const auto levels = [] {
        std::array<float, 4096> values{};
        double x = -3.7;
        for (std::size_t i = 0; i < values.size(); ++i) {
            const double wanted = (static_cast<double>(i) + 0.5) / static_cast<double>(values.size());
            for (int step = 0; step < 4; ++step)
                x += (wanted - std::erfc(-x / std::numbers::sqrt2) / 2) * std::sqrt(2 * std::numbers::pi) *
                     std::exp(x * x / 2);
            values[i] = static_cast<float>(x);
        }
        return values;
    }();
    return levels;
}

}  // namespace burstlens::demos
