#include "app/qa/file_lock.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "app/engine/file_error.h"
#include "app/engine/text.h"

namespace burstlens::qa {

FileLock::FileLock(const std::string& path) : descriptor_(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666)) {
    const int cause = errno;
    // A colleague's lock file may be read-only to this user, which is enough on a local disk.
    if (descriptor_ < 0) descriptor_ = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    if (descriptor_ < 0)
        throw FileError(path, "cannot be written: " + lowerCase(std::generic_category().message(cause)));
    while (flock(descriptor_, LOCK_EX) != 0 && errno == EINTR) {
    }
}

FileLock::~FileLock() { close(descriptor_); }

}  // namespace burstlens::qa
