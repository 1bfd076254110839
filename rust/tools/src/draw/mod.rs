//! The tools that create shapes.

mod connect;
mod points;
mod preview;
mod shapes;

use std::cell::Cell;
use std::rc::Rc;

use relais_interaction::{CallbackResult, Cursor, Interactor};
use relais_scene::kurbo::{Affine, Cap, Join, Point};
use relais_scene::{EdgePath, GraphicId, MarkerShape, Paint, Pen, Shape, Style};
use relais_stage::{Graphic, Occurrence, Result, Tool, View};

use self::preview::Preview;
use crate::builder::{DEFAULT_DRAG_THRESHOLD, StockFile, ToolBuilder};
use crate::input::Input;
use crate::options::{DRAG_THRESHOLD, MODAL, define_options};
use crate::snap;
use crate::view_context::{is_invertible, with_view_context};
use crate::{ConfigurableTool, OptionInfo, StockTool};

const DEFAULT_COLOR: Paint = Paint::rgb(0x1e, 0x29, 0x3b);

/// The property in which a tool stores the id of its new shape for the action `created`.
const RESULT_PROPERTY: &str = "result";

/// Calls `created` with each shape that a [`DrawTool`]'s interactor completes. What it edits, such as a label that it
/// adds, is part of the same undo step.
pub fn on_created(tool: &Interactor, created: impl Fn(GraphicId) -> CallbackResult + 'static) -> Result {
    Ok(tool.try_on_action("created", move |context| {
        let result = context.interactor().property(RESULT_PROPERTY)?.and_then(|id| id.parse::<u64>().ok());
        context.interactor().set_property(RESULT_PROPERTY, "")?;
        result.map_or(Ok(()), |id| created(id.into()))
    })?)
}

/// The kind of shape that a [`DrawTool`] creates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Figure {
    /// A rectangle, by dragging. Shift makes a square, and Alt draws from the center.
    Rect,
    /// An ellipse, as a rectangle is drawn.
    Ellipse,
    /// A line, by two clicks or one drag. Shift snaps to multiples of 15°.
    Line,
    /// A polyline, with a click for each vertex. A click on the last vertex, or Return, finishes it.
    Polyline,
    /// A polygon, which a click on the first vertex also finishes.
    Polygon,
    /// A smooth path that follows the pointer.
    Freehand,
    /// An arrow, dragged from one shape to another, that stays attached to both.
    Arrow,
    /// Markers: a click adds one, a drag moves one, and an Alt-click removes one.
    Points,
}

impl Figure {
    /// Every figure.
    pub const ALL: [Self; 8] = [
        Self::Rect,
        Self::Ellipse,
        Self::Line,
        Self::Polyline,
        Self::Polygon,
        Self::Freehand,
        Self::Arrow,
        Self::Points,
    ];

    /// The name of its interactor.
    pub fn name(self) -> &'static str {
        match self {
            Self::Rect => "rect",
            Self::Ellipse => "ellipse",
            Self::Line => "line",
            Self::Polyline => "polyline",
            Self::Polygon => "polygon",
            Self::Freehand => "freehand",
            Self::Arrow => "connect",
            Self::Points => "points",
        }
    }

    fn step_label(self) -> &'static str {
        match self {
            Self::Rect => "Draw rectangle",
            Self::Ellipse => "Draw ellipse",
            Self::Line => "Draw line",
            Self::Polyline => "Draw polyline",
            Self::Polygon => "Draw polygon",
            Self::Freehand => "Draw stroke",
            Self::Arrow => "Connect",
            Self::Points => "Add point",
        }
    }
}

/// Draws one kind of figure. While it is enabled it ranks above [`SelectTool`](crate::SelectTool).
#[derive(Clone, Debug, PartialEq)]
pub struct DrawTool {
    /// The kind of shape that it creates.
    pub figure: Figure,
    /// The style of new shapes. The options `fill`, `stroke`, `strokeWidth` and `cosmetic` override its fields.
    pub style: Style,
    /// The group that it draws into, or `None` for the view's root.
    pub group: Option<Graphic>,
    /// The spacing of the grid that points snap to, in world units, or 0.
    pub grid: f64,
    /// The distance, in logical pixels, that the pointer must move before a press becomes a drag.
    pub drag_threshold: f64,
    /// Whether the new shape becomes the selection.
    pub selects_result: bool,
    /// The radius of a rectangle's corners.
    pub radius: f64,
    /// Whether an arrow may end without a target.
    pub loose_ends: bool,
    /// The length of an arrow's head.
    pub tip_size: f64,
    /// The symbol of a point.
    pub marker: MarkerShape,
    /// The size of a point, in logical pixels.
    pub marker_size: f64,
}

