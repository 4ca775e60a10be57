// The commands of the README and the manual, as they are written there.
#include <QDir>
#include <QProcess>
#include <QRegularExpression>
#include <QTest>

#include "app/demos/synthetic_product.h"
#include "app/engine/context.h"
#include "tests/support/files.h"
#include "tests/support/suite.h"

namespace burstlens {
namespace {

/// Stands for the program. Where that would wait for a user, it takes a screenshot.
constexpr const char* program = R"(
burstlens() {
    if [ $# = 0 ]; then set -- demo tops --screenshot shot.png; fi
    if [ "$1" != demo ] && [ -e "$1" ]; then set -- "$@" --screenshot shot.png; fi
    "$BURSTLENS" "$@"
}
)";

class ManualTest : public testing::Suite {
    Q_OBJECT

    const QDir root_{BURSTLENS_SOURCE_DIR};

    QStringList pages() const {
        QStringList all{root_.filePath("README.md")};
        for (const QFileInfo& page : QDir(root_.filePath("docs")).entryInfoList({"*.md"})) all << page.filePath();
        return all;
    }

private slots:
    void initTestCase() {
        const std::string first = path("a.SAFE").toStdString();
        const std::string second = path("b.SAFE").toStdString();
        demos::writeSyntheticAnnotation(first, {.bursts = 2, .samples = 300});
        demos::writeSyntheticAnnotation(second, {.day = 13, .bursts = 2, .samples = 300, .sidewaysMetres = 20});
        Context context(testing::device(), 1 << 30);
        demos::fillWithSpeckle(first, second, 0, context);
        QDir().mkpath(path("work/delivery"));
        demos::zipFolder(first, path("work/REFERENCE.zip").toStdString());
        demos::zipFolder(second, path("work/SECONDARY.zip").toStdString());
        for (const QString name : {"REFERENCE.zip", "SECONDARY.zip"})
            QFile::copy(path("work/" + name), path("work/delivery/" + name));
        qputenv("BURSTLENS", (QCoreApplication::applicationDirPath() + "/burstlens").toUtf8());
        qputenv("XDG_CONFIG_HOME", path("config").toUtf8());
    }

    /// Not those that build, install or need a cluster.
    void everyExampleRuns() {
        const QRegularExpression block("```sh\n(.*?)```", QRegularExpression::DotMatchesEverythingOption);
        const QRegularExpression example(R"(^(burstlens|\./run(?! +(test|build|package)))( |$))");
        int count = 0;
        for (const QString& page : pages()) {
            for (const QRegularExpressionMatch& match : block.globalMatch(QString(testing::readFile(page)))) {
                for (QString line : match.captured(1).split('\n').filter(example)) {
                    QProcess shell;
                    shell.setWorkingDirectory(path("work"));
                    shell.start("sh", {"-c", program + line.replace("./run", "burstlens")});
                    shell.waitForFinished(-1);
                    const bool flags = line.startsWith("burstlens qa") && shell.exitCode() == 3;
                    QVERIFY2(shell.exitCode() == 0 || flags, qPrintable(line + ": " + shell.readAllStandardError()));
                    ++count;
                }
            }
        }
        QVERIFY(count > 15);
    }

    void everyLinkLeadsSomewhere() {
        const QRegularExpression link(R"(\]\(([^):#]*)#?([^):]*)\))");
        for (const QString& page : pages()) {
            for (const QRegularExpressionMatch& match : link.globalMatch(QString(testing::readFile(page)))) {
                const QString target =
                    match.captured(1).isEmpty() ? page : QFileInfo(page).dir().filePath(match.captured(1));
                const QString headings =
                    QString(testing::readFile(target)).toLower().remove(QRegularExpression("[,:']")).replace(' ', '-');
                QVERIFY2(QFile::exists(target) &&
                             (match.captured(2).isEmpty() || headings.contains("#-" + match.captured(2) + '\n')),
                         qPrintable(page + ": " + match.captured()));
            }
        }
    }
};

REGISTER_SUITE("manual", ManualTest, Nothing);

}  // namespace
}  // namespace burstlens

#include "manual_test.moc"
