#pragma once

#include <map>

#include "app/io/files/deflate_stream.h"

namespace burstlens::io {

/// The spans of a deflate stream that are known so far. Those that follow each other from the stream's start are true.
/// Others began at a guess, and join them once their seek point proves equal to a true one. For one thread at a time.
class SpanChain {
public:
    struct Link {
        DeflateSpan span;
        std::weak_ptr<const Buffer> data;
        std::int64_t offset = 0;  ///< Of its first byte among the inflated ones.
        bool wasInflated = true;  ///< In this process.
    };

    /// `indexed` is empty, or holds all of the stream's spans.
    explicit SpanChain(const std::vector<DeflateSpan>& indexed);

    /// Where the true spans end. Null once they reach the end of the stream.
    const SeekPointPtr& frontier() const { return frontier_; }
    std::int64_t bytes() const { return bytes_; }
    std::uint32_t checksum() const { return checksum_; }
    std::vector<DeflateSpan> spans() const;

    /// The true spans, from the one that holds a byte on. There are none from `bytes()` on.
    std::span<Link> from(std::int64_t offset);

    /// Takes a span that starts at the frontier or anywhere beyond it.
    void add(const DeflateSpan& span, const std::weak_ptr<const Buffer>& data);

private:
    void append(Link link);

    std::vector<Link> links_;
    std::map<std::int64_t, Link> guesses_;  ///< By their first bit.
    SeekPointPtr frontier_ = std::make_shared<const SeekPoint>();
    std::int64_t bytes_ = 0;
    std::uint32_t checksum_ = 0;
};

}  // namespace burstlens::io
