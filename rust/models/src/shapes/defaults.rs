//! The values of the roles that a row lacks.

use relais_scene::kurbo::Size;
use relais_scene::{Paint, Style};

use super::roles::RoleSet;
use super::{Cell, Role};

/// The properties of a shape whose row has no value for them.
#[derive(Clone, Debug, PartialEq)]
pub struct ShapeDefaults {
    /// As in [`Role::Shape`].
    pub shape: String,
    /// The size of a rectangle or an ellipse. The width is also that of a marker.
    pub size: Size,
    /// The style. Text with no fill is black.
    pub style: Style,
}

impl Default for ShapeDefaults {
    fn default() -> Self {
        Self { shape: "rect".into(), size: Size::new(10.0, 10.0), style: Style::stroked(Paint::rgb(0, 0, 0), 1.0) }
    }
}

impl ShapeDefaults {
    pub(super) fn get_style(&self, is_text: bool) -> Style {
        if is_text && self.style.fill == Paint::None { default_text_style() } else { self.style.clone() }
    }

    /// The default of `role`, or `None` for a gradient.
    pub(super) fn get_cell(&self, role: Role, is_text: bool) -> Option<Cell> {
        Some(match role {
            Role::Shape => Cell::Text(self.shape.clone()),
            Role::X | Role::Y | Role::Rotation | Role::Layer => Cell::Number(0.0),
            Role::Width => Cell::Number(self.size.width),
            Role::Height => Cell::Number(self.size.height),
            Role::Points => Cell::Points(Vec::new()),
            Role::Text => Cell::Text(String::new()),
            Role::Fill => paint_to_cell(&self.get_style(is_text).fill)?,
            Role::Stroke => paint_to_cell(&self.get_style(is_text).stroke)?,
            Role::StrokeWidth => Cell::Number(self.get_style(is_text).pen.width),
            Role::Opacity => Cell::Number(1.0),
            Role::Visible => Cell::Flag(true),
            Role::Locked => Cell::Flag(false),
        })
    }

    pub(super) fn results_in(&self, role: Role, is_text: bool, shape_value: &Cell) -> bool {
        self.get_cell(role, is_text).is_some_and(|default| default.results_in(role, shape_value))
    }
}

pub(super) fn default_text_style() -> Style {
    Style::filled(Paint::rgb(0, 0, 0))
}

/// A gradient has no representation as a cell.
pub(super) fn paint_to_cell(paint: &Paint) -> Option<Cell> {
    match paint {
        Paint::None => Some(Cell::Color(relais_scene::peniko::color::Rgba8::from_u32(0))),
        Paint::Solid(color) => Some(Cell::Color(*color)),
        Paint::Gradient(_) => None,
    }
}

/// Replaces the parts of `style` that came from the default style `old`, and not from `row_roles` or from an edit.
pub(super) fn replace_default_style(mut style: Style, row_roles: RoleSet, old: Style, new: Style) -> Style {
    if !row_roles.contains(Role::Fill) && style.fill == old.fill {
        style.fill = new.fill;
    }
    if !row_roles.contains(Role::Stroke) && style.stroke == old.stroke {
        style.stroke = new.stroke;
    }
    if style.fill_rule == old.fill_rule {
        style.fill_rule = new.fill_rule;
    }
    let has_default_width = !row_roles.contains(Role::StrokeWidth) && style.pen.width == old.pen.width;
    let width = if has_default_width { new.pen.width } else { style.pen.width };
    style.pen.width = old.pen.width;
    if style.pen == old.pen {
        style.pen = new.pen;
    }
    style.pen.width = width;
    style
}
