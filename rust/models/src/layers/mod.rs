//! The graphics of a group as the rows of a layers panel.

mod list;

use std::cell::{Cell, RefCell};
use std::ops::Range;
use std::rc::Rc;

use relais_scene::{EdgeId, GraphicId, Kind, Scene, Stacking};
use relais_stage::{Graphic, Notice, Result, Stage, Subscription};
use rustc_hash::FxHashSet;

pub use self::list::LayersChange;
use self::list::{LayerList, Row};
use crate::error::out_of_range;

/// A group's graphics as rows: topmost first, and each expanded group followed by its children.
///
/// The rows are updated once in each frame. No data node is created until a row is given a name.
pub struct Layers {
    state: Rc<State>,
    _frame_subscription: Subscription,
    _notice_subscription: Subscription,
}

/// One row of [`Layers`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Layer {
    /// The graphic.
    pub graphic: Graphic,
    /// The name of its data node, or else its text, or else its kind.
    pub name: String,
    /// Its kind.
    pub kind: Kind,
    /// The number of expanded groups that contain it.
    pub depth: usize,
    /// Whether it is a group with children.
    pub is_expandable: bool,
    /// Whether its children are listed.
    pub is_expanded: bool,
}

struct State {
    root: Graphic,
    rows: LayerList,
    expanded_edges: RefCell<FxHashSet<EdgeId>>,
    /// The scene's clock at the last update.
    scene_version: Cell<u64>,
    /// Set while the rows are being replaced. The listener may then request another rebuild.
    is_rebuilding: Cell<bool>,
    needs_rebuild: Cell<bool>,
    listener: Box<dyn Fn(LayersChange)>,
}

impl Layers {
    /// Lists the children of `root`, and notifies `listener` of each later change.
    pub fn new(root: &Graphic, listener: impl Fn(LayersChange) + 'static) -> Result<Self> {
        let stage = root.stage()?;
        let rows = LayerList::default();
        rows.replace(root.with_scene(|scene, root| list_rows(scene, root, &FxHashSet::default()))?, &|_| {});
        let state = Rc::new(State {
            root: root.clone(),
            rows,
            expanded_edges: RefCell::default(),
            scene_version: Cell::new(stage.version()?),
            is_rebuilding: Cell::new(false),
            needs_rebuild: Cell::new(false),
            listener: Box::new(listener),
        });
        let weak = Rc::downgrade(&state);
        let _frame_subscription = stage.watch(move || {
            if let Some(state) = weak.upgrade()
                && let (Err(error), Ok(stage)) = (state.update(), state.root.stage())
            {
                stage.report(&error);
            }
        });
        let weak = Rc::downgrade(&state);
        let _notice_subscription = stage.on_notice(move |notice| {
            // A step may have renamed a data node.
            if let (Notice::Selection | Notice::Edit(_), Some(state)) = (notice, weak.upgrade()) {
                state.notify_all_changed();
            }
        });
        Ok(Self { state, _frame_subscription, _notice_subscription })
    }

    /// The number of rows.
    pub fn count(&self) -> usize {
        self.state.rows.len()
    }

    /// The first row that shows `graphic`.
    pub fn row_of(&self, graphic: &Graphic) -> Option<usize> {
        Some(self.state.rows.find_span(graphic.id_on(&self.get_stage().ok()?).ok()?)?.start)
    }

    /// One row.
    pub fn get(&self, row: usize) -> Result<Layer> {
        let Row { edge, graphic, depth, .. } = self.get_row("get", "row", row)?;
        let stage = self.get_stage()?;
        let graphic = stage.graphic(graphic);
        let (kind, child_count, text) =
            graphic.with_scene(|scene, id| Ok((scene.kind(id)?, scene.child_count(id)?, scene.text(id).ok())))?;
        let node_name = stage.node_of(&graphic).and_then(|node| node.name().ok()).map(|name| name.to_string());
        let first_line = text.and_then(|text| Some(text.content.lines().next()?.to_owned()));
        let name = node_name.into_iter().chain(first_line).find(|name| !name.is_empty());
        Ok(Layer {
            graphic,
            name: name.unwrap_or_else(|| format!("{kind:?}")),
            kind,
            depth: depth as usize,
            is_expandable: kind == Kind::Group && child_count > 0,
            is_expanded: self.state.expanded_edges.borrow().contains(&edge),
        })
    }

    /// Lists or hides the children of a group.
    pub fn set_expanded(&self, row: usize, expanded: bool) -> Result {
        let edge = self.get_row("set_expanded", "row", row)?.edge;
        let state = self.state.clone();
        if expanded {
            state.expanded_edges.borrow_mut().insert(edge);
        } else {
            state.expanded_edges.borrow_mut().remove(&edge);
        }
        state.rebuild()
    }

    /// Names the data node of a row, as one undo step.
    pub fn set_name(&self, row: usize, name: &str) -> Result {
        let node = self.get_graphic("set_name", row)?.node()?;
        self.get_stage()?.transact("Rename", || Ok(node.set_name(name)?))
    }

