#include "app/insar/network.h"

#include <Eigen/Cholesky>
#include <array>
#include <map>
#include <numeric>

namespace burstlens::insar {

double medianOf(std::vector<double> values) {
    std::sort(values.begin(), values.end());
    return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

double spreadOf(std::vector<double> values) {
    const double median = medianOf(values);
    for (double& value : values) value = std::abs(value - median);
    return 1.4826 * medianOf(values);
}

std::vector<std::vector<std::size_t>> groupsOf(std::size_t nodes, const std::vector<Arc>& arcs) {
    std::vector<std::size_t> parents(nodes);
    std::iota(parents.begin(), parents.end(), 0);
    const auto root = [&](std::size_t node) {
        while (parents[node] != node) node = parents[node] = parents[parents[node]];
        return node;
    };
    for (const Arc& arc : arcs)
        parents[std::max(root(arc.first), root(arc.second))] = std::min(root(arc.first), root(arc.second));
    std::map<std::size_t, std::vector<std::size_t>> byRoot;
    for (std::size_t node = 0; node < nodes; ++node) byRoot[root(node)].push_back(node);
    std::vector<std::vector<std::size_t>> groups;
    for (const auto& [first, group] : byRoot) groups.push_back(group);
    return groups;
}

std::vector<double> weightsOfNode(std::size_t nodes, const std::vector<Arc>& arcs, std::size_t node) {
    if (!std::ranges::binary_search(groupsOf(nodes, arcs).at(0), node)) return {};
    // The values that a unit difference between the two nodes leaves at all nodes are the weights' potentials.
    const auto count = static_cast<Eigen::Index>(nodes);
    Eigen::MatrixXd normal = Eigen::MatrixXd::Zero(count, count);
    const auto at = [](std::size_t index) { return static_cast<Eigen::Index>(index); };
    for (const Arc& arc : arcs) {
        for (const auto& [own, other] :
             {std::pair(at(arc.first), at(arc.second)), std::pair(at(arc.second), at(arc.first))}) {
            normal(own, own) += 1;
            normal(own, other) -= 1;
        }
    }
    for (const std::vector<std::size_t>& group : groupsOf(nodes, arcs)) normal(at(group[0]), at(group[0])) += 1;
    const Eigen::VectorXd potentials =
        normal.llt().solve(Eigen::VectorXd::Unit(count, at(node)) - Eigen::VectorXd::Unit(count, 0));
    std::vector<double> weights;
    for (const Arc& arc : arcs) weights.push_back(potentials(at(arc.second)) - potentials(at(arc.first)));
    return weights;
}

std::vector<std::array<std::size_t, 3>> trianglesOf(const std::vector<Arc>& arcs) {
    std::map<std::pair<std::size_t, std::size_t>, std::size_t> byNodes;
    for (std::size_t index = 0; index < arcs.size(); ++index)
        byNodes.emplace(std::pair(arcs[index].first, arcs[index].second), index);
    std::vector<std::array<std::size_t, 3>> triangles;
    for (const auto& [ab, first] : byNodes) {
        for (auto bc = byNodes.lower_bound({ab.second, 0}); bc != byNodes.end() && bc->first.first == ab.second; ++bc) {
            if (const auto ac = byNodes.find({ab.first, bc->first.second}); ac != byNodes.end())
                triangles.push_back({first, bc->second, ac->second});
        }
    }
    return triangles;
}

double usualCoherence(const std::vector<Arc>& coherences, const Arc& pair) {
    std::vector<double> others;
    for (const Arc& other : coherences) {
        if (other.second - other.first >= pair.second - pair.first) others.push_back(other.value);
    }
    std::ranges::sort(others);
    return others.empty() ? 0 : others[others.size() * 3 / 4];
}

std::vector<Blame> blameNodes(std::size_t nodes, const std::vector<Arc>& arcs, std::vector<bool> isBad) {
    if (std::ranges::count(isBad, false) == 0) return {};
    std::vector<Blame> suspects(nodes);
    for (std::size_t index = 0; index < arcs.size(); ++index) {
        for (const std::size_t node : {arcs[index].first, arcs[index].second}) {
            suspects[node].node = node;
            suspects[node].allArcs += 1;
            if (isBad[index]) suspects[node].arcs.push_back(index);
        }
    }
    std::erase_if(suspects, [](const Blame& suspect) { return suspect.arcs.size() < suspect.allArcs; });
    std::ranges::stable_sort(suspects, std::greater(), &Blame::allArcs);
    std::vector<Blame> blamed;
    for (Blame& suspect : suspects) {
        std::erase_if(suspect.arcs, [&](std::size_t arc) { return !isBad[arc]; });
        if (suspect.arcs.size() < 2) continue;
        for (const std::size_t arc : suspect.arcs) isBad[arc] = false;
        blamed.push_back(suspect);
    }
    return blamed;
}

std::vector<std::optional<NodeValue>> solveNetwork(std::size_t nodes, const std::vector<Arc>& arcs,
                                                   std::size_t fewest) {
    std::vector<std::optional<NodeValue>> values(nodes);
    for (const std::vector<std::size_t>& group : groupsOf(nodes, arcs)) {
        if (group.size() < std::max<std::size_t>(2, fewest)) continue;
        const Eigen::Index count = std::ssize(group);
        Eigen::MatrixXd normal = Eigen::MatrixXd::Zero(count, count);
        Eigen::VectorXd sums = Eigen::VectorXd::Zero(count);
        for (const Arc& arc : arcs) {
            if (!std::binary_search(group.begin(), group.end(), arc.first)) continue;
            const Eigen::Index i = std::lower_bound(group.begin(), group.end(), arc.first) - group.begin();
            const Eigen::Index j = std::lower_bound(group.begin(), group.end(), arc.second) - group.begin();
            const double weight = 1 / (arc.sigma * arc.sigma);
            for (const auto& [own, other, sign] : {std::tuple(i, j, -1), std::tuple(j, i, 1)}) {
                normal(own, own) += weight;
                normal(own, other) -= weight;
                sums(own) += sign * weight * arc.value;
            }
        }
        // Only differences are measured. This term makes the values' sum 0, and is taken out of the variances again.
        const double datum = normal.trace() / static_cast<double>(count * count);
        const Eigen::MatrixXd inverse =
            (normal.array() + datum).matrix().llt().solve(Eigen::MatrixXd::Identity(count, count));
        const Eigen::VectorXd solved = inverse * sums;
        const double median = medianOf({solved.begin(), solved.end()});
        for (Eigen::Index i = 0; i < count; ++i)
            values[group[i]] = {
                solved(i) - median,
                std::sqrt(std::max(0.0, inverse(i, i) - 1 / (datum * static_cast<double>(count * count))))};
    }
    return values;
}

}  // namespace burstlens::insar
