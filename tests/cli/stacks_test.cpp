// Stacks and single bursts, against the independent simulator that lies beside the test data.
#include <QProcess>

#include "tests/support/command.h"
#include "tests/support/files.h"
#include "tests/support/processors.h"
#include "tests/support/suite.h"

namespace burstlens {
namespace {

using testing::Outcome;
using testing::run;

class StacksTest : public testing::Suite {
    Q_OBJECT

    const QString folder_ = qEnvironmentVariable("BURSTLENS_SIMULATED_PAIRS", path("")) + "/stack";
    QJsonObject truth_;

    QString product(int date) const {
        return folder_ + '/' + truth_["dates"].toArray()[date].toObject()["product"].toString();
    }
    double trueValue(int date, const char* key) const {
        return truth_["dates"].toArray()[date].toObject()[key].toDouble();
    }

    static QString placeOf(const QJsonValue& point) {
        return QString("%1N,%2W")
            .arg(point["latitude"].toDouble(), 0, 'f', 5)
            .arg(-point["longitude"].toDouble(), 0, 'f', 5);
    }

private slots:
    void initTestCase() {
        if (!QFile::exists(folder_ + "/truth.json"))
            QProcess::execute("/usr/bin/python3",
                              QStringList{testing::dataPath("../tools/simulate_pair.py"), "-o", folder_} +
                                  QString("--dates 8 --bad-date 5 --motion 0.5 --bursts 2 --samples 384").split(' '));
        truth_ = testing::readJson(folder_ + "/truth.json");
    }

    void theBadDateAloneIsMarkedAndTheRestIsTrue() {
        const Outcome stack = run({"stack", folder_, "-o", path("pairs.csv")});
        QCOMPARE(stack["dates"].toArray().size(), 8);
        for (int date = 0; date < 8; ++date) {
            const QJsonValue found = stack["dates"][date];
            QCOMPARE(found["status"], date == 4 ? "fail" : "pass");
            // The simulator counts its baselines the other way than `info` does.
            VERIFY_NEAR(found["perpendicular_baseline_m"].toDouble(qQNaN()),
                        -trueValue(date, "perpendicular_baseline_m"), 1);
            if (date != 4) VERIFY_NEAR(found["shift_lines"].toDouble(qQNaN()), trueValue(date, "shift_lines"), 0.0005);
        }
        const Outcome neighbours = run({"stack", folder_, "--neighbours", "1"});
        for (const int date : {0, 1, 2, 5, 6})
            VERIFY_NEAR(neighbours["pairs"][date]["coherence"].toDouble(),
                        truth_["coherence_matrix"].toArray()[date].toArray()[date + 1].toDouble(), 0.03);
        const QString good = testing::readFile(path("pairs.csv"));
        QCOMPARE(good.count('\n'), 13);
        QVERIFY(!good.contains("\n2023-10-22") && !good.contains(",2023-10-22,"));
    }

    void aHistoryFollowsTheMotionPastTheBadDate() {
        const QJsonValue still = truth_["targets"].toArray().first();
        const Outcome stack = run({"stack", folder_, "--at", placeOf(truth_["motion"]), "--reference", placeOf(still)});
        for (const int date : {0, 1, 2, 3, 5, 6, 7})
            VERIFY_NEAR(stack["history"][date]["displacement_cm"].toDouble(qQNaN()), trueValue(date, "motion_cm"),
                        0.15);
        QVERIFY(stack["history"][4]["displacement_cm"].isNull());
    }

    void anyTwoDatesAreAPair() {
        const double alone = run({"esd", product(2), product(3)}).number("shift_lines");
        VERIFY_NEAR(run({"esd", folder_, "--pair", "3,4"}).number("shift_lines"), alone, 0.0003);
        VERIFY_NEAR(run({"esd", folder_, "--pair", "2023-10-10,20230928"}).number("shift_lines"), -alone, 0.0003);
        QCOMPARE(run({"esd", folder_})["parameters"]["pair"], "2023-09-04,2023-09-16");
        VERIFY_CONTAINS(run({"esd", folder_, "--pair", "2,2"}).messages, "two different dates");
        QCOMPARE(run({"esd", folder_, "--pair", "2"}).code, 2);
        // The spectrum is the chosen pair's too.
        const auto spectrum = [&](const char* pair) { return run({"spectrum", folder_, "--pair", pair})["range"]; };
        QVERIFY(spectrum("1,2") != spectrum("7,8"));
    }

