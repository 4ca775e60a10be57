#include "app/engine/source.h"

#include "app/engine/context.h"
#include "app/engine/readers.h"
#include "gpu/runtime/elapsed.h"

namespace burstlens {

namespace {

class HostRaster : public Source {
public:
    HostRaster(std::vector<float> values, Size size, const std::string& key)
        : Source(size, SampleType::Float32, key), values_(std::move(values)) {}

    void readOnHost(AnyView out, const CancelToken&) const override {
        const View<const float> all{values_.data(), bounds(), size().samples};
        for (int line = out.region.line; line < out.region.endLine(); ++line)
            std::copy_n(all.pointer(line, out.region.sample), out.region.samples,
                        out.as<float>().pointer(line, out.region.sample));
    }

private:
    std::vector<float> values_;
};

}  // namespace

SourcePtr hostRaster(std::vector<float> values, Size size, const std::string& key) {
    return std::make_shared<HostRaster>(std::move(values), size, key);
}

void Source::prefetch(Region region, Context& context) const {
    if (context.keepsTiles()) fetch(region, context);
}

CachedRaster::Finish Source::produce(const Tile& out, Context& context) const {
    return [transfer = context.readers().start(shared_from_this(), out, context.stream())](Context& later) {
        const auto start = std::chrono::steady_clock::now();
        later.readers().wait(*transfer, later.stream());
        later.addReadMilliseconds(millisecondsSince(start));
    };
}

}  // namespace burstlens
