use std::{fmt, num::NonZeroU32};

/// A value of the clock. A later mutation always has a greater version.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Version(pub u64);

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Identifies the owner of an object. It is opaque to the graph.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Tag(pub u8);

/// An object of a [`Graph`](crate::Graph). The id of a removed object is never reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ObjectId {
    pub(crate) index: u32,
    pub(crate) generation: NonZeroU32,
}

impl ObjectId {
    /// A small number, unique among live objects, by which owners can index their tables.
    pub fn index(self) -> usize {
        self.index as usize
    }

    /// The id as a number, which is never zero.
    pub fn to_bits(self) -> u64 {
        u64::from(self.generation.get()) << 32 | u64::from(self.index)
    }

    /// The inverse of [`to_bits`](Self::to_bits). Zero gives an id that matches no object.
    pub fn from_bits(bits: u64) -> Self {
        match NonZeroU32::new((bits >> 32) as u32) {
            Some(generation) => Self { index: bits as u32, generation },
            None => Self { index: u32::MAX, generation: NonZeroU32::MAX },
        }
    }
}

impl fmt::Display for ObjectId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "object {}", self.index)
    }
}

/// An updater of an object. Ids start at 1 and are never reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct UpdaterId(pub u64);
