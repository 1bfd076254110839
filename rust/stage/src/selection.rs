//! What is selected and what is under the pointer. All views of a stage share both.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use relais_scene::{EdgePath, GraphicId, Scene};
use rustc_hash::FxHashSet;

use crate::{Graphic, Result, Stage};

/// One appearance of a graphic. A shared graphic has several.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Occurrence {
    /// The shape, group or instance.
    pub graphic: GraphicId,
    /// The edges that lead down to it from the root.
    pub path: EdgePath,
}

impl Occurrence {
    /// The graphic's occurrence through the first group of each ancestor, unless it is in no group.
    pub fn of(scene: &Scene, graphic: GraphicId) -> relais_scene::Result<Option<Self>> {
        let mut path = EdgePath::new();
        let mut node = graphic;
        while let Some(edge) = scene.edge_to(node)? {
            path.push(edge);
            node = scene.edge_parent(edge)?;
        }
        path.reverse();
        Ok(Some(Self { graphic, path }).filter(|occurrence| occurrence.exists(scene)))
    }

    /// Whether its path still leads from a root of the scene to the graphic.
    pub fn exists(&self, scene: &Scene) -> bool {
        let top = self.path.iter().rev().try_fold(self.graphic, |node, edge| {
            scene.edge_parent(*edge).ok().filter(|_| scene.edge_child(*edge) == Ok(node))
        });
        let is_root = |top| top == scene.root() || scene.effective_state(top).is_ok_and(|state| state.is_attached);
        !self.path.is_empty() && top.is_some_and(is_root)
    }
}

#[derive(Default)]
pub(crate) struct Selection {
    items: RefCell<Rc<[Occurrence]>>,
    graphics: RefCell<OnceCell<FxHashSet<GraphicId>>>,
    /// The version at which every item was last known to exist.
    validated_version: Cell<Option<u64>>,
    hovered: RefCell<Option<Occurrence>>,
}

impl Selection {
    fn replace(&self, items: Rc<[Occurrence]>) {
        self.items.replace(items);
        self.graphics.take();
    }
}

impl Stage {
    /// What is selected, in the order of selecting. What leaves the scene leaves the selection.
    #[inline]
    pub fn selection(&self) -> Rc<[Occurrence]> {
        let selection = &self.0.selection;
        if !selection.items.borrow().is_empty()
            && let Ok(scene) = self.0.scene.try_borrow()
        {
            let version = Some(self.0.overlays.get_content_version(scene.now().0));
            let items = selection.items.borrow().clone();
            if selection.validated_version.replace(version) != version && !items.iter().all(|item| item.exists(&scene))
            {
                selection.replace(items.iter().filter(|item| item.exists(&scene)).cloned().collect());
            }
        }
        selection.items.borrow().clone()
    }

    /// The graphics of [`Self::selection`].
    pub fn selected_graphics(&self) -> Vec<Graphic> {
        self.selection().iter().map(|item| self.graphic(item.graphic)).collect()
    }

    /// Selects these occurrences and nothing else.
    pub fn set_selection(&self, items: impl IntoIterator<Item = Occurrence>) {
        let mut seen = FxHashSet::default();
        let items: Rc<[_]> = items.into_iter().filter(|item| seen.insert(item.path.clone())).collect();
        if items != self.selection() {
            self.0.selection.replace(items);
            self.0.selection.validated_version.set(None);
            self.request_frame();
        }
    }

    /// Selects these graphics and nothing else. One that is in no group is skipped.
    pub fn select(&self, graphics: &[Graphic]) -> Result {
        let occurrences = graphics.iter().map(|graphic| graphic.id_on(self).and_then(|_| graphic.occurrence()));
        self.set_selection(occurrences.collect::<Result<Vec<_>>>()?.into_iter().flatten());
        Ok(())
    }

    /// What a tool last found under the pointer.
    pub fn hovered(&self) -> Option<Occurrence> {
        let mut hovered = self.0.selection.hovered.borrow_mut();
        hovered.take_if(|item| self.0.scene.try_borrow().is_ok_and(|scene| !item.exists(&scene)));
        hovered.clone()
    }

    /// Sets what is highlighted as being under the pointer.
    pub fn set_hovered(&self, item: Option<Occurrence>) {
        if *self.0.selection.hovered.borrow() != item {
            self.0.selection.hovered.replace(item);
            self.request_frame();
        }
    }

    /// Those of `items` that have left the scene.
    pub(crate) fn find_removed_occurrences(&self, items: &[Occurrence]) -> Vec<Occurrence> {
        self.with_scene(|scene| Ok(items.iter().filter(|item| !item.exists(scene)).cloned().collect()))
            .unwrap_or_default()
    }
}

impl Graphic {
    /// Its occurrence through the first group of each ancestor, unless it is in no group.
    pub fn occurrence(&self) -> Result<Option<Occurrence>> {
        self.with_scene(|scene, id| Occurrence::of(scene, id))
    }

    /// Whether it is selected in any of its occurrences.
    pub fn is_selected(&self) -> Result<bool> {
        let stage = self.stage()?;
        let items = stage.selection();
        let graphics = stage.0.selection.graphics.borrow();
        Ok(graphics.get_or_init(|| items.iter().map(|item| item.graphic).collect()).contains(&self.id))
    }

    /// Adds it to the selection, or takes it out.
    pub fn set_selected(&self, selected: bool) -> Result {
        if selected != self.is_selected()? {
            let stage = self.stage()?;
            let added = self.occurrence()?.filter(|_| selected);
            stage.set_selection(stage.selection().iter().filter(|item| item.graphic != self.id).cloned().chain(added));
        }
        Ok(())
    }

    /// Whether it is itself locked.
    pub fn is_locked(&self) -> Result<bool> {
        self.with_scene(|scene, id| scene.is_locked(id))
    }

    /// Makes the stock tools ignore it and what it contains.
    pub fn set_locked(&self, locked: bool) -> Result {
        self.with_scene(|scene, id| scene.set_locked(id, locked))
    }
}
