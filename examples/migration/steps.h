#pragma once

#include "canvas.h"

#include <relais/relais.h>

/// The input handling of the canvas at one step of the migration. Destroying it detaches it from the canvas.
struct InputSetup {
    virtual ~InputSetup() = default;

    /// Null while the app is untouched.
    relais::View view;
    relais::Stage stage;
};

struct Step {
    const char *name;
    const char *description;
    std::unique_ptr<InputSetup> (*install)(Canvas &canvas);
};

void portPins(relais::View view, Canvas &canvas);
void portBrush(relais::View view, Canvas &canvas);
void portPan(relais::View view, Canvas &canvas);
std::unique_ptr<InputSetup> installLegacyFree(Canvas &canvas);

#if RELAIS_LEGACY
QList<Step> createLegacySteps();
#endif
