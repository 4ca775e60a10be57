#include "app/demos/lte_demo.h"

#include <cstring>
#include <numbers>
#include <random>

#include "app/engine/text.h"
#include "app/inspections/settings_table.h"
#include "app/radio/mib.h"

namespace burstlens::demos {
namespace {

constexpr int subframes = 2 * radio::subframesPerFrame;
constexpr int firstFrameNumber = 100;
/// Of an element. OFDM's peaks, and the noise, then still fit 16 bits.
constexpr float amplitude = 3000;

/// What one subframe sends in a channel: the MIB in the broadcast channel, and random QAM symbols as data.
std::vector<Iq> channelSymbols(const radio::LteCell& cell, radio::ElementRole role, int subframe, std::size_t count,
                               int side, std::mt19937& random) {
    if (role == radio::ElementRole::Broadcast && count > 0) {
        // Every element takes one draw, so that a seed's data and noise do not depend on what is broadcast.
        random.discard(count);
        const radio::Mib mib{.ports = cell.ports,
                             .blocks = cell.blocks,
                             .frameNumber = firstFrameNumber + subframe / radio::subframesPerFrame};
        return radio::encodeMib(mib, cell.id, cell.format);
    }
    std::vector<Iq> symbols(count);
    for (Iq& symbol : symbols) {
        const auto bits = static_cast<int>(random() >> 8);
        symbol = radio::qamPoint(side, bits % side, bits / side % side);
    }
    return symbols;
}

/// Each port's grid, with the same symbols from the same seed.
/// Puts symbols on their places in pairs. With several antenna ports, each pair goes out on two, in Alamouti's code.
void mapToPorts(const radio::LteCell& cell, const std::vector<Iq>& sent, const std::vector<std::size_t>& places,
                std::vector<std::vector<Iq>>& grids) {
    const float share = std::sqrt(cell.ports > 1 ? 0.5F : 1.0F);
    for (std::size_t at = 0; at + 1 < places.size(); at += 2) {
        const auto [p, q] = cell.portsOfPair(static_cast<int>(at / 2));
        const Iq first = grids[p][places[at]] = sent[at] * share;
        const Iq second = grids[p][places[at + 1]] = sent[at + 1] * share;
        if (cell.ports == 1) continue;
        grids[q][places[at]] = -std::conj(second);
        grids[q][places[at + 1]] = std::conj(first);
    }
}

std::vector<std::vector<Iq>> gridsOf(const radio::LteCell& cell, int side, std::mt19937& random) {
    const int size = cell.format.fftSize;
    const int symbols = cell.format.symbols();
    std::vector grids(cell.ports, std::vector<Iq>(static_cast<std::size_t>(subframes) * symbols * size));
    for (int subframe = 0; subframe < subframes; ++subframe) {
        const int number = subframe % radio::subframesPerFrame;
        const auto place = [&](int symbol, int subcarrier) {
            return (static_cast<std::size_t>(subframe) * symbols + symbol) * size + radio::binOf(subcarrier, size);
        };
        for (const radio::ElementRole role : {radio::ElementRole::Broadcast, radio::ElementRole::Data}) {
            std::vector<std::size_t> places;
            for (int at = 0; at < symbols * 12 * cell.blocks; ++at) {
                const int subcarrier = at % (12 * cell.blocks) - 6 * cell.blocks;
                if (cell.roleOf(number, at / (12 * cell.blocks), subcarrier) == role)
                    places.push_back(place(at / (12 * cell.blocks), subcarrier));
            }
            mapToPorts(cell, channelSymbols(cell, role, subframe, places.size(), side, random), places, grids);
        }
        for (int at = 0; at < cell.ports * symbols; ++at) {
            for (const radio::Pilot& pilot : cell.pilots(at / symbols, number, at % symbols))
                grids[at / symbols][place(at % symbols, pilot.subcarrier)] = pilot.value;
        }
        const std::array sync{radio::secondarySync(cell.id, number == 5), radio::primarySync(cell.id % 3)};
        for (int at = 0; number % 5 == 0 && at < 2 * radio::syncCarriers; ++at)
            grids[0][place(symbols / 2 - 2 + at / radio::syncCarriers, at % radio::syncCarriers - 31)] =
                sync.at(at / radio::syncCarriers).at(at % radio::syncCarriers);
    }
    return grids;
}

}  // namespace

inspections::Parameters lteDemoParameters() {
    using S = LteDemoSettings;
    inspections::SettingsTable<S> table;
    table.addChoice(&S::modulation, {.name = "qam", .label = "Sent modulation", .help = "Of the data"},
                    {{"16qam", inspections::Modulation::Qam16},
                     {"qpsk", inspections::Modulation::Qpsk},
                     {"64qam", inspections::Modulation::Qam64}});
    table.add(&S::snrDb, {.name = "snr",
                          .label = "SNR",
                          .help = "Of a data element over the noise",
                          .minimum = -10,
                          .maximum = 60,
                          .decimals = 1,
                          .unit = "dB"});
    table.add(&S::echo, {.name = "echo",
                         .label = "Echo",
                         .help = "Its amplitude beside the direct path's",
                         .maximum = 0.95,
                         .decimals = 2});
    table.add(&S::echoDelay, {.name = "delay",
                              .label = "Echo delay",
                              .help = "In samples. The normal prefix has 36 at an FFT size of 512",
                              .minimum = 1,
                              .maximum = 512,
                              .slider = {.most = 128},
                              .unit = "samples"});
    table.add(&S::carrierHz, {.name = "carrier",
                              .label = "Carrier",
                              .help = "The true frequency offset",
                              .minimum = -5e4,
                              .maximum = 5e4,
                              .unit = "Hz"});
    table.addChoice(&S::extendedPrefix,
                    {.name = "cyclic-prefix", .label = "Sent prefix", .help = "That the cell sends"},
                    {{"normal", false}, {"extended", true}});
    table.addChoice(&S::ports, {.name = "ports", .label = "Antenna ports", .help = "That the cell sends from"},
                    {{"1", 1}, {"2", 2}, {"4", 4}});
    table.addChoice(&S::fftSize, {.name = "bins", .label = "Sent FFT size", .help = "That the cell sends with"},
                    {{"512", 512}, {"128", 128}, {"256", 256}, {"1024", 1024}, {"1536", 1536}, {"2048", 2048}});
    table.add(&S::cell, {.name = "cell", .label = "Cell", .help = "Its identity", .maximum = 503});
    table.add(&S::start,
              {.name = "start", .label = "Start", .help = "Samples before the first subframe", .maximum = 30719});
    table.add(&S::seed, {.name = "seed",
                         .label = "Seed",
                         .help = "Chooses the symbols and the noise",
                         .maximum = 1e9,
                         .slider = {.most = 100}});
    return table.defaults();
}

Recording lteDemo(const LteDemoSettings& settings) {
    const OfdmFormat format{settings.fftSize, settings.extendedPrefix};
    const radio::LteCell cell{settings.cell, format, settings.ports, radio::bandwidthsOf(format.fftSize).back()};
    std::mt19937 random(settings.seed);

    const std::vector<std::vector<Iq>> grids = gridsOf(cell, static_cast<int>(settings.modulation), random);
    const std::size_t length = std::size_t{subframes} * format.subframeSamples();
    const std::size_t start = settings.start;
    std::vector<Iq> received(start + length);
    std::vector<Iq> sent(length);
    Stream host({});
    for (int port = 0; port < cell.ports; ++port) {
        modulate({format, subframes, {grids[port].data(), SampleType::CFloat32}, {sent.data(), SampleType::CFloat32}},
                 host);
        const Iq direct = std::polar(1.0F, 0.7F + 2.0F * static_cast<float>(port));
        const Iq echo = std::polar(static_cast<float>(settings.echo), -1.1F * static_cast<float>(port + 1));
        // The frames repeat, so the file starts in the middle of one.
        for (std::size_t n = 0, at = length - start, late = at - settings.echoDelay; n < received.size(); ++n)
            received[n] += direct * sent[at++ % length] + echo * sent[late++ % length];
    }
    const double rate = format.fftSize * lteSubcarrierHz;
    const std::complex<double> step = std::polar(1.0, 2 * std::numbers::pi * settings.carrierHz / rate);
    std::complex<double> carrier = 1;
    std::normal_distribution<float> noise(0,
                                          static_cast<float>(std::pow(10, -settings.snrDb / 20) / std::numbers::sqrt2));
    const float gain = amplitude / std::max(1.0F, 2 * noise.stddev());
    for (Iq& z : received) {
        z = gain * (z * Iq(carrier) + Iq{noise(random), noise(random)});
        carrier *= step;
    }
    const IqFormat stored;
    const auto bytes = std::make_shared<std::vector<std::byte>>(received.size() * stored.bytes());
    stored.encode(received, bytes->data());
    return {.path = "LTE signal",
            .format = stored,
            .samples = std::ssize(received),
            .rateHz = rate,
            .readBytes =
                [bytes, each = stored.bytes()](std::int64_t first, std::span<std::byte> out) {
                    std::memcpy(out.data(), bytes->data() + first * each, out.size());
                },
            .simulated = true};
}

}  // namespace burstlens::demos
