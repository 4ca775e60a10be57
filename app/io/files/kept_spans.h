#pragma once

#include "gpu/runtime/buffer.h"

/// Inflated bytes that stay in memory, under one allowance for all open zips. The oldest go first.
namespace burstlens::io {

void setInflatedAllowance(std::int64_t bytes);
std::int64_t inflatedAllowance();

/// Keeps the data alive for as long as there is room. Its owner holds only a weak pointer to it.
void keepInflated(const void* owner, const std::shared_ptr<const Buffer>& data);
void dropInflated(const void* owner);

}  // namespace burstlens::io
