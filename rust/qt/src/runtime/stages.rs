//! The stages of one thread, by the ids that C++ handles hold.

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

use cxx::UniquePtr;
use cxx_qt_lib::QString;
use relais::Stage;
use rustc_hash::FxHashMap;

use crate::bridge::stage_api::ffi::MessageCallback;
use crate::runtime::frames::FrameScheduler;
use crate::runtime::guard::{guard, log};
use crate::runtime::input::attachment::Attachment;

use crate::runtime::documents::VARIANT_CODEC;
use crate::runtime::editing::Listener;
use crate::runtime::qml_hooks::{StageEvent, notify_qml};
use crate::runtime::registry::{check_key_thread, new_key};
use crate::{QmlStage, Result};

/// `relais::detail::Id`. `stage` is unique in the process, and 0 in the null handle.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct Id {
    pub stage: u64,
    pub object: u64,
}

// SAFETY: the C++ struct has the same two fields and is trivially copyable.
unsafe impl cxx::ExternType for Id {
    type Id = cxx::type_id!("relais::detail::Id");
    type Kind = cxx::kind::Trivial;
}

impl Id {
    /// The handle of `object` on the same stage.
    pub fn sibling(self, object: impl Into<u64>) -> Self {
        Self { stage: self.stage, object: object.into() }
    }
}

/// A QML `RenderWindow` that shows a stage.
pub trait StageWindow {
    fn is_on_screen(&self) -> bool;
    /// Requests a call of [`QtStage::run_frame`] before the window's next frame.
    fn request_polish(&self);
    /// Called when the stage is destroyed.
    fn detach_stage(self: Rc<Self>);
}

/// A stage and the Qt objects that depend on it.
pub struct QtStage {
    pub number: u64,
    pub stage: Stage,
    pub frames: FrameScheduler,
    /// The views on widgets and windows, by their ids.
    pub attachments: RefCell<FxHashMap<u64, Rc<Attachment>>>,
    pub windows: RefCell<Vec<Weak<dyn StageWindow>>>,
    pub listeners: RefCell<Vec<Listener>>,
    pub error_handler: RefCell<Option<Rc<UniquePtr<MessageCallback>>>>,
    is_reporting: Cell<bool>,
    /// The QML `Stage` object of a stage that was created in C++.
    pub owned_qml_object: RefCell<UniquePtr<QmlStage>>,
}

thread_local! {
    static STAGES: RefCell<FxHashMap<u64, Rc<QtStage>>> = RefCell::default();
    static HAS_REPORT_SINK: Cell<bool> = const { Cell::new(false) };
}

impl QtStage {
    /// Creates a stage that stays registered until [`Self::close`].
    pub fn open() -> Rc<Self> {
        let number = new_key();
        let frames = FrameScheduler::new(number);
        let this = Rc::new(Self {
            number,
            stage: Stage::with_draw_waker(frames.create_draw_waker()),
            frames,
            attachments: RefCell::default(),
            windows: RefCell::default(),
            listeners: RefCell::default(),
            error_handler: RefCell::default(),
            is_reporting: Cell::new(false),
            owned_qml_object: RefCell::new(UniquePtr::null()),
        });
        let weak = Rc::downgrade(&this);
        this.stage.on_wake(move || {
            if let Some(this) = weak.upgrade() {
                this.schedule_frame();
            }
        });
        this.stage.on_error(move |message| report_error(number, message));
        // Set once per thread, so that a sink that the app sets later is not replaced.
        if !HAS_REPORT_SINK.replace(true) {
            relais::interaction::set_report_sink(|report| log(&report.to_string()));
        }
        VARIANT_CODEC.install();
        STAGES.with_borrow_mut(|stages| stages.insert(number, this.clone()));
        this
    }

    #[inline]
    pub fn find(number: u64) -> Result<Rc<Self>> {
        let stage = STAGES.try_with(|stages| stages.borrow().get(&number).cloned()).ok().flatten();
        let message = if number == 0 { "the handle is null" } else { "the stage has been destroyed" };
        stage.map_or_else(|| check_key_thread(number, "stage").and(Err(message.into())), Ok)
    }

    /// Frees the stage's resources. It is safe to call from one of the stage's callbacks.
    pub fn close(&self) {
        // Cancel actions run first, while their handles still work.
        self.stage.close();
        notify_qml(&self.stage, StageEvent::Closed);
        let registered = STAGES.try_with(|stages| stages.borrow_mut().remove(&self.number));
        self.attachments.take();
        self.listeners.take();
        self.error_handler.take();
        self.windows.take().iter().filter_map(Weak::upgrade).for_each(|window| window.detach_stage());
        self.owned_qml_object.replace(UniquePtr::null());
        drop(registered);
    }
}

/// Runs the body of a C++ call on the stage that `id` belongs to, and reports a failure there.
#[inline]
pub fn call_on_stage<T: Default>(id: Id, call: impl FnOnce(&Rc<QtStage>) -> Result<T>) -> T {
    guard(|message| report_error(id.stage, message), || call(&QtStage::find(id.stage)?))
}

fn report_error(stage: u64, message: &str) {
    // `is_reporting` prevents infinite recursion when a call inside the error handler fails.
    let stage = QtStage::find(stage).ok().filter(|stage| !stage.is_reporting.replace(true));
    let handler = stage.as_ref().and_then(|stage| stage.error_handler.borrow().clone());
    let handler = handler.filter(|handler| !handler.is_expired());
    if handler.is_none_or(|handler| handler.call(&QString::from(message)).is_err()) {
        log(message);
    }
    if let Some(stage) = stage {
        stage.is_reporting.set(false);
    }
}
