#include "tests/support/processors.h"

#include <QDir>
#include <QRegularExpression>
#include <QXmlStreamReader>
#include <cmath>
#include <complex>

#include "tests/support/files.h"
#include "tests/support/formats.h"

namespace burstlens::testing {
namespace {

QString onlyFileIn(const QString& folder) { return QDir(folder).entryInfoList(QDir::Files).at(0).filePath(); }

QString between(const QString& text, const QString& tag, int which = 1) {
    return text.section('<' + tag + '>', which, which).section("</" + tag + '>', 0, 0);
}

/// The text of an XML file from its first element.
QString elementsOf(const QString& path) {
    const QString text = readFile(path);
    return text.mid(text.indexOf(QRegularExpression("<[a-z]")));
}

/// A SAFE folder's only swath.
struct SafeSwath {
    explicit SafeSwath(const QString& safe)
        : annotation(elementsOf(onlyFileIn(safe + "/annotation"))),
          samples(readRaster(onlyFileIn(safe + "/measurement")).bands.at(0)),
          burstLines(between(annotation, "linesPerBurst").toInt()),
          name(between(annotation, "swath")) {}

    int bursts() const { return samples.view.region.lines / burstLines; }
    QString burstTime(int index) const { return between(between(annotation, "burst", index + 1), "azimuthTime"); }

    Tile burst(int index) const {
        return makeTile<CInt16>({0, 0, burstLines, samples.view.region.samples}, [&](int line, int sample) {
            const CFloat32 z = samples.as<CFloat32>().at(index * burstLines + line, sample);
            return CInt16{static_cast<std::int16_t>(z.re), static_cast<std::int16_t>(z.im)};
        });
    }

