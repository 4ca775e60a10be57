#pragma once

#include <optional>
#include <vector>

namespace burstlens::insar {

/// A measured difference: the second node's value minus the first's.
struct Arc {
    std::size_t first = 0;
    std::size_t second = 0;
    double value = 0;
    double sigma = 1;
};

struct NodeValue {
    double value = 0;
    double sigma = 0;
};

/// Weighted least squares, from the median of the nodes that arcs join. A node gets no value unless at least `fewest`
/// are joined.
std::vector<std::optional<NodeValue>> solveNetwork(std::size_t nodes, const std::vector<Arc>& arcs, std::size_t fewest);

/// The nodes that arcs join, each group and each group's nodes in rising order.
std::vector<std::vector<std::size_t>> groupsOf(std::size_t nodes, const std::vector<Arc>& arcs);

/// There is at least one value.
double medianOf(std::vector<double> values);
/// A deviation that outliers do not move: the median distance from the median, scaled to a normal distribution's.
double spreadOf(std::vector<double> values);

}  // namespace burstlens::insar
