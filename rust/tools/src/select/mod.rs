//! Selecting, and editing what is selected.

mod commands;
mod drag;
mod handles;
mod overlay;
mod transform;

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use relais_interaction::{CallbackResult, Cursor, Interactor, Modifiers, Registration};
use relais_scene::kurbo::{Affine, Point, Vec2};
use relais_scene::{Hit, Paint};
use relais_stage::{Occurrence, Result, Subscription, Tool, View};

pub use self::commands::{delete_selection, select_all};
use self::drag::{Drag, DragFeedback, edit_vertices};
use self::handles::{HANDLE_HIT_RADIUS, Handle, HandleOptions, HandleRole, SelectionFrame};
use self::overlay::OverlayBuilder;
use self::transform::{SelectionTransform, TransformKind, get_top_level_items};
use crate::builder::{DEFAULT_DRAG_THRESHOLD, ToolBuilder, stock_file};
use crate::input::Input;
use crate::options::{DRAG_THRESHOLD, MODAL, define_options};
use crate::view_context::{PICK_TOLERANCE, with_view_context};
use crate::{ConfigurableTool, OptionInfo, StockTool};

/// The number of steps that an arrow key moves while Shift is held.
const SHIFT_NUDGE_STEPS: f64 = 10.0;

/// Selects by click and rubber band, and moves, resizes, rotates, reshapes and deletes what is selected. It also
/// draws the selection and the hover in its view.
#[derive(Clone, Debug, PartialEq)]
pub struct SelectTool {
    /// Whether dragging and the arrow keys move the selection.
    pub movable: bool,
    /// Whether there are handles to resize it.
    pub resizable: bool,
    /// Whether there is a handle to rotate it.
    pub rotatable: bool,
    /// Whether there are handles on vertices and on the ends of arrows.
    pub vertex_editing: bool,
    /// Whether Delete and Backspace delete it.
    pub deletable: bool,
    /// Whether a drag on the background selects. Otherwise it is left to other tools.
    pub rubber_band: bool,
    /// Whether the shape under the pointer is highlighted.
    pub hover_enabled: bool,
    /// Whether a click selects the outermost group, which a double click then enters. Otherwise it selects the shape.
    pub whole_groups: bool,
    /// The spacing of the grid that drags snap to, in world units, or 0.
    pub grid: f64,
    /// Whether a move snaps to the edges and centers of the other shapes in view.
    pub snap_to_shapes: bool,
    /// The distance, in logical pixels, that the pointer must move before a press becomes a drag.
    pub drag_threshold: f64,
    /// The color of outlines and handles.
    pub color: Paint,
}

impl Default for SelectTool {
    fn default() -> Self {
        Self {
            movable: true,
            resizable: true,
            rotatable: true,
            vertex_editing: true,
            deletable: true,
            rubber_band: true,
            hover_enabled: true,
            whole_groups: true,
            grid: 0.0,
            snap_to_shapes: false,
            drag_threshold: DEFAULT_DRAG_THRESHOLD,
            color: Paint::rgb(0x2f, 0x80, 0xed),
        }
    }
}

define_options! {
    fn list_select_options(tool: &SelectTool) {
        MOVABLE: Flag "movable" = tool.movable;
        RESIZABLE: Flag "resizable" = tool.resizable;
        ROTATABLE: Flag "rotatable" = tool.rotatable;
        VERTEX_EDITING: Flag "vertexEditing" = tool.vertex_editing;
        DELETABLE: Flag "deletable" = tool.deletable;
        RUBBER_BAND: Flag "rubberBand" = tool.rubber_band;
        HOVER_ENABLED: Flag "hoverEnabled" = tool.hover_enabled;
        WHOLE_GROUPS: Flag "wholeGroups" = tool.whole_groups;
        GRID: NonNegative "grid" = tool.grid;
        SNAP_TO_SHAPES: Flag "snapToShapes" = tool.snap_to_shapes;
        COLOR: Color "color" = tool.color.clone();
    }
}

impl ConfigurableTool for SelectTool {
    fn kind(&self) -> StockTool {
        StockTool::Select
    }

    fn list_options(&self) -> Vec<OptionInfo> {
        [list_select_options(self), vec![DRAG_THRESHOLD.describe(&self.drag_threshold), MODAL.describe(&false)]]
            .concat()
    }
}

/// Computes how many groups a click enters.
struct GroupDepth {
    whole_groups: bool,
    selection: Rc<[Occurrence]>,
}

impl GroupDepth {
    fn outermost(&self) -> usize {
        if self.whole_groups { 0 } else { usize::MAX }
    }

