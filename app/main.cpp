#include "app/cli/commands.h"
#include "app/window/application.h"

int main(int argc, char** argv) { return burstlens::runCommandLine(argc, argv, burstlens::runWindow); }
