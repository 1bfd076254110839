#pragma once

#include <relais/graphic.h>

#include <QtCore/QMarginsF>
#include <limits>

namespace relais {

/// The size constraints on one axis. A negative size is computed from the content.
struct Extent {
    double minimum = -1, natural = -1, maximum = -1;
    /// The relative weight in the distribution of free space among the children whose maximum is infinite.
    double weight = 1;

    static Extent fixed(double size) { return {size, size, size, 1}; }
    static Extent flexible(double minimum, double natural, double maximum) { return {minimum, natural, maximum, 1}; }
    /// An extent from 0 to infinity, which takes the free space.
    static Extent fill(double weight = 1) { return {0, -1, std::numeric_limits<double>::infinity(), weight}; }
};

/// How one child takes part in its parent's layout.
struct LayoutItem {
    Extent width = {}, height = {};
    QMarginsF margins = {};
    /// An axis with no flag uses the layout's alignment. Qt::AlignBaseline aligns the baselines of text.
    Qt::Alignment alignment = {};
    /// In a grid. With neither, the child takes the next free cell.
    int row = -1, column = -1;
    int rowSpan = 1, columnSpan = 1;
    /// The child keeps its position and size, and takes no space in the layout.
    bool absolute = false;
};

/// A group that places and sizes its children.
class RELAIS_EXPORT Layout : public Graphic {
public:
    enum class Kind : int { HBox, VBox, Overlay, Deck, Grid, Glue };

    struct Settings {
        Kind kind = Kind::HBox;
        /// The child that a deck shows, or -1 for none.
        int currentIndex = 0;
        /// How many columns of a grid are filled before the next row starts.
        int columns = 1;
        /// The alignment of children that are smaller than their cell.
        Qt::Alignment alignment = {};
        double columnSpacing = 0, rowSpacing = 0;
        QMarginsF padding = {};
        /// The group's own size. Outside any other layout it has its natural size.
        Extent width = {}, height = {};
    };

    Layout() = default;
    /// Treats a group as a layout. It gets one with the first setSettings().
    explicit Layout(Graphic group) : Graphic(group) {}

    /// Each adds a layout on top of a group's children.
    static Layout hbox(Graphic parent);
    static Layout vbox(Graphic parent);
    static Layout overlay(Graphic parent);
    static Layout deck(Graphic parent);
    static Layout grid(Graphic parent, int columns);

    Settings settings() const;
    bool setSettings(const Settings &settings) const;
    bool setSpacing(double spacing) const;
    bool setPadding(const QMarginsF &padding) const;
    bool setAlignment(Qt::Alignment alignment) const;
    bool setWidth(const Extent &width) const;
    bool setHeight(const Extent &height) const;
    bool setCurrentIndex(int index) const;
    /// Makes this a plain group again. The children return to their own positions and sizes.
    bool dissolve() const;

    /// Moves a graphic here, after the other children.
    bool append(Graphic child, const LayoutItem &item = {}) const;
    /// Shows a graphic here as well as where it is, at whatever size this layout gives it. Returns the instance.
    Graphic appendInstance(Graphic source, const LayoutItem &item = {}) const;
    /// Adds empty space along the main axis of a box.
    Graphic addGlue(const Extent &length) const;
    Graphic addSpring(double weight = 1) const { return addGlue(Extent::fill(weight)); }

    /// How a graphic takes part in the layout of its group.
    static LayoutItem item(Graphic child);
    static bool setItem(Graphic child, const LayoutItem &item);
};

} // namespace relais
