// CMake adds this file to each target that links Relais. Without it the linker drops the library from an app that
// only imports the QML module.
#include <relais/global.h>

[[maybe_unused]] static const char *const relaisVersion = relais::version();
