#pragma once

#include <QtCore/qglobal.h>

#ifdef RELAIS_BUILDING
#define RELAIS_EXPORT Q_DECL_EXPORT
#else
#define RELAIS_EXPORT Q_DECL_IMPORT
#endif

#ifdef RELAIS_BUILDING_WIDGETS
#define RELAIS_WIDGETS_EXPORT Q_DECL_EXPORT
#else
#define RELAIS_WIDGETS_EXPORT Q_DECL_IMPORT
#endif

namespace relais {

/// The version of the library that the app runs with, such as "0.1.0".
RELAIS_EXPORT const char *version();

} // namespace relais
