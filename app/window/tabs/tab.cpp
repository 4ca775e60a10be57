#include "app/window/tabs/tab.h"

#include "app/window/tabs/coherence/coherence_tab.h"
#include "app/window/tabs/esd/esd_tab.h"

namespace burstlens {

Tab* makeTab(const Inspection& inspection, Document& document) {
    const std::string& name = inspection.about().name;
    if (name == "coherence") return new CoherenceTab(document);
    if (name == "esd") return new EsdTab(document);
    throw InvalidArgument("the inspection " + name + " has no tab");
}

}  // namespace burstlens
