//! The functions behind `relais::ModelShapes`.

use cxx_qt_lib::QVariant;
use relais::models::ShapeDefaults;
use relais::{Paint, Size, Style};

use crate::Id;
use crate::bridge::data_api::ffi::RowDefaults;
use crate::convert::FromQt;
use crate::runtime::guard::call_or_default;
use crate::runtime::handles::resolve_graphic;
use crate::runtime::models::rows::{BINDINGS, Binding, RoleMapping, RoleNames, find_binding, with_binding};
use crate::runtime::stages::{QtStage, call_on_stage};

fn convert_defaults(defaults: &RowDefaults) -> ShapeDefaults {
    let RowDefaults { shape, size, fill, stroke, stroke_width } = defaults;
    let style = Style::filled(Paint::from_qt(fill)).with_stroke(Paint::from_qt(stroke), *stroke_width);
    ShapeDefaults { shape: shape.to_string(), size: Size::from_qt(size), style }
}

pub fn rows_bind(group: Id, model: &QVariant, roles: &RoleNames, key_role: &QVariant, defaults: &RowDefaults) -> Id {
    call_on_stage(group, |qt| {
        let roles = RoleMapping::new(roles, key_role)?;
        let defaults = convert_defaults(defaults);
        // SAFETY: `owner` is null.
        Ok(group.sibling(unsafe {
            Binding::open(&resolve_graphic(qt, group)?, model, &roles, defaults, std::ptr::null_mut())
        }?))
    })
}

pub fn rows_set_options(binding: Id, roles: &RoleNames, key_role: &QVariant, defaults: &RowDefaults) -> bool {
    call_on_stage(binding, |_| {
        let binding = BINDINGS.get(binding.object)?;
        binding.set_roles(&RoleMapping::new(roles, key_role)?)?;
        binding.shapes.set_defaults(convert_defaults(defaults))?;
        Ok(true)
    })
}

pub fn rows_graphic_at(binding: Id, row: i32) -> Id {
    with_binding(binding.object, |Binding { shapes, .. }| {
        let graphic = usize::try_from(row).ok().and_then(|row| shapes.graphic_at(row));
        Ok(graphic.map(|graphic| binding.sibling(graphic.id())).unwrap_or_default())
    })
}

pub fn rows_row_of(binding: Id, graphic: Id) -> i32 {
    let row = call_or_default(|| {
        let graphic = resolve_graphic(&*QtStage::find(binding.stage)?, graphic)?;
        Ok(find_binding(binding.object).and_then(|binding| binding.shapes.row_of(&graphic)))
    });
    row.map_or(-1, |row| row as i32)
}
