#include "app/window/parameter_panel.h"

#include <QBoxLayout>

#include "app/window/parameter_form.h"
#include "app/window/qt_text.h"
#include "widgets/labels.h"

namespace burstlens::window {

ParameterPanel::ParameterPanel(Document& document, Pin& pin, ShapeEditor& shapes, QWidget* parent)
    : QScrollArea(parent),
      document_(document),
      pin_(pin),
      pinnedHeading_(heading(tr("Where A differs"))),
      pinned_(new FactList),
      facts_(new FactList),
      verdict_(new Banner(Banner::Note)),
      warnings_(new Banner(Banner::Warning)) {
    auto* content = new QWidget;
    auto* layout = new QVBoxLayout(content);
    layout->addWidget(new ParameterForm(document, &shapes));
    layout->addSpacing(6);
    layout->addWidget(heading(tr("Result")));
    for (QWidget* widget : std::initializer_list<QWidget*>{verdict_, warnings_, facts_, pinnedHeading_, pinned_})
        layout->addWidget(widget);
    layout->addStretch();
    verdict_->setObjectName("verdict");
    pinned_->setObjectName("pinned");
    setWidget(content);
    setWidgetResizable(true);
    setFrameShape(QFrame::NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setMinimumWidth(260);

    connect(&document, &Document::resultToShow, this, &ParameterPanel::showResult);
    connect(&pin, &Pin::resultChanged, this, &ParameterPanel::showResult);
    showResult();
}

void ParameterPanel::showResult() {
    widget()->setEnabled(document_.canInspect());
    const inspections::Summary none;
    const inspections::Summary& summary = document_.result() != nullptr ? document_.result()->summary() : none;
    std::vector<std::string> warnings = summary.warnings;
    std::erase(warnings, summary.verdict);  // It has a banner of its own.
    facts_->setFacts(toQt(summary.facts));
    pinned_->setFacts(toQt(pin_.differences()));
    pinnedHeading_->setVisible(pin_.variant() != nullptr);
    verdict_->setText(toQt(summary.verdict));
    warnings_->setText(toQt(joined(warnings, "\n")));
    // Numbers of earlier parameters stay, greyed, until the new ones come.
    for (QWidget* shown : std::initializer_list<QWidget*>{verdict_, warnings_, facts_})
        shown->setEnabled(document_.resultIsCurrent());
}

}  // namespace burstlens::window
