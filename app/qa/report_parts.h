#pragma once

#include <kainjow/mustache.hpp>

#include "app/qa/delivery.h"

namespace burstlens::qa {

using TemplateData = kainjow::mustache::data;
using TemplateList = kainjow::mustache::list;
using TemplateObject = kainjow::mustache::object;

TemplateObject stackSection(const DateNetwork& stack);

}  // namespace burstlens::qa
