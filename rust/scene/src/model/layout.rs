//! The parameters of a layout and of its children.

use kurbo::{Insets, Vec2};

/// How a group arranges its children.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrangement {
    /// From left to right.
    HBox,
    /// From top to bottom.
    VBox,
    /// All in one cell, the last on top.
    Overlay,
    /// As an overlay, but only one child is shown. The others still count for the size.
    Deck {
        /// The index of the shown child among those laid out. Past the last, none is shown.
        current: usize,
    },
    /// In rows and columns.
    Grid {
        /// How many columns are filled before the next row starts.
        columns: u16,
    },
    /// Empty space in another layout. In a box it extends along the box only.
    Glue,
}

/// The position of a child in a cell that it does not fill.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Align {
    /// Left or top.
    #[default]
    Start,
    /// In the middle.
    Center,
    /// Right or bottom.
    End,
    /// With this fraction of the free space before it, from 0 to 1.
    Fraction(f64),
    /// On one line with the others of its row: text by its first baseline, anything else by its bottom edge.
    /// Horizontally it is `Start`.
    Baseline,
}

impl Align {
    pub(crate) fn fraction(self) -> f64 {
        match self {
            Self::Start | Self::Baseline => 0.0,
            Self::Center => 0.5,
            Self::End => 1.0,
            Self::Fraction(fraction) => fraction,
        }
    }
}

/// The sizes that are allowed on one axis. What is not set comes from the content.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Extent {
    /// The minimum size.
    pub min: Option<f64>,
    /// The preferred size.
    pub natural: Option<f64>,
    /// The maximum size, which may be infinite.
    pub max: Option<f64>,
    /// The proportion of free space, relative to the others that have no maximum size.
    pub weight: f64,
}

impl Default for Extent {
    fn default() -> Self {
        Self::AUTO
    }
}

impl From<f64> for Extent {
    fn from(size: f64) -> Self {
        Self::fixed(size)
    }
}

impl Extent {
    /// As the content requires: a shape or a text is rigid, and a layout is as flexible as its children.
    pub const AUTO: Self = Self { min: None, natural: None, max: None, weight: 1.0 };

    /// Takes all the available space, and can shrink to 0.
    pub const FILL: Self = Self::weighted(1.0);

    /// Exactly this size.
    pub const fn fixed(size: f64) -> Self {
        Self::flexible(size, size, size)
    }

    /// Shrinks and stretches within limits.
    pub const fn flexible(min: f64, natural: f64, max: f64) -> Self {
        Self { min: Some(min), natural: Some(natural), max: Some(max), weight: 1.0 }
    }

    /// As [`Self::FILL`], with a `weight` for the free space.
    pub const fn weighted(weight: f64) -> Self {
        Self { min: Some(0.0), natural: None, max: Some(f64::INFINITY), weight }
    }
}

/// How a group lays out its children, and how large it is itself.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Layout {
    /// The kind of layout.
    pub arrangement: Arrangement,
    /// The gaps between columns and between rows.
    pub spacing: Vec2,
    /// Space between the group's edges and its children.
    pub padding: Insets,
    /// The horizontal alignment of the children, unless their items override it.
    pub align_x: Align,
    /// The vertical alignment of the children, unless their items override it.
    pub align_y: Align,
    /// The group's own width. Outside any other layout it has its natural size.
    pub width: Extent,
    /// The group's own height.
    pub height: Extent,
}

impl Layout {
    /// A layout with no gaps, as large as its children require.
    pub const fn new(arrangement: Arrangement) -> Self {
        Self {
            arrangement,
            spacing: Vec2::ZERO,
            padding: Insets::ZERO,
            align_x: Align::Start,
            align_y: Align::Start,
            width: Extent::AUTO,
            height: Extent::AUTO,
        }
    }

    /// A row.
    pub const fn hbox() -> Self {
        Self::new(Arrangement::HBox)
    }

    /// A column.
    pub const fn vbox() -> Self {
        Self::new(Arrangement::VBox)
    }

    /// Children on top of each other.
    pub const fn overlay() -> Self {
        Self::new(Arrangement::Overlay)
    }

