//! The part of the scene that a snapshot shares: all that drawing and picking read.

use std::sync::Arc;

use kurbo::Point;

use super::cow_vector::CowVector;
use super::{DEFAULT_EXTENSION, ExtendedRecord, GeometryData, GroupData, NONE, Record, RecordFlags};
use crate::{EdgeId, Error, GraphicId, HiddenSet, Kind, PaintRef, Result, Style, StyleRef};

#[derive(Clone, Default)]
pub(crate) struct Store {
    pub(super) records: CowVector<Record>,
    /// The sibling above each edge.
    pub(super) next_siblings: CowVector<u32>,
    pub(super) point_pool: CowVector<Point>,
    pub(super) extensions: CowVector<Option<triomphe::Arc<ExtendedRecord>>>,
    pub(super) styles: CowVector<Option<Arc<Style>>>,
}

impl Store {
    pub fn slot_count(&self) -> u32 {
        self.records.len()
    }

    #[inline(always)]
    pub fn record(&self, slot: u32) -> &Record {
        &self.records[slot]
    }

    /// The slot of a graphic that exists.
    #[inline]
    pub fn resolve(&self, id: GraphicId) -> Result<u32> {
        let exists = id.slot < self.records.len() && {
            let record = &self.records[id.slot];
            record.flags.contains(RecordFlags::NODE) && u32::from(record.generation) == id.generation
        };
        if exists { Ok(id.slot) } else { Err(Error::NoSuchGraphic(id)) }
    }

    /// The slot of an edge that is in a group.
    #[inline]
    pub fn resolve_edge(&self, id: EdgeId) -> Result<u32> {
        let is_linked = id.slot < self.records.len() && {
            let record = &self.records[id.slot];
            record.parent != NONE && u32::from(record.edge_generation) == id.generation
        };
        if is_linked { Ok(id.slot) } else { Err(Error::NoSuchEdge(id)) }
    }

    #[inline]
    pub fn graphic_id(&self, slot: u32) -> GraphicId {
        let slot = self.original_slot(slot);
        GraphicId { slot, generation: self.records[slot].generation.into() }
    }

    #[inline]
    pub fn edge_id(&self, slot: u32) -> EdgeId {
        let slot = self.original_slot(slot);
        EdgeId { slot, generation: self.records[slot].edge_generation.into() }
    }

    #[inline]
    fn original_slot(&self, slot: u32) -> u32 {
        let record = &self.records[slot];
        if record.flags.contains(RecordFlags::SIZED_CLONE) { self.extension_of(record).original } else { slot }
    }

    #[inline]
    pub fn kind(&self, slot: u32) -> Kind {
        self.records[slot].kind
    }

    /// The group or instance that `edge` is in, or [`NONE`].
    #[inline]
    pub fn parent(&self, edge: u32) -> u32 {
        self.records[edge].parent
    }

    #[inline]
    pub fn child(&self, edge: u32) -> u32 {
        let record = &self.records[edge];
        if record.flags.contains(RecordFlags::LINK) { record.style_or_child } else { edge }
    }

    /// The child of `edge`, or the sized clone that replaces it.
    #[inline]
    pub fn displayed_child(&self, edge: u32) -> u32 {
        match self.extension(edge).sized_clone {
            NONE => self.child(edge),
            sized_clone => sized_clone,
        }
    }

    /// `edge` itself, or its copy if `parent` is a sized clone of its group.
    pub fn find_displayed_edge(&self, parent: u32, edge: u32) -> u32 {
        if !self.records[parent].flags.contains(RecordFlags::SIZED_CLONE) {
            return edge;
        }
        self.child_edges(parent).find(|copy| self.original_slot(*copy) == edge).unwrap_or(edge)
    }

    #[inline]
    pub fn extension_of(&self, record: &Record) -> &ExtendedRecord {
        if record.flags.contains(RecordFlags::EXTENDED) {
            self.extensions[record.data_index].as_deref().unwrap_or(&DEFAULT_EXTENSION)
        } else {
            &DEFAULT_EXTENSION
        }
    }

    #[inline]
    pub fn extension(&self, slot: u32) -> &ExtendedRecord {
        self.extension_of(&self.records[slot])
    }

    #[inline]
    pub fn group(&self, slot: u32) -> Option<&GroupData> {
        if let GeometryData::Group(group) = &self.extension(slot).geometry { Some(group) } else { None }
    }

    /// The edge of the topmost child, or [`NONE`].
    #[inline]
    pub fn top_edge(&self, group: u32) -> u32 {
        self.group(group).map_or(NONE, |group| group.top_edge)
    }

    /// The sibling above `edge`, or [`NONE`].
    #[inline]
    pub fn next_sibling(&self, edge: u32) -> u32 {
        self.next_siblings[edge]
    }

    /// The edges of a group in sibling order, which ignores layers.
    pub fn child_edges(&self, slot: u32) -> impl Iterator<Item = u32> + '_ {
        let to_option = |edge: u32| (edge != NONE).then_some(edge);
        let bottom_edge = self.group(slot).and_then(|group| to_option(group.bottom_edge));
        std::iter::successors(bottom_edge, move |edge| to_option(self.next_siblings[*edge]))
    }

    /// The edge from an instance to its source.
    pub fn source_edge(&self, slot: u32) -> Option<u32> {
        if self.kind(slot) == Kind::Instance { self.child_edges(slot).next() } else { None }
    }

    /// Stably sorts entries of the form `order << 32 | edge` by stacking layer.
    pub fn sort_by_layer(&self, group: &GroupData, entries: &mut [u64]) {
        if group.layered_child_count > 0 {
            entries.sort_by_key(|entry| self.extension(self.child(*entry as u32)).stacking_layer());
        }
    }

    #[inline]
    pub fn style_of<'a>(&'a self, record: &Record) -> StyleRef<'a> {
        let Some(style) = &self.styles[record.style_or_child] else { return StyleRef::filled(PaintRef::None) };
        let mut style = Style::as_ref(style);
        if !record.flags.contains(RecordFlags::SHARED_STYLE) {
            if let PaintRef::Solid(color) = &mut style.fill {
                *color = record.fill;
            }
            if let PaintRef::Solid(color) = &mut style.stroke {
                *color = record.stroke;
            }
        }
        style
    }

    /// Whether a node is visible, provided that the edge to it is.
    #[inline(always)]
    pub fn is_node_visible(&self, slot: u32, hidden: &HiddenSet) -> bool {
        !self.records[slot].flags.intersects(RecordFlags::EFFECTIVELY_HIDDEN)
            && (hidden.is_empty() || !hidden.contains(self.graphic_id(slot)))
    }

    /// Whether an edge displays its child, provided that its parent is visible.
    ///
    /// This defines effective visibility: an occurrence is visible if it holds for each edge of its path.
    #[inline(always)]
    pub fn is_edge_visible(&self, edge: u32, hidden: &HiddenSet) -> bool {
        !self.extension(edge).is_hidden_by_deck && self.is_node_visible(self.child(edge), hidden)
    }
}
