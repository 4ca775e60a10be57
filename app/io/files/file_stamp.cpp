#include "app/io/files/file_stamp.h"

#include <sys/stat.h>

#include "app/engine/file_error.h"
#include "app/engine/key.h"

namespace burstlens::io {

FileStamp::State FileStamp::now() const {
    struct stat status {};
    if (stat(path_.c_str(), &status) != 0) return {};
    return {status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec, static_cast<std::int64_t>(status.st_ino)};
}

std::string FileStamp::key() const { return makeKey("file", path_, state_); }

void FileStamp::check() const {
    const State state = now();
    // Some network file systems renumber their inodes, so only the size and the time count here.
    if (std::equal(state.begin(), state.end() - 1, state_.begin())) return;
    throw FileError(path_, state[1] == 0 ? "the file has been moved or removed since it was opened"
                                         : "the file has changed since it was opened. Open it again");
}

}  // namespace burstlens::io