    /// Children in one cell, of which one is shown.
    pub const fn deck(current: usize) -> Self {
        Self::new(Arrangement::Deck { current })
    }

    /// Rows with `columns` cells each.
    pub const fn grid(columns: u16) -> Self {
        Self::new(Arrangement::Grid { columns })
    }

    /// Empty space of a fixed or a flexible length, to be added to another layout.
    pub fn glue(length: impl Into<Extent>) -> Self {
        let length = length.into();
        Self { width: length, height: length, ..Self::new(Arrangement::Glue) }
    }

    /// Glue that takes the free space, and shares it with other springs by weight.
    pub fn spring(weight: f64) -> Self {
        Self::glue(Extent::weighted(weight))
    }

    /// Sets the gap between neighbours.
    #[must_use]
    pub fn with_spacing(self, spacing: f64) -> Self {
        Self { spacing: Vec2::splat(spacing), ..self }
    }

    /// Sets the space inside the group's edges.
    #[must_use]
    pub fn with_padding(self, padding: impl Into<Insets>) -> Self {
        Self { padding: padding.into(), ..self }
    }

    /// Sets the alignment of the children.
    #[must_use]
    pub fn with_align(self, align_x: Align, align_y: Align) -> Self {
        Self { align_x, align_y, ..self }
    }

    /// Sets the group's own width.
    #[must_use]
    pub fn with_width(self, width: impl Into<Extent>) -> Self {
        Self { width: width.into(), ..self }
    }

    /// Sets the group's own height.
    #[must_use]
    pub fn with_height(self, height: impl Into<Extent>) -> Self {
        Self { height: height.into(), ..self }
    }
}

/// How one child participates in its parent's layout. It belongs to the edge, so a shared child has one for each edge.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LayoutItem {
    /// The child's width.
    pub width: Extent,
    /// The child's height.
    pub height: Extent,
    /// Overrides the layout's `align_x`.
    pub align_x: Option<Align>,
    /// Overrides the layout's `align_y`.
    pub align_y: Option<Align>,
    /// Space around the child.
    pub margins: Insets,
    /// In a grid, the child's row and column. Without them it takes the next free cell.
    pub cell: Option<(u32, u16)>,
    /// In a grid, how many rows and columns the child covers.
    pub span: (u16, u16),
    /// Whether the child keeps its own position and size, and takes no space.
    pub absolute: bool,
}

impl Default for LayoutItem {
    fn default() -> Self {
        Self::AUTO
    }
}

impl LayoutItem {
    /// The child has the size that its content requires.
    pub const AUTO: Self = Self {
        width: Extent::AUTO,
        height: Extent::AUTO,
        align_x: None,
        align_y: None,
        margins: Insets::ZERO,
        cell: None,
        span: (1, 1),
        absolute: false,
    };

    /// The child takes all the available space, on both axes.
    pub const FILL: Self = Self { width: Extent::FILL, height: Extent::FILL, ..Self::AUTO };

    /// The child keeps its own position and size.
    pub const ABSOLUTE: Self = Self { absolute: true, ..Self::AUTO };

    /// Sets the width.
    #[must_use]
    pub fn with_width(self, width: impl Into<Extent>) -> Self {
        Self { width: width.into(), ..self }
    }

    /// Sets the height.
    #[must_use]
    pub fn with_height(self, height: impl Into<Extent>) -> Self {
        Self { height: height.into(), ..self }
    }

    /// Sets the alignment of the child.
    #[must_use]
    pub fn with_align(self, align_x: Align, align_y: Align) -> Self {
        Self { align_x: Some(align_x), align_y: Some(align_y), ..self }
    }

    /// Sets the space around the child.
    #[must_use]
    pub fn with_margins(self, margins: impl Into<Insets>) -> Self {
        Self { margins: margins.into(), ..self }
    }

    /// Sets the row and the column.
    #[must_use]
    pub fn at_cell(self, row: u32, column: u16) -> Self {
        Self { cell: Some((row, column)), ..self }
    }

    /// Sets how many rows and columns the child covers.
    #[must_use]
    pub fn spanning(self, rows: u16, columns: u16) -> Self {
        Self { span: (rows, columns), ..self }
    }
}
