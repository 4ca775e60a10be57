#include "app/io/files/span_chain.h"

#include <zlib.h>

#include <algorithm>

namespace burstlens::io {

SpanChain::SpanChain(const std::vector<DeflateSpan>& indexed) {
    for (const DeflateSpan& span : indexed) append({.span = span, .wasInflated = false});
}

std::vector<DeflateSpan> SpanChain::spans() const {
    std::vector<DeflateSpan> all;
    all.reserve(links_.size());
    for (const Link& link : links_) all.push_back(link.span);
    return all;
}

std::span<SpanChain::Link> SpanChain::from(std::int64_t offset) {
    const auto endsBefore = [offset](const Link& link) { return link.offset + link.span.bytes <= offset; };
    return {std::ranges::partition_point(links_, endsBefore), links_.end()};
}

void SpanChain::add(const DeflateSpan& span, const std::weak_ptr<const Buffer>& data) {
    guesses_[span.start->bit] = {.span = span, .data = data};
    while (frontier_) {
        guesses_.erase(guesses_.begin(), guesses_.lower_bound(frontier_->bit));
        if (guesses_.empty() || *guesses_.begin()->second.span.start != *frontier_) return;
        append(std::move(guesses_.extract(guesses_.begin()).mapped()));
    }
    guesses_.clear();
}

void SpanChain::append(Link link) {
    link.offset = bytes_;
    bytes_ += link.span.bytes;
    checksum_ = static_cast<std::uint32_t>(crc32_combine(checksum_, link.span.checksum, link.span.bytes));
    frontier_ = link.span.end;
    links_.push_back(std::move(link));
}

}  // namespace burstlens::io
