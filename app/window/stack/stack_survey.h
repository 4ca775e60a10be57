#pragma once

#include <optional>
#include "app/inspections/stack/findings.h"
#include "app/window/document.h"

namespace burstlens::window {

/// Measures the pairs of an open stack behind all other work, whichever tab is in front.
class StackSurvey : public QObject {
    Q_OBJECT

public:
    StackSurvey(Document& document, Workers& workers, QObject* parent);

    /// Whether the open data has more than two dates, or is a network of interferograms.
    bool hasStack() const;
    /// It differs for another stack, and not for another pair. It is empty without a stack.
    std::string stackKey() const;
    /// What is known so far. Null until there is something.
    const inspections::StackFindings* findings() const {
        return result_ ? result_->findings<inspections::StackFindings>() : nullptr;
    }
    /// It needs a stack.
    const inspections::StackSettings& settings() const;
    /// The place is in the scene's pixels. An empty list asks for no history.
    void setHistoryPlace(const std::vector<Point>& place);
    /// As short as tells a stack's dates apart, such as "4 Sep".
    QStringList shortNames() const;

signals:
    void changed();

private:
    void follow();
    void adopt(std::optional<inspections::Result> result);

    Document& document_;
    Workers& workers_;
    std::string stackKey_;
    std::optional<inspections::Parameters> asked_;  ///< Of the last survey that was begun here.
    std::optional<inspections::Result> result_;
};

}  // namespace burstlens::window
