#pragma once

#include <QLabel>

class QGridLayout;

/// Widgets for text that may come from a user's files. None of it is ever read as markup.
namespace burstlens {

/// Wraps, can be selected, and never makes its dock wider.
QLabel* plainLabel(const QString& text = {});
QLabel* heading(const QString& text = {});
QString plainToolTip(const QString& text);

/// Named values, one a line.
class FactList : public QWidget {
public:
    explicit FactList(QWidget* parent = nullptr);
    void setFacts(const QList<std::pair<QString, QString>>& facts);

private:
    QGridLayout* grid_;
    QList<std::pair<QLabel*, QLabel*>> rows_;
};

/// A message on a tinted strip, hidden while it has none.
class Banner : public QWidget {
public:
    enum Kind { Note, Warning, Failure };

    /// A failure can be closed.
    explicit Banner(Kind kind, QWidget* parent = nullptr);
    void setText(const QString& text);
    QString text() const { return label_->text(); }

protected:
    void paintEvent(QPaintEvent*) override;

private:
    QLabel* label_;
    QColor tint_;
};

}  // namespace burstlens
