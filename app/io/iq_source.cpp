#include "app/io/iq_source.h"

#include <memory>

namespace burstlens::io {
namespace {

class IqSource : public Source {
public:
    IqSource(SourcePtr i, SourcePtr q, SampleType type)
        : Source(i->size(), type, makeKey("i and q", i, q)), i_(std::move(i)), q_(std::move(q)) {}

    void readOnHost(AnyView out, const CancelToken& cancel) const override {
        const Tile i = Tile::onHost(out.region, SampleType::Float32);
        const Tile q = Tile::onHost(out.region, SampleType::Float32);
        i_->readOnHost(i.view, cancel);
        q_->readOnHost(q.view, cancel);
        for (int line = out.region.line; line < out.region.endLine(); ++line) {
            const float* re = i.as<float>().pointer(line, out.region.sample);
            const float* im = q.as<float>().pointer(line, out.region.sample);
            std::byte* first = out.pointer(line, out.region.sample);
            for (int k = 0; k < out.region.samples; ++k) {
                const CFloat32 z{re[k], im[k]};
                if (type() == SampleType::CFloat32) {
                    reinterpret_cast<CFloat32*>(first)[k] = z;
                } else {
                    reinterpret_cast<CInt16*>(first)[k] = {static_cast<std::int16_t>(z.re),
                                                           static_cast<std::int16_t>(z.im)};
                }
            }
        }
    }

private:
    SourcePtr i_;
    SourcePtr q_;
};

}  // namespace

SourcePtr makeIqSource(SourcePtr i, SourcePtr q, SampleType type) {
    return std::make_shared<IqSource>(std::move(i), std::move(q), type);
}

}  // namespace burstlens::io
