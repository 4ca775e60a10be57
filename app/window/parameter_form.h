#pragma once

#include <QWidget>

#include "app/window/document.h"
#include "app/window/picture/shape_editor.h"

class QFormLayout;

namespace burstlens {

/// A control for each declared parameter of the present inspection. Those that have no effect just now are hidden.
class ParameterForm : public QWidget {
public:
    /// Without a shape editor, the form is that of the demo's parameters.
    ParameterForm(Document& document, ShapeEditor* shapes);

private:
    struct Row {
        Parameter parameter;
        QWidget* field;
        std::function<void()> refresh;
    };

    const Parameters& values() const {
        return shapes_ != nullptr ? document_.parameters() : document_.demoParameters();
    }
    void change(const std::string& name, const ParameterValue& value);
    void rebuild();
    void addRow(const Parameter& parameter, const QString& label, QWidget* field, std::function<void()> refresh);
    void addSize(const Parameter& parameter);
    void addNumber(const Parameter& parameter);
    void addAutomatic(const Parameter& parameter, bool last);
    void addSwitch(const Parameter& parameter);
    void addChoice(const Parameter& parameter);
    void addSource(const Parameter& parameter);
    void addText(const Parameter& parameter);
    void showValues();

    Document& document_;
    ShapeEditor* shapes_;
    QFormLayout* form_;
    std::vector<Row> rows_;
    bool showsAdvanced_ = false;
};

}  // namespace burstlens
