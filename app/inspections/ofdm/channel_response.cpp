#include "app/inspections/ofdm/channel_response.h"

#include "app/engine/host_work.h"
#include "app/inspections/ofdm/streaming.h"
#include "app/radio/equaliser.h"

namespace burstlens::inspections {

ChannelResponse measureChannel(const Tuning& tuning, SubframeSpan shown, Context& context) {
    if (!tuning.found) return {};
    return *context.remember(makeKey("channel response", gridRaster(tuning, shown.first, shown.count)), [&] {
        const radio::LteCell& cell = tuning.found->cell;
        const radio::PortChannels channels = runOnHost(context, [&] {
            return radio::estimateChannels(tuning.hostGrid(shown.first, shown.count), cell,
                                           tuning.numberOf(shown.first));
        });
        ChannelResponse response;
        for (int subcarrier = -6 * cell.blocks; subcarrier < 6 * cell.blocks; ++subcarrier)
            response.offsetHz.push_back(radio::toneOf(subcarrier) * tuning.rateHz / tuning.format.fftSize);
        double meanPower = 0;
        for (const std::vector<Iq>& channel : channels) {
            for (const Iq gain : channel)
                meanPower += std::norm(gain) / static_cast<double>(channel.size() * channels.size());
        }
        for (const std::vector<Iq>& channel : channels) {
            ChannelResponse::Port& port = response.ports.emplace_back();
            for (const Iq gain : channel) {
                port.gainDb.push_back(std::norm(gain) > 0 ? 10 * std::log10(std::norm(gain) / meanPower) : noData);
                port.phaseRad.push_back(std::arg(gain));
            }
        }
        return response;
    });
}

}  // namespace burstlens::inspections
