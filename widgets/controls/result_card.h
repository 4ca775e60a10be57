#pragma once

#include <QColor>
#include <QPaintEvent>
#include <QPainter>
#include <QResizeEvent>
#include <QWidget>
#include <functional>
#include <optional>

#include "widgets/controls/button.h"
#include "widgets/controls/labels.h"

namespace burstlens {

struct Verdict {
    enum Kind { Pass, Fail, Undecided, Warning };

    Kind kind = Pass;
    QString text;  ///< One short line, with its reason.

    QString icon() const;
    QColor ink() const;
    QColor tint() const;
};

/// What a tab has found, in short.
struct Answer {
    /// The one thing to do about it.
    struct Remedy {
        QString text;
        std::function<void()> act;  ///< Null while it cannot be done.
        bool isUrged = true;
    };

    QString quantity;
    QString number;
    QString aside;                   ///< The error and the unit.
    std::optional<double> value;     ///< The number with all its digits.
    std::optional<Verdict> verdict;  ///< None if there is nothing to judge.
    FactList::Rows facts;            ///< Up to three.
    std::optional<Remedy> remedy;
};

class ResultCard : public QWidget {
public:
    ResultCard();

    /// A stale answer is dim. One without a number keeps the card's height, so that nothing under it moves.
    void setAnswer(Answer answer, bool isStale);
    const Answer& answer() const { return answer_; }
    /// Marks it as B's, beside A's number. None while there is no A.
    void setPinned(const std::optional<QString>& number);

protected:
    void paintEvent(QPaintEvent*) override;
    void resizeEvent(QResizeEvent*) override;

private:
    void paintNumber(QPainter& painter, const QRectF& box) const;

    Answer answer_;
    bool isStale_ = false;
    std::optional<QString> pinned_;
    Button* copy_;
    Button* remedy_;
};

}  // namespace burstlens
