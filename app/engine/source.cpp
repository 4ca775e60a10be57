#include "app/engine/source.h"

#include "app/engine/context.h"
#include "app/engine/readers.h"
#include "gpu/runtime/elapsed.h"

namespace burstlens {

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
