//! The generational ids that handles contain, and their checked lookup.

use std::fmt;

use slotmap::{Key, KeyData};

use super::DispatchState;
use super::records::{InteractorRecord, NodeRecord, StorageRecord, ViewRecord};
use crate::Error;

/// An id whose record is in the [`DispatchState`].
pub(crate) trait RecordId: Copy + Into<HandleId> {
    type Record;

    fn find_record(self, state: &mut DispatchState) -> Option<&mut Self::Record>;

    /// The error for this id, which was passed as `parameter` of the public function `call`.
    #[cold]
    fn to_stale_error(self, call: &'static str, parameter: &'static str) -> Error {
        Error::Stale { call, parameter, id: self.into() }
    }
}

macro_rules! define_ids {
    ($($id:ident, $handle:ident, $kind_name:literal, $table:ident: $record:ty;)*) => {
        slotmap::new_key_type! {$(
            #[doc = concat!("Identifies a [`", stringify!($handle), "`](crate::", stringify!($handle), ").")]
            /// It converts to and from `u64`, is never 0, and is never reused.
            pub struct $id;
        )*}

        /// The id of any kind of handle.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum HandleId {$(
            #[doc = concat!("The id of the ", $kind_name, ".")]
            $handle($id),
        )*}

        impl HandleId {
            pub(crate) fn kind_name(self) -> &'static str {
                match self {
                    $(Self::$handle(_) => $kind_name,)*
                }
            }
        }

        impl fmt::Display for HandleId {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                match self {
                    $(Self::$handle(id) => write!(f, "{id:?}"),)*
                }
            }
        }

        $(
            impl From<u64> for $id {
                fn from(bits: u64) -> Self {
                    KeyData::from_ffi(bits).into()
                }
            }

            impl From<$id> for u64 {
                fn from(id: $id) -> u64 {
                    id.data().as_ffi()
                }
            }

            impl From<$id> for HandleId {
                fn from(id: $id) -> Self {
                    Self::$handle(id)
                }
            }

            impl RecordId for $id {
                type Record = $record;

                #[inline]
                fn find_record(self, state: &mut DispatchState) -> Option<&mut $record> {
                    state.$table.get_mut(self)
                }
            }
        )*
    };
}

define_ids! {
    StorageId, DataStorage, "data storage", storages: StorageRecord;
    NodeId, Node, "node", nodes: NodeRecord;
    InteractorId, Interactor, "interactor", interactors: InteractorRecord;
    ViewId, Dispatcher, "view", views: ViewRecord;
}

impl DispatchState {
    /// Looks up `id`, which was passed as `parameter` of the public function `call`.
    #[inline]
    pub fn require_record<I: RecordId>(
        &mut self,
        id: I,
        call: &'static str,
        parameter: &'static str,
    ) -> Result<&mut I::Record, Error> {
        id.find_record(self).ok_or_else(|| id.to_stale_error(call, parameter))
    }
}
