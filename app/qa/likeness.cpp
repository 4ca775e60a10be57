// The faults that lie in being too like another image, or too unlike the rest.
#include <fmt/format.h>

#include <charconv>
#include <numeric>

#include "app/insar/network.h"
#include "app/io/readers.h"
#include "app/qa/judging.h"

namespace burstlens::qa {
namespace {

/// In grey levels. Saving a picture again, or at another size, changes its signature by less.
constexpr double mostMeanDifference = 0.6;
constexpr int mostDifference = 3;
/// Signatures with less contrast are alike whatever their pictures show.
constexpr int leastSignatureContrast = 10;
/// Among varied sizes, an odd one has this many times fewer pixels than the next, or its square times more.
constexpr double oddSizeFactor = 3;

struct SignedImage {
    QaItem* item = nullptr;
    std::vector<std::uint8_t> levels;
    double mean = 0;
};

SignedImage readSignature(QaItem& item) {
    SignedImage image{&item, std::vector<std::uint8_t>(item.signature.size() / 2)};
    for (std::size_t at = 0; at < image.levels.size(); ++at)
        std::from_chars(&item.signature[2 * at], &item.signature[2 * at + 2], image.levels[at], 16);
    image.mean =
        std::accumulate(image.levels.begin(), image.levels.end(), 0.0) / static_cast<double>(image.levels.size());
    return image;
}

bool areDuplicates(const SignedImage& a, const SignedImage& b) {
    if (a.levels.size() != b.levels.size()) return false;
    double sum = 0;
    for (std::size_t at = 0; at < a.levels.size(); ++at) {
        const int difference = std::abs(a.levels[at] - b.levels[at]);
        if (difference > mostDifference) return false;
        sum += difference;
    }
    // Pages of one form and charts of one style are alike from afar, so there every measure must agree too.
    const int contrast = std::ranges::max(a.levels) - std::ranges::min(a.levels);
    if (contrast < leastSignatureContrast || a.item->isDrawn()) return sum == 0 && a.item->measures == b.item->measures;
    return sum / static_cast<double>(a.levels.size()) <= std::min(mostMeanDifference, contrast / 40.0);
}

/// The copy is the smaller picture, or the one with the longer name, as in "a (1).jpg", or else the later one.
bool isTheCopy(const QaItem& one, const QaItem& other) {
    const auto rank = [](const QaItem& item) {
        return std::tuple(-item.size.pixels(), io::shortName(item.path).size(), item.path);
    };
    return rank(one) > rank(other);
}

std::pair<int, int> sidesOf(const QaItem* item) { return std::minmax(item->size.lines, item->size.samples); }

}  // namespace

void warnOfDuplicates(std::vector<QaItem>& items) {
    std::vector<SignedImage> images;
    for (QaItem& item : items) {
        if (item.status == Status::Pass && item.signature.size() >= 2) images.push_back(readSignature(item));
    }
    std::ranges::stable_sort(images, {}, &SignedImage::mean);
    std::map<QaItem*, const QaItem*> originals;
    for (auto one = images.begin(); one != images.end(); ++one) {
        for (auto other = one + 1; other != images.end() && other->mean - one->mean <= mostMeanDifference; ++other) {
            if (!areDuplicates(*one, *other)) continue;
            const auto [copy, original] = isTheCopy(*one->item, *other->item) ? std::pair(one->item, other->item)
                                                                              : std::pair(other->item, one->item);
            if (!originals.contains(copy) || isTheCopy(*originals[copy], *original)) originals[copy] = original;
        }
    }
    for (const auto& [copy, original] : originals) {
        copy->addFault(Status::Warn, "Duplicate. It shows the same as " + original->path + '.');
        copy->details[originalDetail] = original->id;
    }
}

void warnOfOddSizes(const std::vector<QaItem*>& group) {
    // A processor crops each interferogram anew.
    if (group.size() < fewestToCompare || group[0]->subject == Subject::None ||
        group[0]->subject == Subject::Interferogram)
        return;
    std::map<std::pair<int, int>, std::size_t> counts;
    std::vector<double> pixels;
    for (const QaItem* item : group) {
        ++counts[sidesOf(item)];
        pixels.push_back(static_cast<double>(item->size.pixels()));
    }
    const auto [usual, alike] = *std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; });
    const std::size_t mostOdd = std::max<std::size_t>(1, group.size() / 10);
    const bool haveOneSize = group.size() - alike <= mostOdd;
    // Charts come in any size.
    if (!haveOneSize && group[0]->isDrawn()) return;
    std::ranges::sort(pixels);
    const double least = pixels[mostOdd] / oddSizeFactor;
    const double most = pixels[pixels.size() - 1 - mostOdd] * oddSizeFactor * oddSizeFactor;
    const Size usualSize = (*std::ranges::find(group, usual, sidesOf))->size;
    for (QaItem* item : group) {
        const auto own = static_cast<double>(item->size.pixels());
        if (haveOneSize ? sidesOf(item) == usual : own >= least && own <= most) continue;
        const std::string rest = haveOneSize ? "the rest of its group has " + pixelSizeText(usualSize)
                                             : fmt::format("its group's median is {} megapixels",
                                                           roughText(insar::medianOf(pixels) / 1e6, 2));
        item->addFault(Status::Warn, fmt::format("Odd size. It has {}, where {}.", pixelSizeText(item->size), rest));
    }
}

}  // namespace burstlens::qa