    /// A group stays entered while something in it is selected.
    fn get_depth_for_hit(&self, hit: &Hit) -> usize {
        let count_shared_edges = |item: &Occurrence| {
            hit.path.iter().take_while(|edge| item.path[..item.path.len() - 1].contains(edge)).count()
        };
        self.selection.last().map_or(0, count_shared_edges).max(self.outermost())
    }
}

/// The state at the press, for the drag or the click that follows.
#[derive(Default)]
struct Press {
    world: Point,
    selection_before: Rc<[Occurrence]>,
    role: Option<HandleRole>,
    /// What the selection becomes if no drag follows.
    on_click: Option<Vec<Occurrence>>,
}

/// The inputs of the cached frame: the stage's version, the selection and the zoom.
type FrameCacheKey = (u64, Rc<[Occurrence]>, f64);

struct Selector {
    options: SelectTool,
    view: View,
    press: RefCell<Press>,
    drag: RefCell<Option<Rc<Drag>>>,
    feedback: RefCell<DragFeedback>,
    frame: RefCell<Option<(FrameCacheKey, Option<SelectionFrame>)>>,
    overlay: OverlayBuilder,
    cursor: Cell<Option<Cursor>>,
    subscriptions: OnceCell<(Subscription, Registration)>,
}

impl Tool for SelectTool {
    fn build(&self, view: &View) -> Result<Interactor> {
        let selector = Selector {
            options: self.clone(),
            view: view.clone(),
            press: RefCell::default(),
            drag: RefCell::default(),
            feedback: RefCell::default(),
            frame: RefCell::default(),
            overlay: OverlayBuilder::new(view),
            cursor: Cell::default(),
            subscriptions: OnceCell::new(),
        };
        let files = [stock_file!("Select.xml"), stock_file!("SelectConfig.xml")];
        let builder = ToolBuilder::new(self, files, view, selector)?;
        builder.bind_conditions(&[
            ("overHandle", |tool, input| Ok(tool.pick_handle(input)?.is_some())),
            ("overVertex", |tool, input| Ok(tool.pick_removable_vertex(input)?.is_some())),
            ("overShape", |tool, input| Ok(tool.pick_shape(input, 0)?.is_some() || tool.is_in_frame(input)?)),
            ("overGroup", |tool, input| Ok(tool.pick_shape(input, 1)? != tool.pick_shape(input, 0)?)),
            ("hasSelection", |_, input| Ok(!input.stage.selection().is_empty())),
            ("rubberBand", |tool, input| input.get_option(RUBBER_BAND, &tool.options)),
            ("movable", |tool, input| input.get_option(MOVABLE, &tool.options)),
            ("canNudge", |tool, input| Ok(input.get_option(MOVABLE, &tool.options)? && tool.get_frame()?.is_some())),
            ("canDelete", |tool, input| Ok(input.get_option(DELETABLE, &tool.options)? && tool.get_frame()?.is_some())),
            ("canUndo", |_, input| Ok(input.stage.history().undo.is_some())),
            ("canRedo", |_, input| Ok(input.stage.history().redo.is_some())),
        ])?;
        builder.bind_actions(&[
            ("grabShape", |tool, input| tool.grab_shape(input, tool.pick_shape(input, 0)?)),
            ("enterGroup", |tool, input| tool.grab_shape(input, tool.pick_shape(input, 1)?)),
            ("toggleShape", Selector::toggle_shape),
            ("grabHandle", Selector::grab_handle),
            ("beginBand", Selector::begin_band),
            ("beginMove", |tool, input| tool.begin_drag(input, tool.create_move_drag(input)?)),
            ("beginHandle", |tool, input| {
                let role = tool.press.borrow().role;
                tool.begin_drag(input, role.map(|role| tool.create_handle_drag(input, role)).transpose()?.flatten())
            }),
            ("drag", Selector::update_drag),
            ("click", |tool, input| tool.end_drag(input, |press| press.on_click)),
            ("drop", |tool, input| tool.end_drag(input, |_| None)),
            ("cancel", |tool, input| {
                input.stage.roll_back(input.interactor_id())?;
                tool.end_drag(input, |press| Some(press.selection_before.to_vec()))
            }),
            ("clearSelection", Selector::clear_selection),
            ("selectAll", |tool, input| Ok(select_all(input.view, input.get_option(WHOLE_GROUPS, &tool.options)?)?)),
            ("nudge", Selector::nudge),
            ("removeVertex", Selector::remove_vertex),
            ("deleteSelection", |_, input| {
                input.stage.set_step_label("Delete");
                Ok(delete_selection(&input.stage).map(drop)?)
            }),
            ("undo", |_, input| Ok(input.stage.undo().map(drop)?)),
            ("redo", |_, input| Ok(input.stage.redo().map(drop)?)),
        ])?;

        // The callbacks own the selector, so these end with the interactor.
        let id = builder.interactor.id();
        let selector = Rc::downgrade(&builder.state);
        let decorator = view.stage()?.on_decorate(move || {
            if let Some(tool) = selector.upgrade()
                && let Ok(interactor) = Interactor::from_id(id)
                && let Ok(stage) = tool.view.stage()
            {
                stage.check(tool.update_overlay(&interactor));
            }
        });
        let selector = Rc::downgrade(&builder.state);
        let observer = view.dispatcher().scope().try_observe(move |observed| {
            match (selector.upgrade(), Interactor::from_id(id)) {
                (Some(tool), Ok(interactor)) if tool.view.is_valid() => tool.observe_event(&interactor, observed),
                _ => Ok(()),
            }
        })?;
        builder.state.subscriptions.get_or_init(|| (decorator, observer));
        Ok(builder.interactor)
    }
}

