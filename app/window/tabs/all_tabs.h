#pragma once

#include <vector>

#include "app/inspections/input.h"
#include "app/inspections/inspection.h"
#include "app/window/picture/annotations.h"
#include "app/window/tabs/tab.h"

namespace burstlens::window {

/// What the window knows of one inspection.
struct TabKind {
    const inspections::Inspection* inspection;
    const char* manualPage;
    const char* keys;
    Tab* (*make)(const TabParts&);
    Annotations (*annotate)(const Annotated&) = nullptr;
};

/// In the order of the tabs.
const std::vector<TabKind>& allTabs();

const TabKind& tabKindOf(const inspections::Inspection& inspection);

Annotations annotate(const Annotated& subject);

/// Where an inspection's tab stands for some data.
enum class TabPlace { Shown, BehindMore, Hidden };
TabPlace placeOfTab(const inspections::Inspection& inspection, const inspections::Input& input);

}  // namespace burstlens::window
