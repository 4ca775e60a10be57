#include "app/session/selection.h"

#include "app/session/area.h"

namespace burstlens::session {
namespace {

Choice textChoice(const char* name, const char* placeholder, const char* help, ChoiceOf among,
                  std::string Selection::*member) {
    return {name,
            placeholder,
            help,
            among,
            [member](const Selection& selection) { return selection.*member; },
            [member](Selection& selection, const std::string& text) { selection.*member = text; }};
}

Choice burstsChoice() {
    const auto load = [](const Selection& selection) {
        std::vector<std::string> spans;
        for (const insar::BurstSpan& span : selection.bursts) spans.push_back(span.text());
        return joined(spans, ",");
    };
    const auto store = [](Selection& selection, const std::string& text) {
        selection.bursts.clear();
        for (const std::string& span : splitAt(text, ',')) selection.bursts.push_back(insar::BurstSpan::parse(span));
    };
    return {"bursts",
            "2-4",
            "Sentinel-1: the reference's bursts, counted from 1; or a range for each swath, as in 2-4,3-5",
            ChoiceOf::Bursts,
            load,
            store};
}

Choice areaChoice() {
    const auto store = [](Selection& selection, const std::string& text) {
        require(text.empty() || isAreaFile(text) || parsePlaces(text).size() >= 2,
                R"(--area takes two corners or a polygon, as in "31.1N,8.6W 31.3N,8.3W", or a vector file)");
        selection.area = text;
    };
    return {"area",
            "PLACES|FILE",
            "Only the swaths, bursts and pixels under two corners, a polygon or a vector file",
            ChoiceOf::Ground,
            [](const Selection& selection) { return selection.area; },
            store};
}

Choice datumChoice() {
    const auto load = [](const Selection& selection) -> std::string {
        if (selection.demDatum == io::DemDatum::Automatic) return {};
        return selection.demDatum == io::DemDatum::Geoid ? "geoid" : "ellipsoid";
    };
    const auto store = [](Selection& selection, const std::string& text) {
        require(text == "geoid" || text == "ellipsoid", "--dem-datum takes geoid or ellipsoid");
        selection.demDatum = text == "geoid" ? io::DemDatum::Geoid : io::DemDatum::Ellipsoid;
    };
    return {"dem-datum",
            "geoid|ellipsoid",
            "What the DEM's heights are above; by default what it declares, or else the geoid",
            ChoiceOf::Bursts,
            load,
            store};
}

Choice pairChoice() {
    const auto store = [](Selection& selection, const std::string& text) {
        require(text.empty() || splitAt(text, ',').size() == 2,
                "--pair takes two dates, by number or by day, as in 1,3 or 2023-09-04,2023-09-28");
        selection.pair = text;
    };
    return {"pair",
            "I,J",
            "The reference and the secondary among many dates, by number from 1 or by day",
            ChoiceOf::Dates,
            [](const Selection& selection) { return selection.pair; },
            store};
}

Choice holdsChoice() {
    // In the order of PhaseKind.
    static const std::vector<std::string> names{"wrapped", "unwrapped", "metres-away", "metres-towards"};
    const auto load = [](const Selection& selection) {
        return selection.holds ? names.at(static_cast<std::size_t>(*selection.holds)) : "";
    };
    const auto store = [](Selection& selection, const std::string& text) {
        const auto found = std::ranges::find(names, text);
        if (found == names.end()) throw InvalidArgument("--holds takes one of " + joined(names));
        selection.holds = static_cast<PhaseKind>(found - names.begin());
    };
    return {"holds",
            "KIND",
            "What a raster's values are: wrapped or unwrapped radians, metres-away or metres-towards",
            ChoiceOf::Values,
            load,
            store};
}

Choice sampleFormatChoice() {
    const auto store = [](Selection& selection, const std::string& text) {
        require(IqFormat::named(text).has_value(),
                "--sample-format takes ci16, cf32, ci8, cu8, cu16, ci32, cu32 or cf64");
        selection.iq.format = text;
    };
    return {"sample-format",
            "TYPE",
            "A raw IQ file's sample type: ci16, cf32, or another complex type of SigMF",
            ChoiceOf::Samples,
            [](const Selection& selection) { return selection.iq.format; },
            store};
}

Choice sampleRateChoice() {
    const auto store = [](Selection& selection, const std::string& text) {
        selection.iq.rateHz = parseNumber(text);
        require(selection.iq.rateHz > 0, "--sample-rate takes a number above 0, as in 7.68e6");
    };
    return {"sample-rate",
            "HZ",
            "A recording's samples a second",
            ChoiceOf::Samples,
            [](const Selection& selection) { return selection.iq.rateHz ? exactText(*selection.iq.rateHz) : ""; },
            store};
}

}  // namespace

const std::vector<Choice>& allChoices() {
    static const std::vector<Choice> all{
        textChoice("image", "NAME", "The image, where a file holds several; or a band, or three as in 4,3,2",
                   ChoiceOf::Images, &Selection::image),
        textChoice("secondary-image", "NAME", "The secondary's image", ChoiceOf::Images, &Selection::secondaryImage),
        pairChoice(),
        holdsChoice(),
        textChoice("swath", "NAME", "Sentinel-1: the swath, such as IW1; or several as one scene: IW1,IW2 or all",
                   ChoiceOf::Swaths, &Selection::swath),
        textChoice("pol", "NAME", "Sentinel-1: the polarisation, such as VV", ChoiceOf::Swaths,
                   &Selection::polarisation),
        burstsChoice(),
        areaChoice(),
        textChoice("orbits", "DIR|auto",
                   "Sentinel-1: a folder of .EOF orbit files; auto fetches them with --allow-network", ChoiceOf::Orbits,
                   &Selection::orbits),
        textChoice("dem", "FILE|auto",
                   "Sentinel-1: a DEM, to coregister on and to remove the topographic phase; auto fetches Copernicus "
                   "GLO-30 with --allow-network",
                   ChoiceOf::Bursts, &Selection::dem),
        datumChoice(),
        sampleFormatChoice(),
        sampleRateChoice()};
    return all;
}

std::vector<const Choice*> madeChoices(const Selection& selection) {
    std::vector<const Choice*> made;
    for (const Choice& choice : allChoices()) {
        if (!choice.load(selection).empty()) made.push_back(&choice);
    }
    return made;
}

std::vector<Fact> Selection::choices() const {
    std::vector<Fact> all;
    for (const Choice* choice : madeChoices(*this)) all.push_back({choice->name, choice->load(*this)});
    return all;
}

std::vector<std::string*> Selection::paths() {
    std::vector<std::string*> all;
    for (std::string* path : {&dem, &orbits}) {
        if (!path->empty() && *path != io::fetchedChoice) all.push_back(path);
    }
    if (isAreaFile(area)) all.push_back(&area);
    return all;
}

void Selection::choose(const std::string& name, const std::string& text) {
    const auto found = std::ranges::find(allChoices(), name, &Choice::name);
    if (found == allChoices().end()) throw InvalidArgument("there is no choice --" + name);
    found->store(*this, text);
}

void Selection::chooseBursts(const std::map<std::string, insar::BurstSpan>& bySwath) {
    std::vector<std::string> names;
    bursts.clear();
    for (const auto& [name, span] : bySwath) {
        names.push_back(name);
        bursts.push_back(span);
    }
    swath = joined(names, ",");
    area.clear();
}

std::map<std::string, insar::BurstSpan> Selection::burstsBySwath() const {
    std::map<std::string, insar::BurstSpan> bySwath;
    if (bursts.empty()) return bySwath;
    for (const std::string& name : splitAt(swath, ',')) bySwath.emplace(name, bursts[bySwath.size() % bursts.size()]);
    return bySwath;
}

}  // namespace burstlens::session