impl DrawTool {
    /// A tool that draws dark outlines two units wide, or dark points.
    pub fn new(figure: Figure) -> Self {
        let round_pen = Pen { cap: Cap::Round, join: Join::Round, ..Pen::new(2.0) };
        let style = match figure {
            Figure::Points => Style::filled(DEFAULT_COLOR).with_stroke(Paint::rgb(255, 255, 255), 1.5),
            Figure::Rect | Figure::Arrow => Style::stroked(DEFAULT_COLOR, 2.0),
            Figure::Ellipse | Figure::Line | Figure::Polyline | Figure::Polygon | Figure::Freehand => {
                Style::stroked(DEFAULT_COLOR, 2.0).with_pen(round_pen)
            }
        };
        Self {
            figure,
            style,
            group: None,
            grid: 0.0,
            drag_threshold: if figure == Figure::Freehand { 0.0 } else { DEFAULT_DRAG_THRESHOLD },
            selects_result: figure != Figure::Freehand,
            radius: 0.0,
            loose_ends: false,
            tip_size: 10.0,
            marker: MarkerShape::Circle,
            marker_size: 10.0,
        }
    }

    fn create_builder<T: AsRef<DrawState> + 'static>(
        &self,
        view: &View,
        files: [StockFile; 2],
        tool: T,
    ) -> Result<ToolBuilder<T>> {
        let builder = ToolBuilder::new(self, files, view, tool)?;
        builder.bind_conditions(&[("canDraw", |tool, input| tool.as_ref().can_draw(input))])?;
        builder.bind_actions(&[
            ("created", |_, input| Ok(input.interactor().set_property(RESULT_PROPERTY, "")?)),
            ("aim", |_, input| {
                input.set_cursor(Cursor::Cross);
                input.stage.set_hovered(None);
                Ok(())
            }),
            // A grab blocks the wheel for all other tools, but a long outline needs zooming while it is drawn.
            ("navigate", |_, input| {
                let is_navigator = |tool: &Interactor| tool.name().is_ok_and(|name| &*name == "navigate");
                let navigator = input.view.dispatcher().tools()?.into_iter().find(is_navigator);
                if let Some(navigator) = navigator.filter(|tool| tool.is_enabled() == Ok(true)) {
                    navigator.feed(input.event().clone())?;
                }
                Ok(())
            }),
        ])?;
        builder.interactor.set_layer(1)?;
        (*builder.state).as_ref().preview.clear_when_idle(&builder.interactor)?;
        Ok(builder)
    }
}

define_options! {
    fn list_common_options(tool: &DrawTool) {
        FILL: Color "fill" = tool.style.fill.clone();
        STROKE: Color "stroke" = tool.style.stroke.clone();
        STROKE_WIDTH: NonNegative "strokeWidth" = tool.style.pen.width;
        COSMETIC: Flag "cosmetic" = tool.style.pen.cosmetic;
        GROUP: Group "group" = tool.group.as_ref().map(Graphic::id);
        GRID: NonNegative "grid" = tool.grid;
        SELECTS_RESULT: Flag "selectsResult" = tool.selects_result;
    }
}

define_options! {
    fn list_rect_options(tool: &DrawTool) {
        RADIUS: NonNegative "radius" = tool.radius;
    }
}

define_options! {
    fn list_arrow_options(tool: &DrawTool) {
        LOOSE_ENDS: Flag "looseEnds" = tool.loose_ends;
        TIP_SIZE: NonNegative "tipSize" = tool.tip_size;
    }
}

define_options! {
    fn list_point_options(tool: &DrawTool) {
        MARKER: Marker "marker" = tool.marker;
        MARKER_SIZE: NonNegative "markerSize" = tool.marker_size;
    }
}

impl ConfigurableTool for DrawTool {
    fn kind(&self) -> StockTool {
        StockTool::Draw(self.figure)
    }

    fn list_options(&self) -> Vec<OptionInfo> {
        let figure_options = match self.figure {
            Figure::Rect => list_rect_options(self),
            Figure::Arrow => list_arrow_options(self),
            Figure::Points => list_point_options(self),
            Figure::Ellipse | Figure::Line | Figure::Polyline | Figure::Polygon | Figure::Freehand => Vec::new(),
        };
        let shared_options = vec![DRAG_THRESHOLD.describe(&self.drag_threshold), MODAL.describe(&true)];
        [list_common_options(self), figure_options, shared_options].concat()
    }
}

impl Tool for DrawTool {
    fn build(&self, view: &View) -> Result<Interactor> {
        let stage = view.stage()?;
        if let Some(group) = &self.group {
            group.id_on(&stage)?;
        }
        let draw_state = DrawState { options: self.clone(), shape: Cell::default(), preview: Preview::new(view) };
        match self.figure {
            Figure::Arrow => connect::build(draw_state, view),
            Figure::Points => points::build(draw_state, view),
            Figure::Rect | Figure::Ellipse | Figure::Line | Figure::Polyline | Figure::Polygon | Figure::Freehand => {
                shapes::build(draw_state, view)
            }
        }
    }
}

