#include "app/window/parameter_panel.h"

#include <QCheckBox>
#include <QFormLayout>

#include "app/window/qt_text.h"
#include "widgets/labels.h"
#include "widgets/value_slider.h"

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

ParameterPanel::ParameterPanel(Document& document, QWidget* parent)
    : QScrollArea(parent),
      document_(document),
      form_(new QFormLayout),
      facts_(new FactList),
      verdict_(new Banner(Banner::Note)),
      warnings_(new Banner(Banner::Warning)) {
    auto* content = new QWidget;
    auto* layout = new QVBoxLayout(content);
    layout->addLayout(form_);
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

    connect(&document, &Document::inspectionChanged, this, &ParameterPanel::makeForm);
    connect(&document, &Document::sceneChanged, this, &ParameterPanel::showValues);
    connect(&document, &Document::parametersChanged, this, &ParameterPanel::showValues);
    connect(&document, &Document::resultChanged, this, &ParameterPanel::showResult);
    makeForm();
}

void ParameterPanel::makeForm() {
    refreshers_.clear();
    while (form_->rowCount() > 0) form_->removeRow(0);
    for (const Parameter& parameter : document_.inspection().about().parameters) {
        if (!parameter.inForm) continue;
        if (std::holds_alternative<Size>(parameter.initial)) addSize(parameter);
        if (std::holds_alternative<double>(parameter.initial)) addNumber(parameter);
        if (std::holds_alternative<bool>(parameter.initial)) addSwitch(parameter);
    }
    showValues();
}

void ParameterPanel::addSize(const Parameter& parameter) {
    for (const auto& [side, word] : {std::pair(&Size::lines, "lines"), std::pair(&Size::samples, "samples")}) {
        auto* slider = new ValueSlider(toQt(parameter.name + '-' + word), parameter.minimum, parameter.maximum, 0);
        slider->setToolTip(toQt(parameter.help));
        form_->addRow(toQt(parameter.label + ' ' + word), slider);
        connect(slider, &ValueSlider::edited, this, [this, name = parameter.name, member = side](double value) {
            Size size = document_.parameters().size(name);
            size.*member = qRound(value);
            document_.setParameter(name, size);
        });
        refreshers_.emplace_back([this, slider, name = parameter.name, member = side] {
            slider->setValue(document_.parameters().size(name).*member);
        });
    }
}

void ParameterPanel::addNumber(const Parameter& parameter) {
    auto* slider = new ValueSlider(toQt(parameter.name), parameter.minimum, parameter.maximum, parameter.decimals);
    slider->setToolTip(toQt(parameter.help));
    form_->addRow(toQt(parameter.label), slider);
    connect(slider, &ValueSlider::edited, this,
            [this, name = parameter.name](double value) { document_.setParameter(name, value); });
    refreshers_.emplace_back(
        [this, slider, name = parameter.name] { slider->setValue(document_.parameters().number(name)); });
}

void ParameterPanel::addSwitch(const Parameter& parameter) {
    auto* box = new QCheckBox(toQt(parameter.label));
    box->setObjectName(toQt(parameter.name));
    form_->addRow(box);
    connect(box, &QCheckBox::clicked, this,
            [this, name = parameter.name](bool on) { document_.setParameter(name, on); });
    refreshers_.emplace_back([this, box, parameter] {
        const std::string why =
            document_.scene() ? document_.inspection().whyUnavailable(*document_.scene(), parameter.name) : "";
        box->setChecked(document_.parameters().isOn(parameter.name));
        box->setEnabled(why.empty());
        box->setToolTip(plainToolTip(toQt(why.empty() ? parameter.help : why)));
    });
}

void ParameterPanel::showValues() {
    widget()->setEnabled(document_.scene() && document_.refusal().empty());
    for (const auto& refresh : refreshers_) refresh();
}

void ParameterPanel::showResult() {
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
