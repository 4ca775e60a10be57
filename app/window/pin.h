#pragma once

#include "app/window/document.h"

namespace burstlens {

/// The variant that is kept as A, with its result for the document's present tab. Its dates are swapped with the
/// document's, and it ends when other data is opened.
class Pin : public QObject {
    Q_OBJECT

public:
    Pin(Document& document, Workers& workers);

    /// Takes what the document has now.
    void set();
    void clear();

    /// Each is null while there is none.
    const Variant* variant() const { return variant_ ? &*variant_ : nullptr; }
    const std::shared_ptr<const Scene>& scene() const { return scene_; }
    const Result* result() const { return result_ ? &*result_ : nullptr; }
    /// Of the present tab. There must be a variant.
    const Parameters& parameters() const;
    /// A's parameters and findings that are not the document's.
    std::vector<Fact> differences() const;

signals:
    void changed();
    /// By the user.
    void moved();
    void resultChanged();

private:
    void adopt(std::optional<Variant> variant, std::shared_ptr<const Scene> scene);
    void swapDates();
    void analyse();

    Document& document_;
    Workers& workers_;
    std::optional<Variant> variant_;
    std::shared_ptr<const Scene> scene_;
    std::optional<Result> result_;
};

}  // namespace burstlens
