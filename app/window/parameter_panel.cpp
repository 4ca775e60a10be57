#include "app/window/parameter_panel.h"

#include <QBoxLayout>

#include "app/window/parameter_form.h"
#include "app/window/qt_text.h"
#include "widgets/labels.h"

namespace burstlens {
namespace {

QLabel* heading(const QString& text) {
    auto* label = new QLabel(text);
    QFont bold = label->font();
    bold.setBold(true);
    label->setFont(bold);
    return label;
}

}  // namespace

ParameterPanel::ParameterPanel(Document& document, ShapeEditor& shapes, QWidget* parent)
    : QScrollArea(parent),
      document_(document),

      facts_(new FactList),
      verdict_(new Banner(Banner::Note)),
      warnings_(new Banner(Banner::Warning)) {
    auto* content = new QWidget;
    auto* layout = new QVBoxLayout(content);
    layout->addWidget(new ParameterForm(document, &shapes));
    layout->addSpacing(6);
    layout->addWidget(heading(tr("Result")));
    for (QWidget* widget : std::initializer_list<QWidget*>{verdict_, warnings_, facts_}) layout->addWidget(widget);
    layout->addStretch();
    verdict_->setObjectName("verdict");
    setWidget(content);
    setWidgetResizable(true);
    setFrameShape(QFrame::NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setMinimumWidth(260);

    connect(&document, &Document::resultChanged, this, &ParameterPanel::showResult);
    showResult();
}

void ParameterPanel::showResult() {
    widget()->setEnabled(document_.scene() && document_.refusal().empty());
    const Result none;
    const Result& result = document_.result() != nullptr ? *document_.result() : none;
    std::vector<std::string> warnings = result.warnings;
    std::erase(warnings, result.verdict);
    facts_->setFacts(toQt(result.facts));
    verdict_->setText(toQt(result.verdict));
    warnings_->setText(toQt(joined(warnings, "\n")));
    // Numbers of earlier parameters stay, greyed, until the new ones come.
    for (QWidget* shown : std::initializer_list<QWidget*>{verdict_, warnings_, facts_})
        shown->setEnabled(document_.resultIsCurrent());
}

}  // namespace burstlens
