#pragma once

#include "app/engine/context.h"

namespace burstlens {

/// While it lives, files that its thread opens report their progress to it, and can be cancelled through it. Opening is
/// usually quick, but reaching the end of a zip's member means inflating all of it.
class OpeningWatch {
public:
    /// Only the hooks' cancel token and progress callback are used.
    explicit OpeningWatch(JobHooks hooks);
    OpeningWatch(const OpeningWatch&) = delete;
    OpeningWatch& operator=(const OpeningWatch&) = delete;
    ~OpeningWatch();

    /// Tells this thread's newest watch, if it has one, and throws Cancelled if the file is no longer wanted.
    static void checkpoint(const Progress& progress);

    void throwIfCancelled() const { hooks_.cancel.throwIfCancelled(); }

private:
    JobHooks hooks_;
    const OpeningWatch* outer_;
};

}  // namespace burstlens
