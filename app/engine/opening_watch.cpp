#include "app/engine/opening_watch.h"

#include <utility>

namespace burstlens {
namespace {

thread_local const OpeningWatch* newestWatch = nullptr;

}  // namespace

OpeningWatch::OpeningWatch(JobHooks hooks) : hooks_(std::move(hooks)), outer_(std::exchange(newestWatch, this)) {}

OpeningWatch::~OpeningWatch() { newestWatch = outer_; }

void OpeningWatch::checkpoint(const Progress& progress) {
    if (newestWatch == nullptr) return;
    if (newestWatch->hooks_.progress) newestWatch->hooks_.progress(progress);
    newestWatch->throwIfCancelled();
}

}  // namespace burstlens
