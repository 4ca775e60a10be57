#include "app/session/demo.h"

#include <fmt/format.h>

namespace burstlens::session {

inspections::Parameters Demo::forWindow() const {
    inspections::Parameters parameters = defaults;
    for (const Fact& flag : windowFlags) parameters.assign(flag.label, flag.text);
    return parameters;
}

const Demo& findDemo(Demos demos, const std::string& name) {
    std::vector<std::string> names;
    for (const Demo& demo : demos) {
        if (demo.name == name) return demo;
        names.push_back(demo.name);
    }
    throw InvalidArgument(fmt::format(R"(there is no demo "{}"; there are {})", name, joined(names)));
}

}  // namespace burstlens::session
