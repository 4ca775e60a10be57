#pragma once

#include <QWidget>

#include "app/window/document.h"
#include "app/window/picture/shape_editor.h"

class QComboBox;
class QFormLayout;
class QLineEdit;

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
        /// Unknown for a new row. The layout would call that hidden, and then show it.
        std::optional<bool> isShown;
    };

    bool isForDemo() const { return shapes_ == nullptr; }
    const Parameters& values() const { return isForDemo() ? document_.edits().demo : document_.parameters(); }
    void change(const std::string& name, const ParameterValue& value);
    void rebuild();
    void addControls(bool advanced);
    void addControl(const Parameter& parameter);
    void addAdvancedSwitch();
    void addRow(const Parameter& parameter, const QString& label, QWidget* field, std::function<void()> refresh);
    void addSize(const Parameter& parameter);
    void addNumber(const Parameter& parameter);
    void addAutomatic(const Parameter& parameter);
    void addAutoButton(const Parameter& above);
    void addSwitch(const Parameter& parameter);
    void addChoice(const Parameter& parameter);
    void addSource(const Parameter& parameter);
    void listSources(QComboBox& box, const std::string& chosen) const;
    void addText(const Parameter& parameter);
    QWidget* makeTextButton(const Parameter& parameter);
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

}  // namespace burstlens
