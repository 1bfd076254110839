//! Layouts, and the layout properties of their children.

use relais_scene::kurbo::Insets;
use serde::{Deserialize, Serialize};

use super::{Pair, from_pair, to_pair};

serde_enum! {
    Arrangement = relais_scene::Arrangement {
        #[default] HBox, VBox, Overlay, Deck { current: usize }, Grid { columns: u16 }, Glue
    }
}
serde_enum! {
    Align = relais_scene::Align { #[default] Start, Center, End, Fraction(fraction: f64), Baseline }
}

serde_struct! {
    #[derive(Copy, Default)]
    Extent {}
    optional {
        min: Option<f64>,
        natural: Option<f64>,
        max: Option<f64>,
        /// Represents an infinite `max`, which JSON cannot express.
        unlimited: bool,
        weight: Option<f64>,
    }
}

impl From<relais_scene::Extent> for Extent {
    fn from(relais_scene::Extent { min, natural, max, weight }: relais_scene::Extent) -> Self {
        let unlimited = max == Some(f64::INFINITY);
        let weight = Some(weight).filter(|weight| *weight != 1.0);
        Self { min, natural, max: max.filter(|_| !unlimited), unlimited, weight }
    }
}

impl From<Extent> for relais_scene::Extent {
    fn from(Extent { min, natural, max, unlimited, weight }: Extent) -> Self {
        Self { min, natural, max: max.or(unlimited.then_some(f64::INFINITY)), weight: weight.unwrap_or(1.0) }
    }
}

fn to_sides(Insets { x0, y0, x1, y1 }: Insets) -> [f64; 4] {
    [x0, y0, x1, y1]
}

fn to_insets([x0, y0, x1, y1]: [f64; 4]) -> Insets {
    Insets { x0, y0, x1, y1 }
}

serde_struct! {
    #[derive(Copy)]
    Layout {
        arrangement: Arrangement,
    }
    optional {
        spacing: Pair,
        padding: [f64; 4],
        align_x: Align,
        align_y: Align,
        width: Extent,
        height: Extent,
    }
}

impl From<relais_scene::Layout> for Layout {
    fn from(layout: relais_scene::Layout) -> Self {
        let relais_scene::Layout { arrangement, spacing, padding, align_x, align_y, width, height } = layout;
        Self {
            arrangement: arrangement.into(),
            spacing: to_pair(spacing),
            padding: to_sides(padding),
            align_x: align_x.into(),
            align_y: align_y.into(),
            width: width.into(),
            height: height.into(),
        }
    }
}

impl From<Layout> for relais_scene::Layout {
    fn from(Layout { arrangement, spacing, padding, align_x, align_y, width, height }: Layout) -> Self {
        Self {
            arrangement: arrangement.into(),
            spacing: from_pair(spacing),
            padding: to_insets(padding),
            align_x: align_x.into(),
            align_y: align_y.into(),
            width: width.into(),
            height: height.into(),
        }
    }
}

serde_struct! {
    #[derive(Copy, Default)]
    LayoutItem {}
    optional {
        width: Extent,
        height: Extent,
        align_x: Option<Align>,
        align_y: Option<Align>,
        margins: [f64; 4],
        cell: Option<(u32, u16)>,
        span: Option<(u16, u16)>,
        absolute: bool,
    }
}

impl From<relais_scene::LayoutItem> for LayoutItem {
    fn from(item: relais_scene::LayoutItem) -> Self {
        let relais_scene::LayoutItem { width, height, align_x, align_y, margins, cell, span, absolute } = item;
        Self {
            width: width.into(),
            height: height.into(),
            align_x: align_x.map(Into::into),
            align_y: align_y.map(Into::into),
            margins: to_sides(margins),
            cell,
            span: Some(span).filter(|span| *span != (1, 1)),
            absolute,
        }
    }
}

impl From<LayoutItem> for relais_scene::LayoutItem {
    fn from(LayoutItem { width, height, align_x, align_y, margins, cell, span, absolute }: LayoutItem) -> Self {
        Self {
            width: width.into(),
            height: height.into(),
            align_x: align_x.map(Into::into),
            align_y: align_y.map(Into::into),
            margins: to_insets(margins),
            cell,
            span: span.unwrap_or((1, 1)),
            absolute,
        }
    }
}