    QString annotation;
    Tile samples;
    int burstLines;
    QString name;
};

/// SNAP's copy of the element that the reader has just begun.
QString asSnapMetadata(QXmlStreamReader& xml) {
    const QString name = xml.name().toString();
    const bool hasAttributes = !xml.attributes().isEmpty();
    QString text;
    QString children;
    while (xml.readNext() != QXmlStreamReader::EndElement && !xml.hasError()) {
        if (xml.isStartElement()) {
            children += asSnapMetadata(xml);
        } else {
            text += xml.text();
        }
    }
    const QString value = QString("<MDATTR name='%1'>%2</MDATTR>").arg(name, text.trimmed());
    if (children.isEmpty() && !hasAttributes) return value;
    return QString("<MDElem name='%1'>%2</MDElem>").arg(name, children.isEmpty() ? value : children);
}

QString isceProperty(const QString& name, const QString& value) {
    return QString("<property name='%1'><value>%2</value></property>\n").arg(name, value);
}

QString isceComponent(const QString& name, const QString& content) {
    return QString("<component name='%1'>\n%2</component>\n").arg(name, content);
}

QString isceOrbit(const QString& annotation) {
    QString vectors;
    for (int index = 1; index <= annotation.count("<orbit>"); ++index) {
        const QString vector = between(annotation, "orbit", index);
        const QString position =
            QString("[%1, %2, %3]").arg(between(vector, "x"), between(vector, "y"), between(vector, "z"));
        vectors += isceComponent(
            QString("statevector%1").arg(index),
            isceProperty("time", between(vector, "time").replace('T', ' ')) + isceProperty("position", position));
    }
    return isceComponent("orbit", isceComponent("state_vectors", vectors));
}

}  // namespace

QStringList splitIntoAsfBursts(const QString& safe, const QString& folder, AsfNaming naming, const QString& parent) {
    const SafeSwath swath(safe);
    const QString content = swath.annotation.section('>', 1).section("</product>", 0, -2);
    const QString envelope =
        QString(
            "<?xml version='1.0'?>\n<burst><manifest>%1</manifest><metadata><product source_filename='a.xml'><swath>%2"
            "</swath><polarisation>VV</polarisation><content>%3</content></product></metadata></burst>")
            .arg(elementsOf(safe + "/manifest.safe"), swath.name, content);
    QStringList tiffs;
    for (int index = 0; index < swath.bursts(); ++index) {
        const QString time = swath.burstTime(index).left(19).remove('-').remove(':');
        const QString granule = QString("S1_%1_%2_%3_VV_%4-BURST").arg(110431 + index).arg(swath.name, time, parent);
        const QString stem = naming == AsfNaming::Index ? QString::number(index) : granule;
        const QString xml = naming == AsfNaming::Parent ? "S1A_IW_SLC__1SDV_" + parent + "_VV" : stem;
        writeFile(QDir(folder).filePath(xml + ".xml"), envelope.toUtf8());
        writeRaster(tiffs.emplace_back(QDir(folder).filePath(stem + ".tiff")), swath.burst(index).view);
    }
    return tiffs;
}

void writeSnapStack(const QString& path, const QString& safe, const std::vector<double>& radiansPerLine,
                    bool hasNewNames) {
    const SafeSwath swath(safe);
    const auto dayOf = [](std::size_t date) {
        return QDate(2024, 1, 1).addDays(12 * static_cast<int>(date)).toString("ddMMMyyyy");
    };
    std::vector<std::pair<QString, Tile>> images{
        {swath.name + (hasNewNames ? "_VV_ref_" : "_VV_mst_") + dayOf(0), swath.samples}};
    QString baselines;
    for (const double slope : radiansPerLine) {
        const std::size_t date = images.size();
        const Tile turned = makeTile<CFloat32>(swath.samples.view.region, [&](int line, int sample) {
            const CFloat32 z = swath.samples.as<CFloat32>().at(line, sample);
            const auto product =
                std::complex(z.re, z.im) * std::polar(1.0F + 0.2F * static_cast<float>((3 * line + sample * date) % 5),
                                                      static_cast<float>(slope * (line % swath.burstLines)));
            return CFloat32{product.real(), product.imag()};
        });
        images.emplace_back(
            QString("%1_VV_%2%3_%4").arg(swath.name, hasNewNames ? "sec" : "slv").arg(date).arg(dayOf(date)), turned);
        baselines += QString("<MDElem name='%1%2'><MDATTR name='Perp Baseline'>%3</MDATTR></MDElem>")
                         .arg(hasNewNames ? "Secondary_" : "Slave: ", dayOf(date))
                         .arg(20 * date);
    }
    QXmlStreamReader annotation(swath.annotation);
    annotation.readNextStartElement();
    writeDimap(
        path, images,
        QString(
            "<Dataset_Sources><MDElem name='metadata'><MDElem name='Abstracted_Metadata'><MDElem name='Baselines'>"
            "<MDElem name='%1%2'>%3</MDElem></MDElem></MDElem><MDElem name='Original_Product_Metadata'>"
            "<MDElem name='annotation'><MDElem name='a.xml'>%4</MDElem></MDElem></MDElem></MDElem></Dataset_Sources>")
            .arg(hasNewNames ? "Ref_" : "Master: ", dayOf(0), baselines, asSnapMetadata(annotation)));
}

void writeSicd(const QString& path, const Tile& pixels, const QString& type, int sign) {
    const Region size = pixels.view.region;
    const Tile rows = makeTile<CFloat32>({0, 0, size.samples, size.lines},
                                         [&](int row, int column) { return pixels.as<CFloat32>().at(column, row); });
    QByteArray samples = type == "RE32F_IM32F" ? bigEndian<float>(rows, "iq") : bigEndian<qint16>(rows, "iq");
    if (type == "AMP8I_PHS8I") {
        samples.clear();
        forPixels(rows.view.region, [&](int row, int column) {
            const CFloat32 z = rows.as<CFloat32>().at(row, column);
            samples += static_cast<char>(qRound(std::hypot(z.re, z.im)));
            samples += static_cast<char>(qRound(std::atan2(z.im, z.re) * 128 / M_PI));
        });
    }
    const QByteArray xml = QString(
                               "<SICD><ImageData><PixelType>%1</PixelType><NumRows>%2</NumRows><NumCols>%3</NumCols></"
                               "ImageData><Grid><Row>"
                               "<SS>2</SS><Sgn>%4</Sgn></Row><Col><SS>3</SS></Col></Grid></SICD>")
                               .arg(type)
                               .arg(size.samples)
                               .arg(size.lines)
                               .arg(sign)
                               .toUtf8();
    const auto digits = [](qsizetype number, int count) {
        return QByteArray::number(number).rightJustified(count, '0');
    };
    const qsizetype half = samples.size() / size.samples * (size.samples / 2);
    const QByteArray lists = "002" + digits(2, 6) + digits(half, 10) + digits(2, 6) +
                             digits(samples.size() - half, 10) + "000000000001" + digits(2, 4) + digits(xml.size(), 9);
    writeFile(path, QByteArray("NITF02.10").leftJustified(354, ' ') + digits(360 + lists.size(), 6) + lists + "IM" +
                        samples.left(half) + "IM" + samples.mid(half) + "DE" + xml);
}

void writeTopsAppRun(const QString& folder, const QString& safe) {
    const SafeSwath swath(safe);
    const Region size = swath.burst(0).view.region;
    const auto polynomial = [](const char* name, const char* coefficients) {
        return isceComponent(name, isceProperty("mean", "800000") + isceProperty("norm", "1.5e8") +
                                       isceProperty("coeffs", coefficients));
    };
    QString burst = isceOrbit(swath.annotation) + polynomial("azimuthfmrate", "[-2300.0, 4.5e5]") +
                    polynomial("doppler", "[10.0]") +
                    isceComponent("image", isceProperty("file_name", "IW1/burst_01.slc"));
    const QString lines = QString::number(size.lines);
    const QString samples = QString::number(size.samples);
    const std::vector<std::pair<QString, QString>> properties{{"swathnumber", "1"},
                                                              {"polarization", "vv"},
                                                              {"sensingstart", swath.burstTime(0).replace('T', ' ')},
                                                              {"numberoflines", lines},
                                                              {"numberofsamples", samples},
                                                              {"firstvalidline", "0"},
                                                              {"firstvalidsample", "0"},
                                                              {"numberofvalidlines", lines},
                                                              {"numberofvalidsamples", samples},
                                                              {"azimuthtimeinterval", "0.0020555563"},
                                                              {"startingrange", "799000"},
                                                              {"rangepixelsize", "2.329562"},
                                                              {"radarwavelength", "0.05546576"},
                                                              {"azimuthsteeringrate", "0.0277"},
                                                              {"terrainheight", "300"}};
    for (const auto& [name, value] : properties) burst += isceProperty(name, value);
    const QString xml = "<productmanager_name>" +
                        isceComponent("instance", isceComponent("bursts", isceComponent("burst1", burst))) +
                        "</productmanager_name>";
    for (const char* part : {"/reference", "/secondary", "/fine_coreg", "/fine_offsets"}) {
        QDir().mkpath(folder + part + "/IW1");
        writeFile(folder + part + "/IW1.xml", xml.toUtf8());
    }
    for (const char* part : {"/reference", "/fine_coreg"})
        writeRaster(folder + part + "/IW1/burst_01.slc", swath.samples.part(size).view, {"ISCE"});
    writeRaster(folder + "/fine_offsets/IW1/range_01.off", makeTile<float>(size, [](int, int) { return 0.25F; }).view,
                {"ISCE"});
}

}  // namespace burstlens::testing
