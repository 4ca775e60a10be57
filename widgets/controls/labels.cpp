#include "widgets/controls/labels.h"

#include <QApplication>
#include <QClipboard>
#include <QColor>
#include <QFont>
#include <QFontMetricsF>
#include <QHBoxLayout>
#include <QPalette>
#include <QRegularExpression>
#include <QVBoxLayout>
#include <QtMath>
#include <algorithm>
#include <array>

#include "widgets/controls/button.h"
#include "widgets/controls/controls.h"
#include "widgets/look/painting.h"

namespace burstlens {
namespace {

constexpr int factHeight = 22;
constexpr double columnWidth = 64;
constexpr int wrapping = static_cast<int>(Qt::AlignRight) | Qt::TextWordWrap;

class FoldHead : public QAbstractButton {
public:
    FoldHead() {
        setCheckable(true);
        setFixedHeight(36);
        setFocusPolicy(Qt::TabFocus);
        setAttribute(Qt::WA_Hover);
    }

protected:
    void paintEvent(QPaintEvent*) override {
        QPainter painter(this);
        if (underMouse()) painter.fillRect(rect(), colours().card);
        painter.fillRect(0, 0, width(), 1, colours().line);
        drawIcon(painter, QRect(10, 1, 20, height()), isChecked() ? "expand_more" : "chevron_right", 18, colours().dim);
        QRectF room(32, 1, width() - 48, height());
        room.setLeft(room.left() + 12 + drawLine(painter, room, text(), textFont(13, QFont::Medium), colours().text));
        drawLine(painter, room, accessibleDescription(), textFont(12), colours().dim, Qt::AlignRight);
        if (hasKeyboardFocus(*this)) drawFocusRing(painter, rect());
    }
};

/// Lets a long file name break after each of its parts.
QString breakable(QString text) {
    static const QRegularExpression joint(R"(([_/]|\w{24}))");
    return text.replace(joint, "\\1\u200B");
}

}  // namespace

QLabel* plainLabel(const QString& text) {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    label->setWordWrap(true);
    label->setAlignment(Qt::AlignLeft | Qt::AlignTop);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    label->setMinimumWidth(40);
    return label;
}

QLabel* dimLabel(const QString& text) {
    QLabel* label = plainLabel(text);
    label->setForegroundRole(QPalette::PlaceholderText);
    label->setTextInteractionFlags(Qt::NoTextInteraction);
    return label;
}

QLabel* heading(const QString& text, int pixels) {
    QLabel* label = plainLabel(text);
    label->setFont(textFont(pixels, QFont::DemiBold));
    label->setTextInteractionFlags(Qt::NoTextInteraction);
    return label;
}

QString plainToolTip(const QString& text) {
    return text.isEmpty() ? text : "<qt>" + text.toHtmlEscaped().replace('\n', "<br>") + "</qt>";
}

FactList::FactList(QWidget* parent) : QWidget(parent) {
    setFixedHeight(0);
    setContextMenuPolicy(Qt::ActionsContextMenu);
    addAction(tr("Copy these lines"), this, [this] { QApplication::clipboard()->setText(text()); });
}

void FactList::setRows(Rows rows) {
    if (rows == rows_) return;
    rows_ = std::move(rows);
    setAccessibleDescription(text());
    if (isVisible())
        setFixedHeight(layOut(nullptr));
    else
        setAttribute(Qt::WA_PendingResizeEvent);  // They are measured once they are shown.
    update();
}

QString FactList::text() const {
    QStringList lines;
    for (const QStringList& row : rows_) lines << row.join('\t');
    return lines.join('\n');
}

bool FactList::fitsOneLine(const QStringList& row) const {
    const double firstRoom =
        width() - widthOf(row[0], textFont(12)) - 8 - columnWidth * static_cast<double>(row.size() - 2);
    for (qsizetype column = 1; column < row.size(); ++column) {
        if (widthOf(row[column], textFont(12, QFont::Medium)) > (column == 1 ? firstRoom : columnWidth - 6))
            return false;
    }
    return true;
}

int FactList::layOut(QPainter* painter) const {
    const QFont valueFont = textFont(12, QFont::Medium);
    const auto drawValue = [&](const QRectF& box, const QString& value) {
        if (painter == nullptr) return;
        painter->setFont(valueFont);
        painter->setPen(isEnabled() ? colours().text : colours().edge);
        painter->drawText(box, wrapping | Qt::AlignVCenter, value);
    };
    int top = 0;
    for (const QStringList& row : rows_) {
        const QRectF line(0, top, width(), factHeight);
        if (painter != nullptr) drawLine(*painter, line, row[0], textFont(12), colours().dim);
        top += factHeight;
        const bool isOneLine = fitsOneLine(row);
        for (qsizetype column = 1; column < row.size(); ++column) {
            if (isOneLine) {
                const double inset = columnWidth * static_cast<double>(row.size() - 1 - column);
                drawValue(line.adjusted(0, 0, -inset, 0), row[column]);
                continue;
            }
            const QString value = (row.size() > 2 ? rows_[0].value(column) + ":  " : "") + breakable(row[column]);
            const QRectF room(0, top - 2, width(), 1e4);
            const double height = QFontMetricsF(valueFont).boundingRect(room, wrapping, value).height();
            drawValue({room.topLeft(), QSizeF(width(), height)}, value);
            top += qCeil(height) + 2;
        }
    }
    return top;
}

void FactList::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    layOut(&painter);
}

void FactList::resizeEvent(QResizeEvent*) { setFixedHeight(layOut(nullptr)); }

Banner::Banner(Kind kind, const QString& name) : kind_(kind), label_(plainLabel()) {
    setObjectName(name);
    label_->setFont(textFont(kind == Warning ? 12 : bodyTextPixels));
    label_->setAlignment(Qt::AlignVCenter);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(34, 8, 8, 8);
    layout->addWidget(label_, 1);
    if (kind == Failure)
        layout->addWidget(
            new Button("dismiss", {.text = tr("Dismiss"), .look = Button::Look::Quiet}, [this] { setText({}); }));
    hide();
}

void Banner::paintEvent(QPaintEvent*) {
    const Colours& inks = colours();
    const std::array tints{inks.selected, inks.undecidedTint, inks.failTint};
    const std::array signs{inks.accent, inks.undecided, inks.fail};
    QPainter painter(this);
    fillRounded(painter, rect(), controlRadius, tints.at(kind_));
    drawIcon(painter, QRect(8, 0, 20, kind_ == Failure ? height() : 32),
             std::array{"info", "warning", "cancel"}.at(kind_), 16, signs.at(kind_));
}

void Banner::setText(const QString& text) {
    label_->setText(text);
    setVisible(!text.isEmpty());
}

Fold::Fold(const QString& name, const QString& title, QWidget* body) : head_(new FoldHead) {
    setObjectName(name);
    head_->setObjectName(name + "-head");
    setTitle(title);
    QWidget* padded = lineUp(Qt::Vertical, {body}, -1);
    padded->setContentsMargins(16, 0, 16, 12);
    padded->hide();
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(head_);
    layout->addWidget(padded);
    connect(head_, &QAbstractButton::toggled, padded, &QWidget::setVisible);
    connect(head_, &QAbstractButton::clicked, this, &Fold::toggled);
}

void Fold::setTitle(const QString& title) {
    head_->setText(title);
    head_->setAccessibleName(title);
}

void Fold::setNote(const QString& note) {
    if (note == head_->accessibleDescription()) return;
    head_->setAccessibleDescription(note);
    head_->update();
}

}  // namespace burstlens
