//! The Rust half of `LayerModel`.

use std::cell::Cell;
use std::ops::Range;
use std::ptr::null_mut;
use std::rc::Rc;

use cxx_qt_lib::QString;
use relais::models::{Layers, LayersChange};

use crate::bridge::data_api::ffi::{LayerChange, LayerChangeKind, LayerModel, LayerRow, notify_layer_model};
use crate::runtime::guard::{call_and_log, call_or_default};
use crate::runtime::handles::resolve_graphic;
use crate::runtime::stages::call_on_stage;
use crate::{Id, Result};

pub struct LayerRows {
    root: Id,
    layers: Option<Layers>,
    /// Null once the model is destroyed or has another root.
    model: Rc<Cell<*mut LayerModel>>,
}

pub unsafe fn create_layer_rows(root: Id, model: *mut LayerModel) -> Box<LayerRows> {
    let model = Rc::new(Cell::new(model));
    let target = model.clone();
    let notify = move |change| {
        if !target.get().is_null() {
            // SAFETY: the model detaches itself before it is destroyed.
            unsafe { notify_layer_model(target.get(), &convert_change(change)) }
        }
    };
    let create = || call_on_stage(root, |qt| Ok(Some(Layers::new(&resolve_graphic(qt, root)?, notify)?)));
    Box::new(LayerRows { root, layers: (root.stage != 0).then(create).flatten(), model })
}

fn convert_change(change: LayersChange) -> LayerChange {
    let from_rows = |kind, rows: Range<usize>| LayerChange {
        kind,
        first: rows.start as i32,
        last: rows.end as i32 - 1,
        before: 0,
        new_rows: Vec::new(),
    };
    match change {
        LayersChange::WillRemove(rows) => from_rows(LayerChangeKind::WillRemove, rows),
        LayersChange::DidRemove => from_rows(LayerChangeKind::DidRemove, 0..0),
        LayersChange::WillInsert(rows) => from_rows(LayerChangeKind::WillInsert, rows),
        LayersChange::DidInsert => from_rows(LayerChangeKind::DidInsert, 0..0),
        LayersChange::WillMove { rows, before } => {
            LayerChange { before: before as i32, ..from_rows(LayerChangeKind::WillMove, rows) }
        }
        LayersChange::DidMove => from_rows(LayerChangeKind::DidMove, 0..0),
        LayersChange::WillReorder => from_rows(LayerChangeKind::WillReorder, 0..0),
        LayersChange::DidReorder(new_rows) => LayerChange { new_rows, ..from_rows(LayerChangeKind::DidReorder, 0..0) },
        LayersChange::Changed(rows) => from_rows(LayerChangeKind::Changed, rows),
    }
}

impl LayerRows {
    pub fn get_layers(&self) -> Result<&Layers> {
        Ok(self.layers.as_ref().ok_or("LayerModel: `stage` is not set")?)
    }

    fn edit(&self, edit: impl FnOnce(&Layers) -> relais::Result) -> bool {
        call_on_stage(self.root, |_| Ok(edit(self.get_layers()?).map(|()| true)?))
    }

    pub fn detach(&self) {
        self.model.set(null_mut());
    }

    pub fn is_attached(&self) -> bool {
        self.layers.is_some()
    }

    pub fn row_count(&self) -> i32 {
        self.layers.as_ref().map_or(0, |layers| layers.count() as i32)
    }

    /// A row whose graphic was freed is blank until the frame removes it.
    pub fn get_row(&self, row: usize) -> LayerRow {
        call_or_default(|| {
            let layer = self.get_layers()?.get(row)?;
            Ok(LayerRow {
                stage: self.root.stage,
                graphic: layer.graphic.id().into(),
                name: layer.name,
                kind: format!("{:?}", layer.kind).to_lowercase(),
                depth: layer.depth as i32,
                expandable: layer.is_expandable,
                expanded: layer.is_expanded,
                shown: layer.graphic.is_visible()?,
                locked: layer.graphic.is_locked()?,
                selected: layer.graphic.is_selected()?,
            })
        })
    }

    pub fn set_name(&self, row: usize, name: &QString) -> bool {
        self.edit(|layers| layers.set_name(row, &name.to_string()))
    }

    pub fn set_shown(&self, row: usize, shown: bool) -> bool {
        self.edit(|layers| layers.set_visible(row, shown))
    }

    pub fn set_expanded(&self, row: usize, expanded: bool) -> bool {
        self.edit(|layers| layers.set_expanded(row, expanded))
    }

    pub fn set_locked(&self, row: usize, locked: bool) -> bool {
        self.edit(|layers| layers.set_locked(row, locked))
    }

    pub fn set_selected(&self, row: usize, selected: bool) -> bool {
        self.edit(|layers| layers.get(row)?.graphic.set_selected(selected))
    }

    pub fn select(&self, row: usize) -> bool {
        self.edit(|layers| {
            let graphic = layers.get(row)?.graphic;
            graphic.stage()?.select(&[graphic])
        })
    }

    pub fn move_row(&self, from: usize, to: usize) -> bool {
        self.edit(|layers| layers.move_row(from, to))
    }

    pub fn refresh(&self) {
        call_and_log(|| {
            if let Some(layers) = &self.layers {
                layers.refresh();
            }
            Ok(())
        })
    }
}
