#pragma once

#include <QUrl>
#include <QWidget>

class QListWidget;
class QTextBrowser;

namespace burstlens::window {

/// The manual, which is built into the program, with its list of pages.
class ManualWindow : public QWidget {
public:
    explicit ManualWindow(QWidget* parent);

    /// A page's file name, such as "esd.md". It brings the window to the front.
    void open(const QString& page);
    /// The same for a page that is made now, from Markdown.
    void openKeys(const QString& markdown);

private:
    void follow(const QUrl& link);
    void present(const QString& markdown, const QString& anchor = {});

    QListWidget* pages_;
    QTextBrowser* text_;
};

}  // namespace burstlens::window
