#include "app/window/export_queue.h"

#include "app/engine/file_error.h"
#include "app/io/readers.h"
#include "app/session/settings.h"
#include "app/window/qt_text.h"

namespace burstlens::window {

ExportQueue::ExportQueue(Workers& workers) : workers_(workers) {
    connect(&workers, &Workers::busyChanged, this, &ExportQueue::advance);
}

void ExportQueue::add(Export wanted) {
    const bool isFree = workers_.attempt([&] {
        for (const Export& earlier : exports_) {
            if (session::relativePath(earlier.path, ".") == session::relativePath(wanted.path, "."))
                throw FileError(wanted.path, "another export is still writing this file. Choose another name");
        }
    });
    if (!isFree) return;
    exports_.push_back(std::move(wanted));
    if (exports_.size() == 1) {
        startFirst();
        setUnwritten({});
    }
    emit changed();
}

void ExportQueue::cancel() {
    const QStringList names = unfinished();
    exports_.clear();
    workers_.cancel(Workers::Export);
    if (names.isEmpty()) return;
    setUnwritten(unwritten_ + names);
    emit cancelled();
    emit changed();
}

QStringList ExportQueue::unfinished() const {
    QStringList names;
    for (const Export& one : exports_) names << toQt(io::shortName(one.path));
    return names;
}

void ExportQueue::setUnwritten(QStringList names) {
    unwritten_ = std::move(names);
    emit unwrittenChanged(unwritten_);
}

void ExportQueue::startFirst() {
    firstIsWritten_ = false;
    workers_.compute(Workers::Export, [this, job = exports_.front()](Context& context, const Workers::Post& post) {
        io::OutputFile file(job.path, job.inputs());
        job.write(file, context);
        file.commit();
        post([this, path = toQt(job.path)] {
            firstIsWritten_ = true;
            emit written(path);
        });
    });
}

void ExportQueue::advance() {
    if (exports_.empty() || workers_.isBusy(Workers::Export)) return;
    QStringList unwritten = unwritten_;
    if (!firstIsWritten_) unwritten << unfinished().first();
    exports_.pop_front();
    if (!exports_.empty()) startFirst();
    // Signals come last, because a listener may start other work, which calls this function again.
    setUnwritten(unwritten);
    emit changed();
}

}  // namespace burstlens::window
