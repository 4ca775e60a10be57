#include "app/window/gallery/gallery.h"

#include <QDesktopServices>
#include <QEvent>
#include <QFrame>
#include <QItemSelectionModel>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QListView>
#include <QModelIndex>
#include <QPixmap>
#include <QScrollArea>
#include <QSplitter>
#include <QStringList>
#include <QVBoxLayout>
#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "app/engine/context.h"
#include "app/engine/text.h"
#include "app/qa/delivery.h"
#include "app/qa/judging.h"
#include "app/qa/reviews.h"
#include "app/session/settings.h"
#include "app/window/qt_text.h"
#include "app/window/workers.h"
#include "widgets/controls/button.h"
#include "widgets/controls/controls.h"
#include "widgets/controls/labels.h"
#include "widgets/look/numbers.h"

namespace burstlens::window {
namespace {

std::vector<Fact> factsOf(const qa::QaItem& item) {
    std::vector<Fact> facts{{"Path", item.path}, {"Status", qa::statusNames.at(static_cast<std::size_t>(item.status))}};
    for (const std::string& reason : item.reasons) facts.push_back({"Reason", reason});
    for (const std::string& note : item.notes) facts.push_back({"Remark", note});
    for (const auto& [name, value] : item.measures) {
        if (const std::string title = qa::measureTitle(name); !title.empty())
            facts.push_back({title, fromQt(numberText(value))});
    }
    return facts;
}

}  // namespace

Gallery::Gallery(const WindowParts& parts)
    : parts_(parts),
      list_(new QListView),
      counts_(heading()),
      picture_(new QLabel),
      facts_(new FactList),
      note_(new QLineEdit),
      unsaved_(new Banner(Banner::Failure)) {
    unsaved_->setObjectName("unsaved");
    list_->setObjectName("gallery");
    list_->setAccessibleName(tr("Checked items"));
    list_->setViewMode(QListView::IconMode);
    list_->setResizeMode(QListView::Adjust);
    list_->setMovement(QListView::Static);
    list_->setUniformItemSizes(true);
    list_->setSpacing(5);
    list_->setFrameShape(QFrame::NoFrame);
    list_->setTextElideMode(Qt::ElideMiddle);
    list_->setModel(&model_);
    list_->installEventFilter(this);
    setFocusProxy(list_);
    auto* splitter = new QSplitter;
    splitter->addWidget(list_);
    splitter->addWidget(makeDetails());
    splitter->setSizes({2500, 1000});
    auto* layout = new QVBoxLayout(this);
    QWidget* report = new Button("report", {.text = tr("Open the report"), .icon = "description"}, [this] {
        finishSummaries();
        QDesktopServices::openUrl(fileUrl(session::resolvedPath("report.html", model_.results().folder())));
    });
    layout->addWidget(lineUp(Qt::Horizontal, {counts_, report}, 0));
    layout->addWidget(unsaved_);
    layout->addWidget(splitter, 1);

    connect(list_->selectionModel(), &QItemSelectionModel::currentChanged, this, &Gallery::showItem);
    connect(list_, &QListView::doubleClicked, this, &Gallery::openItem);
    connect(note_, &QLineEdit::editingFinished, this, [this] {
        if (notedRow_ >= 0 && note_->isModified()) review(notedRow_, {.note = fromQt(note_->text())});
        note_->setModified(false);
    });
    connect(note_, &QLineEdit::returnPressed, list_, qOverload<>(&QWidget::setFocus));
    // The file is polled, because a change from another machine on a shared disk sends no notification.
    connect(&reviewsPoll_, &QTimer::timeout, this, [this] {
        parts_.workers.attempt([this] {
            if (model_.followOtherWindows()) showReviews();
        });
    });
    reviewsPoll_.start(500);
    pause_.setSingleShot(true);
    connect(&pause_, &QTimer::timeout, this, [this] {
        parts_.workers.compute(Workers::Reviewing,
                               [this, results = model_.results()](Context&, const Workers::Post& post) {
                                   results.refreshSummaries();
                                   post([this] { summariesAreStale_ = pause_.isActive(); });
                               });
    });
}

Gallery::~Gallery() {
    finishSummaries();
    note_->disconnect(this);
}

QWidget* Gallery::makeDetails() {
    note_->setObjectName("note");
    note_->setAccessibleName(tr("Note"));
    note_->setPlaceholderText(tr("Note (N)"));
    picture_->setAlignment(Qt::AlignCenter);
    const auto pair = [](Button* left, Button* right) {
        for (Button* button : {left, right}) button->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
        return lineUp(Qt::Horizontal, {left, right}, -1, 4);
    };
    QWidget* buttons = lineUp(Qt::Vertical,
                              {pair(new Button("accept", {.text = tr("Accept (A)")}, [this] { decide("accept"); }),
                                    new Button("reject", {.text = tr("Reject (R)")}, [this] { decide("reject"); })),
                               pair(new Button("undecide", {.text = tr("Undecided (U)")}, [this] { decide(""); }),
                                    new Button("inspect", {.text = tr("Open (Enter)")}, [this] { openItem(); }))},
                              -1, 4);
    for (QWidget* button : buttons->findChildren<QWidget*>()) button->setFocusPolicy(Qt::NoFocus);
    auto* scroll = new QScrollArea;
    scroll->setWidget(lineUp(Qt::Vertical, {buttons, note_, picture_, facts_}, 4, 8));
    scroll->widget()->setContentsMargins(6, 0, 6, 0);
    scroll->setWidgetResizable(true);
    scroll->setFrameShape(QFrame::NoFrame);
    scroll->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    scroll->setMinimumWidth(288);
    return scroll;
}

void Gallery::finishSummaries() {
    emit note_->editingFinished();
    pause_.stop();
    if (std::exchange(summariesAreStale_, false))
        parts_.workers.attempt([this] { model_.results().refreshSummaries(); });
}

void Gallery::open(const std::string& folder) {
    finishSummaries();
    if (!parts_.workers.attempt([&] { model_.open(folder); })) return;
    notedRow_ = -1;
    unsaved_->setText({});
    list_->setCurrentIndex(model_.index(0));
    showItem();
    emit opened(toQt(folder));
}

void Gallery::run(const qa::Check& check) {
    finishSummaries();
    parts_.workers.compute(Workers::Checking, [this, check](Context& context, const Workers::Post& post) {
        qa::runCheck(check, context);
        post([this, folder = check.results] { open(folder); });
    });
}

int Gallery::row() const { return list_->currentIndex().row(); }

void Gallery::showItem() {
    emit note_->editingFinished();
    notedRow_ = row();
    picture_->setPixmap(row() < 0 ? QPixmap() : model_.thumbnail(row()));
    facts_->setRows(toQt(row() < 0 ? std::vector<Fact>() : factsOf(delivery().items.at(row()))));
    showReviews();
}

void Gallery::showReviews() {
    QStringList counts;
    for (std::size_t status = qa::statusNames.size(); status-- > 0;)
        counts
            << QString("%1 %2").arg(delivery().count(static_cast<qa::Status>(status))).arg(qa::statusNames.at(status));
    const auto& items = delivery().items;
    const auto decided =
        std::count_if(items.begin(), items.end(), [](const qa::QaItem& item) { return !item.review.decision.empty(); });
    counts_->setText(tr("%1.  %2 of %3 decided.").arg(counts.join(", ")).arg(decided).arg(items.size()));
    const QString note = row() < 0 ? "" : toQt(items.at(row()).review.note);
    // A note that is being typed stays.
    if (!note_->isModified() && note_->text() != note) note_->setText(note);
}

void Gallery::openItem() {
    if (row() >= 0 && parts_.mayLeave())
        parts_.workers.attempt([this] {
            parts_.document.openWorkspace(qa::workspaceOf(delivery().items.at(row()), delivery(), model_.results()));
        });
}

void Gallery::review(int at, const qa::ReviewChange& change) {
    try {
        model_.changeReview(at, change);
    } catch (const std::exception& error) {
        const QString sentence =
            change.decision ? tr("Your decision on %1 is not saved. %2") : tr("Your note on %1 is not saved. %2");
        unsaved_->setText(sentence.arg(model_.index(at).data().toString(), toQt(error.what())));
        unsavedRow_ = at;
        return;
    }
    if (at == unsavedRow_) unsaved_->setText({});
    summariesAreStale_ = true;
    pause_.start(1000);
}

void Gallery::decide(const std::string& decision) {
    if (row() < 0) return;
    emit note_->editingFinished();
    review(row(), {.decision = decision});
    showItem();
}

bool Gallery::eventFilter(QObject*, QEvent* event) {
    if (event->type() != QEvent::KeyPress ||
        static_cast<QKeyEvent*>(event)->modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier))
        return false;
    switch (const int key = static_cast<QKeyEvent*>(event)->key(); key) {
        case Qt::Key_A: decide("accept"); break;
        case Qt::Key_R: decide("reject"); break;
        case Qt::Key_U: decide(""); break;
        case Qt::Key_N: note_->setFocus(); break;
        case Qt::Key_Return:
        case Qt::Key_Enter: openItem(); break;
        // On past the end of a row.
        case Qt::Key_Left:
        case Qt::Key_Right:
            if (const QModelIndex next = model_.index(row() + (key == Qt::Key_Left ? -1 : 1)); next.isValid())
                list_->setCurrentIndex(next);
            break;
        default: return false;
    }
    return true;
}

}  // namespace burstlens::window