impl Selector {
    fn get_handle_options(&self, interactor: &Interactor) -> CallbackResult<HandleOptions> {
        Ok(HandleOptions {
            resize: RESIZABLE.read(interactor, &self.options)?,
            rotate: ROTATABLE.read(interactor, &self.options)?,
            vertices: VERTEX_EDITING.read(interactor, &self.options)?,
        })
    }

    fn get_group_depth(&self, interactor: &Interactor) -> CallbackResult<GroupDepth> {
        let whole_groups = WHOLE_GROUPS.read(interactor, &self.options)?;
        Ok(GroupDepth { whole_groups, selection: self.view.stage()?.selection() })
    }

    /// The frame around the editable part of the selection. It is cached, since each hover and pan needs it.
    fn get_frame(&self) -> Result<Option<SelectionFrame>> {
        let stage = self.view.stage()?;
        let selection = stage.selection();
        if selection.is_empty() {
            return Ok(None);
        }
        let version = stage.version()?;
        let zoom = self.view.camera().zoom;
        if let Some((cache_key, frame)) = &*self.frame.borrow()
            && (cache_key.0, cache_key.2) == (version, zoom)
            && Rc::ptr_eq(&cache_key.1, &selection)
        {
            return Ok(frame.clone());
        }
        let frame = with_view_context(&self.view, |context| {
            let items = get_top_level_items(context, &selection);
            SelectionFrame::from_items(context, &items)
        })?;
        self.frame.replace(Some(((version, selection, zoom), frame.clone())));
        Ok(frame)
    }

    fn is_in_frame(&self, input: &Input<'_>) -> Result<bool> {
        Ok(input.modifiers.is_empty() && self.get_frame()?.is_some_and(|frame| frame.contains(input.get_world_point())))
    }

    fn pick_handle_at(
        &self,
        interactor: &Interactor,
        position: Point,
        hit_radius: f64,
    ) -> CallbackResult<Option<Handle>> {
        let Some(frame) = self.get_frame()? else { return Ok(None) };
        Ok(frame.pick_handle(
            position,
            hit_radius,
            self.view.camera().transform(),
            self.get_handle_options(interactor)?,
        ))
    }

    fn pick_handle(&self, input: &Input<'_>) -> CallbackResult<Option<Handle>> {
        self.pick_handle_at(&input.interactor(), input.position, input.scale_for_pointer(HANDLE_HIT_RADIUS))
    }

    /// The index of the vertex under the pointer, if its shape has enough vertices to remove one.
    fn pick_removable_vertex(&self, input: &Input<'_>) -> CallbackResult<Option<usize>> {
        let Some(HandleRole::Vertex(index)) = self.pick_handle(input)?.map(|handle| handle.role) else {
            return Ok(None);
        };
        Ok(self
            .get_frame()?
            .and_then(|frame| frame.vertex_shape)
            .filter(|vertex_shape| vertex_shape.can_remove_vertex())
            .map(|_| index))
    }

    fn pick_shape_at(
        &self,
        interactor: &Interactor,
        position: Point,
        hit_radius: f64,
        extra_depth: usize,
    ) -> CallbackResult<Option<Occurrence>> {
        let depth = self.get_group_depth(interactor)?;
        Ok(with_view_context(&self.view, |context| {
            context.find_hit(position, hit_radius, |context, hit| {
                context.resolve_hit(hit, depth.get_depth_for_hit(hit).saturating_add(extra_depth))
            })
        })?)
    }

