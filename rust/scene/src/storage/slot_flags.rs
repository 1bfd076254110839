//! One word of flags for each slot. Each owner defines its flags privately, in a range of bits that is assigned here.

use super::Storage;

#[derive(Clone, Copy)]
pub(crate) enum FlagOwner {
    Storage,
    Layout,
    Attachments,
    PaintBounds,
    Damage,
    Visibility,
    Versions,
    Baseline,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct SlotFlags(u32);

impl SlotFlags {
    pub const EMPTY: Self = Self(0);
    /// The slot's edge exists. It may be in no group, retained by a journal.
    pub const HAS_EDGE: Self = Self::new(FlagOwner::Storage, 0);
    /// The node has edges other than its primary edge.
    pub const HAS_LINKS: Self = Self::new(FlagOwner::Storage, 1);
    /// The node is in an overlay, which journals do not record.
    pub const IN_OVERLAY: Self = Self::new(FlagOwner::Storage, 2);
    pub const LOCKED: Self = Self::new(FlagOwner::Storage, 3);
    pub const CHILDREN_SELECTABLE: Self = Self::new(FlagOwner::Storage, 4);

    /// Flag number `index` of `owner`. As a constant, it does not compile if it is outside the owner's range.
    pub const fn new(owner: FlagOwner, index: u32) -> Self {
        let bits = match owner {
            FlagOwner::Storage => 0..8,
            FlagOwner::Layout => 8..12,
            FlagOwner::Attachments => 12..18,
            FlagOwner::PaintBounds => 18..22,
            FlagOwner::Damage => 22..24,
            FlagOwner::Visibility => 24..26,
            FlagOwner::Versions => 26..28,
            FlagOwner::Baseline => 28..32,
        };
        assert!(bits.start + index < bits.end, "`index` is outside the range of bits of `owner`");
        Self(1 << (bits.start + index))
    }
}

impl std::ops::BitOr for SlotFlags {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Storage {
    /// Whether any of `flags` is set.
    #[inline]
    pub fn has_flag(&self, slot: u32, flags: SlotFlags) -> bool {
        self.metadata[slot as usize].flags.0 & flags.0 != 0
    }

    /// Sets `flags`, and returns whether none of them was set before.
    #[inline]
    pub fn insert_flag(&mut self, slot: u32, flags: SlotFlags) -> bool {
        let is_new = !self.has_flag(slot, flags);
        self.metadata[slot as usize].flags.0 |= flags.0;
        is_new
    }

    /// Clears `flags`, and returns whether any of them was set before.
    #[inline]
    pub fn remove_flag(&mut self, slot: u32, flags: SlotFlags) -> bool {
        let was_set = self.has_flag(slot, flags);
        self.metadata[slot as usize].flags.0 &= !flags.0;
        was_set
    }

    #[inline]
    pub fn set_flag(&mut self, slot: u32, flags: SlotFlags, value: bool) {
        if value {
            self.insert_flag(slot, flags);
        } else {
            self.remove_flag(slot, flags);
        }
    }
}
