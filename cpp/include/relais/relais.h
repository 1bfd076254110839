#pragma once

#include <relais/config.h>
#include <relais/editing.h>
#include <relais/event.h>
#include <relais/export.h>
#include <relais/gesture_driver.h>
#include <relais/graphic.h>
#include <relais/interactor.h>
#include <relais/layout.h>
#include <relais/models.h>
#include <relais/node.h>
#include <relais/observer.h>
#include <relais/pattern.h>
#include <relais/recording.h>
#include <relais/shapes.h>
#include <relais/stage.h>
#include <relais/text.h>
#include <relais/traversal.h>
#include <relais/versioned.h>
#include <relais/view.h>

#if RELAIS_LEGACY
#include <relais/legacy_event.h>
#include <relais/legacy_interaction.h>
#include <relais/legacy_migration.h>
#endif

// Defined for targets that link Relais::Widgets.
#ifdef RELAIS_WIDGETS
#include <relais/render_widget.h>
#endif
