#pragma once

#include <QStringList>

#include "app/io/output/output_file.h"
#include "app/window/workers.h"

namespace burstlens::window {

/// Writes exports one after another, in the order in which they were asked for. One that fails is reported, and the
/// next goes on.
class ExportQueue : public QObject {
    Q_OBJECT

public:
    struct Export {
        std::string path;
        std::function<std::vector<std::string>()> inputs;  ///< The export never replaces one of these.
        /// Runs on the computing thread, and owns the data and settings that it needs.
        std::function<void(const io::OutputFile&, Context&)> write;
    };

    explicit ExportQueue(Workers& workers);

    /// Reports a failure instead if an unfinished export has the same path, since no dialog has asked about replacing
    /// it.
    void add(Export wanted);
    /// Stops the running export, and drops those that wait.
    void cancel();
    /// The names of the files that are not written yet, the running one first.
    QStringList unfinished() const;

signals:
    void changed();
    void written(const QString& path);
    void cancelled();
    /// Names the exports that have failed or been cancelled since the queue last started from empty.
    void unwrittenChanged(const QStringList& names);

private:
    void startFirst();
    void advance();
    void setUnwritten(QStringList names);

    Workers& workers_;
    std::deque<Export> exports_;  ///< The first is running.
    bool firstIsWritten_ = false;
    QStringList unwritten_;
};

}  // namespace burstlens::window
