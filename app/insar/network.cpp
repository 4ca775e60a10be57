#include "app/insar/network.h"

#include <Eigen/Cholesky>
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
