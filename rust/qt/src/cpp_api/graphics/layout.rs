use cxx_qt_lib::{QFont, QString, QStringList};
use relais::scene::{Font, Text, TextAlign};
use relais::{Graphic, Shape};

use crate::convert::layout_values::{ItemData, LayoutData, UNSET, edit_text, load_font, to_optional};
use crate::convert::{FromQt, ToQt};
use crate::cpp_api::graphics::graphic::{edit_graphic, with_graphic};
use crate::cpp_api::graphics::shapes::create_graphic;
use crate::runtime::guard::call_and_log;
use crate::runtime::handles::resolve_graphic;
use crate::runtime::stages::call_on_stage;
use crate::{Id, Result};

fn try_edit(id: Id, call: impl FnOnce(&Graphic) -> Result) -> bool {
    call_on_stage(id, |qt| call(&resolve_graphic(qt, id)?).map(|()| true))
}

fn create_from(source: Id, create: impl FnOnce(&Graphic) -> Result<Graphic>) -> Id {
    create_graphic(source, |qt| create(&resolve_graphic(qt, source)?))
}

pub fn layout_create(parent: Id, settings: &LayoutData) -> Id {
    create_from(parent, |parent| Ok(parent.add_layout(settings.to_layout()?)?))
}

pub fn layout_read(group: Id, settings: &mut LayoutData) -> bool {
    try_edit(group, |group| LayoutData::from_group(group).map(|actual| *settings = actual))
}

pub fn layout_write(group: Id, settings: &LayoutData) -> bool {
    try_edit(group, |group| Ok(group.set_layout(Some(settings.to_layout()?))?))
}

pub fn layout_dissolve(group: Id) -> bool {
    edit_graphic(group, |group| group.set_layout(None))
}

pub fn layout_append(group: Id, child: Id, item: &ItemData) -> bool {
    call_on_stage(group, |qt| {
        let child = resolve_graphic(qt, child)?;
        let item = item.to_item()?;
        child.set_parent(&resolve_graphic(qt, group)?)?;
        Ok(child.set_layout_item(item).map(|()| true)?)
    })
}

pub fn layout_append_instance(group: Id, source: Id, item: &ItemData) -> Id {
    call_on_stage(group, |qt| {
        let item = item.to_item()?;
        let instance = resolve_graphic(qt, group)?.add_instance(&resolve_graphic(qt, source)?)?;
        instance.set_layout_item(item)?;
        Ok(group.sibling(instance.id().to_bits()))
    })
}

pub fn layout_item(child: Id) -> ItemData {
    with_graphic(child, |child| Ok(child.layout_item()?.into()))
}

pub fn layout_set_item(child: Id, item: &ItemData) -> bool {
    try_edit(child, |child| Ok(child.set_layout_item(item.to_item()?)?))
}

fn create_text(content: &QString, font: &QFont) -> Text {
    Text::new(content.to_string()).with_font(Font::from_qt(font))
}

pub fn text_create(parent: Id, x: f64, y: f64, content: &QString, font: &QFont) -> Id {
    create_from(parent, |parent| Ok(parent.add(Shape::text(x, y, create_text(content, font)))?))
}

pub fn text_label(target: Id, content: &QString, font: &QFont) -> Id {
    create_from(target, |target| Ok(target.add_label(create_text(content, font))?))
}

pub fn text_register_font(path: &QString) -> QStringList {
    call_and_log(|| Ok(load_font(path)?.iter().map(QString::from).collect()))
}

pub fn text_content(id: Id) -> QString {
    with_graphic(id, |graphic| Ok(QString::from(&graphic.text()?.content)))
}

pub fn text_set_content(id: Id, content: &QString) -> bool {
    edit_graphic(id, |graphic| edit_text(graphic, |text| text.content = content.to_string()))
}

pub fn text_font(id: Id, font: &mut QFont) {
    *font = with_graphic(id, |graphic| Ok(graphic.text()?.font.to_qt()))
}

pub fn text_set_font(id: Id, font: &QFont) -> bool {
    edit_graphic(id, |graphic| edit_text(graphic, |text| text.font = Font::from_qt(font)))
}

pub fn text_alignment(id: Id) -> i32 {
    with_graphic(id, |graphic| Ok(graphic.text()?.align.to_qt()))
}

pub fn text_set_alignment(id: Id, flags: i32) -> bool {
    edit_graphic(id, |graphic| edit_text(graphic, |text| text.align = TextAlign::from_qt(&flags)))
}

pub fn text_wrap_width(id: Id) -> f64 {
    with_graphic(id, |graphic| Ok(graphic.text()?.wrap_width.unwrap_or(UNSET)))
}

pub fn text_set_wrap_width(id: Id, width: f64) -> bool {
    edit_graphic(id, |graphic| edit_text(graphic, |text| text.wrap_width = to_optional(width)))
}

pub fn text_line_height(id: Id) -> f64 {
    with_graphic(id, |graphic| Ok(graphic.text()?.line_height.unwrap_or(UNSET)))
}

pub fn text_set_line_height(id: Id, ems: f64) -> bool {
    edit_graphic(id, |graphic| edit_text(graphic, |text| text.line_height = to_optional(ems)))
}
