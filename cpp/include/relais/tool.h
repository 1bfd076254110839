#pragma once

namespace relais {

/// The built-in tools. Each is an ordinary pattern and config, which Interactor can rebind or replace.
enum class Tool { Select, Navigate, Erase, Rect, Ellipse, Line, Polyline, Polygon, Freehand, Connect, PointSet };

} // namespace relais
