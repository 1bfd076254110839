//! A sized clone is a copy of a node at another size, in slots that no id refers to. It reports the ids of its
//! original, so draws, picks and traversals treat it as the original. There is one for each pair of node and size, and
//! it is immutable: when the original changes, the edges that display it get a new one.

use kurbo::Size;
use rustc_hash::FxHashMap;

use super::LayoutRun;
use super::arrange::EdgeLayout;
use super::measure::{MAX_EXTRA_SIZES, is_same_size};
use crate::passes::Change;
use crate::storage::{DEFAULT_EXTENSION, ExtendedRecord, GeometryData, GroupData, NONE, Record, RecordFlags};

type SizeKey = (u64, u64);

fn to_size_key(size: Size) -> SizeKey {
    (size.width.to_bits(), size.height.to_bits())
}

struct CloneEntry {
    /// How many edges display the clone.
    ref_count: u32,
    size: SizeKey,
}

#[derive(Default)]
pub(super) struct SizedCloneCache {
    /// By original and size. An outdated clone is not here, though edges may still display it.
    current_clones: FxHashMap<u32, FxHashMap<SizeKey, u32>>,
    entries: FxHashMap<u32, CloneEntry>,
}

impl SizedCloneCache {
    /// Drops one reference to `clone`, and returns whether that was the last. [`NONE`] has no references.
    fn release(&mut self, clone: u32, find_original: impl FnOnce() -> u32) -> bool {
        let Some(entry) = self.entries.get_mut(&clone) else { return false };
        entry.ref_count -= 1;
        if entry.ref_count > 0 {
            return false;
        }
        let original = find_original();
        if let Some(clones) = self.current_clones.get_mut(&original)
            && clones.get(&entry.size) == Some(&clone)
        {
            clones.remove(&entry.size);
            if clones.is_empty() {
                self.current_clones.remove(&original);
            }
        }
        self.entries.remove(&clone);
        true
    }
}

