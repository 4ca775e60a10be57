#include "app/io/files/input_files.h"

#include <utility>

namespace burstlens::io {
namespace {

thread_local InputFiles* innermostList = nullptr;

}  // namespace

InputFiles::InputFiles() : outer_(std::exchange(innermostList, this)) {}

InputFiles::~InputFiles() { innermostList = outer_; }

bool InputFiles::areCollected() { return innermostList != nullptr; }

void InputFiles::note(const std::string& path) {
    for (InputFiles* list = innermostList; list != nullptr; list = list->outer_) list->paths_.insert(path);
}

}  // namespace burstlens::io
