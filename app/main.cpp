#include "app/cli/commands.h"
#include "app/cli/process_setup.h"
#include "app/window/application.h"

int main(int argc, char** argv) {
    burstlens::setUpProcess();
    return burstlens::runCommandLine(argc, argv, burstlens::runWindow);
}
