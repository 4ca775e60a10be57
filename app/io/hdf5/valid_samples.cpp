#include "app/io/hdf5/valid_samples.h"

#include <fmt/format.h>

#include <algorithm>

#include "app/engine/key.h"

namespace burstlens::io::hdf5 {
namespace {

constexpr int mostSubswaths = 5;

class BlankedSource : public Source {
public:
    using Blank = std::function<void(AnyView, const CancelToken&)>;

    BlankedSource(SourcePtr stored, const std::string& key, Blank blank)
        : Source(stored->size(), stored->type(), makeKey(key, stored)),
          stored_(std::move(stored)),
          blank_(std::move(blank)) {}

    void readOnHost(AnyView out, const CancelToken& cancel) const override {
        stored_->readOnHost(out, cancel);
        blank_(out, cancel);
    }
    bool readsInParallel() const override { return stored_->readsInParallel(); }

private:
    SourcePtr stored_;
    Blank blank_;
};

/// For each line of one subswath, its first valid sample and the one after its last.
struct Spans {
    std::vector<double> ends;

    bool holds(std::size_t line, double sample) const {
        return sample >= ends[2 * line] && sample < ends[2 * line + 1];
    }
    bool holdsAny(Size size) const {
        for (int line = 0; line < size.lines; ++line) {
            const double first = std::max(0.0, ends[std::size_t{2} * line]);
            if (first < size.samples && holds(line, first)) return true;
        }
        return false;
    }
};

}  // namespace

SourcePtr withinValidSpans(const SourcePtr& image, hid_t file, const std::string& group,
                           std::vector<std::string>& warnings) {
    const std::vector<double> declared = numbersAt(file, group + "numberOfSubSwaths");
    std::vector<Spans> subswaths;
    for (int number = 1; number <= mostSubswaths && (declared.empty() || number <= declared[0]); ++number) {
        Spans spans{numbersAt(file, fmt::format("{}validSamplesSubSwath{}", group, number))};
        if (!spans.ends.empty()) subswaths.push_back(std::move(spans));
    }
    // Early products have one list, without a number.
    if (Spans spans{numbersAt(file, group + "validSamples")}; subswaths.empty() && !spans.ends.empty())
        subswaths.push_back(std::move(spans));
    if (subswaths.empty()) return image;

    const Size size = image->size();
    const auto fits = [&](const Spans& spans) { return std::ssize(spans.ends) == std::int64_t{2} * size.lines; };
    if (!std::ranges::all_of(subswaths, fits) ||
        std::ranges::none_of(subswaths, [&](const Spans& spans) { return spans.holdsAny(size); })) {
        warnings.emplace_back(
            "its lists of valid samples do not fit the image, or leave no sample valid, as after cropping. They are "
            "ignored");
        return image;
    }
    return std::make_shared<BlankedSource>(
        image, makeKey("spans", subswaths), [subswaths](AnyView out, const CancelToken&) {
            blankInvalid(out, [&](int line, int sample) {
                return std::ranges::any_of(subswaths, [&](const Spans& spans) { return spans.holds(line, sample); });
            });
        });
}

SourcePtr withinSubswathMask(const SourcePtr& image, const SourcePtr& mask, bool hasTwoDates) {
    return std::make_shared<BlankedSource>(image, makeKey("mask", mask, hasTwoDates),
                                           [mask, hasTwoDates](AnyView out, const CancelToken& cancel) {
                                               const Tile codes = Tile::onHost(out.region, SampleType::Float32);
                                               mask->readOnHost(codes.view, cancel);
                                               const View<float> view = codes.as<float>();
                                               blankInvalid(out, [&](int line, int sample) {
                                                   const float value = view.at(line, sample);
                                                   if (!(value > 0 && value < 255)) return false;
                                                   const auto code = static_cast<int>(value);
                                                   return !hasTwoDates || (code % 10 != 0 && code / 10 % 10 != 0);
                                               });
                                           });
}

}  // namespace burstlens::io::hdf5
