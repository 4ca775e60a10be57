#pragma once

#include "app/qa/delivery.h"

namespace burstlens::qa {

/// Shell patterns, for a name or for a path from the folder that is walked, in any letter case.
struct Patterns {
    std::vector<std::string> include;  ///< If there are any, a file or a product must match one.
    std::vector<std::string> exclude;  ///< These take folders out too.
};

struct Plan {
    std::vector<QaItem> items;  ///< Not yet measured, in an order that depends on their names alone.
    Cover cover;
};

/// Finds the files and products under some paths. Nothing under `results` is taken.
Plan walkDelivery(const std::vector<std::string>& paths, const Patterns& patterns, const std::string& results);

/// Adds what those make together. Each radar date is paired with those that cover the same ground on the next
/// `neighbours` dates, and a folder's unwrapped interferograms are a stack.
Plan planCheck(const std::vector<std::string>& paths, const Patterns& patterns, int neighbours,
               const std::string& results, Context& context);

/// The folder whose images a file belongs with. HyP3 and LiCSAR give each interferogram a folder of its own, named
/// after its dates, and then it is the one above.
std::string folderOfSet(const std::string& path, bool isInterferogram);

/// Changes when one of the files does, by size and time, and when one comes or goes. Moving them all does not change
/// it.
std::string stampOf(const std::vector<std::string>& files);

}  // namespace burstlens::qa