impl LayoutRun<'_> {
    /// Replaces the clones of `edges`, whose paint bounds are updated next. Their descendants are up to date.
    #[inline]
    pub(in crate::passes) fn update_sized_clones(&mut self, edges: &[u32]) {
        if self.passes.layout.allotted_sizes.is_empty() {
            return;
        }
        for &edge in edges {
            self.passes.layout.sized_clones.current_clones.remove(&self.storage.child(edge));
        }
        for &edge in edges {
            let Some(size) = self.passes.layout.allotted_size(edge) else { continue };
            let clone = self.get_or_create_clone(self.storage.child(edge), size);
            if clone != self.storage.extension(edge).sized_clone {
                self.passes.invalidate(self.storage, Change::SizedClone(edge));
                self.set_sized_clone(edge, clone);
            }
        }
        self.passes.layout.measure_cache.clear();
    }

    /// Makes `edge` display `clone`, or its child for [`NONE`], and frees the clones that are no longer displayed.
    pub(super) fn set_sized_clone(&mut self, edge: u32, clone: u32) {
        let cache = &mut self.passes.layout.sized_clones;
        if let Some(entry) = cache.entries.get_mut(&clone) {
            entry.ref_count += 1;
        }
        let mut released = vec![std::mem::replace(&mut self.storage.extension_mut(edge).sized_clone, clone)];
        while let Some(clone) = released.pop() {
            if cache.release(clone, || self.storage.extension(clone).original) {
                for edge in self.storage.child_edges(clone).collect::<Vec<_>>() {
                    released.push(self.storage.extension(edge).sized_clone);
                    self.storage.free_slot(edge);
                }
                self.storage.free_slot(clone);
            }
        }
    }

    /// The cached clone of a node at `size`, or [`NONE`] if the node itself is to be displayed.
    fn find_clone(&self, slot: u32, size: Size) -> Option<u32> {
        let pass = &self.passes.layout;
        let mut source = slot;
        let mut allotted_size = None;
        while let Some(edge) = self.storage.source_edge(source) {
            allotted_size = allotted_size.or(pass.allotted_size(edge));
            source = self.storage.child(edge);
        }
        if is_same_size(allotted_size.unwrap_or(self.storage.record(source).size), size) {
            return Some(NONE);
        }
        let cache = &pass.sized_clones;
        let is_full = cache.entries.len() > MAX_EXTRA_SIZES + self.storage.graphic_count() + pass.allotted_sizes.len();
        let clone = cache.current_clones.get(&slot).and_then(|clones| clones.get(&to_size_key(size)));
        clone.copied().or(is_full.then_some(NONE))
    }

    fn get_or_create_clone(&mut self, root: u32, size: Size) -> u32 {
        // An entry with edge layouts has had its children pushed, and is built when it is popped again.
        let mut stack = vec![(root, size, None)];
        while let Some((slot, size, edge_layouts)) = stack.pop() {
            let clone = match edge_layouts {
                Some(edge_layouts) => self.clone_group(slot, size, edge_layouts),
                None if self.find_clone(slot, size).is_some() => continue,
                None if !self.storage.kind(slot).is_container() => self.clone_shape(slot, size),
                None => {
                    let edge_layouts = self.compute_edge_layouts(slot, size);
                    let to_entry =
                        |(edge, layout): &(u32, EdgeLayout)| Some((self.storage.child(*edge), layout.size?, None));
                    let children: Vec<_> = edge_layouts.iter().filter_map(to_entry).collect();
                    stack.push((slot, size, Some(edge_layouts)));
                    stack.extend(children);
                    continue;
                }
            };
            let cache = &mut self.passes.layout.sized_clones;
            cache.entries.insert(clone, CloneEntry { ref_count: 0, size: to_size_key(size) });
            cache.current_clones.entry(slot).or_default().insert(to_size_key(size), clone);
        }
        self.find_clone(root, size).unwrap_or(NONE)
    }

    /// How a layout or an instance would display each of its edges at `size`.
    fn compute_edge_layouts(&mut self, group: u32, size: Size) -> Vec<(u32, EdgeLayout)> {
        if let Some(edge) = self.storage.source_edge(group) {
            return vec![(edge, self.compute_source_edge_layout(edge, Some(size)))];
        }
        let assignments = self.compute_assignments(group, size).into_iter();
        let to_edge_layout = |assignment| self.to_edge_layout(assignment);
        assignments.map(|(edge, assignment)| (edge, assignment.map_or(EdgeLayout::UNMANAGED, to_edge_layout))).collect()
    }

    /// Allocates a copy of `original` that is neither a node nor in a group. It does not retain the original's style.
    fn clone_slot(&mut self, original: u32, record: Record) -> u32 {
        let flags = record.flags.difference(RecordFlags::NODE | RecordFlags::EXTENDED) | RecordFlags::SIZED_CLONE;
        let clone = self.storage.allocate_slot(Record { flags, pooled_point_count: 0, parent: NONE, ..record });
        // No `..` here: a new property must be copied, or be listed as one that the clone does not share.
        let ExtendedRecord {
            transform,
            layer,
            opacity,
            ref clip,
            edge_transform,
            inherit,
            geometry: _,
            target_layer: _,
            layout_offset: _,
            offset_replaces_position: _,
            is_hidden_by_deck: _,
            sized_clone: _,
            original: _,
        } = *self.storage.extension(original);
        let clip = clip.clone();
        *self.storage.extension_mut(clone) = ExtendedRecord {
            transform,
            layer,
            opacity,
            clip,
            edge_transform,
            inherit,
            original,
            ..DEFAULT_EXTENSION.clone()
        };
        clone
    }

    fn clone_shape(&mut self, slot: u32, size: Size) -> u32 {
        let clone = self.clone_slot(slot, *self.storage.record(slot));
        let geometry =
            self.resize_geometry(slot, size).or_else(|| self.passes.layout.natural_geometry(self.storage, slot));
        if let Some(geometry) = geometry {
            self.storage.write_geometry(clone, geometry);
        }
        clone
    }

    fn clone_group(&mut self, slot: u32, size: Size, edge_layouts: Vec<(u32, EdgeLayout)>) -> u32 {
        let clone = self.clone_slot(slot, Record { size, ..*self.storage.record(slot) });
        let layered_child_count = self.storage.group(slot).map_or(0, |group| group.layered_child_count);
        let mut group = GroupData { layered_child_count, ..GroupData::default() };
        for (edge, edge_layout) in edge_layouts.into_iter().rev() {
            let child = self.storage.child(edge);
            let cloned_edge = self.clone_slot(edge, Record::new_link(child));
            self.storage.prepend_cloned_edge(cloned_edge, clone, &mut group);
            edge_layout.write_to(self.storage.extension_mut(cloned_edge));
            let child_clone = edge_layout.size.and_then(|size| self.find_clone(child, size));
            self.set_sized_clone(cloned_edge, child_clone.unwrap_or(NONE));
            group.paint_bounds = group.paint_bounds.union(self.storage.edge_paint_bounds(cloned_edge));
        }
        self.storage.extension_mut(clone).geometry = GeometryData::Group(group);
        clone
    }
}