    /// Shows or hides the graphic of a row, as one undo step.
    pub fn set_visible(&self, row: usize, visible: bool) -> Result {
        let graphic = self.get_graphic("set_visible", row)?;
        self.get_stage()?.transact(if visible { "Show" } else { "Hide" }, || graphic.set_visible(visible))
    }

    /// Locks or unlocks the graphic of a row, as one undo step.
    pub fn set_locked(&self, row: usize, locked: bool) -> Result {
        let graphic = self.get_graphic("set_locked", row)?;
        self.get_stage()?.transact(if locked { "Lock" } else { "Unlock" }, || graphic.set_locked(locked))
    }

    /// Moves the row `from` to the index and the layer of its sibling `to`, as one undo step.
    pub fn move_row(&self, from: usize, to: usize) -> Result {
        let moved = self.get_row("move_row", "from", from)?;
        let target = self.get_row("move_row", "to", to)?;
        let stage = self.get_stage()?;
        let state = self.state.clone();
        let stacking = if to < from { Stacking::Above(target.edge) } else { Stacking::Below(target.edge) };
        let restack = |scene: &mut Scene| {
            scene.restack(moved.edge, stacking)?;
            scene.set_layer(moved.graphic, target.layer)
        };
        stage.transact("Restack", || stage.with_scene(restack))?;
        state.rebuild()
    }

    /// Notifies the listener that every row may have changed. Call it after renaming a data node outside a step.
    pub fn refresh(&self) {
        self.state.clone().notify_all_changed();
    }

    fn get_stage(&self) -> Result<Stage> {
        self.state.root.stage()
    }

    fn get_row(&self, call: &'static str, parameter: &'static str, index: usize) -> Result<Row> {
        self.state.rows.get(index).ok_or_else(|| out_of_range(call, parameter, index, self.count()))
    }

    fn get_graphic(&self, call: &'static str, row: usize) -> Result<Graphic> {
        Ok(self.get_stage()?.graphic(self.get_row(call, "row", row)?.graphic))
    }
}

impl State {
    fn notify_all_changed(&self) {
        self.notify_changed(0..self.rows.len());
    }

    fn notify_changed(&self, rows: Range<usize>) {
        if !rows.is_empty() && !self.is_rebuilding.get() {
            (self.listener)(LayersChange::Changed(rows));
        }
    }

    /// Handles the graphics that have changed since the last frame.
    fn update(&self) -> Result {
        let mut changed_rows: Option<Range<usize>> = None;
        let mut needs_rebuild = false;
        self.root.with_scene(|scene, root| {
            let mut since = scene.now();
            since.0 = self.scene_version.replace(since.0);
            for graphic in scene.changes_since(since).changed {
                needs_rebuild |= graphic == root;
                let Some(span) = self.rows.find_span(graphic) else { continue };
                let Some(row) = self.rows.get(span.start) else { continue };
                let may_be_expanded = span.len() > 1 || self.expanded_edges.borrow().contains(&row.edge);
                needs_rebuild |= may_be_expanded && scene.kind(graphic)? == Kind::Group;
                needs_rebuild |= scene.layer(graphic)? != row.layer;
                let rows = changed_rows.get_or_insert(span.clone());
                *rows = rows.start.min(span.start)..rows.end.max(span.end);
            }
            Ok(())
        })?;
        if needs_rebuild {
            return self.rebuild();
        }
        self.notify_changed(changed_rows.unwrap_or_default());
        Ok(())
    }

    fn rebuild(&self) -> Result {
        self.needs_rebuild.set(true);
        if self.is_rebuilding.replace(true) {
            return Ok(());
        }
        let mut result = Ok(());
        while self.needs_rebuild.take() {
            let rows = self.root.with_scene(|scene, root| {
                self.expanded_edges.borrow_mut().retain(|edge| scene.edge_child(*edge).is_ok());
                list_rows(scene, root, &self.expanded_edges.borrow())
            });
            result = rows.map(|rows| self.rows.replace(rows, &self.listener));
        }
        self.is_rebuilding.set(false);
        self.notify_all_changed();
        result
    }
}

/// Each edge is expanded at most once, since nested sharing could otherwise list exponentially many rows.
fn list_rows(scene: &Scene, root: GraphicId, expanded_edges: &FxHashSet<EdgeId>) -> relais_scene::Result<Vec<Row>> {
    let push_children = |stack: &mut Vec<Row>, group, depth| -> relais_scene::Result<()> {
        let start = stack.len();
        for (edge, graphic) in scene.child_edges(group)?.zip(scene.children(group)?) {
            stack.push(Row { edge, graphic, depth, layer: scene.layer(graphic)? });
        }
        stack[start..].sort_by_key(|row| row.layer);
        Ok(())
    };
    let mut rows = Vec::new();
    let mut stack = Vec::new();
    let mut visited_edges = FxHashSet::default();
    if scene.contains(root) {
        push_children(&mut stack, root, 0)?;
    }
    while let Some(row) = stack.pop() {
        rows.push(row);
        if expanded_edges.contains(&row.edge)
            && scene.kind(row.graphic)? == Kind::Group
            && visited_edges.insert(row.edge)
        {
            push_children(&mut stack, row.graphic, row.depth + 1)?;
        }
    }
    Ok(rows)
}
