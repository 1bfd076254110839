#pragma once

#include <relais/graphic.h>

#include <QtCore/QVarLengthArray>
#include <memory>

namespace relais {

/// One occurrence of a graphic: the edges that lead to it from a view's root.
using EdgePath = QVarLengthArray<Edge, 2>;

/// An occurrence of a shape that a pick found.
struct Hit {
    /// Null if nothing was hit.
    Graphic graphic;
    EdgePath path;
    /// The distance from the point to the shape's paint, in logical pixels.
    double distance = 0;

    explicit operator bool() const { return !graphic.isNull(); }
};

/// One occurrence of a graphic in a view.
struct Allocation {
    EdgePath path;
    /// From the graphic's own coordinates to the view's logical pixels.
    QTransform transform;
    /// The bounds of the occurrence's paint. Null if it paints nothing.
    QRectF bounds;
};

/// Steps through the visible occurrences under a view's root, parents first and children from the bottom up.
///
/// It sees the scene as it was at the start, so the scene may be edited meanwhile.
class RELAIS_EXPORT Traversal {
public:
    enum Order { DepthFirst, BreadthFirst };

    Traversal(Traversal &&) noexcept;
    Traversal &operator=(Traversal &&) noexcept;
    ~Traversal();

    /// Moves to the next occurrence. False at the end.
    bool next();
    /// Skips the children of the current occurrence.
    void skipChildren();
    /// False if nested sharing has exhausted the traversal's visit budget.
    bool isComplete() const;

    Graphic graphic() const;
    int depth() const;
    EdgePath path() const;
    /// As in Allocation.
    QTransform transform() const;
    QRectF bounds() const;

private:
    friend class View;
    Traversal(detail::Id view, Order order);

    struct State;
    std::unique_ptr<State> m_state;
};

} // namespace relais
