//! Handles. Each refers to one object only: once that is freed, the handle is stale and is never reused.

use relais_versions::ObjectId;

macro_rules! define_slot_id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name {
            pub(crate) slot: u32,
            pub(crate) generation: u32,
        }

        impl $name {
            /// The id as a number, which is never 0 for an id that a scene returned.
            pub const fn to_bits(self) -> u64 {
                (self.generation as u64) << 32 | self.slot as u64
            }

            /// The id that [`Self::to_bits`] came from. Any other number gives a stale id.
            pub const fn from_bits(bits: u64) -> Self {
                Self { slot: bits as u32, generation: (bits >> 32) as u32 }
            }
        }

        impl From<$name> for u64 {
            fn from(id: $name) -> u64 {
                id.to_bits()
            }
        }

        impl From<u64> for $name {
            fn from(bits: u64) -> Self {
                Self::from_bits(bits)
            }
        }

        impl std::fmt::Debug for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                write!(f, "{}v{}", self.slot, self.generation)
            }
        }
    };
}

define_slot_id! {
    /// A node of the scene: a shape, a group or an instance.
    GraphicId
}
define_slot_id! {
    /// The link from a parent to one appearance of a child.
    EdgeId
}

macro_rules! define_shared_id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub(crate) ObjectId);

        impl $name {
            /// Its object in the [version graph](crate::Scene::versions).
            pub fn object(self) -> ObjectId {
                self.0
            }

            /// The id as a number, which is never 0.
            pub fn to_bits(self) -> u64 {
                self.0.to_bits()
            }

            /// The id that [`Self::to_bits`] came from.
            pub fn from_bits(bits: u64) -> Self {
                Self(ObjectId::from_bits(bits))
            }
        }
    };
}

define_shared_id! {
    /// A point that can drive the ends of arrows, the vertices of shapes and the positions of graphics.
    PointId
}
define_shared_id! {
    /// A style that many shapes can use.
    StyleId
}
define_shared_id! {
    /// A camera that views can share, and that other objects can depend on.
    CameraId
}
