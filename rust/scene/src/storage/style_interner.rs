//! The table of styles. A record holds its own two colours, so shapes that differ only in those share one entry.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::cow_vector::{CowVector, FreeList};
use super::{Record, RecordFlags, Storage};
use crate::{Paint, Pen, Result, Style, StyleId};

type Entries = CowVector<Option<Arc<Style>>>;

/// Every field of a style except its solid colours.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct StyleKey {
    length_bits: [u64; 3],
    enum_bytes: u64,
}

impl StyleKey {
    /// Styles with gradients or dashes have no key, and are not interned.
    #[inline]
    fn from_style(style: &Style) -> Option<Self> {
        // No `..` here: a field that the key omitted would be lost when two styles are merged.
        let Style { fill, fill_rule, stroke, pen } = style;
        let Pen { width, cosmetic, cap, join, miter_limit, dashes, dash_offset } = pen;
        let encode_paint = |paint: &Paint| match paint {
            Paint::None => Some(0),
            Paint::Solid(_) => Some(1),
            Paint::Gradient(_) => None,
        };
        let enum_bytes = u64::from_le_bytes([
            encode_paint(fill)?,
            encode_paint(stroke)?,
            *fill_rule as u8,
            u8::from(*cosmetic),
            *cap as u8,
            *join as u8,
            0,
            0,
        ]);
        let length_bits = [*width, *miter_limit, *dash_offset].map(f64::to_bits);
        dashes.is_empty().then_some(Self { length_bits, enum_bytes })
    }
}

#[derive(Default)]
pub(super) struct StyleInterner {
    entry_by_key: FxHashMap<StyleKey, u32>,
    ref_counts: Vec<u32>,
    free_entries: FreeList,
}

impl StyleInterner {
    /// Retains an entry that equals `style`, apart from solid colours.
    #[inline]
    fn intern(&mut self, entries: &mut Entries, style: Style) -> u32 {
        let Some(key) = StyleKey::from_style(&style) else { return self.insert(entries, style) };
        if let Some(&entry) = self.entry_by_key.get(&key) {
            self.retain(entry);
            return entry;
        }
        let entry = self.insert(entries, style);
        self.entry_by_key.insert(key, entry);
        entry
    }

    /// Retains a new entry that [`Self::intern`] never returns.
    pub fn insert(&mut self, entries: &mut Entries, style: Style) -> u32 {
        let entry = self.free_entries.allocate(entries, 1);
        entries[entry] = Some(Arc::new(style));
        self.ref_counts.resize(entries.len() as usize, 0);
        self.retain(entry);
        entry
    }

    #[inline]
    fn retain(&mut self, entry: u32) {
        self.ref_counts[entry as usize] += 1;
    }

    #[inline]
    pub fn release(&mut self, entries: &mut Entries, entry: u32) {
        self.ref_counts[entry as usize] -= 1;
        if self.ref_counts[entry as usize] == 0 {
            if let Some(key) = entries[entry].take().and_then(|style| StyleKey::from_style(&style))
                && self.entry_by_key.get(&key) == Some(&entry)
            {
                self.entry_by_key.remove(&key);
            }
            self.free_entries.release(entry);
        }
    }
}

impl Storage {
    #[inline]
    pub(super) fn intern_style(&mut self, record: &mut Record, style: Style) {
        if let Paint::Solid(color) = style.fill {
            record.fill = color;
        }
        if let Paint::Solid(color) = style.stroke {
            record.stroke = color;
        }
        record.flags.remove(RecordFlags::SHARED_STYLE);
        record.style_or_child = self.style_interner.intern(&mut self.store.styles, style);
    }

    /// Gives a shape a style that is not shared.
    pub fn write_style(&mut self, slot: u32, style: Style) {
        let mut record = *self.record(slot);
        self.release_style(slot);
        self.intern_style(&mut record, style);
        *self.record_mut(slot) = record;
    }

    /// Makes a shape use a shared style.
    pub fn write_style_id(&mut self, slot: u32, style: StyleId) -> Result<()> {
        let entry = self.shared_style_entry(style)?;
        self.release_style(slot);
        self.style_interner.retain(entry);
        self.add_shared_user(style.object(), slot);
        let record = self.record_mut(slot);
        record.style_or_child = entry;
        record.flags.insert(RecordFlags::SHARED_STYLE);
        Ok(())
    }

    #[inline]
    pub(super) fn release_style(&mut self, slot: u32) {
        if let Some(style) = self.shared_style_id(slot) {
            self.remove_shared_user(style.object(), slot);
        }
        let entry = self.record(slot).style_or_child;
        self.style_interner.release(&mut self.store.styles, entry);
    }
}
