#pragma once

#include <QAction>
#include <QContextMenuEvent>
#include <QEvent>
#include <QMenu>
#include <QPaintEvent>
#include <QResizeEvent>
#include <QWidget>

#include "widgets/controls/button.h"

namespace burstlens {

/// A plot, a table or the like under its title, with buttons to export it and to enlarge it. Its object name is its
/// body's, followed by "-card".
class Card : public QWidget {
    Q_OBJECT

public:
    /// A plot gives the card its units and its legend. `share` is how wide it is beside the others.
    Card(const QString& title, QWidget* body, double share = 1);

    QString title() const { return accessibleName(); }
    void setTitle(const QString& title);
    void setUnits(const QString& units);
    /// Says beside the title that the body does not show the present settings yet.
    void setOutdated(bool isOutdated);
    QWidget* body() const { return body_; }
    double share() const { return share_; }
    /// The menu of the button and of a right click.
    QMenu* menu() const { return menu_; }

    void setEnlarged(bool isEnlarged);
    void showButtons(bool shown);

    /// One that is not wanted is left out of the strip.
    void setWanted(bool isWanted);
    bool isWanted() const { return isWanted_; }

signals:
    /// Or to go back, if it is enlarged.
    void enlargeWanted();
    void wantedChanged();

protected:
    void paintEvent(QPaintEvent*) override;
    void resizeEvent(QResizeEvent*) override { layOut(); }
    void changeEvent(QEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    void layOut();

    QWidget* body_;
    double share_;
    QString units_;
    QMenu* menu_;
    QAction* enlargeAction_;
    Button* more_;
    Button* enlarge_;
    bool isWanted_ = true;
    bool isEnlarged_ = false;
    bool isOutdated_ = false;
};

}  // namespace burstlens
