#pragma once

#include <QMouseEvent>
#include <QPaintEvent>
#include <QResizeEvent>
#include <QWidget>

#include "widgets/controls/button.h"
#include "widgets/plot/card.h"

class QScrollArea;

namespace burstlens {

/// A row of cards, which scrolls sideways where they would be too narrow. Folded, it is a line of their titles.
class CardStrip : public QWidget {
    Q_OBJECT

public:
    CardStrip();

    /// Shows those of them that are wanted. It takes the cards as its children, and hides the ones before.
    void setCards(const QList<Card*>& cards);
    /// Leaves one card out, to be shown elsewhere, or with null takes it back.
    void lend(Card* card);

    void scrollToStart();
    void setFolded(bool isFolded);
    bool isFolded() const { return isFolded_; }
    void setOpenHeight(int height);

signals:
    /// By the user.
    void foldWanted(bool folded);

protected:
    void paintEvent(QPaintEvent*) override;
    void resizeEvent(QResizeEvent*) override { layOut(); }
    void mouseReleaseEvent(QMouseEvent*) override;

private:
    QList<Card*> shownCards() const;
    void layOut();

    QScrollArea* scroll_;
    QWidget* row_;
    Button* fold_;
    Button* onward_;
    QList<Card*> cards_;
    Card* lent_ = nullptr;
    bool isFolded_ = false;
    int openHeight_ = 188;
};

}  // namespace burstlens
