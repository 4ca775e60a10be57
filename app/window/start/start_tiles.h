#pragma once

#include <QAbstractButton>
#include <QImage>
#include <QPaintEvent>
#include <QResizeEvent>
#include <QWidget>

#include "app/window/start/recent_files.h"

namespace burstlens::window {

/// @file
/// The start page's pictured buttons.

/// A picture over a title and a line or two: a demo or a lesson.
class PictureTile : public QAbstractButton {
public:
    /// `picture` is a resource, which is read when the tile is first painted.
    PictureTile(const QString& title, const QString& summary, QString picture, int summaryLines);

    bool hasHeightForWidth() const override { return true; }
    int heightForWidth(int width) const override;

protected:
    void paintEvent(QPaintEvent*) override;

private:
    QString path_;
    QImage picture_;
    int summaryLines_;
};

class RecentTile : public QAbstractButton {
public:
    RecentTile(const RecentFiles::Entry& entry, QImage thumbnail);

protected:
    void paintEvent(QPaintEvent*) override;

private:
    QImage thumbnail_;
    QString when_;
};

/// Tiles of one size in as many columns as fit.
class TileGrid : public QWidget {
public:
    TileGrid(const QList<PictureTile*>& tiles, int mostColumns);

protected:
    void resizeEvent(QResizeEvent*) override;

private:
    QList<PictureTile*> tiles_;
    int mostColumns_;
};

}  // namespace burstlens::window
