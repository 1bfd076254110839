//! One window on a stage.

mod camera;
mod external_renderer;
mod host;
mod overlay;
mod pixels;
mod queries;

use std::cell::{Cell, RefCell};
use std::fmt;
use std::rc::Rc;

use relais_interaction::{Dispatcher, Event, Interactor, Outcome, ViewId};
use relais_scene::kurbo::Rect;
use relais_scene::{Camera, CameraId, GraphicId, HiddenSet, TraversalParams};

use self::external_renderer::ExternalRenderer;
pub use self::external_renderer::{DisplayToWorld, Picker};
use self::host::SceneHost;
pub(crate) use self::overlay::Overlays;
pub(crate) use self::pixels::Layers;
use self::pixels::Pixels;
use crate::{Error, Graphic, Result, Stage, WeakStage};

/// An interactor that any view can be given.
pub trait Tool {
    /// Makes the interactor for one view, with its pattern, its config and its callbacks.
    fn build(&self, view: &View) -> Result<Interactor>;
}

/// One window on a stage: a dispatcher, a camera and, once it has a size, pixels.
///
/// The stage owns it until [`View::close`]. Clones are handles to the same view.
#[derive(Clone)]
pub struct View(Rc<ViewCore>);

struct ViewCore {
    stage: WeakStage,
    dispatcher: Dispatcher,
    external_renderer: ExternalRenderer,
    root: Cell<GraphicId>,
    overlay: GraphicId,
    camera: Cell<Camera>,
    /// The camera's copy in the version graph, which is created on demand.
    versioned_camera: Cell<Option<CameraId>>,
    /// The rectangle and the margin of a fit that came before the first frame.
    early_fit: Cell<Option<(Rect, f64)>>,
    hidden: RefCell<HiddenSet>,
    pixels: Pixels,
}

impl Stage {
    /// Adds a view, which knows every interactor on the stage's nodes from now on.
    pub fn add_view(&self) -> Result<View> {
        let view = View(Rc::new(ViewCore {
            stage: self.downgrade(),
            dispatcher: Dispatcher::new(self.storage())?,
            external_renderer: ExternalRenderer::default(),
            root: Cell::new(self.0.root),
            overlay: self.with_scene(|scene| scene.retain(self.0.root).map(|()| scene.create_overlay()))?,
            camera: Cell::default(),
            versioned_camera: Cell::default(),
            early_fit: Cell::default(),
            hidden: RefCell::default(),
            pixels: Pixels::default(),
        }));
        view.dispatcher().set_host(Some(Rc::new(SceneHost(Rc::downgrade(&view.0)))))?;
        self.0.views.borrow_mut().push(view.clone());
        self.hide_nodes_in(&view);
        Ok(view)
    }

    /// The open views, oldest first.
    pub fn views(&self) -> Vec<View> {
        self.0.views.borrow().clone()
    }
}

impl View {
    /// The id by which nodes and callbacks know the view.
    pub fn id(&self) -> ViewId {
        self.0.dispatcher.id()
    }

    /// Whether it has not been closed.
    #[inline]
    pub fn is_valid(&self) -> bool {
        self.0.dispatcher.is_valid()
    }

    /// The stage that it shows.
    #[inline]
    pub fn stage(&self) -> Result<Stage> {
        let stage = self.0.stage.upgrade()?;
        if self.is_valid() { Ok(stage) } else { Err(Error::ViewClosed) }
    }

    /// The dispatcher that routes its events.
    pub fn dispatcher(&self) -> &Dispatcher {
        &self.0.dispatcher
    }

    /// Routes an event at once.
    #[inline]
    pub fn dispatch(&self, event: Event) -> Outcome {
        self.0.dispatcher.dispatch(event)
    }

    /// Adds a tool, which ranks below the interactors of nodes.
    pub fn add_tool(&self, tool: &(impl Tool + ?Sized)) -> Result<Interactor> {
        let interactor = tool.build(self)?;
        self.0.dispatcher.add_tool(&interactor)?;
        Ok(Interactor::from_id(interactor.id())?)
    }

    /// A group that is drawn on top in this view alone, for handles and rubber bands. Undo does not touch it.
    pub fn overlay(&self) -> Graphic {
        Graphic { stage: self.0.stage.clone(), id: self.0.overlay }
    }

    /// The graphic that the view shows: the stage's root, unless it has been set.
    pub fn root(&self) -> Graphic {
        Graphic { stage: self.0.stage.clone(), id: self.0.root.get() }
    }

    /// Shows one graphic and what it contains, as if its parent were the world's origin. The view keeps it alive.
    pub fn set_root(&self, root: &Graphic) -> Result {
        let new = root.id_on(&self.stage()?)?;
        let old = self.0.root.get();
        if new != old {
            root.with_scene(|scene, new| scene.retain(new).map(|()| scene.release(old)))?;
            self.0.root.set(new);
            self.request_repaint();
        }
        Ok(())
    }

    /// The root, the transform and the hidden graphics with which the scene is traversed for this view.
    #[inline]
    pub fn viewpoint(&self) -> TraversalParams {
        let hidden = self.0.hidden.borrow().clone();
        TraversalParams { hidden, ..TraversalParams::new(self.0.root.get()) }
            .with_camera(&self.camera(), self.pixel_ratio())
    }

    /// Cancels its gestures, and frees its tools, callbacks and pixels. It may be called from a callback, and again.
    pub fn close(&self) {
        self.0.dispatcher.close();
        self.0.external_renderer.release();
        self.0.pixels.release();
        self.0.stage.with(|stage| {
            let index = stage.0.views.borrow().iter().position(|view| view == self);
            if let Some(index) = index {
                stage.0.views.borrow_mut().remove(index);
                stage.check(stage.with_scene(|scene| {
                    scene.release(self.0.overlay);
                    scene.release(self.0.root.get());
                    if let Some(camera) = self.0.versioned_camera.take() {
                        scene.release_camera(camera);
                    }
                    Ok(())
                }));
            }
        });
    }

    pub(crate) fn get_roots(&self) -> [GraphicId; 2] {
        [self.0.root.get(), self.0.overlay]
    }

    pub(crate) fn set_hidden(&self, graphic: GraphicId, hidden: bool) {
        if self.0.hidden.borrow().contains(graphic) != hidden {
            self.0.hidden.borrow_mut().set(graphic, hidden);
            self.request_repaint();
        }
    }
}

impl PartialEq for View {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for View {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.id().fmt(f)
    }
}
