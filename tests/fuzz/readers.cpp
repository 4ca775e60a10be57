// For libFuzzer. An input's first byte chooses a specimen, and the rest takes its file's place. An empty folder of
// inputs, named last on the command line, is filled with the sound ones. BURSTLENS_FUZZ narrows the
// specimens to the names that match it, since one product takes as long as a thousand presets.
#include <QDir>
#include <QRegularExpression>
#include <QTemporaryDir>

#include "app/io/libraries.h"
#include "gpu/runtime/device.h"
#include "gpu/runtime/errors.h"
#include "tests/support/files.h"
#include "tests/support/specimens.h"

namespace burstlens::testing {

const Device& device() {
    static const Device cpu;
    return cpu;
}

namespace {

const std::vector<Specimen>& specimens() {
    static const QTemporaryDir folder;
    static const std::vector<Specimen> ours = [] {
        std::vector<Specimen> all = writeSpecimens(folder.path());
        // These go straight to libraries that are fuzzed by their makers, and are not instrumented here.
        std::erase_if(all, [](const Specimen& one) {
            return one.file.endsWith(".h5") || one.file.endsWith(".jp2") || one.file.endsWith(".gpkg") ||
                   !one.file.contains(QRegularExpression(qEnvironmentVariable("BURSTLENS_FUZZ")));
        });
        return all;
    }();
    return ours;
}

}  // namespace

/// GDAL forgets the handlers of the file systems that `startGdal` replaces.
extern "C" const char* __lsan_default_suppressions() { return "leak:libgdal\n"; }

extern "C" int LLVMFuzzerInitialize(const int* argc, char*** argv) {
    io::startFileLibraries(io::NetworkAccess::Refused);
    const QDir corpus((*argv)[*argc - 1]);
    if (!corpus.exists() || !corpus.isEmpty()) return 0;
    char index = 0;
    for (const Specimen& one : specimens()) {
        writeFile(corpus.filePath(QString::number(index) + '-' + one.file.section('/', -1)),
                  index + readFile(one.file));
        ++index;
    }
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    if (size == 0) return 0;
    const Specimen& one = specimens().at(static_cast<unsigned char>(data[0]) % specimens().size());
    const QByteArray sound = readFile(one.file);
    writeFile(one.file, QByteArray(data + 1, static_cast<qsizetype>(size) - 1));
    try {
        one.read();
    } catch (const Error&) {  // Any other exception is a finding.
    }
    writeFile(one.file, sound);
    return 0;
}

}  // namespace burstlens::testing
