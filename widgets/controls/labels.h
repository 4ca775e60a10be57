#pragma once

#include <QAbstractButton>
#include <QLabel>
#include <QPaintEvent>
#include <QPainter>
#include <QResizeEvent>
#include <QStringList>
#include <QWidget>

#include "widgets/look/theme.h"

namespace burstlens {

/// @file
/// Widgets for text that may come from a user's files. None of it is ever read as markup.

/// Wraps, can be selected, and never makes its panel wider.
QLabel* plainLabel(const QString& text = {});
QLabel* dimLabel(const QString& text = {});
QLabel* heading(const QString& text = {}, int pixels = bodyTextPixels);
QString plainToolTip(const QString& text);

/// Names on the left, and their values on the right. A value that does not fit there goes under its name. The context
/// menu copies them.
class FactList : public QWidget {
public:
    /// A row is a name and its values, of which each has a column. With several, the first row names those.
    using Rows = QList<QStringList>;

    explicit FactList(QWidget* parent = nullptr);

    void setRows(Rows rows);
    const Rows& rows() const { return rows_; }
    /// A line for each row, with tabs between its columns.
    QString text() const;

protected:
    void paintEvent(QPaintEvent*) override;
    void resizeEvent(QResizeEvent*) override;

private:
    bool fitsOneLine(const QStringList& row) const;
    /// Returns the height that the rows take. Without a painter, it only measures.
    int layOut(QPainter* painter) const;

    Rows rows_;
};

/// A message on a tinted plate, hidden while it has none.
class Banner : public QWidget {
public:
    enum Kind { Note, Warning, Failure };

    /// A failure can be closed.
    explicit Banner(Kind kind, const QString& name = {});

    void setText(const QString& text);
    QString text() const { return label_->text(); }

protected:
    void paintEvent(QPaintEvent*) override;

private:
    Kind kind_;
    QLabel* label_;
};

/// A title that opens and closes what lies under it, with a note that says what that is.
class Fold : public QWidget {
    Q_OBJECT

public:
    Fold(const QString& name, const QString& title, QWidget* body);

    void setTitle(const QString& title);
    void setNote(const QString& note);
    void setOpen(bool open) { head_->setChecked(open); }
    bool isOpen() const { return head_->isChecked(); }

signals:
    void toggled(bool open);

private:
    QAbstractButton* head_;
};

}  // namespace burstlens
