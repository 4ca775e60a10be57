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
#include "app/window/qt_text.h"
#include "widgets/controls.h"
#include "widgets/labels.h"
#include "widgets/value_slider.h"

namespace burstlens {
namespace {

ValueSlider::Scale scaleOf(const Parameter& parameter) {
    return {parameter.minimum,
            parameter.maximum,
            parameter.decimals,
            parameter.slider.most,
            parameter.slider.logarithmic,
            parameter.slider.negative};
}

QComboBox* makeBox(const Parameter& parameter) {
    auto* box = new QComboBox;
    box->setObjectName(toQt(parameter.name));
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    return box;
}

}  // namespace

ParameterForm::ParameterForm(Document& document, ShapeEditor* shapes)
    : document_(document), shapes_(shapes), form_(new QFormLayout(this)) {
    form_->setContentsMargins({});
    form_->setVerticalSpacing(4);
    if (shapes != nullptr) connect(&document, &Document::inspectionChanged, this, &ParameterForm::rebuild);
    if (shapes == nullptr) connect(&document, &Document::sceneChanged, this, &ParameterForm::rebuild);
    connect(&document, &Document::resultChanged, this, [this] {
        for (const Row& row : rows_) {
            if (row.parameter.kind == TextKind::Automatic) row.refresh();
        }
    });
    connect(&document, &Document::sceneChanged, this, &ParameterForm::showValues);
    connect(&document, &Document::parametersChanged, this, &ParameterForm::showValues);
    rebuild();
}

void ParameterForm::change(const std::string& name, const ParameterValue& value) {
    shapes_ != nullptr ? document_.setParameter(name, value) : document_.setDemoParameter(name, value);
}

void ParameterForm::rebuild() {
    rows_.clear();
    while (form_->rowCount() > 0) form_->removeRow(0);
    if (shapes_ == nullptr && document_.demo() == nullptr) return;
    const std::vector<Parameter>& all = values().declared();
    for (const bool advanced : {false, true}) {
        if (advanced &&
            std::any_of(all.begin(), all.end(), [](const Parameter& parameter) { return parameter.advanced; })) {
            auto* more = new QCheckBox(tr("More parameters"));
            more->setObjectName("advanced");
            more->setChecked(showsAdvanced_);
            form_->addRow(more);
            connect(more, &QCheckBox::toggled, this, [this](bool on) {
                showsAdvanced_ = on;
                showValues();
            });
        }
        for (const Parameter& parameter : all) {
            if (!parameter.inForm || parameter.advanced != advanced) continue;
            if (std::holds_alternative<Size>(parameter.initial)) addSize(parameter);
            if (std::holds_alternative<double>(parameter.initial)) addNumber(parameter);
            if (std::holds_alternative<bool>(parameter.initial)) addSwitch(parameter);
            if (!parameter.choices.empty()) addChoice(parameter);
            if (parameter.kind == TextKind::Automatic)
                addAutomatic(parameter, &parameter == &all.back() || (&parameter + 1)->kind != TextKind::Automatic);
            else if (parameter.kind != TextKind::Plain)
                parameter.kind == TextKind::Source ? addSource(parameter) : addText(parameter);
        }
    }
    showValues();
}

void ParameterForm::addRow(const Parameter& parameter, const QString& label, QWidget* field,
                           std::function<void()> refresh) {
    field->setToolTip(plainToolTip(toQt(parameter.help)));
    label.isEmpty() ? form_->addRow(field) : form_->addRow(label, field);
    rows_.push_back({parameter, field, std::move(refresh)});
}

void ParameterForm::addSize(const Parameter& parameter) {
    for (const auto& [side, word] : {std::pair(&Size::lines, "lines"), std::pair(&Size::samples, "samples")}) {
        auto* slider = new ValueSlider(toQt(parameter.name + '-' + word), {parameter.minimum, parameter.maximum});
        connect(slider, &ValueSlider::edited, this, [this, name = parameter.name, member = side](double value) {
            Size size = values().size(name);
            size.*member = qRound(value);
            change(name, size);
        });
        addRow(parameter, toQt(parameter.label + ' ' + word), slider,
               [this, slider, name = parameter.name, member = side] { slider->setValue(values().size(name).*member); });
    }
}

void ParameterForm::addNumber(const Parameter& parameter) {
    auto* slider = new ValueSlider(toQt(parameter.name), scaleOf(parameter));
    connect(slider, &ValueSlider::edited, this, [this, name = parameter.name](double value) { change(name, value); });
    addRow(parameter, toQt(parameter.label), slider,
           [this, slider, name = parameter.name] { slider->setValue(values().number(name)); });
}

void ParameterForm::addAutomatic(const Parameter& parameter, bool last) {
    auto* slider = new ValueSlider(toQt(parameter.name), scaleOf(parameter));
    connect(slider, &ValueSlider::edited, this,
            [this, name = parameter.name](double value) { change(name, exactText(value)); });
    addRow(parameter, toQt(parameter.label), slider, [this, slider, name = parameter.name] {
        const Result* result = document_.result();
        slider->setValue(values().automaticOr(name, result != nullptr ? result->marks.at(name) : 0));
    });
    if (!last) return;
    std::vector<std::string> names;
    for (const Row& row : rows_) {
        if (row.parameter.initial == ParameterValue(std::string(automatic))) names.push_back(row.parameter.name);
    }
    QAbstractButton* button = makeButton("auto", tr("Auto"), [this, names] {
        for (const std::string& name : names) change(name, std::string(automatic));
    });
    addRow({.name = parameter.name, .help = "Go back to what the search finds"}, " ", button, [this, button, names] {
        button->setEnabled(!std::all_of(names.begin(), names.end(),
                                        [this](const std::string& name) { return values().isDefault(name); }));
    });
}

void ParameterForm::addSwitch(const Parameter& parameter) {
    auto* box = new QCheckBox(toQt(parameter.label));
    box->setObjectName(toQt(parameter.name));
    connect(box, &QCheckBox::clicked, this, [this, name = parameter.name](bool on) { change(name, on); });
    addRow(parameter, {}, box, [this, box, parameter] {
        const std::string why =
            document_.scene() ? document_.inspection().whyUnavailable(*document_.scene(), parameter.name) : "";
        box->setChecked(values().isOn(parameter.name));
        box->setEnabled(why.empty());
        box->setToolTip(plainToolTip(toQt(why.empty() ? parameter.help : why)));
    });
}

void ParameterForm::addChoice(const Parameter& parameter) {
    QComboBox* box = makeBox(parameter);
    for (const std::string& choice : parameter.choices) box->addItem(toQt(choice));
    connect(box, &QComboBox::textActivated, this,
            [this, name = parameter.name](const QString& text) { change(name, fromQt(text)); });
    addRow(parameter, toQt(parameter.label), box,
           [this, box, name = parameter.name] { box->setCurrentText(toQt(values().text(name))); });
}

void ParameterForm::addSource(const Parameter& parameter) {
    QComboBox* box = makeBox(parameter);
    connect(box, &QComboBox::activated, this,
            [this, box, name = parameter.name] { change(name, fromQt(box->currentData().toString())); });
    addRow(parameter, toQt(parameter.label), box, [this, box, name = parameter.name] {
        const auto& scene = document_.scene();
        QList<std::pair<QString, QVariant>> items{
            {scene && isComplex(scene->reference.raster->type()) ? tr("Amplitude in dB") : tr("The image"), QString()}};
        const auto offer = [&](const LayerSource& source) {
            const std::pair<QString, QVariant> item(toQt(source.inspection->about().title + " tab: " + source.layer),
                                                    toQt(source.text()));
            if (!items.contains(item)) items << item;
        };
        const Inspection* coherence = inspectionNamed("coherence");
        for (const char* layer : {"coherence", "phase", "secondary-amplitude"}) {
            if (scene && scene->pair) offer({coherence, layer, document_.parametersOf(*coherence)});
        }
        const std::string chosen = values().text(name);
        if (!chosen.empty()) offer(LayerSource::parse(chosen));
        setItems(*box, items, chosen.empty() ? QString() : toQt(LayerSource::parse(chosen).text()));
    });
}

void ParameterForm::addText(const Parameter& parameter) {
    const std::string name = parameter.name;
    auto* edit = new QLineEdit;
    edit->setObjectName(toQt(name));
    edit->setClearButtonEnabled(true);
    edit->setPlaceholderText(tr("None"));
    const auto take = [this, edit, name] {
        try {
            change(name, fromQt(edit->text().trimmed()));
        } catch (const InvalidArgument& error) {
            QToolTip::showText(edit->mapToGlobal(edit->rect().bottomLeft()), plainToolTip(error.what()), edit);
        }
    };
    connect(edit, &QLineEdit::editingFinished, this, take);
    connect(edit, &QLineEdit::textEdited, this, [take](const QString& text) {
        if (text.isEmpty()) take();
    });
    if (parameter.kind == TextKind::Typed) {
        edit->setPlaceholderText(tr("Auto"));
        return addRow(parameter, toQt(parameter.label), edit,
                      [this, edit, name] { edit->setText(toQt(values().text(name))); });
    }
    const auto browse = [this, name, label = toQt(parameter.label)] {
        const QString path = QFileDialog::getOpenFileName(this, label, toQt(values().text(name)));
        if (!path.isEmpty()) change(name, fromQt(path));
    };
    const auto draw = [this, name](ShapeTool::Shape shape) {
        return std::function<void()>([=, this] { shapes_->draw(name, shape); });
    };
    QAbstractButton* button =
        makeButton(toQt(name + "-button"), parameter.kind == TextKind::File ? tr("File…") : tr("Draw"),
                   parameter.kind == TextKind::File ? browse : draw(ShapeTool::Shape::Line));
    if (auto* tool = static_cast<QToolButton*>(button); parameter.kind == TextKind::Region) {
        tool->setMenu(new QMenu(tool));
        tool->setPopupMode(QToolButton::InstantPopup);
        addCommand(tool->menu(), tr("Rectangle"), {}, draw(ShapeTool::Shape::Rectangle));
        addCommand(tool->menu(), tr("Polygon"), {}, draw(ShapeTool::Shape::Polygon));
    }
    addRow(parameter, toQt(parameter.label), lineUp(Qt::Horizontal, {edit, button}, 0, 4),
           [this, edit, name] { edit->setText(toQt(values().text(name))); });
}

void ParameterForm::showValues() {
    for (const Row& row : rows_) {
        row.refresh();
        const bool shown = values().whyIdle(row.parameter.name).empty() && (showsAdvanced_ || !row.parameter.advanced);
        if (form_->isRowVisible(row.field) != shown) form_->setRowVisible(row.field, shown);
    }
}

}  // namespace burstlens
