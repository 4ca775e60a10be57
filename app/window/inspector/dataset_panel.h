#pragma once

#include <QWidget>
#include <array>

#include "app/session/open_data.h"
#include "app/window/document.h"
#include "widgets/controls/labels.h"

class QComboBox;
class QFormLayout;
class QTreeWidget;
class QTreeWidgetItem;

namespace burstlens::window {

/// What is open: the tree of files, swaths and bursts, the choice of images, and the pair's card.
class DatasetPanel : public QWidget {
    Q_OBJECT

public:
    explicit DatasetPanel(Document& document, QWidget* parent = nullptr);

signals:
    /// A burst of a list was picked. Those of products are opened alone instead.
    void linesPicked(int first, int end);

private:
    void showData(bool otherData);
    void fillTree(const session::OpenData& opened);
    void markSelection(const session::OpenData& opened);
    void fillImages(const session::OpenData& opened);
    void fillColours(const session::OpenData& opened);
    void fillHolds(const session::Selection& selection);
    void takeHolds();
    void takeColours();
    void takeSelection();
    void takeImages(bool referenceChanged);

    Document& document_;
    QTreeWidget* tree_;
    QWidget* pickers_;
    QComboBox* reference_;
    QComboBox* secondary_;
    std::array<QComboBox*, 3> colours_{};
    QComboBox* holds_;
    FactList* card_;
};

}  // namespace burstlens::window
