#include "widgets/labels.h"

#include <QGridLayout>
#include <QPainter>
#include <QToolButton>

namespace burstlens {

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

QLabel* heading(const QString& text) {
    QLabel* label = plainLabel(text);
    QFont bold;
    bold.setBold(true);
    label->setFont(bold);
    return label;
}

QString plainToolTip(const QString& text) { return text.isEmpty() ? text : "<qt>" + text.toHtmlEscaped() + "</qt>"; }

FactList::FactList(QWidget* parent) : QWidget(parent), grid_(new QGridLayout(this)) {
    grid_->setContentsMargins({});
    grid_->setVerticalSpacing(3);
    grid_->setColumnStretch(1, 1);
}

void FactList::setFacts(const QList<std::pair<QString, QString>>& facts) {
    while (rows_.size() < facts.size()) {
        const auto [name, value] = rows_.emplace_back(plainLabel(), plainLabel());
        name->setForegroundRole(QPalette::PlaceholderText);
        name->setWordWrap(false);
        name->setMinimumWidth(0);
        grid_->addWidget(name, static_cast<int>(rows_.size()) - 1, 0);
        grid_->addWidget(value, static_cast<int>(rows_.size()) - 1, 1);
    }
    for (qsizetype row = 0; row < rows_.size(); ++row) {
        const auto [name, value] = rows_[row];
        const auto [label, text] = facts.value(row);
        name->setText(label);
        value->setText(text);
        value->setToolTip(plainToolTip(text));
        name->setVisible(row < facts.size());
        value->setVisible(row < facts.size());
    }
}

Banner::Banner(Kind kind, QWidget* parent) : QWidget(parent), label_(plainLabel()) {
    tint_ = kind == Failure ? QColor(220, 60, 50) : kind == Warning ? QColor(235, 170, 20) : QColor(60, 130, 220);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(9, 5, 5, 5);
    layout->addWidget(label_, 1);
    if (kind == Failure) {
        auto* close = new QToolButton;
        close->setText(tr("Dismiss"));
        layout->addWidget(close, 0, Qt::AlignTop);
        connect(close, &QToolButton::clicked, this, [this] { setText({}); });
    }
    hide();
}

void Banner::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.fillRect(0, 0, 3, height(), tint_);
    painter.setOpacity(0.2);
    painter.fillRect(rect(), tint_);
}

void Banner::setText(const QString& text) {
    label_->setText(text);
    setVisible(!text.isEmpty());
}

}  // namespace burstlens
