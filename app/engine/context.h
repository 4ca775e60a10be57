#pragma once

#include <functional>
#include <typeindex>

#include "app/engine/key.h"
#include "app/engine/tile_cache.h"

namespace burstlens {

class Readers;

struct Progress {
    std::string activity;
    double fraction = 0;
};

/// What the running job gives the context.
struct JobHooks {
    CancelToken cancel;
    std::function<void(const Progress&)> progress;
    /// Called between strips and within slow operators, where more urgent jobs may use the context.
    std::function<void()> yield;
    /// False for a read of scattered pixels, whose tiles would only clutter the cache.
    bool keepsTiles = true;
};

/// One device with its stream, its cache and the threads that read files for it. For one thread at a time.
class Context {
public:
    /// Tiles, cached or in use, stay within `budgetBytes` of the device's memory.
    Context(const Device& device, std::int64_t budgetBytes);
    ~Context();

    Stream& stream() { return stream_; }
    const Device& device() const { return stream_.device(); }
    TileCache& cache() { return cache_; }
    Readers& readers() { return *readers_; }

    /// The size of the strips that a pass over a raster is made in.
    std::int64_t stripPixels() const;

    /// The most pixels that one read should take. On the CPU, strips are smaller still, so that each is done soon.
    std::int64_t largestTilePixels() const;
    bool keepsTiles() const { return hooks_.keepsTiles; }
    const JobHooks& hooks() const { return hooks_; }

    /// Reports progress, lets urgent jobs run, and throws Cancelled if this one is no longer wanted.
    void checkpoint(const Progress& progress);
    /// The same without the report.
    void giveWay();

    /// Starts the work again in smaller strips for as long as it runs out of memory, and they can shrink.
    template <class Work>
    auto retrying(const Work& work) {
        while (true) {
            try {
                return work();
            } catch (const OutOfMemory&) {
                if (!makeRoom()) throw;
            }
        }
    }

    /// The time that computing has stood still for files.
    double readMilliseconds() const { return readMilliseconds_; }
    void addReadMilliseconds(double milliseconds) { readMilliseconds_ += milliseconds; }

    /// A small result on the host, such as a histogram, computed once for each key while it is in recent use.
    /// A result that can be large is a vector, or has a member `bytes()`. Throws Error if the key has another type's
    /// value.
    template <class Compute, class T = std::invoke_result_t<Compute>>
    std::shared_ptr<const T> remember(const std::string& key, Compute compute) {
        return std::static_pointer_cast<const T>(rememberAny(key, typeid(T), [&] {
            const auto value = std::make_shared<const T>(compute());
            Memory memory{.value = value, .type = typeid(T)};
            if constexpr (requires { value->bytes(); }) memory.bytes += value->bytes();
            if constexpr (requires { value->capacity(); }) memory.bytes += value->capacity() * sizeof(value->front());
            return memory;
        }));
    }

    bool remembers(const std::string& key) const { return remembered_.contains(key); }

    /// Frees all that is cached, as when other data is opened, and goes back to the whole budget.
    void forget();

    /// Gives the context a job's hooks while it lives.
    class Scope {
    public:
        Scope(Context& context, JobHooks hooks);
        Scope(const Scope&) = delete;
        Scope& operator=(const Scope&) = delete;
        ~Scope();

    private:
        Context& context_;
        JobHooks outer_;
    };

private:
    struct Memory {
        std::shared_ptr<const void> value;
        std::type_index type;
        std::int64_t bytes = 64 << 10;  ///< Also the least that a result counts as, which bounds their number.
        std::uint64_t lastUse = 0;
    };
    std::shared_ptr<const void> rememberAny(const std::string& key, std::type_index type,
                                            const std::function<Memory()>& compute);
    bool makeRoom();

    std::int64_t wholeBudget_;
    Stream stream_;
    TileCache cache_;
    std::unique_ptr<Readers> readers_;
    JobHooks hooks_;
    std::unordered_map<std::string, Memory> remembered_;
    std::int64_t rememberedBytes_ = 0;
    std::uint64_t uses_ = 0;
    double readMilliseconds_ = 0;
};

/// A budget for work that comes back to the same pixels, as sliders do: a share of what is free.
std::int64_t interactiveBudget(const Device& device);
/// A budget for one pass, which gains nothing from a large cache.
std::int64_t onePassBudget(const Device& device);

}  // namespace burstlens
