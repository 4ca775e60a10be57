#include "app/session/selection.h"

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
    return {"bursts",
            "2-4",
            "Sentinel-1: the reference's bursts, counted from 1",
            ChoiceOf::Bursts,
            [](const Selection& selection) { return selection.bursts ? selection.bursts->text() : ""; },
            [](Selection& selection, const std::string& text) { selection.bursts = insar::BurstSpan::parse(text); }};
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
        textChoice("swath", "NAME", "Sentinel-1: the swath, such as IW1", ChoiceOf::Swaths, &Selection::swath),
        textChoice("pol", "NAME", "Sentinel-1: the polarisation, such as VV", ChoiceOf::Swaths,
                   &Selection::polarisation),
        burstsChoice(),
        textChoice("orbits", "DIR", "Sentinel-1: a folder of .EOF orbit files", ChoiceOf::Orbits, &Selection::orbits),
        textChoice("dem", "FILE", "Sentinel-1: a DEM, to coregister on and to remove the topographic phase",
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

void Selection::choose(const std::string& name, const std::string& text) {
    const auto found = std::ranges::find(allChoices(), name, &Choice::name);
    if (found == allChoices().end()) throw InvalidArgument("there is no choice --" + name);
    found->store(*this, text);
}

}  // namespace burstlens::session
