#include "app/engine/context.h"

#include <utility>

#include "app/engine/readers.h"

namespace burstlens {
namespace {

/// The part of the budget that is cached. The rest is for tiles that are in use and for operators' scratch.
constexpr double cachedShare = 0.75;
/// The longest chain holds, for one strip and the next: two files, a resampled image, its scratch and its outputs.
constexpr std::int64_t cachedBytesPerStripPixel = 64;
/// A whole burst on a card. On the CPU, about 20 ms of work, after which a frame may be shown.
constexpr std::int64_t largestCudaStrip = 48 << 20;
constexpr std::int64_t largestCpuStrip = 4 << 20;
constexpr std::int64_t smallestStrip = 16 << 10;
constexpr std::int64_t leastRememberedBytes = 32 << 20;
constexpr std::int64_t mostRememberedBytes = 256 << 20;

}  // namespace

Context::Context(const Device& device, std::int64_t budgetBytes)
    : wholeBudget_(static_cast<std::int64_t>(cachedShare * static_cast<double>(budgetBytes))),
      stream_(device),
      cache_(wholeBudget_),
      readers_(std::make_unique<Readers>(device)) {}

Context::~Context() = default;

std::int64_t Context::stripPixels() const {
    return std::min(largestTilePixels(), device().isCuda() ? largestCudaStrip : largestCpuStrip);
}

std::int64_t Context::largestTilePixels() const {
    return std::max<std::int64_t>(cache_.budget() / cachedBytesPerStripPixel, 1);
}

void Context::checkpoint(const Progress& progress) {
    hooks_.cancel.throwIfCancelled();
    if (hooks_.progress) hooks_.progress(progress);
    giveWay();
}

void Context::giveWay() {
    stream_.giveWay();
    hooks_.cancel.throwIfCancelled();
}

std::shared_ptr<const void> Context::rememberAny(const std::string& key, std::type_index type,
                                                 const std::function<Memory()>& compute) {
    if (!remembered_.contains(key)) {
        Memory fresh = compute();
        // A job that ran inside `compute` may have put it there meanwhile.
        if (const std::int64_t bytes = fresh.bytes; remembered_.emplace(key, std::move(fresh)).second)
            rememberedBytes_ += bytes;
    }
    Memory& memory = remembered_.at(key);
    if (memory.type != type) throw Error("internal error: two kinds of cached value have the key " + key);
    memory.lastUse = ++uses_;
    while (rememberedBytes_ - memory.bytes > std::clamp(wholeBudget_ / 4, leastRememberedBytes, mostRememberedBytes)) {
        const auto oldest = std::min_element(remembered_.begin(), remembered_.end(), [](const auto& a, const auto& b) {
            return a.second.lastUse < b.second.lastUse;
        });
        rememberedBytes_ -= oldest->second.bytes;
        remembered_.erase(oldest);
    }
    return memory.value;
}

bool Context::makeRoom() {
    const bool possible = stripPixels() > smallestStrip;
    cache_.reset(possible ? stripPixels() / 2 * cachedBytesPerStripPixel : wholeBudget_);
    stream_.synchronize();
    return possible;
}

void Context::forget() {
    cache_.reset(wholeBudget_);
    remembered_.clear();
    rememberedBytes_ = 0;
}

Context::Scope::Scope(Context& context, JobHooks hooks)
    : context_(context), outer_(std::exchange(context.hooks_, std::move(hooks))) {
    context_.stream_.setCancelToken(context_.hooks_.cancel);
    context_.stream_.setYield(context_.hooks_.yield);
}

Context::Scope::~Scope() {
    context_.hooks_ = std::move(outer_);
    context_.stream_.setCancelToken(context_.hooks_.cancel);
    context_.stream_.setYield(context_.hooks_.yield);
}

std::int64_t interactiveBudget(const Device& device) { return freeMemory(device) / 10 * (device.isCuda() ? 7 : 5); }

std::int64_t onePassBudget(const Device& device) {
    return std::min(interactiveBudget(device), std::int64_t{device.isCuda() ? 4 : 1} << 30);
}

}  // namespace burstlens
