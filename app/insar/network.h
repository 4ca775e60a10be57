#pragma once

#include <array>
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

/// The weight of each arc's value in one node's least-squares value, with node 0 at 0 and all arcs alike. Empty if no
/// arcs join the two.
std::vector<double> weightsOfNode(std::size_t nodes, const std::vector<Arc>& arcs, std::size_t node);

/// The indices of the arcs ab, bc and ac, for every three nodes a, b and c that have them. Each arc runs to a higher
/// node.
std::vector<std::array<std::size_t, 3>> trianglesOf(const std::vector<Arc>& arcs);

/// A pair with less than this share of the usual coherence is bad.
inline constexpr double usualCoherenceShare = 0.6;

/// The upper quartile of the coherences, which are the arcs' values, of the pairs that span at least as many dates as
/// this one. Coherence falls with time, so shorter ones do not count. It is 0 if there is none.
double usualCoherence(const std::vector<Arc>& coherences, const Arc& pair);

/// A node that is to blame, with those of its arcs for which no node before it was.
struct Blame {
    std::size_t node = 0;
    std::vector<std::size_t> arcs;
    std::size_t allArcs = 0;  ///< How many it has.
};

/// The nodes whose arcs are all bad, and which have two or more that no node with more arcs explains. Where every arc
/// is bad, none stands out.
std::vector<Blame> blameNodes(std::size_t nodes, const std::vector<Arc>& arcs, std::vector<bool> isBad);

/// There is at least one value.
double medianOf(std::vector<double> values);
/// A deviation that outliers do not move: the median distance from the median, scaled to a normal distribution's.
double spreadOf(std::vector<double> values);

}  // namespace burstlens::insar
