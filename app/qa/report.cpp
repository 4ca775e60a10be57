#include "app/qa/results.h"
#include "gpu/display/palettes.h"

namespace burstlens {
namespace {

constexpr const char* head = R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>Burstlens: check of a delivery</title><style>
body{font:15px/1.4 system-ui,sans-serif;margin:1.5em auto;max-width:75em;padding:0 1em;color:#1c1e21;background:#fff}
table{border-collapse:collapse}.items{width:100%}
.items td,.items th{border-bottom:1px solid #ddd;padding:.4em .6em;text-align:left;vertical-align:top}
.items td{overflow-wrap:anywhere}.items td:first-child{width:112px}
img{display:block;background:repeating-conic-gradient(#999 0 25%,#777 0 50%) 0 0/10px 10px}
.status{display:inline-block;padding:.05em .6em;border-radius:.7em;color:#fff;font-weight:600;white-space:nowrap}
.pass{background:#1b7a46;fill:#1b7a46}.warn{background:#9a6400;fill:#9a6400}.fail{background:#c62828;fill:#c62828}.error{background:#6a1b9a;fill:#6a1b9a}
.faint{color:#5f6368;font-size:.88em}.figures{display:flex;flex-wrap:wrap;gap:1em 2em}figure{margin:0;max-width:100%;overflow-x:auto}figcaption{font-weight:600}
.matrix td,.matrix th{padding:.35em .4em;text-align:center;font-size:.8em;font-weight:400;border:1px solid #fff}
.matrix tr:first-child th{writing-mode:vertical-rl}svg text{font-size:11px;fill:#444}svg line{stroke:#aaa}
</style></head><body><h1>Check of a delivery</h1>
)";

std::string escaped(const std::string& text) {
    std::string safe;
    for (const char letter : text)
        safe += std::string_view("&<>\"'").find(letter) != std::string_view::npos ? "&#" + std::to_string(letter) + ';'
                                                                                  : std::string(1, letter);
    return safe;
}

std::string wordFor(Status status) { return statusNames.at(static_cast<std::size_t>(status)); }
std::string badge(Status status, const std::string& text) {
    return "<span class=\"status " + wordFor(status) + "\">" + text + "</span> ";
}

std::string element(const char* name, std::initializer_list<std::pair<const char*, double>> places,
                    const std::string& more, const std::string& content = {}) {
    std::string text = std::string("<") + name;
    for (const auto& [key, value] : places) text += std::string(" ") + key + "=\"" + fixedText(value, 1) + '"';
    return text + ' ' + more + '>' + content + "</" + name + '>';
}

/// Over time, with the pairs as lines or with bars of two standard errors.
std::string plotOf(const Stack& stack, const std::string& title, std::optional<double> Stack::Date::*member,
                   bool links) {
    constexpr double width = 380;
    constexpr double height = 190;
    constexpr double left = 56;
    double low = 0;
    double high = 0;
    const auto reach = [&](const Stack::Date& date) { return links ? 0 : 2 * date.sigmaLines.value_or(0); };
    for (const Stack::Date& date : stack.dates)
        std::tie(low, high) = std::pair(std::min(low, (date.*member).value_or(0) - reach(date)),
                                        std::max(high, (date.*member).value_or(0) + reach(date)));
    const auto x = [&](const Stack::Date& date) {
        return left + 10 + (width - left - 20) * date.day / std::max(1.0, stack.dates.back().day);
    };
    const auto y = [&](double value) {
        return 10 + (height - 40) * (high > low ? (high - value) / (high - low) : 0.5);
    };
    std::string marks;
    for (const double level : {low, 0.0, high}) {
        if (level != 0 && std::abs(y(level) - y(0)) < 12) continue;
        marks += element("line", {{"x1", left}, {"x2", width}, {"y1", y(level)}, {"y2", y(level)}},
                         "stroke-dasharray=\"2 3\"") +
                 element("text", {{"x", left - 4}, {"y", y(level) + 4}}, "text-anchor=\"end\"", roughText(level, 3));
    }
    marks +=
        element("text", {{"x", left}, {"y", height - 6}}, {}, escaped(stack.dates.front().date)) +
        element("text", {{"x", width}, {"y", height - 6}}, "text-anchor=\"end\"", escaped(stack.dates.back().date));
    for (const Stack::Link& link : links ? stack.links : std::vector<Stack::Link>()) {
        const Stack::Date& a = stack.dates[link.first];
        const Stack::Date& b = stack.dates[link.second];
        if (a.*member && b.*member)
            marks +=
                element("line", {{"x1", x(a)}, {"y1", y(*(a.*member))}, {"x2", x(b)}, {"y2", y(*(b.*member))}}, {});
    }
    for (const Stack::Date& date : stack.dates) {
        if (!(date.*member)) continue;
        const double value = *(date.*member);
        marks +=
            element("line",
                    {{"x1", x(date)}, {"x2", x(date)}, {"y1", y(value - reach(date))}, {"y2", y(value + reach(date))}},
                    {}) +
            element("circle", {{"cx", x(date)}, {"cy", y(value)}, {"r", 4.5}}, "class=\"" + wordFor(date.status) + '"',
                    "<title>" + escaped(date.date) + ": " + roughText(value, 3) + "</title>");
    }
    return "<figure><figcaption>" + title + "</figcaption>" +
           element("svg", {{"width", width}, {"height", height}}, "role=\"img\"", marks) + "</figure>";
}

std::string matrixOf(const Stack& stack) {
    std::map<std::pair<std::size_t, std::size_t>, double> cells;
    for (const Stack::Link& link : stack.links) {
        if (link.coherence) cells[{link.first, link.second}] = cells[{link.second, link.first}] = *link.coherence;
    }
    std::string text = "<figure><figcaption>Mean coherence</figcaption><table class=\"matrix\"><tr><th></th>";
    for (const Stack::Date& date : stack.dates) text += "<th>" + escaped(date.date) + "</th>";
    for (std::size_t row = 0; row < stack.dates.size(); ++row) {
        text += "</tr><tr><th>" + escaped(stack.dates[row].date) + "</th>";
        for (std::size_t column = 0; column < stack.dates.size(); ++column) {
            const auto cell = cells.find({row, column});
            if (cell == cells.end()) {
                text += "<td></td>";
                continue;
            }
            const Argb colour =
                paletteOf(ColourMap::Ocean).at(static_cast<std::size_t>(255 * std::clamp(cell->second, 0.0, 1.0)));
            text += "<td style=\"background:rgb(" +
                    joined({std::to_string(colour >> 16 & 255), std::to_string(colour >> 8 & 255),
                            std::to_string(colour & 255)}) +
                    ");color:" + (cell->second < 0.55 ? "#fff" : "#000") + "\">" + fixedText(cell->second, 2) + "</td>";
        }
    }
    return text + "</tr></table></figure>";
}

std::string rowOf(const QaItem& item, const Results& results) {
    const std::string thumbnail = results.thumbnail(item.id);
    std::vector<std::string> measures;
    for (const auto& [name, value] : item.measures) {
        if (name != "day") measures.push_back(escaped(name) + "&nbsp;" + roughText(value, 4));
    }
    std::string text = "<tr><td>" +
                       (thumbnail.empty() ? ""
                                          : "<img loading=\"lazy\" alt=\"\" src=\"data:image/png;base64," +
                                                escaped(thumbnail) + "\">") +
                       "</td><td>" + badge(item.status, wordFor(item.status)) + "<b>" + escaped(item.path) + "</b> " +
                       escaped(item.date);
    for (const std::string& reason : item.reasons) text += "<br>" + escaped(reason);
    if (!item.review.decision.empty() || !item.review.note.empty())
        text += "<br><i>Review: " + escaped(item.review.decision + ' ' + item.review.note) + "</i>";
    return text + "<div class=\"faint\">" + escaped(joined(item.notes, " ")) + "</div><div class=\"faint\">" +
           joined(measures, " · ") + "</div></td></tr>\n";
}

}  // namespace

void writeReport(const OutputFile& file, const Delivery& delivery, const Results& results) {
    PieceWriter out(file);
    out.text() += std::string(head) + "<p>";
    for (const Status status : {Status::Error, Status::Fail, Status::Warn, Status::Pass}) {
        if (delivery.count(status) > 0)
            out.text() += badge(status, countText(delivery.count(status)) + ' ' + wordFor(status));
    }
    out.text() += "</p>";
    for (const Stack& stack : delivery.stacks) {
        out.text() += "<h2>Stack of " + std::to_string(stack.dates.size()) + " dates from " +
                      escaped(stack.dates.front().date) + "</h2><div class=\"figures\">" + matrixOf(stack) +
                      plotOf(stack, "Perpendicular baseline (m)", &Stack::Date::baselineMetres, true) +
                      plotOf(stack, "Azimuth shift (lines, ±2σ)", &Stack::Date::shiftLines, false) + "</div>\n";
    }
    out.text() += "<h2>Items, the worst first</h2><table class=\"items\">\n";
    for (const QaItem& item : delivery.items) out.text() += rowOf(item, results);
    out.text() += "</table><p class=\"faint\">";
    for (const Fact& fact : delivery.record) out.text() += escaped(fact.label + ": " + fact.text) + "<br>";
    out.write("</p></body></html>\n");
}

}  // namespace burstlens