    void aRepeatedAcquisitionIsNamedAndUsedOnce() {
        QVERIFY(QFile::link(product(1), path("again.SAFE")));
        const Outcome stack = run({"stack", product(0), product(1), product(2), path("again.SAFE")});
        QCOMPARE(stack["dates"].toArray().size(), 3);
        VERIFY_CONTAINS(stack.messages, "again.SAFE repeats the acquisition of 16 Sep 2023");
    }

    void asfBurstsGiveTheShiftOfTheirProducts() {
        const double shift = run({"esd", product(1), product(2)}).number("shift_lines");
        for (const auto naming : {testing::AsfNaming::Granule, testing::AsfNaming::Parent, testing::AsfNaming::Index}) {
            const QString folder = path(QString("asf%1").arg(static_cast<int>(naming)));
            const auto split = [&](int date) {
                const QString own =
                    naming == testing::AsfNaming::Index ? QString("%1/%2").arg(folder).arg(date) : folder;
                return testing::splitIntoAsfBursts(product(date), own, naming, product(date).chopped(5).right(4));
            };
            const QStringList first = split(1);
            const QStringList second = split(2);
            VERIFY_NEAR(run(QStringList{"esd"} + first + second).number("shift_lines"), shift, 1e-6);
            VERIFY_NEAR(run({"esd", folder}).number("shift_lines"), shift, 1e-6);
            VERIFY_NEAR(run({"coherence", first[1], second[1]}).number("mean"), 0.79, 0.02);
            VERIFY_CONTAINS(run({"coherence", first[0], second[1]}).messages, "no burst in common");
            QCOMPARE(run({"view", first[0]}).code, 0);
            const QString lone = path(QFileInfo(first[0]).fileName());
            QFile::copy(first[0], lone);
            QCOMPARE(run({"view", lone}).messages.contains("is not beside it"), naming != testing::AsfNaming::Index);
            split(3);
            const Outcome stack = run({"stack", folder});
            QCOMPARE(stack["dates"].toArray().size(), 3);
            VERIFY_NEAR(stack["dates"][1]["shift_lines"].toDouble(), shift, 0.0003);
            // Each of the two bursts is a stack of its own, of three dates and three pairs.
            const Outcome check = run({"qa", folder, "-o", folder + "-qa"});
            QVERIFY2(check["stacks"].toArray().size() == 2 && check["counts"]["pass"] == 12, qPrintable(check.out));
        }
    }

    void aSnapStackKeepsItsBursts() {
        const QJsonValue overlap = run({"info", product(0)})["swaths"][0]["overlaps"][0];

        for (const bool hasNewNames : {false, true}) {
            const QString stack = path(hasNewNames ? "new.dim" : "old.dim");
            testing::writeSnapStack(stack, product(0), {1e-4, -2e-4}, hasNewNames);
            // The bursts start 1,341 lines apart, and a step of π is the ambiguity.
            const double shift = 1341e-4 / M_PI * overlap["ambiguity_lines"].toDouble();
            const double first = run({"esd", stack}).number("shift_lines");
            VERIFY_NEAR(std::abs(first), shift, 0.02 * shift);
            VERIFY_NEAR(run({"esd", stack, "--pair", "1,3"}).number("shift_lines"), -2 * first, 1e-5);
            const Outcome dates = run({"stack", stack});
            QCOMPARE(dates["dates"][2]["date"], "2024-01-25");
            QCOMPARE(dates["dates"][2]["perpendicular_baseline_m"], 40);
        }
    }
};

REGISTER_SUITE("stacks", StacksTest, Simulator);

}  // namespace
}  // namespace burstlens

#include "stacks_test.moc"
