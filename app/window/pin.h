#pragma once

#include <QObject>
#include <optional>

#include "app/inspections/parameters.h"
#include "app/inspections/result.h"
#include "app/session/open_data.h"
#include "app/session/task.h"
#include "app/session/workspace.h"
#include "app/window/document.h"
#include "app/window/workers.h"

namespace burstlens::window {

/// The variant that is kept as A, with its result for the document's present tab. Its dates are swapped with the
/// document's, it goes on to the rail's next file, and it ends when other data is opened.
class Pin : public QObject {
    Q_OBJECT

public:
    Pin(Document& document, Workers& workers);

    /// Takes what the document has now.
    void set();
    void clear();

    /// Each is null while there is none.
    const session::Variant* variant() const { return variant_ ? &*variant_ : nullptr; }
    const session::OpenDataPtr& data() const { return data_; }
    const inspections::Result* result() const { return result_ ? &*result_ : nullptr; }
    /// A's parameters of the present tab. There must be a variant.
    const inspections::Parameters& parameters() const;
    /// Whether A and B can look different in the present tab.
    bool differs() const { return data_ && (data_ != document_.data() || parameters() != document_.parameters()); }
    /// The present tab as A has it. None until A's data is there.
    std::optional<session::Task> task() const;

signals:
    void changed();
    /// The user has pinned or unpinned a result.
    void moved();
    void resultChanged();

private:
    void adopt(std::optional<session::Variant> variant, session::OpenDataPtr data);
    void adoptAndFindData(const session::Variant& variant);
    void swapDates();
    void analyse();

    Document& document_;
    Workers& workers_;
    std::optional<session::Variant> variant_;
    session::OpenDataPtr data_;
    std::optional<inspections::Result> result_;
};

}  // namespace burstlens::window
