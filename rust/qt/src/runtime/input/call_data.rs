//! The action or condition call that a `relais::Event` was passed to.

use cxx_qt::QObject;
use cxx_qt_lib::QString;
use relais::interaction::{Cursor, Dispatcher, InteractorId, Name, NodeId, ViewId};
use relais::{Context, Interactor, Modifiers};

use crate::Id;
use crate::convert::ToQt;
use crate::runtime::guard::{call_and_log, call_or_default};
use crate::runtime::input::event_data::{EventData, VariantMap, deep_copy_pairs, to_variant_map};
use crate::runtime::input::translator::{Translator, get_view_handle};
use crate::runtime::stages::QtStage;

/// The action or condition call that a `relais::Event` belongs to.
pub enum CallData {
    /// Borrowed for the duration of the call, so that nothing is copied unless a property is read.
    Borrowed(*const Context<'static>),
    Owned(OwnedCall),
}

pub struct OwnedCall {
    name: Name,
    params: Vec<(Name, Name)>,
    held: Modifiers,
    /// `ids` are valid only on the thread of this stage.
    stage: u64,
    ids: (ViewId, InteractorId, Option<NodeId>),
}

impl CallData {
    #[inline]
    pub fn with_borrowed<R>(context: &Context<'_>, callback: impl FnOnce(&EventData, &Self) -> R) -> R {
        callback(EventData::from_event(context), &Self::Borrowed(std::ptr::from_ref(context).cast()))
    }

    fn read<R>(&self, read_borrowed: impl FnOnce(&Context<'_>) -> R, read_owned: impl FnOnce(&OwnedCall) -> R) -> R {
        match self {
            // SAFETY: only `with_borrowed` creates this variant, and the value does not outlive the context.
            Self::Borrowed(context) => read_borrowed(unsafe { &**context }),
            Self::Owned(call) => read_owned(call),
        }
    }

    fn ids(&self) -> (ViewId, InteractorId, Option<NodeId>) {
        self.read(|context| (context.view_id(), context.interactor_id(), context.node_id()), |call| call.ids)
    }

    fn stage(&self) -> u64 {
        self.read(|context| get_view_handle(context.view_id()).stage, |call| call.stage)
    }

    fn to_handle(&self, object: Option<u64>) -> Id {
        object.map(|object| Id { stage: self.stage(), object }).unwrap_or_default()
    }

    /// Fails for an owned call whose stage is destroyed or belongs to another thread.
    fn check_stage(&self) -> crate::Result {
        self.read(|_| Ok(()), |call| QtStage::find(call.stage).map(drop))
    }

    pub fn duplicate(&self) -> Box<Self> {
        Box::new(Self::Owned(OwnedCall {
            name: self.read(|context| context.name().into(), |call| call.name.as_str().into()),
            params: self.read(|context| deep_copy_pairs(context.params()), |call| deep_copy_pairs(&call.params)),
            held: Modifiers::from_qt(self.held_modifiers()),
            stage: self.stage(),
            ids: self.ids(),
        }))
    }

    pub fn name(&self) -> QString {
        self.read(|context| QString::from(context.name()), |call| call.name.to_qt())
    }

    pub fn params(&self) -> VariantMap {
        self.read(|context| to_variant_map(context.params()), |call| to_variant_map(&call.params))
    }

    pub fn held_modifiers(&self) -> u32 {
        self.read(|context| context.original_event().modifiers, |call| call.held).to_qt()
    }

    pub fn view(&self) -> Id {
        self.to_handle(Some(self.ids().0.into()))
    }

    pub fn interactor(&self) -> Id {
        self.to_handle(Some(self.ids().1.into()))
    }

    pub fn node(&self) -> Id {
        self.to_handle(self.ids().2.map(u64::from))
    }

    pub fn receiver(&self) -> *mut QObject {
        call_or_default(|| self.check_stage().and_then(|()| Ok(Translator::from_view(self.ids().0)?.receiver())))
    }

    pub fn post(&self, event: &EventData) {
        call_and_log(|| {
            self.check_stage().and_then(|()| Ok(Dispatcher::from_id(self.ids().0)?.post(event.deep_copy())))
        })
    }

    pub fn set_cursor(&self, shape: i32) {
        let (view, interactor, _) = self.ids();
        call_and_log(|| {
            self.check_stage()
                .and_then(|()| Ok(Interactor::from_id(interactor)?.set_cursor(view, Cursor::from_qt(shape))?))
        })
    }
}
