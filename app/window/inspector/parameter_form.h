#pragma once

#include <QStringList>
#include <QWidget>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "app/inspections/inspection.h"
#include "app/inspections/parameters.h"
#include "app/session/demo.h"
#include "app/window/document.h"
#include "app/window/picture/shape_editor.h"
#include "app/window/pin.h"
#include "app/window/tabs/tab.h"
#include "widgets/controls/track.h"

class QComboBox;
class QLineEdit;

namespace burstlens::window {

/// A control for each of some parameters, one under the other. Those that have no effect just now are hidden.
class ParameterForm : public QWidget {
public:
    /// Without a pin, thresholds are plain sliders. With one, they sit on their histograms, where A's value is marked.
    ParameterForm(Document& document, ShapeEditor& shapes, const Pin* pin);

    /// Each name is the flag of a parameter of the tab's inspection, or else of the demo.
    void setParameters(Tab& tab, const std::vector<std::string>& names);
    int shownCount() const;

private:
    struct Row {
        inspections::Parameter parameter;
        QWidget* widget;
        std::function<void()> refresh;
        Track* track = nullptr;
    };

    const inspections::Parameters& holderOf(const std::string& name) const;
    void change(const std::string& name, const inspections::ParameterValue& value);
    void reset(const std::string& name);

    std::optional<Row> makeRow(const inspections::Parameter& parameter, const QString& label);
    Row makeSize(const inspections::Parameter& parameter, const QString& label);
    Row makeNumber(const inspections::Parameter& parameter, const QString& label);
    Row makeAutomatic(const inspections::Parameter& parameter, const QString& label);
    Row makeSwitch(const inspections::Parameter& parameter, const QString& label);
    Row makeChoice(const inspections::Parameter& parameter, const QString& label);
    Row makeSource(const inspections::Parameter& parameter, const QString& label);
    void listSources(QComboBox& box, const std::string& chosen) const;
    Row makeText(const inspections::Parameter& parameter, const QString& label);
    QWidget* makeTextButton(const inspections::Parameter& parameter);
    void takeText(const std::string& name, QLineEdit& edit);
    void hideError();

    bool isCurrent() const { return inspection_ == &document_.inspection() && demo_ == document_.session().demo(); }
    void showValues();
    void showFindings();

    Document& document_;
    ShapeEditor& shapes_;
    const Pin* pin_;
    Tab* tab_ = nullptr;
    /// The rows are of these, which the document may have left a moment ago.
    const inspections::Inspection* inspection_ = nullptr;
    const session::Demo* demo_ = nullptr;
    QStringList labels_;
    std::vector<Row> rows_;
    bool showsError_ = false;  ///< A tooltip says why a typed text was refused.
};

}  // namespace burstlens::window
