#include "app/window/inspector/parameter_words.h"

#include <QObject>
#include <set>

#include "app/engine/text.h"
#include "app/window/qt_text.h"
#include "widgets/look/numbers.h"

namespace burstlens::window {

QString choiceTitle(const std::string& choice) {
    if (choice == "swath") return QObject::tr("Each swath's own");
    const std::set<std::string> standardNames{"surf", "sift", "orb", "isce2", "snap", "qpsk", "16qam", "64qam"};
    return toQt(standardNames.contains(choice) ? upperCase(choice) : upperCase(choice.substr(0, 1)) + choice.substr(1));
}

QString valueText(const inspections::Parameters& parameters, const std::string& name) {
    const inspections::Parameter& parameter = parameters.declaration(name);
    const inspections::ParameterValue& value = parameters.value(name);
    if (const auto* on = std::get_if<bool>(&value)) return *on ? QObject::tr("On") : QObject::tr("Off");
    if (const auto* size = std::get_if<Size>(&value)) return QString("%1 × %2").arg(size->lines).arg(size->samples);
    if (const auto* number = std::get_if<double>(&value)) {
        const bool isLowest = parameter.slider.lowest != nullptr && (*number < 0 || *number == parameter.minimum);
        return isLowest ? QString(parameter.slider.lowest) : typeset(toQt(exactText(*number)));
    }
    const std::string text = parameters.text(name);
    if (text.empty()) return QObject::tr("None");
    return !parameter.choices.empty() || text == inspections::automatic ? choiceTitle(text) : toQt(text);
}

}  // namespace burstlens::window
