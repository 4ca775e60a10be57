#pragma once

namespace burstlens {

/// Settings of the whole process, for the start of `main`: it never aborts without a message, and a limit on the size
/// of files fails a write as a full disk does.
void setUpProcess();

}  // namespace burstlens
