//! The handle of a stage, and the parts that it owns.

use std::cell::RefCell;
use std::fmt;
use std::rc::{Rc, Weak};

use relais_interaction::{DataStorage, Node};
use relais_raster::DrawThread;
use relais_scene::{Changes, GraphicId, Scene, Shape};

use crate::error_reporting::ErrorHandler;
use crate::frame::Schedule;
use crate::graphic::CustomPainters;
use crate::node_sync::Links;
use crate::notifications::{Notices, Watchers};
use crate::selection::Selection;
use crate::undo::History;
use crate::view::Overlays;
use crate::{Error, Graphic, Result, View};

/// A scene, a data storage, their views and the undo history. Clones are handles to the same stage.
///
/// It lives until its last clone is dropped. Callbacks should hold a [`WeakStage`], a [`View`] or a [`Graphic`], none
/// of which keeps it alive.
#[derive(Clone)]
pub struct Stage(pub(crate) Rc<Core>);

/// A handle that does not keep its [`Stage`] alive.
#[derive(Clone, Default)]
pub struct WeakStage(Weak<Core>);

/// Each part keeps its fields private to the module that implements it.
pub(crate) struct Core {
    pub scene: RefCell<Scene>,
    pub root: GraphicId,
    pub storage: DataStorage,
    pub links: RefCell<Links>,
    pub views: RefCell<Vec<View>>,
    pub history: History,
    pub selection: Selection,
    pub notices: Notices,
    pub overlays: Overlays,
    pub watchers: RefCell<Watchers>,
    pub custom_painters: RefCell<CustomPainters>,
    pub callbacks: RefCell<crate::versions::Callbacks>,
    pub schedule: Schedule,
    pub draw_thread: DrawThread,
    pub error_handler: ErrorHandler,
}

impl Default for Stage {
    fn default() -> Self {
        Self::new()
    }
}

impl Stage {
    /// An empty stage, whose frames run when [`Self::frame`] or [`Self::finish_frame`] is called.
    pub fn new() -> Self {
        Self::with_draw_waker(|| {})
    }

    /// An empty stage for an event loop. `drawn` is called on the draw thread when a view's pixels are ready, and
    /// should arrange for [`Self::frame`] to be called. See also [`Self::on_wake`].
    pub fn with_draw_waker(drawn: impl Fn() + Send + 'static) -> Self {
        let scene = Scene::new();
        let stage = Self(Rc::new(Core {
            root: scene.root(),
            scene: RefCell::new(scene),
            storage: DataStorage::new(),
            links: RefCell::default(),
            views: RefCell::default(),
            history: History::default(),
            selection: Selection::default(),
            notices: Notices::default(),
            overlays: Overlays::default(),
            watchers: RefCell::default(),
            custom_painters: RefCell::default(),
            callbacks: RefCell::default(),
            schedule: Schedule::default(),
            draw_thread: DrawThread::new(drawn),
            error_handler: ErrorHandler::default(),
        }));
        let storage = stage.storage();
        let weak = stage.downgrade();
        stage.check(storage.set_listener(Some(Rc::new(weak.clone()))));
        stage.check(storage.set_report_sink(move |report| weak.with(|stage| stage.report(report))));
        stage
    }

    /// A handle that does not keep the stage alive.
    pub fn downgrade(&self) -> WeakStage {
        WeakStage(Rc::downgrade(&self.0))
    }

    /// A counter that increases whenever the scene or a versioned object is modified.
    pub fn version(&self) -> Result<u64> {
        self.with_scene(|scene| Ok(self.0.overlays.get_content_version(scene.now().0)))
    }

    /// Borrows the scene, for operations that the handles do not offer. Handles cannot be used inside `access`.
    #[inline]
    pub fn with_scene<T>(&self, access: impl FnOnce(&mut Scene) -> relais_scene::Result<T>) -> Result<T> {
        self.open_deferred_scope();
        let mut scene = self.0.scene.try_borrow_mut().map_err(|_| Error::AlreadyBorrowed("scene"))?;
        let before = scene.now();
        let result = access(&mut scene);
        let has_changed = scene.now() != before;
        let state_changes = scene.take_effective_state_changes();
        drop(scene);
        if !state_changes.is_empty() {
            self.sync_nodes(state_changes);
        }
        if has_changed {
            self.request_frame();
        }
        Ok(result?)
    }

    /// The group that views show, and that new graphics are added to.
    pub fn root(&self) -> Graphic {
        self.graphic(self.0.root)
    }

    /// A handle for an id of this stage's scene.
    pub fn graphic(&self, id: GraphicId) -> Graphic {
        Graphic { stage: self.downgrade(), id }
    }

    /// Adds a shape on top of all others.
    pub fn add(&self, shape: Shape) -> Result<Graphic> {
        self.root().add(shape)
    }

    /// What has changed after a [version](Self::version), for an external renderer.
    pub fn changes_since(&self, version: u64) -> Result<Changes> {
        self.with_scene(|scene| Ok(scene.changes_since(relais_versions::Version(version))))
    }

    /// The data nodes, which hold the interactors.
    pub fn storage(&self) -> &DataStorage {
        &self.0.storage
    }

    /// Adds a data node with no graphic.
    pub fn add_node(&self, name: &str) -> Result<Node> {
        Ok(self.storage().add_node(name)?)
    }

    /// Cancels every gesture, closes every view and frees every node, even while clones of the stage are in use.
    pub fn close(&self) {
        self.views().iter().for_each(View::close);
        self.0.storage.close();
        self.0.custom_painters.take();
        self.0.callbacks.take();
    }
}

impl Drop for Core {
    fn drop(&mut self) {
        self.views.take().iter().for_each(View::close);
        self.storage.close();
    }
}

impl WeakStage {
    /// The stage, if it still exists.
    #[inline]
    pub fn upgrade(&self) -> Result<Stage> {
        let Some(core) = self.0.upgrade() else { return Err(Error::StageDestroyed) };
        Ok(Stage(core))
    }

    #[inline]
    pub(crate) fn with(&self, access: impl FnOnce(&Stage)) {
        if let Ok(stage) = self.upgrade() {
            access(&stage);
        }
    }
}

impl PartialEq for Stage {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl PartialEq for WeakStage {
    fn eq(&self, other: &Self) -> bool {
        self.0.ptr_eq(&other.0)
    }
}

impl Eq for WeakStage {}

impl fmt::Debug for Stage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Stage").field(self.storage()).finish()
    }
}
