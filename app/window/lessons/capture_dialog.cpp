#include "app/window/lessons/capture_dialog.h"

#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QDir>
#include <QFileInfo>
#include <QFormLayout>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QStringList>
#include <QVariant>
#include <QWidget>
#include <algorithm>
#include <array>
#include <string>

#include "app/demos/demos.h"
#include "app/inspections/parameters.h"
#include "app/session/lesson.h"
#include "app/session/lesson_capture.h"
#include "app/window/document.h"
#include "app/window/lessons/lesson_files.h"
#include "app/window/qt_text.h"
#include "app/window/tabs/tab.h"
#include "widgets/controls/controls.h"
#include "widgets/controls/labels.h"
#include "widgets/plot/card.h"

namespace burstlens::window {
namespace {

class CaptureDialog : public QDialog {
public:
    CaptureDialog(const WindowParts& parts, const Workbench& workbench, const QString& lesson)
        : QDialog(parts.window),
          lesson_(new QComboBox),
          title_(new QLineEdit),
          text_(new QPlainTextEdit),
          formula_(new QLineEdit),
          sliders_{makeList("first-slider", tr("First slider")), makeList("second-slider", tr("Second slider"))},
          plot_(makeList("step-plot", tr("Plot"))) {
        setWindowTitle(tr("Capture a step"));
        setMinimumWidth(520);
        lesson_->setEditable(true);
        for (const QString& path : ownLessons()) lesson_->addItem(QFileInfo(path).completeBaseName());
        lesson_->setCurrentText(lesson.isEmpty() ? tr("My lesson") : lesson);
        text_->setTabChangesFocus(true);
        listSliders(parts.document, workbench.tab());
        plot_->addItem(tr("None"), QString());
        for (const Card* card : workbench.tab().cards()) {
            plot_->addItem(card->title(), card->body()->objectName());
            if (card == workbench.cardOnStage()) plot_->setCurrentIndex(plot_->count() - 1);
        }

        auto* form = new QFormLayout(this);
        form->addRow(
            dimLabel(tr("The step keeps the data, the tab, its settings, the layer with its colours, and the view. It "
                        "is added at the end of the lesson. A new name starts a new lesson.")));
        const auto addRow = [form](const QString& name, const QString& label, QWidget* field) {
            field->setObjectName(name);
            field->setAccessibleName(label);
            form->addRow(label, field);
        };
        addRow("step-lesson", tr("Lesson"), lesson_);
        addRow("step-title", tr("Step's title"), title_);
        addRow("step-text", tr("Text"), text_);
        addRow("step-formula", tr("Formula"), formula_);
        for (QComboBox* box : {sliders_[0], sliders_[1], plot_}) form->addRow(box->accessibleName(), box);
        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Save | QDialogButtonBox::Cancel);
        form->addRow(buttons);
        buttons->button(QDialogButtonBox::Save)->setText(tr("Add the step"));
        const auto enable = [this, buttons] {
            buttons->button(QDialogButtonBox::Save)
                ->setEnabled(!title_->text().trimmed().isEmpty() && !this->lesson().isEmpty());
        };
        enable();
        connect(title_, &QLineEdit::textChanged, this, enable);
        connect(lesson_, &QComboBox::currentTextChanged, this, enable);
        connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        title_->setFocus();
    }

    QString lesson() const { return lesson_->currentText().simplified(); }

    session::LessonStep step() const {
        session::LessonStep step{.title = fromQt(title_->text().simplified()),
                                 .text = fromQt(text_->toPlainText().trimmed()),
                                 .formula = fromQt(formula_->text().simplified()),
                                 .plot = fromQt(plot_->currentData().toString())};
        for (const QComboBox* box : sliders_) {
            const std::string name = fromQt(box->currentData().toString());
            if (!name.empty() && std::ranges::count(step.sliders, name) == 0) step.sliders.push_back(name);
        }
        return step;
    }

private:
    /// Suggests the settings that the user has changed.
    void listSliders(const Document& document, const Tab& tab) {
        QList<std::pair<QString, QVariant>> items{{tr("None"), QString()}};
        QStringList changed;
        for (const inspections::Parameters* holder : {&document.parameters(), &document.edits().demo}) {
            for (const inspections::Parameter& parameter : holder->declared()) {
                if (!parameter.inForm || !holder->whyIdle(parameter.name).empty()) continue;
                items.emplace_back(tab.labelOf(parameter), toQt(parameter.name));
                if (!holder->isDefault(parameter.name) && holder == &document.parameters())
                    changed << toQt(parameter.name);
            }
        }
        for (std::size_t index = 0; index < sliders_.size(); ++index)
            setItems(*sliders_.at(index), items, changed.value(static_cast<qsizetype>(index)));
    }

    QComboBox* lesson_;
    QLineEdit* title_;
    QPlainTextEdit* text_;
    QLineEdit* formula_;
    std::array<QComboBox*, session::mostStepSliders> sliders_;
    QComboBox* plot_;
};

}  // namespace

void captureStep(const WindowParts& parts, const Workbench& workbench, QString& lesson) {
    CaptureDialog dialog(parts, workbench, lesson);
    // What was typed stays in the dialog until it has been written.
    while (dialog.exec() == QDialog::Accepted) {
        lesson = dialog.lesson();
        session::LessonStep step = dialog.step();
        step.shown = parts.workspace();
        step.shown.view.layers[parts.document.inspection().about().name] = parts.picture.shownLayer().id;
        step.style = parts.picture.style();
        const QString path = QDir(ownLessonFolder()).filePath(QString(lesson).replace('/', '-') + ".lesson");
        QDir().mkpath(ownLessonFolder());
        if (parts.workers.attempt(
                [&] { session::appendStep(fromQt(path), fromQt(lesson), step, demos::allDemos()); })) {
            emit parts.document.announced(QObject::tr("Added the step. The lesson is under Lessons > Your lessons > %1")
                                              .arg(QFileInfo(path).completeBaseName()));
            return;
        }
    }
}

}  // namespace burstlens::window
