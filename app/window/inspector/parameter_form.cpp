#include "app/window/inspector/parameter_form.h"

#include <QAction>
#include <QCheckBox>
#include <QComboBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QMenu>
#include <QToolButton>
#include <QToolTip>
#include <QVBoxLayout>
#include <QVariant>
#include <algorithm>
#include <utility>
#include <variant>

#include "app/engine/text.h"
#include "app/inspections/chain.h"
#include "app/inspections/coherence/coherence_inspection.h"
#include "app/inspections/input.h"
#include "app/inspections/result.h"
#include "app/session/open_data.h"
#include "app/window/inspector/parameter_words.h"
#include "app/window/qt_text.h"
#include "widgets/controls/button.h"
#include "widgets/controls/controls.h"
#include "widgets/controls/labels.h"
#include "widgets/controls/slider_scale.h"
#include "widgets/controls/value_slider.h"
#include "widgets/look/painting.h"
#include "widgets/picture/shape_tool.h"

namespace burstlens::window {
namespace {

SliderScale sliderScaleOf(const inspections::Parameter& parameter) {
    return {.minimum = parameter.minimum,
            .maximum = parameter.maximum,
            .decimals = parameter.decimals,
            .sliderMost = parameter.slider.most,
            .sliderLeast = parameter.slider.least,
            .logarithmic = parameter.slider.logarithmic,
            .lowest = parameter.slider.lowest,
            .powersOfTwo = parameter.slider.powersOfTwo};
}

/// What the inspection found for a parameter that is "auto", or 0 until it has.
double foundValue(const inspections::Result* result, const std::string& name) {
    if (result == nullptr || !result->summary().foundValues.contains(name)) return 0;
    return result->summary().foundValues.at(name);
}

}  // namespace

ParameterForm::ParameterForm(Document& document, ShapeEditor& shapes, const Pin* pin)
    : document_(document), shapes_(shapes), pin_(pin) {
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(12);
    connect(&document, &Document::dataChanged, this, &ParameterForm::showValues);
    connect(&document, &Document::parametersChanged, this, &ParameterForm::showValues);
    // After the tab has taken the result up.
    connect(&document, &Document::resultToShow, this, &ParameterForm::showFindings, Qt::QueuedConnection);
    if (pin != nullptr) connect(pin, &Pin::changed, this, &ParameterForm::showFindings);
}

const inspections::Parameters& ParameterForm::holderOf(const std::string& name) const {
    return document_.parameters().has(name) ? document_.parameters() : document_.edits().demo;
}

void ParameterForm::change(const std::string& name, const inspections::ParameterValue& value) {
    if (!isCurrent()) return;
    if (document_.parameters().has(name)) {
        document_.setParameter(name, value);
    } else {
        document_.setDemoParameter(name, value);
    }
}

void ParameterForm::reset(const std::string& name) {
    change(name, holderOf(name).defaultOf(name));
    showValues();
}

void ParameterForm::setParameters(Tab& tab, const std::vector<std::string>& names) {
    std::vector<inspections::Parameter> parameters;
    QStringList labels;
    for (const std::string& name : names) {
        if (holderOf(name).has(name)) labels << tab.labelOf(parameters.emplace_back(holderOf(name).declaration(name)));
    }
    if (isCurrent() && labels == labels_) return showValues();

    // A box that is deleted loses the focus, and would hand in its text for another tab's parameter.
    inspection_ = nullptr;
    for (const Row& row : std::exchange(rows_, {})) delete row.widget;
    tab_ = &tab;
    inspection_ = &document_.inspection();
    demo_ = document_.session().demo();
    labels_ = labels;
    for (qsizetype index = 0; index < labels.size(); ++index) {
        const std::optional<Row> row = makeRow(parameters[index], labels[index]);
        if (!row) continue;
        row->widget->setToolTip(plainToolTip(toQt(row->parameter.help)));
        layout()->addWidget(rows_.emplace_back(*row).widget);
    }
    showValues();
    showFindings();
}

int ParameterForm::shownCount() const {
    return static_cast<int>(std::ranges::count_if(rows_, [](const Row& row) { return !row.widget->isHidden(); }));
}

std::optional<ParameterForm::Row> ParameterForm::makeRow(const inspections::Parameter& parameter,
                                                         const QString& label) {
    if (QWidget* own = tab_->makeControl(parameter)) {
        if (auto* track = own->findChild<Track*>(); track != nullptr && pin_ == nullptr) track->hideDistribution();
        return Row{parameter, own, [] {}};
    }
    if (std::holds_alternative<Size>(parameter.initial)) return makeSize(parameter, label);
    if (std::holds_alternative<double>(parameter.initial)) return makeNumber(parameter, label);
    if (std::holds_alternative<bool>(parameter.initial)) return makeSwitch(parameter, label);
    if (!parameter.choices.empty()) return makeChoice(parameter, label);
    switch (parameter.kind) {
        case inspections::TextKind::Plain: return std::nullopt;
        case inspections::TextKind::Automatic: return makeAutomatic(parameter, label);
        case inspections::TextKind::Source: return makeSource(parameter, label);
        default: return makeText(parameter, label);
    }
}

ParameterForm::Row ParameterForm::makeSize(const inspections::Parameter& parameter, const QString& label) {
    const std::string name = parameter.name;
    auto* slider = new SizeSlider(toQt(name), label, sliderScaleOf(parameter), toQt(parameter.unit));
    connect(slider, &SizeSlider::edited, this, [this, name](int lines, int samples) {
        change(name, Size{lines, samples});
    });
    connect(slider, &SizeSlider::resetWanted, this, [this, name] { reset(name); });
    return {parameter, slider, [this, slider, name] {
                const Size size = std::get<Size>(holderOf(name).value(name));
                slider->setValue(size.lines, size.samples);
            }};
}

ParameterForm::Row ParameterForm::makeNumber(const inspections::Parameter& parameter, const QString& label) {
    const std::string name = parameter.name;
    auto* slider = new ValueSlider(toQt(name), label, sliderScaleOf(parameter), toQt(parameter.unit));
    connect(slider, &ValueSlider::edited, this, [this, name](double value) { change(name, value); });
    connect(slider, &ValueSlider::resetWanted, this, [this, name] { reset(name); });
    return {parameter, slider, [this, slider, name] { slider->setValue(std::get<double>(holderOf(name).value(name))); },
            &slider->track()};
}

/// It shows what the search has found, until the user sets another value. Its button goes back to the search.
ParameterForm::Row ParameterForm::makeAutomatic(const inspections::Parameter& parameter, const QString& label) {
    const std::string name = parameter.name;
    auto* slider = new ValueSlider(toQt(name), label, sliderScaleOf(parameter), toQt(parameter.unit));
    auto* search = new Button(toQt(name + "-auto"),
                              {.text = tr("Search for the %1 again").arg(label.toLower()),
                               .icon = "auto_fix_high",
                               .look = Button::Look::Quiet,
                               .hidesText = true},
                              [this, name] { reset(name); });
    slider->addButton(search);
    connect(slider, &ValueSlider::edited, this, [this, name](double value) { change(name, exactText(value)); });
    connect(slider, &ValueSlider::resetWanted, this, [this, name] { reset(name); });
    return {parameter, slider, [this, slider, search, name] {
                slider->setValue(parseNumber(holderOf(name).text(name)).value_or(foundValue(document_.result(), name)));
                search->setEnabled(!holderOf(name).isDefault(name));
            }};
}

ParameterForm::Row ParameterForm::makeSwitch(const inspections::Parameter& parameter, const QString& label) {
    auto* box = new Switch(label);
    box->setObjectName(toQt(parameter.name));
    connect(box, &QCheckBox::clicked, this, [this, name = parameter.name](bool on) { change(name, on); });
    return {parameter, box, [this, box, parameter] {
                box->setChecked(std::get<bool>(holderOf(parameter.name).value(parameter.name)));
            }};
}

ParameterForm::Row ParameterForm::makeChoice(const inspections::Parameter& parameter, const QString& label) {
    QComboBox* box = makeList(toQt(parameter.name), label);
    for (const std::string& choice : parameter.choices) box->addItem(choiceTitle(choice), toQt(choice));
    connect(box, &QComboBox::activated, this,
            [this, parameter](int index) { change(parameter.name, parameter.choices.at(index)); });
    return {parameter, labelledRow(label, box), [this, box, name = parameter.name] {
                box->setCurrentIndex(box->findData(toQt(holderOf(name).text(name))));
            }};
}

ParameterForm::Row ParameterForm::makeSource(const inspections::Parameter& parameter, const QString& label) {
    QComboBox* box = makeList(toQt(parameter.name), label);
    connect(box, &QComboBox::activated, this,
            [this, box, name = parameter.name] { change(name, fromQt(box->currentData().toString())); });
    return {parameter, labelledRow(label, box, 48),
            [this, box, name = parameter.name] { listSources(*box, holderOf(name).text(name)); }};
}

/// Offers the image itself, a pair's layers from the Coherence tab, and the source that is chosen.
void ParameterForm::listSources(QComboBox& box, const std::string& chosen) const {
    const session::OpenDataPtr& opened = document_.data();
    const bool isComplex = opened && opened->input.first().isComplex();
    QList<std::pair<QString, QVariant>> items{{isComplex ? tr("Amplitude in dB") : tr("The image"), QString()}};
    const auto offer = [&items](const inspections::Chain& chain) {
        const QString title = tr("%1 tab: %2").arg(toQt(chain->inspection->about().title), toQt(chain->layer));
        const std::pair<QString, QVariant> item(title, toQt(inspections::chainText(chain)));
        if (!items.contains(item)) items << item;
        return item.second;
    };
    if (opened && opened->input.pair()) {
        const inspections::Inspection& coherence = inspections::coherenceInspection();
        for (const char* layer : {"coherence", "phase", "secondary-amplitude"})
            offer(inspections::makeChain(coherence, layer, document_.edits().parameters.at(&coherence)));
    }
    const QVariant current = chosen.empty() ? QVariant(QString()) : offer(inspections::parseChain(chosen));
    setItems(box, items, current);
}

ParameterForm::Row ParameterForm::makeText(const inspections::Parameter& parameter, const QString& label) {
    using inspections::TextKind;
    const std::string name = parameter.name;
    auto* edit = new QLineEdit;
    edit->setObjectName(toQt(name));
    edit->setAccessibleName(label);
    edit->setTextMargins(6, 0, 0, 0);
    edit->setMinimumWidth(60);
    edit->setPlaceholderText(parameter.kind == TextKind::File ? tr("None") : tr(parameter.emptyMeans));
    QAction* clear = edit->addAction(iconNamed("close"), QLineEdit::TrailingPosition);
    edit->findChild<QToolButton*>()->setAccessibleName(tr("Clear: %1").arg(label));
    clear->setVisible(false);
    connect(clear, &QAction::triggered, this, [this, name] { reset(name); });
    connect(edit, &QLineEdit::textChanged, this, [this, clear](const QString& text) {
        clear->setVisible(!text.isEmpty());
        hideError();
    });
    connect(edit, &QLineEdit::editingFinished, this, [this, edit, name] { takeText(name, *edit); });
    QWidget* field =
        parameter.kind == TextKind::Typed ? edit : lineUp(Qt::Horizontal, {edit, makeTextButton(parameter)}, 0, 4);
    return {parameter, labelledRow(label, field), [this, edit, name, isPath = parameter.kind == TextKind::File] {
                edit->setText(toQt(holderOf(name).text(name)));
                // A path's end says the most.
                if (!isPath) edit->setCursorPosition(0);
            }};
}

/// The button beside a path browses for a file, and that beside a line or a region draws one.
QWidget* ParameterForm::makeTextButton(const inspections::Parameter& parameter) {
    const std::string name = parameter.name;
    const QString label = toQt(parameter.label).toLower();
    const QString buttonName = toQt(name + "-button");
    if (parameter.kind == inspections::TextKind::File) {
        return new Button(
            buttonName, {.text = tr("Choose the %1").arg(label), .icon = "folder_open", .hidesText = true},
            [this, name, label] {
                const QString path =
                    QFileDialog::getOpenFileName(this, tr("Choose the %1").arg(label), toQt(holderOf(name).text(name)));
                if (!path.isEmpty()) change(name, fromQt(path));
            });
    }
    const auto draw = [this, name](ShapeTool::Shape shape) {
        return [this, name, shape] { shapes_.drawParameter(name, shape); };
    };
    const Button::Face face{.text = tr("Draw on the picture: %1").arg(label), .icon = "edit", .hidesText = true};
    if (parameter.kind == inspections::TextKind::Line)
        return new Button(buttonName, face, draw(ShapeTool::Shape::Line));
    if (parameter.kind == inspections::TextKind::Place)
        return new Button(buttonName, {.text = tr("Click the %1").arg(label), .icon = "place", .hidesText = true},
                          draw(ShapeTool::Shape::Point));
    auto* button = new Button(buttonName, face);
    button->setMenu(new QMenu(button));
    addCommand(button->menu(), tr("Draw a rectangle"), {}, draw(ShapeTool::Shape::Rectangle));
    addCommand(button->menu(), tr("Draw a polygon"), {}, draw(ShapeTool::Shape::Polygon));
    return button;
}

void ParameterForm::takeText(const std::string& name, QLineEdit& edit) {
    try {
        change(name, fromQt(edit.text().trimmed()));
    } catch (const InvalidArgument& error) {
        QToolTip::showText(edit.mapToGlobal(edit.rect().bottomLeft()), plainToolTip(toQt(error.what())), &edit);
        showsError_ = true;
    }
}

void ParameterForm::hideError() {
    if (std::exchange(showsError_, false)) QToolTip::hideText();
}

void ParameterForm::showValues() {
    hideError();
    if (!isCurrent() || !document_.data()) return;
    const inspections::Input& input = document_.data()->input;
    for (const Row& row : rows_) {
        const inspections::Parameter& parameter = row.parameter;
        const inspections::Parameters& holder = holderOf(parameter.name);
        row.refresh();
        const bool isUnavailable = parameter.whyUnavailable && !parameter.whyUnavailable(input).empty();
        const bool isUnused = !holder.whyUnused(parameter.name, input).empty() && holder.isDefault(parameter.name);
        row.widget->setVisible(holder.whyIdle(parameter.name).empty() && !isUnavailable && !isUnused);
    }
}

void ParameterForm::showFindings() {
    if (!isCurrent()) return;
    for (const Row& row : rows_) {
        const std::string& name = row.parameter.name;
        if (row.parameter.kind == inspections::TextKind::Automatic) row.refresh();
        if (row.track == nullptr || pin_ == nullptr || row.widget->isHidden() || !document_.parameters().has(name))
            continue;
        std::optional<Distribution> distribution = tab_->distribution(row.parameter);
        if (!distribution) continue;
        if (pin_->variant() != nullptr && pin_->parameters().value(name) != document_.parameters().value(name))
            distribution->marks.insert(distribution->marks.begin(),
                                       {std::get<double>(pin_->parameters().value(name)), "A"});
        row.track->setDistribution(distribution);
    }
}

}  // namespace burstlens::window
