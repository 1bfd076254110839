//! The public handles: ids into the thread's registry, with methods that check them.

mod context;
mod dispatcher;
mod interactor;
mod node;
mod storage;

pub use context::Context;
pub use dispatcher::Dispatcher;
pub(crate) use dispatcher::ViewGuard;
pub use interactor::Interactor;
pub(crate) use interactor::InteractorGuard;
pub use node::{Node, Opaque, Value};
pub use storage::DataStorage;
pub(crate) use storage::StorageGuard;

/// Makes handles compare, hash and print as their ids.
macro_rules! identified_by_id {
    ($($handle:ident),*) => {$(
        impl PartialEq for $handle {
            fn eq(&self, other: &Self) -> bool {
                self.id() == other.id()
            }
        }

        impl Eq for $handle {}

        impl std::hash::Hash for $handle {
            fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
                self.id().hash(state);
            }
        }

        impl std::fmt::Debug for $handle {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                self.id().fmt(f)
            }
        }
    )*};
}
identified_by_id!(DataStorage, Dispatcher, Interactor, Node);
