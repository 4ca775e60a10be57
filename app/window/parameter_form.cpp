#include "app/window/parameter_form.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QMenu>
#include <QToolButton>
#include <QToolTip>

#include "app/inspections/chain.h"
#include "app/inspections/coherence/coherence_inspection.h"
#include "app/window/qt_text.h"
#include "widgets/controls.h"
#include "widgets/labels.h"
#include "widgets/value_slider.h"

namespace burstlens::window {
namespace {

ValueSlider::Scale scaleOf(const inspections::Parameter& parameter) {
    return {.minimum = parameter.minimum,
            .maximum = parameter.maximum,
            .decimals = parameter.decimals,
            .sliderMost = parameter.slider.most,
            .logarithmic = parameter.slider.logarithmic,
            .negative = parameter.slider.negative};
}

QComboBox* makeBox(const inspections::Parameter& parameter) {
    auto* box = new QComboBox;
    box->setObjectName(toQt(parameter.name));
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    return box;
}

/// What the inspection found for a parameter that is "auto", or 0 until it has.
double foundValue(const inspections::Result* result, const std::string& name) {
    if (result == nullptr || !result->summary().foundValues.contains(name)) return 0;
    return result->summary().foundValues.at(name);
}

}  // namespace

ParameterForm::ParameterForm(Document& document, ShapeEditor* shapes)
    : document_(document), shapes_(shapes), form_(new QFormLayout(this)) {
    form_->setContentsMargins({});
    form_->setVerticalSpacing(4);
    if (isForDemo()) {
        connect(&document, &Document::dataChanged, this, &ParameterForm::rebuild);
    } else {
        connect(&document, &Document::inspectionChanged, this, &ParameterForm::rebuild);
    }
    connect(&document, &Document::resultChanged, this, [this] {
        for (const Row& row : rows_) {
            if (row.parameter.kind == inspections::TextKind::Automatic) row.refresh();
        }
    });
    connect(&document, &Document::dataChanged, this, &ParameterForm::showValues);
    connect(&document, &Document::parametersChanged, this, &ParameterForm::showValues);
    rebuild();
}

void ParameterForm::change(const std::string& name, const inspections::ParameterValue& value) {
    if (isForDemo()) {
        document_.setDemoParameter(name, value);
    } else {
        document_.setParameter(name, value);
    }
}

void ParameterForm::rebuild() {
    rows_.clear();
    while (form_->rowCount() > 0) form_->removeRow(0);
    if (isForDemo() && document_.session().demo() == nullptr) return;
    addControls(false);
    if (std::ranges::any_of(values().declared(), &inspections::Parameter::advanced)) {
        addAdvancedSwitch();
        addControls(true);
    }
    showValues();
}

void ParameterForm::addControls(bool advanced) {
    const std::vector<inspections::Parameter>& all = values().declared();
    for (std::size_t index = 0; index < all.size(); ++index) {
        const inspections::Parameter& parameter = all[index];
        if (!parameter.inForm || parameter.advanced != advanced) continue;
        addControl(parameter);
        const bool nextIsAutomatic = index + 1 < all.size() && all[index + 1].kind == inspections::TextKind::Automatic;
        if (parameter.kind == inspections::TextKind::Automatic && !nextIsAutomatic) addAutoButton(parameter);
    }
}

void ParameterForm::addControl(const inspections::Parameter& parameter) {
    if (std::holds_alternative<Size>(parameter.initial)) {
        addSize(parameter);
    } else if (std::holds_alternative<double>(parameter.initial)) {
        addNumber(parameter);
    } else if (std::holds_alternative<bool>(parameter.initial)) {
        addSwitch(parameter);
    } else if (!parameter.choices.empty()) {
        addChoice(parameter);
    } else if (parameter.kind == inspections::TextKind::Automatic) {
        addAutomatic(parameter);
    } else if (parameter.kind == inspections::TextKind::Source) {
        addSource(parameter);
    } else if (parameter.kind != inspections::TextKind::Plain) {
        addText(parameter);
    }
}

void ParameterForm::addAdvancedSwitch() {
    auto* more = new QCheckBox(tr("More parameters"));
    more->setObjectName("advanced");
    more->setChecked(showsAdvanced_);
    form_->addRow(more);
    connect(more, &QCheckBox::toggled, this, [this](bool on) {
        showsAdvanced_ = on;
        showValues();
    });
}

void ParameterForm::addRow(const inspections::Parameter& parameter, const QString& label, QWidget* field,
                           std::function<void()> refresh) {
    field->setToolTip(plainToolTip(toQt(parameter.help)));
    if (label.isEmpty()) {
        form_->addRow(field);
    } else {
        form_->addRow(label, field);
    }
    rows_.push_back({.parameter = parameter, .field = field, .refresh = std::move(refresh)});
}

void ParameterForm::addSize(const inspections::Parameter& parameter) {
    const auto size = [this, name = parameter.name] { return std::get<Size>(values().value(name)); };
    const auto addSide = [&](int Size::*side, const char* word) {
        auto* slider = new ValueSlider(toQt(parameter.name + '-' + word),
                                       {.minimum = parameter.minimum, .maximum = parameter.maximum});
        connect(slider, &ValueSlider::edited, this, [this, size, side, name = parameter.name](double value) {
            Size changed = size();
            changed.*side = qRound(value);
            change(name, changed);
        });
        addRow(parameter, toQt(parameter.label + ' ' + word), slider, [=] { slider->setValue(size().*side); });
    };
    addSide(&Size::lines, "lines");
    addSide(&Size::samples, "samples");
}

void ParameterForm::addNumber(const inspections::Parameter& parameter) {
    auto* slider = new ValueSlider(toQt(parameter.name), scaleOf(parameter));
    connect(slider, &ValueSlider::edited, this, [this, name = parameter.name](double value) { change(name, value); });
    addRow(parameter, toQt(parameter.label), slider,
           [this, slider, name = parameter.name] { slider->setValue(std::get<double>(values().value(name))); });
}

void ParameterForm::addAutomatic(const inspections::Parameter& parameter) {
    auto* slider = new ValueSlider(toQt(parameter.name), scaleOf(parameter));
    connect(slider, &ValueSlider::edited, this,
            [this, name = parameter.name](double value) { change(name, exactText(value)); });
    addRow(parameter, toQt(parameter.label), slider, [this, slider, name = parameter.name] {
        slider->setValue(parseNumber(values().text(name)).value_or(foundValue(document_.result(), name)));
    });
}

/// The button sets every row above it that can be "auto" back to that.
void ParameterForm::addAutoButton(const inspections::Parameter& above) {
    const inspections::ParameterValue automaticValue = std::string(inspections::automatic);
    std::vector<std::string> names;
    for (const Row& row : rows_) {
        if (row.parameter.initial == automaticValue) names.push_back(row.parameter.name);
    }
    QAbstractButton* button = makeButton("auto", tr("Auto"), [this, names, automaticValue] {
        for (const std::string& name : names) change(name, automaticValue);
    });
    addRow({.name = above.name, .help = "Go back to what the search finds"}, " ", button, [this, button, names] {
        const auto isAutomatic = [this](const std::string& name) { return values().isDefault(name); };
        button->setEnabled(!std::ranges::all_of(names, isAutomatic));
    });
}

void ParameterForm::addSwitch(const inspections::Parameter& parameter) {
    auto* box = new QCheckBox(toQt(parameter.label));
    box->setObjectName(toQt(parameter.name));
    connect(box, &QCheckBox::clicked, this, [this, name = parameter.name](bool on) { change(name, on); });
    addRow(parameter, {}, box, [this, box, parameter] {
        const session::OpenDataPtr& opened = document_.data();
        const std::string why = opened && parameter.whyUnavailable ? parameter.whyUnavailable(opened->input) : "";
        box->setChecked(std::get<bool>(values().value(parameter.name)));
        box->setEnabled(why.empty());
        box->setToolTip(plainToolTip(toQt(why.empty() ? parameter.help : why)));
    });
}

void ParameterForm::addChoice(const inspections::Parameter& parameter) {
    QComboBox* box = makeBox(parameter);
    for (const std::string& choice : parameter.choices) box->addItem(toQt(choice));
    connect(box, &QComboBox::activated, this,
            [this, parameter](int index) { change(parameter.name, parameter.choices.at(index)); });
    addRow(parameter, toQt(parameter.label), box,
           [this, box, name = parameter.name] { box->setCurrentText(toQt(values().text(name))); });
}

void ParameterForm::addSource(const inspections::Parameter& parameter) {
    QComboBox* box = makeBox(parameter);
    connect(box, &QComboBox::activated, this,
            [this, box, name = parameter.name] { change(name, fromQt(box->currentData().toString())); });
    addRow(parameter, toQt(parameter.label), box,
           [this, box, name = parameter.name] { listSources(*box, values().text(name)); });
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

void ParameterForm::addText(const inspections::Parameter& parameter) {
    const std::string name = parameter.name;
    const bool isTyped = parameter.kind == inspections::TextKind::Typed;
    auto* edit = new QLineEdit;
    edit->setObjectName(toQt(name));
    edit->setClearButtonEnabled(true);
    edit->setPlaceholderText(isTyped ? tr("Auto") : tr("None"));
    connect(edit, &QLineEdit::editingFinished, this, [this, edit, name] { takeText(name, *edit); });
    connect(edit, &QLineEdit::textChanged, this, &ParameterForm::hideError);
    connect(edit, &QLineEdit::textEdited, this, [this, edit, name](const QString& text) {
        if (text.isEmpty()) takeText(name, *edit);
    });
    QWidget* field = isTyped ? edit : lineUp(Qt::Horizontal, {edit, makeTextButton(parameter)}, 0, 4);
    addRow(parameter, toQt(parameter.label), field, [this, edit, name] { edit->setText(toQt(values().text(name))); });
}

/// The button beside a path browses for a file, and that beside a line or a region draws one.
QWidget* ParameterForm::makeTextButton(const inspections::Parameter& parameter) {
    const std::string name = parameter.name;
    const QString buttonName = toQt(name + "-button");
    if (parameter.kind == inspections::TextKind::File) {
        return makeButton(buttonName, tr("File…"), [this, name, label = toQt(parameter.label)] {
            const QString path = QFileDialog::getOpenFileName(this, label, toQt(values().text(name)));
            if (!path.isEmpty()) change(name, fromQt(path));
        });
    }
    if (parameter.kind == inspections::TextKind::Line)
        return makeButton(buttonName, tr("Draw"),
                          [this, name] { shapes_->drawParameter(name, ShapeTool::Shape::Line); });
    auto* button = new QToolButton;
    button->setObjectName(buttonName);
    button->setText(tr("Draw"));
    button->setMenu(new QMenu(button));
    button->setPopupMode(QToolButton::InstantPopup);
    addCommand(button->menu(), tr("Rectangle"), {},
               [this, name] { shapes_->drawParameter(name, ShapeTool::Shape::Rectangle); });
    addCommand(button->menu(), tr("Polygon"), {},
               [this, name] { shapes_->drawParameter(name, ShapeTool::Shape::Polygon); });
    return button;
}

void ParameterForm::takeText(const std::string& name, QLineEdit& edit) {
    // A box that is being removed loses the focus, by which time its name may belong to another tab's parameter.
    if (rows_.empty()) return;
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
    for (Row& row : rows_) {
        row.refresh();
        const bool shown = values().whyIdle(row.parameter.name).empty() && (showsAdvanced_ || !row.parameter.advanced);
        if (std::exchange(row.isShown, shown) != shown) form_->setRowVisible(row.field, shown);
    }
}

}  // namespace burstlens::window