    fn pick_shape(&self, input: &Input<'_>, extra_depth: usize) -> CallbackResult<Option<Occurrence>> {
        self.pick_shape_at(&input.interactor(), input.position, input.scale_for_pointer(PICK_TOLERANCE), extra_depth)
    }

    fn record_press(&self, input: &Input<'_>, role: Option<HandleRole>, on_click: Option<Vec<Occurrence>>) {
        self.press.replace(Press {
            world: input.get_world_point(),
            selection_before: input.stage.selection(),
            role,
            on_click,
        });
        self.drag.take();
    }

    /// A press on what is selected keeps the selection, so that all of it can be dragged.
    fn grab_shape(&self, input: &Input<'_>, item: Option<Occurrence>) -> CallbackResult {
        self.record_press(input, None, Some(item.iter().cloned().collect()));
        if let Some(item) = item.filter(|item| !input.stage.selection().contains(item)) {
            input.stage.set_selection([item]);
        }
        Ok(())
    }

    fn toggle_shape(&self, input: &Input<'_>) -> CallbackResult {
        let item = self.pick_shape(input, 0)?;
        let selection = input.stage.selection();
        let others: Vec<_> = selection.iter().filter(|selected| Some(*selected) != item.as_ref()).cloned().collect();
        self.record_press(input, None, (others.len() < selection.len()).then_some(others));
        input.stage.set_selection(selection.iter().cloned().chain(item));
        Ok(())
    }

    fn grab_handle(&self, input: &Input<'_>) -> CallbackResult {
        self.record_press(input, self.pick_handle(input)?.map(|handle| handle.role), None);
        Ok(())
    }

    fn begin_band(&self, input: &Input<'_>) -> CallbackResult {
        self.record_press(input, None, None);
        self.begin_drag(input, Some(Drag::Band(input.stage.selection().to_vec())))
    }

    fn clear_selection(&self, input: &Input<'_>) -> CallbackResult {
        self.drag.replace_with(|band| band.as_ref().map(|_| Rc::new(Drag::Band(Vec::new()))));
        input.stage.set_selection([]);
        Ok(())
    }

    fn begin_drag(&self, input: &Input<'_>, drag: Option<Drag>) -> CallbackResult {
        self.drag.replace(drag.map(Rc::new));
        input.stage.set_hovered(None);
        Ok(())
    }

    fn update_drag(&self, input: &Input<'_>) -> CallbackResult {
        let Some(drag) = self.drag.borrow().clone() else { return Ok(()) };
        let start = self.press.borrow().world;
        self.feedback.replace(self.apply_drag(input, &drag, start)?);
        input.stage.request_frame();
        Ok(())
    }

    fn end_drag(&self, input: &Input<'_>, selection: fn(Press) -> Option<Vec<Occurrence>>) -> CallbackResult {
        if self.drag.take().is_some() {
            self.feedback.take();
            input.stage.set_hovered(None);
            input.stage.request_frame();
        }
        if let Some(items) = selection(self.press.take()) {
            input.stage.set_selection(items);
        }
        Ok(())
    }

    fn nudge(&self, input: &Input<'_>) -> CallbackResult {
        let [x, y] = ["x", "y"].map(|axis| {
            let text = input.param(axis).unwrap_or("0");
            text.parse::<f64>().map_err(|_| format!("action nudge: the <param> {axis} must be a number, got {text:?}"))
        });
        let step = Some(input.get_option(GRID, &self.options)?).filter(|grid| *grid > 0.0).unwrap_or(1.0);
        let offset = Vec2::new(x?, y?) * step * if input.is_held(Modifiers::SHIFT) { SHIFT_NUDGE_STEPS } else { 1.0 };
        let offset = Affine::rotate(-input.view.camera().rotation) * offset.to_point();
        let selection = input.stage.selection();
        let transaction = input.stage.begin_transaction("Move")?;
        with_view_context(input.view, |context| {
            SelectionTransform::new(context, &selection, TransformKind::Move)?
                .apply(context.scene, Affine::translate(offset.to_vec2()))
        })?;
        Ok(if input.key().is_some_and(|key| key.auto_repeat) { transaction.amend() } else { transaction.commit() }?)
    }

    fn remove_vertex(&self, input: &Input<'_>) -> CallbackResult {
        let Some((index, vertex_shape)) =
            self.pick_removable_vertex(input)?.zip(self.get_frame()?.and_then(|frame| frame.vertex_shape))
        else {
            return Ok(());
        };
        input
            .stage
            .transact("Remove vertex", || edit_vertices(input, &vertex_shape, |points, _| _ = points.remove(index)))
    }
}