/// The state that all drawing tools have: the options, the unfinished graphic and the preview.
struct DrawState {
    options: DrawTool,
    shape: Cell<Option<GraphicId>>,
    preview: Rc<Preview>,
}

/// The group that a tool draws into.
struct TargetGroup {
    group: GraphicId,
    path: EdgePath,
    to_world: Affine,
}

impl DrawState {
    /// False while the group is locked or hidden. A press fails if the group is not in the scene, as after a load.
    fn can_draw(&self, input: &Input<'_>) -> CallbackResult<bool> {
        if self.find_target_group(input)?.is_some() {
            return Ok(true);
        }
        match input.get_option(GROUP, &self.options)? {
            Some(group) if input.is_press() && !matches!(input.stage.graphic(group).occurrence(), Ok(Some(_))) => {
                let tool = self.options.figure.name();
                let group = group.to_bits();
                Err(format!("the {tool} tool cannot draw: its `group`, the graphic {group}, is not in the scene")
                    .into())
            }
            _ => Ok(false),
        }
    }

    fn find_target_group(&self, input: &Input<'_>) -> CallbackResult<Option<TargetGroup>> {
        let configured_group = input.get_option(GROUP, &self.options)?;
        let target_group = with_view_context(input.view, |context| {
            let group = configured_group.unwrap_or(context.viewpoint.root);
            let path = match Occurrence::of(context.scene, group).ok().flatten() {
                _ if group == context.viewpoint.root => context.root_path.clone(),
                Some(occurrence) if context.is_visible(&occurrence) => occurrence.path,
                _ => return Ok(None),
            };
            let to_world = context.get_world_transform(&path)?;
            Ok((is_invertible(to_world) && !context.is_locked(&path)).then_some(TargetGroup { group, path, to_world }))
        })?;
        Ok(target_group)
    }

    /// Resets the tool and fails if its group has become unavailable during the gesture.
    fn get_target_group(&self, input: &Input<'_>) -> CallbackResult<TargetGroup> {
        if let Some(target_group) = self.find_target_group(input)? {
            return Ok(target_group);
        }
        input.stage.roll_back(input.interactor_id())?;
        input.interactor().reset()?;
        Err("the option group refers to a group that is locked or not visible in this view".into())
    }

    /// Snaps `world` to the grid, and maps it to the coordinates of the target group.
    fn snap_to_group(&self, input: &Input<'_>, world: Point) -> CallbackResult<Point> {
        Ok(self.get_target_group(input)?.to_world.inverse()
            * snap::to_grid(world, input.get_option(GRID, &self.options)?))
    }

    fn get_style(&self, input: &Input<'_>) -> CallbackResult<Style> {
        let options = &self.options;
        let width = input.get_option(STROKE_WIDTH, options)?;
        let cosmetic = input.get_option(COSMETIC, options)?;
        Ok(Style {
            fill: if options.figure == Figure::Freehand { Paint::None } else { input.get_option(FILL, options)? },
            stroke: input.get_option(STROKE, options)?,
            pen: Pen { width, cosmetic, ..options.style.pen.clone() },
            ..options.style.clone()
        })
    }

    /// Shows `shape`, which is in the group's coordinates, without adding it to the document.
    fn show_preview(&self, input: &Input<'_>, shape: Shape) -> CallbackResult {
        Ok(self.preview.show(shape.with_style(self.get_style(input)?), self.get_target_group(input)?.to_world)?)
    }

    fn create(&self, input: &Input<'_>, shape: Shape) -> CallbackResult {
        let style = self.get_style(input)?;
        let group = input.stage.graphic(self.get_target_group(input)?.group);
        input.stage.set_step_label(self.options.figure.step_label());
        input.stage.set_selection([]);
        self.shape.set(Some(group.add(shape.with_style(style))?.id()));
        Ok(())
    }

    /// The unfinished graphic. Resets the tool if the graphic could not be created or the app has freed it.
    fn get_current_graphic(&self, input: &Input<'_>) -> CallbackResult<Option<Graphic>> {
        let shape = self.shape.get().map(|id| input.stage.graphic(id)).filter(Graphic::is_valid);
        if shape.is_none() {
            input.interactor().reset()?;
        }
        Ok(shape)
    }

    fn finish(&self, input: &Input<'_>) -> CallbackResult {
        self.preview.clear();
        self.publish_result(input)?;
        self.shape.take();
        input.stage.set_hovered(None);
        Ok(())
    }

    fn publish_result(&self, input: &Input<'_>) -> CallbackResult {
        let shape = self.shape.get().map(|id| input.stage.graphic(id)).filter(Graphic::is_valid);
        if let Some(shape) = &shape {
            input.interactor().set_property(RESULT_PROPERTY, &shape.id().to_bits().to_string())?;
        }
        let selects_result = input.get_option(SELECTS_RESULT, &self.options)?;
        Ok(input.stage.select(shape.filter(|_| selects_result).as_slice())?)
    }
}
