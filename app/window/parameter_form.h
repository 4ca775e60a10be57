#pragma once

#include <QWidget>

#include "app/window/document.h"
#include "app/window/picture/shape_editor.h"

class QComboBox;
class QFormLayout;
class QLineEdit;

namespace burstlens::window {

/// A control for each declared parameter of the present inspection. Those that have no effect just now are hidden.
class ParameterForm : public QWidget {
public:
    /// Without a shape editor, the form is that of the demo's parameters.
    ParameterForm(Document& document, ShapeEditor* shapes);

private:
    struct Row {
        inspections::Parameter parameter;
        QWidget* field;
        std::function<void()> refresh;
        /// Unknown for a new row. The layout would call that hidden, and then show it.
        std::optional<bool> isShown;
    };

    bool isForDemo() const { return shapes_ == nullptr; }
    const inspections::Parameters& values() const {
        return isForDemo() ? document_.edits().demo : document_.parameters();
    }
    void change(const std::string& name, const inspections::ParameterValue& value);
    void rebuild();
    void addControls(bool advanced);
    void addControl(const inspections::Parameter& parameter);
    void addAdvancedSwitch();
    void addRow(const inspections::Parameter& parameter, const QString& label, QWidget* field,
                std::function<void()> refresh);
    void addSize(const inspections::Parameter& parameter);
    void addNumber(const inspections::Parameter& parameter);
    void addAutomatic(const inspections::Parameter& parameter);
    void addAutoButton(const inspections::Parameter& above);
    void addSwitch(const inspections::Parameter& parameter);
    void addChoice(const inspections::Parameter& parameter);
    void addSource(const inspections::Parameter& parameter);
    void listSources(QComboBox& box, const std::string& chosen) const;
    void addText(const inspections::Parameter& parameter);
    QWidget* makeTextButton(const inspections::Parameter& parameter);
    void takeText(const std::string& name, QLineEdit& edit);
    void hideError();
    void showValues();

    Document& document_;
    ShapeEditor* shapes_;
    QFormLayout* form_;
    std::vector<Row> rows_;
    bool showsAdvanced_ = false;
    bool showsError_ = false;  ///< A tooltip says why a typed text was refused.
};

}  // namespace burstlens::window
