#include "app/window/help/manual_window.h"

#include <QAbstractTextDocumentLayout>
#include <QDesktopServices>
#include <QFile>
#include <QFrame>
#include <QHBoxLayout>
#include <QIODevice>
#include <QImage>
#include <QKeySequence>
#include <QListWidget>
#include <QListWidgetItem>
#include <QPalette>
#include <QRegularExpression>
#include <QRegularExpressionMatch>
#include <QScreen>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextBlockFormat>
#include <QTextBrowser>
#include <QTextCursor>
#include <QTextDocument>
#include <QTextFormat>
#include <QTextFrame>
#include <QTextFrameFormat>
#include <QTextTable>
#include <QTextTableFormat>
#include <QVariant>
#include <algorithm>

#include "widgets/look/theme.h"

namespace burstlens::window {
namespace {

constexpr int pictureWidth = 720;

QString manualText(const QString& page) {
    QFile file(page == "README.md" ? ":/manual/README.md" : ":/manual/docs/" + page);
    return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
}

class PageView : public QTextBrowser {
public:
    QVariant loadResource(int type, const QUrl& name) override {
        if (type != QTextDocument::ImageResource) return {};
        QImage picture = QImage(":/manual/docs/images/" + name.fileName())
                             .scaledToWidth(qRound(std::clamp(width() - 64, 100, pictureWidth) * devicePixelRatioF()),
                                            Qt::SmoothTransformation);
        picture.setDevicePixelRatio(devicePixelRatioF());
        return picture;
    }
};

/// Qt's Markdown has neither room between the paragraphs nor in the tables' cells.
void loosen(QTextDocument& document) {
    // It also keeps the backslash that a table needs before a bar in code.
    for (QTextCursor bar = document.find("\\|"); !bar.isNull(); bar = document.find("\\|", bar)) bar.insertText("|");
    QTextCursor cursor(&document);
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        cursor.setPosition(block.position());
        QTextBlockFormat format = block.blockFormat();
        if (cursor.currentTable() != nullptr || format.hasProperty(QTextFormat::BlockCodeFence)) continue;
        format.setTopMargin(format.headingLevel() > 1 ? 22 : 8);
        format.setBottomMargin(8);
        cursor.setBlockFormat(format);
    }
    for (QTextFrame* frame : document.rootFrame()->childFrames()) {
        auto* table = qobject_cast<QTextTable*>(frame);
        if (table == nullptr) continue;
        QTextTableFormat format = table->format();
        format.setCellPadding(5);
        format.setCellSpacing(0);
        format.setBorderCollapse(true);
        format.setBorderStyle(QTextFrameFormat::BorderStyle_Solid);
        format.setBorderBrush(colours().mute);
        table->setFormat(format);
    }
}

QString anchorOf(const QString& heading) {
    return heading.toLower().remove(QRegularExpression("[,:']")).replace(' ', '-');
}

}  // namespace

ManualWindow::ManualWindow(QWidget* parent)
    : QWidget(parent, Qt::Window), pages_(new QListWidget), text_(new PageView) {
    setObjectName("manual");
    setWindowTitle(tr("Manual"));
    resize(QSize(1020, 760).boundedTo(screen()->availableSize() - QSize(40, 80)));
    pages_->setObjectName("manual-pages");
    pages_->setAccessibleName(tr("Pages"));
    pages_->setFixedWidth(200);
    pages_->setSpacing(3);
    pages_->setFrameShape(QFrame::NoFrame);
    pages_->viewport()->setBackgroundRole(QPalette::Window);
    text_->setObjectName("manual-text");
    text_->setAccessibleName(tr("Page"));
    text_->setFrameShape(QFrame::NoFrame);
    text_->setOpenLinks(false);
    text_->setFont(textFont(14));
    text_->document()->setDocumentMargin(24);

    // The README's table is the list of pages.
    const QRegularExpression entry(R"(^\| \[([^\]]+)\]\(docs/([\w.-]+)\))", QRegularExpression::MultilineOption);
    for (const QRegularExpressionMatch& match : entry.globalMatch(manualText("README.md")))
        (new QListWidgetItem(match.captured(1), pages_))->setData(Qt::UserRole, match.captured(2));

    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(8, 0, 0, 0);
    layout->addWidget(pages_);
    layout->addWidget(text_, 1);
    connect(pages_, &QListWidget::currentItemChanged, this, [this](const QListWidgetItem* item) {
        if (item != nullptr) present(manualText(item->data(Qt::UserRole).toString()));
    });
    connect(text_, &QTextBrowser::anchorClicked, this, &ManualWindow::follow);
    addAction(tr("Close"), QKeySequence(Qt::Key_Escape), this, &QWidget::close);
}

void ManualWindow::open(const QString& page) { follow(QUrl(page)); }

void ManualWindow::openKeys(const QString& markdown) {
    pages_->setCurrentRow(-1);
    present(markdown);
}

void ManualWindow::follow(const QUrl& link) {
    if (!link.isRelative()) {
        QDesktopServices::openUrl(link);
        return;
    }
    const QString page = link.fileName().isEmpty() && pages_->currentItem() != nullptr
                             ? pages_->currentItem()->data(Qt::UserRole).toString()
                             : link.fileName();
    if (manualText(page).isEmpty()) return;
    const QSignalBlocker quiet(pages_);
    pages_->setCurrentRow(-1);
    for (int row = 0; row < pages_->count(); ++row) {
        if (pages_->item(row)->data(Qt::UserRole) == page) pages_->setCurrentRow(row);
    }
    present(manualText(page), link.fragment());
}

void ManualWindow::present(const QString& markdown, const QString& anchor) {
    show();
    text_->setMarkdown(markdown);
    loosen(*text_->document());
    raise();
    activateWindow();
    double top = 0;
    for (QTextBlock block = text_->document()->begin(); block.isValid(); block = block.next()) {
        if (block.blockFormat().headingLevel() > 0 && anchorOf(block.text()) == anchor)
            top = text_->document()->documentLayout()->blockBoundingRect(block).top();
    }
    text_->verticalScrollBar()->setValue(qRound(top));
}

}  // namespace burstlens::window
