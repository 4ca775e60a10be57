#pragma once

#include <QScrollArea>

#include "app/window/document.h"

class QFormLayout;

namespace burstlens {

class Banner;
class FactList;

/// The inspection's form, made from its declared parameters, and under it what the inspection found.
class ParameterPanel : public QScrollArea {
public:
    explicit ParameterPanel(Document& document, QWidget* parent = nullptr);

private:
    void makeForm();
    void addSize(const Parameter& parameter);
    void addNumber(const Parameter& parameter);
    void addSwitch(const Parameter& parameter);
    void showValues();
    void showResult();

    Document& document_;
    QFormLayout* form_;
    FactList* facts_;
    Banner* verdict_;
    Banner* warnings_;
    std::vector<std::function<void()>> refreshers_;
};

}  // namespace burstlens
