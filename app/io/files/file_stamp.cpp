#include "app/io/files/file_stamp.h"

#include <sys/stat.h>

#include "app/engine/file_error.h"

namespace burstlens {

FileStamp::State FileStamp::now() const {
    struct stat status {};
    if (stat(path_.c_str(), &status) != 0) return {};
    return {status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec};
}

void FileStamp::check() const {
    const State state = now();
    if (state == state_) return;
    throw FileError(path_, state[1] == 0 ? "the file has been moved or removed since it was opened"
                                         : "the file has changed since it was opened. Open it again");
}

}  // namespace burstlens
