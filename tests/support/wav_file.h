#pragma once

#include <QByteArray>
#include <QtEndian>

/// WAV files put together byte by byte, without libsndfile.
namespace burstlens::testing {

inline QByteArray littleEndianBytes(quint64 value, int width) {
    QByteArray bytes(8, '\0');
    qToLittleEndian(value, bytes.data());
    return bytes.left(width);
}

inline QByteArray riffChunk(const char* id, const QByteArray& content) {
    return id + littleEndianBytes(content.size(), 4) + content + QByteArray(content.size() % 2, '\0');
}

struct WavLayout {
    int bits = 16;
    bool isFloat = false;
    int channels = 2;
    int rateHz = 1920000;
    bool extensible = false;
    bool rf64 = false;
    QByteArray before;  ///< Whole chunks that come before the samples.
    QByteArray after;
};

inline QByteArray wavFile(const QByteArray& samples, const WavLayout& layout = {}) {
    const int tag = layout.isFloat ? 3 : 1;
    const quint64 frameBytes = layout.channels * layout.bits / 8;
    QByteArray format = littleEndianBytes(layout.extensible ? 0xFFFE : tag, 2) + littleEndianBytes(layout.channels, 2) +
                        littleEndianBytes(layout.rateHz, 4) + littleEndianBytes(layout.rateHz * frameBytes, 4) +
                        littleEndianBytes(frameBytes, 2) + littleEndianBytes(layout.bits, 2);
    if (layout.extensible)
        format += littleEndianBytes(22, 2) + littleEndianBytes(layout.bits, 2) + littleEndianBytes(3, 4) +
                  littleEndianBytes(tag, 2) + QByteArray::fromHex("000000001000800000aa00389b71");
    const QByteArray head = riffChunk("fmt ", format) + layout.before;
    if (!layout.rf64) return riffChunk("RIFF", "WAVE" + head + riffChunk("data", samples) + layout.after);
    const QByteArray unknown(4, '\xff');
    const QByteArray body = head + "data" + unknown + samples + layout.after;
    const QByteArray sizes = littleEndianBytes(40 + body.size(), 8) + littleEndianBytes(samples.size(), 8) +
                             littleEndianBytes(samples.size() / frameBytes, 8) + littleEndianBytes(0, 4);
    return "RF64" + unknown + "WAVE" + riffChunk("ds64", sizes) + body;
}

}  // namespace burstlens::testing
