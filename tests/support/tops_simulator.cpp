#include "tests/support/tops_simulator.h"

#include <gdal_priv.h>

#include <QDateTime>
#include <QDir>
#include <QFile>
#include <array>
#include <complex>
#include <numbers>
#include <random>

namespace burstlens::testing {
namespace simulator {
namespace {

using Complex = std::complex<double>;

constexpr double pi = std::numbers::pi;
constexpr double degree = pi / 180;
constexpr double speedOfLight = 299792458;

// WGS 84, in metres.
constexpr double equatorialRadius = 6378137;
constexpr double polarRadius = 6356752.314245;

// The radar, with values close to those of IW2.
constexpr double carrierHz = 5.405e9;
constexpr double wavelength = speedOfLight / carrierHz;
constexpr double rangeSamplingHz = 64.345e6;
constexpr double metresPerSample = speedOfLight / (2 * rangeSamplingHz);
constexpr double secondsPerLine = 2.055556e-3;
constexpr double steeringDegreesPerSecond = 0.98;
constexpr double dopplerCentroidHz = 30;
constexpr double radiansPerSecond = 1.06e-3;  ///< Of the satellite about the Earth's centre.
constexpr double inclination = 98.18 * degree;

// The image.
constexpr int burstCount = 3;
constexpr int linesPerBurst = 1500;
constexpr int samplesPerLine = 160;
constexpr int invalidLines = 20;  ///< At each end of a burst.
constexpr double secondsPerBurst = 2.758277;

struct Vector {
    double x;
    double y;
    double z;
};

Vector operator+(Vector a, Vector b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
Vector operator*(double scale, Vector v) { return {scale * v.x, scale * v.y, scale * v.z}; }
double dot(Vector a, Vector b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

/// The orbits' plane: towards the ascending node, a quarter of a turn later, and to the right of the flight.
const Vector towardsNode{1, 0, 0};
const Vector towardsApex{0, std::cos(inclination), std::sin(inclination)};
const Vector towardsRight{0, std::sin(inclination), -std::cos(inclination)};

/// Ground of one height is taken as the ellipsoid with both axes longer by that height, which is right to a millimetre.
double groundRadiusTowards(Vector point, double height) {
    const double a = equatorialRadius + height;
    const double b = polarRadius + height;
    return std::sqrt(dot(point, point) /
                     ((point.x * point.x + point.y * point.y) / (a * a) + point.z * point.z / (b * b)));
}

SimulatedTarget toGeographic(Vector point, double height) {
    const double axisRatio = (equatorialRadius + height) / (polarRadius + height);
    return {.latitude = std::atan2(point.z * axisRatio * axisRatio, std::hypot(point.x, point.y)) / degree,
            .longitude = std::atan2(point.y, point.x) / degree};
}

/// One date. Times are seconds from its `epoch`, at which both dates are at the same angle along the orbit.
struct Pass {
    QDateTime epoch;
    int orbitNumber;
    double orbitRadius;
    double angleAtEpoch;  ///< From the ascending node.
    double firstLineTime;
    double nearRange;

    Vector up(double time) const {
        const double angle = angleAtEpoch + radiansPerSecond * time;
        return std::cos(angle) * towardsNode + std::sin(angle) * towardsApex;
    }
    Vector position(double time) const { return orbitRadius * up(time); }
    Vector velocity(double time) const { return orbitRadius * radiansPerSecond * up(time + pi / 2 / radiansPerSecond); }

    /// Rounded to the microsecond, as the annotation states it.
    double burstStart(int burst) const { return std::round((firstLineTime + burst * secondsPerBurst) * 1e6) / 1e6; }
    double rangeAt(double sample) const { return nearRange + sample * metresPerSample; }

    double zeroDopplerTime(Vector point) const {
        return (std::atan2(dot(point, towardsApex), dot(point, towardsNode)) - angleAtEpoch) / radiansPerSecond;
    }
    double closestRange(Vector point) const {
        const double inPlane = std::hypot(dot(point, towardsNode), dot(point, towardsApex));
        return std::hypot(orbitRadius - inPlane, dot(point, towardsRight));
    }

    /// By the law of cosines, on a sphere whose radius is refined to that of the ground there.
    Vector groundAt(double time, double range, double height) const {
        const Vector zenith = up(time);
        Vector point = zenith;
        for (int round = 0; round < 5; ++round) {
            const double radius = groundRadiusTowards(point, height);
            const double inPlane = (orbitRadius * orbitRadius + radius * radius - range * range) / (2 * orbitRadius);
            point = inPlane * zenith + std::sqrt(radius * radius - inPlane * inPlane) * towardsRight;
        }
        return point;
    }

    /// The azimuth FM rate in Hz/s: −2/λ times the range's second derivative. It hardly changes over so small an image.
    double fmRate() const {
        const double inPlane = dot(groundAt(0, nearRange, 0), up(0));
        return -2 * orbitRadius * inPlane * radiansPerSecond * radiansPerSecond / (wavelength * nearRange);
    }

    /// How fast the Doppler centroid rises through a focused burst, in Hz/s.
    double dopplerRate() const {
        const double ofSteering = 2 * orbitRadius * radiansPerSecond * steeringDegreesPerSecond * degree / wavelength;
        return fmRate() * ofSteering / (fmRate() - ofSteering);
    }
};

/// The bursts of one date, stacked as in the measurement file.
class Bursts {
public:
    explicit Bursts(const Pass& pass) : pass_(pass), dopplerRate_(pass.dopplerRate()) {}

    /// Adds a scatterer's impulse response to each burst that sees it.
    void add(Complex reflectivity, double time, double range) {
        const Complex echo = reflectivity * std::polar(1.0, -4 * pi * std::fmod(range / wavelength, 1.0));
        const double sample = (range - pass_.nearRange) / metresPerSample;
        for (int burst = 0; burst < burstCount; ++burst) {
            const double line = (time - pass_.burstStart(burst)) / secondsPerLine;
            if (line > -reach && line < linesPerBurst + reach) addResponse(echo, burst, line, sample);
        }
    }

    void write(const QString& path) {
        GDALAllRegister();
        constexpr int lines = burstCount * linesPerBurst;
        const GDALDatasetUniquePtr file(GetGDALDriverManager()->GetDriverByName("GTiff")->Create(
            qPrintable(path), samplesPerLine, lines, 1, GDT_CInt16, nullptr));
        if (!file || file->GetRasterBand(1)->RasterIO(GF_Write, 0, 0, samplesPerLine, lines, samples_.data(),
                                                      samplesPerLine, lines, GDT_CFloat64, 0, 0) != CE_None) {
            qFatal("cannot write %s", qPrintable(path));
        }
    }

private:
    /// The response is a Gaussian with a deviation of one pixel. It has under 1 % of its height left at the Nyquist
    /// frequency, and under 0.1 % this many pixels from its peak.
    static constexpr int reach = 4;
    static double envelope(double pixels) { return std::exp(-pixels * pixels / 2); }

    double rampPhase(double line) const {
        const double fromMiddle = (line - linesPerBurst / 2.0) * secondsPerLine;
        return pi * dopplerRate_ * fromMiddle * fromMiddle + 2 * pi * dopplerCentroidHz * fromMiddle;
    }

    /// The response has the echo's phase at its peak, and turns about it at the Doppler frequency of that line.
    void addResponse(Complex echo, int burst, double peakLine, double peakSample) {
        const int top = std::max(0, static_cast<int>(std::ceil(peakLine - reach)));
        const int bottom = std::min(linesPerBurst, static_cast<int>(std::ceil(peakLine + reach)));
        const int left = std::max(0, static_cast<int>(std::ceil(peakSample - reach)));
        const int right = std::min(samplesPerLine, static_cast<int>(std::ceil(peakSample + reach)));
        std::array<double, 2 * reach + 1> across{};
        for (int sample = left; sample < right; ++sample) across.at(sample - left) = envelope(sample - peakSample);
        for (int line = top; line < bottom; ++line) {
            const Complex along = echo * std::polar(envelope(line - peakLine), rampPhase(line) - rampPhase(peakLine));
            const int lineStart = (burst * linesPerBurst + line) * samplesPerLine;
            for (int sample = left; sample < right; ++sample)
                samples_[lineStart + sample] += along * across[sample - left];
        }
    }

    Pass pass_;
    double dopplerRate_;
    std::vector<Complex> samples_ = std::vector<Complex>(std::size_t{burstCount} * linesPerBurst * samplesPerLine);
};

QString element(const QString& name, const QString& content) {
    return '<' + name + '>' + content + "</" + name + ">\n";
}
QString element(const QString& name, double value) { return element(name, QString::number(value, 'g', 16)); }
QString element(const QString& name, Vector v) {
    return element(name, element("x", v.x) + element("y", v.y) + element("z", v.z));
}

QString timeElement(const QString& name, const Pass& pass, double time) {
    const double seconds = std::floor(time);
    return element(name, pass.epoch.addSecs(static_cast<qint64>(seconds)).toString("yyyy-MM-ddTHH:mm:ss") +
                             QString::asprintf(".%06lld", std::llround((time - seconds) * 1e6)));
}

double twoWayDelay(double range) { return 2 * range / speedOfLight; }

/// A polynomial in range that is constant.
QString polynomialElements(const QString& name, const Pass& pass, double value) {
    return timeElement("azimuthTime", pass, 0) + element("t0", twoWayDelay(pass.nearRange)) +
           element(name, QString::number(value, 'g', 16) + " 0 0");
}

QString headerXml(const Pass& pass) {
    return element("adsHeader", element("missionId", "S1A") + element("productType", "SLC") +
                                    element("polarisation", "VV") + element("mode", "IW") + element("swath", "IW2") +
                                    timeElement("startTime", pass, pass.burstStart(0)) +
                                    element("absoluteOrbitNumber", pass.orbitNumber));
}

QString generalXml(const Pass& pass, const SimulatedScene& scene) {
    const QString product = element("pass", scene.ascending ? "Ascending" : "Descending") +
                            element("rangeSamplingRate", rangeSamplingHz) + element("radarFrequency", carrierHz) +
                            element("azimuthSteeringRate", steeringDegreesPerSecond);
    QString orbit;
    for (int time = -70; time <= 80; time += 10) {
        orbit += element("orbit", timeElement("time", pass, time) + element("position", pass.position(time)) +
                                      element("velocity", pass.velocity(time)));
    }
    const QString height = timeElement("azimuthTime", pass, 0) + element("value", scene.annotatedHeight);
    const QString fmRate = polynomialElements("azimuthFmRatePolynomial", pass, pass.fmRate());
    return element("generalAnnotation", element("productInformation", product) + element("orbitList", orbit) +
                                            element("terrainHeightList", element("terrainHeight", height)) +
                                            element("azimuthFmRateList", element("azimuthFmRate", fmRate)));
}

QString imageXml(const Pass& pass) {
    const Vector ground = pass.groundAt(0, pass.nearRange, 0);
    const Vector toSatellite = pass.position(0) + -1 * ground;
    const double incidence = std::acos(dot(toSatellite, ground) / (pass.nearRange * std::sqrt(dot(ground, ground))));
    const double metresPerLine = dot(ground, pass.up(0)) * radiansPerSecond * secondsPerLine;
    const QString image =
        element("slantRangeTime", twoWayDelay(pass.nearRange)) + element("rangePixelSpacing", metresPerSample) +
        element("azimuthPixelSpacing", metresPerLine) + element("azimuthTimeInterval", secondsPerLine) +
        element("numberOfSamples", samplesPerLine) + element("numberOfLines", burstCount * linesPerBurst) +
        element("incidenceAngleMidSwath", incidence / degree);
    const QString centroid = element("dcEstimate", polynomialElements("dataDcPolynomial", pass, dopplerCentroidHz));
    return element("imageAnnotation", element("imageInformation", image)) +
           element("dopplerCentroid", element("dcEstimateList", centroid));
}

QString timingXml(const Pass& pass) {
    const auto onValidLines = [](int sample) {
        const QString invalid = QString("-1 ").repeated(invalidLines);
        return invalid + QString("%1 ").arg(sample).repeated(linesPerBurst - 2 * invalidLines) + invalid.trimmed();
    };
    QString bursts;
    for (int burst = 0; burst < burstCount; ++burst) {
        bursts += element("burst", timeElement("azimuthTime", pass, pass.burstStart(burst)) +
                                       element("firstValidSample", onValidLines(0)) +
                                       element("lastValidSample", onValidLines(samplesPerLine - 1)));
    }
    return element("swathTiming", element("linesPerBurst", linesPerBurst) + element("samplesPerBurst", samplesPerLine) +
                                      element("burstList", bursts));
}

/// A row of points at the start of each burst, and one more after the last.
QString geolocationXml(const Pass& pass, double height) {
    QString points;
    for (int row = 0; row <= burstCount; ++row) {
        for (const int sample : {0, samplesPerLine / 2, samplesPerLine - 1}) {
            const double time = pass.burstStart(row);
            const SimulatedTarget place = toGeographic(pass.groundAt(time, pass.rangeAt(sample), height), height);
            points +=
                element("geolocationGridPoint", timeElement("azimuthTime", pass, time) +
                                                    element("slantRangeTime", twoWayDelay(pass.rangeAt(sample))) +
                                                    element("line", row * linesPerBurst) + element("pixel", sample) +
                                                    element("latitude", place.latitude) +
                                                    element("longitude", place.longitude) + element("height", height));
        }
    }
    return element("geolocationGrid", element("geolocationGridPointList", points));
}

void writeProduct(const QString& safe, const Pass& pass, const SimulatedScene& scene, Bursts& bursts) {
    QDir().mkpath(safe + "/annotation");
    QDir().mkpath(safe + "/measurement");
    const QString xml = element("product", headerXml(pass) + generalXml(pass, scene) + imageXml(pass) +
                                               timingXml(pass) + geolocationXml(pass, scene.annotatedHeight));
    QFile annotation(safe + "/annotation/s1a-iw2-slc-vv.xml");
    if (!annotation.open(QFile::WriteOnly) || annotation.write(xml.toUtf8()) < 0)
        qFatal("cannot write %s", qPrintable(annotation.fileName()));
    bursts.write(safe + "/measurement/s1a-iw2-slc-vv.tiff");
}

Pass referencePass(const SimulatedScene& scene) {
    return {.epoch = QDateTime(QDate(2021, 3, 1), QTime(6, 0), Qt::UTC),
            .orbitNumber = 36800,
            .orbitRadius = 7071e3,
            .angleAtEpoch = (scene.ascending ? 40 : 140) * degree,
            .firstLineTime = 0.25,
            .nearRange = 850e3};
}

/// Twelve days later and 120 m higher, which is a perpendicular baseline of about 65 m. Its lines and samples fall
/// between the reference's.
Pass secondaryPass(const Pass& reference) {
    return {.epoch = reference.epoch.addDays(12),
            .orbitNumber = reference.orbitNumber + 175,
            .orbitRadius = reference.orbitRadius + 120,
            .angleAtEpoch = reference.angleAtEpoch,
            .firstLineTime = reference.firstLineTime + 1.4 * secondsPerLine,
            .nearRange = reference.nearRange + 100};
}

SimulatedPair simulate(const SimulatedScene& scene, const QString& folder) {
    const Pass reference = referencePass(scene);
    const Pass secondary = secondaryPass(reference);
    Bursts referenceBursts(reference);
    Bursts secondaryBursts(secondary);
    // Puts a scatterer on the ground that the reference sees at a line, counted evenly from its first, and a sample.
    const auto addScatterer = [&](double line, double sample, Complex before, Complex after) {
        const Vector point = reference.groundAt(reference.firstLineTime + line * secondsPerLine,
                                                reference.rangeAt(sample), scene.groundHeight);
        referenceBursts.add(before, reference.zeroDopplerTime(point), reference.closestRange(point));
        secondaryBursts.add(after, secondary.zeroDopplerTime(point) + scene.shiftLines * secondsPerLine,
                            secondary.closestRange(point) - scene.motionMetres);
        return point;
    };

    // Speckle: a scatterer for every two pixels, out to a margin around the image.
    constexpr double margin = 8;
    constexpr double lines = (burstCount - 1) * secondsPerBurst / secondsPerLine + linesPerBurst;
    constexpr int scatterers = static_cast<int>((lines + 2 * margin) * (samplesPerLine + 2 * margin) / 2);
    std::mt19937 random(1);
    std::uniform_real_distribution<double> anyLine(-margin, lines + margin);
    std::uniform_real_distribution<double> anySample(-margin, samplesPerLine + margin);
    std::normal_distribution<double> anyPart(0, 60);
    for (int index = 0; index < scatterers; ++index) {
        const double line = anyLine(random);
        const double sample = anySample(random);
        const Complex before{anyPart(random), anyPart(random)};
        const Complex change{anyPart(random), anyPart(random)};
        addScatterer(line, sample, before,
                     scene.coherence * before + std::sqrt(1 - scene.coherence * scene.coherence) * change);
    }

    SimulatedPair pair{
        .reference = folder + "/reference.SAFE", .secondary = folder + "/secondary.SAFE", .wavelength = wavelength};
    constexpr double targetAmplitude = 8000;
    for (int index = 0; index < 30; ++index) {
        // These steps put the targets at all fractions of a pixel.
        const Vector point =
            addScatterer(80 + 137.38 * index, 25 + 27.3 * (index % 5), targetAmplitude, targetAmplitude);
        pair.targets.push_back(toGeographic(point, scene.groundHeight));
    }
    writeProduct(pair.reference, reference, scene, referenceBursts);
    writeProduct(pair.secondary, secondary, scene, secondaryBursts);
    return pair;
}

}  // namespace
}  // namespace simulator

SimulatedPair simulateTopsPair(const SimulatedScene& scene, const QString& folder) {
    return simulator::simulate(scene, folder);
}

}  // namespace burstlens::testing
