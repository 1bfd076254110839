//! The tool that pans and zooms.

use std::cell::Cell;

use relais_interaction::{CallbackResult, Cursor, Interactor, Point, Vec2, Wheel};
use relais_scene::Camera;
use relais_stage::{Result, Tool, View};

use crate::builder::{ToolBuilder, stock_file};
use crate::input::Input;
use crate::options::{MODAL, define_options};
use crate::{ConfigurableTool, OptionInfo, StockTool};

const ZOOM_PER_NOTCH: f64 = 1.2;
const PIXELS_PER_NOTCH: f64 = 60.0;

/// Pans and zooms: by dragging, with the wheel about the pointer, on a trackpad, by pinching, and while Space is held.
///
/// It ranks below the other tools, so the left button pans only if none of them takes the press.
#[derive(Clone, Debug, PartialEq)]
pub struct NavigateTool {
    /// The lower limit of the zoom.
    pub minimum_zoom: f64,
    /// The upper limit of the zoom.
    pub maximum_zoom: f64,
    /// Whether a mouse wheel zooms without Ctrl. Otherwise it scrolls, as a trackpad always does.
    pub wheel_zooms: bool,
    /// Whether rotating two fingers rotates the view.
    pub rotatable: bool,
}

impl Default for NavigateTool {
    fn default() -> Self {
        Self { minimum_zoom: 1e-6, maximum_zoom: 1e6, wheel_zooms: true, rotatable: false }
    }
}

define_options! {
    fn list_navigate_options(tool: &NavigateTool) {
        MINIMUM_ZOOM: NonNegative "minimumZoom" = tool.minimum_zoom;
        MAXIMUM_ZOOM: Positive "maximumZoom" = tool.maximum_zoom;
        WHEEL_ZOOMS: Flag "wheelZooms" = tool.wheel_zooms;
        ROTATABLE: Flag "rotatable" = tool.rotatable;
    }
}

impl ConfigurableTool for NavigateTool {
    fn kind(&self) -> StockTool {
        StockTool::Navigate
    }

    fn list_options(&self) -> Vec<OptionInfo> {
        [list_navigate_options(self), vec![MODAL.describe(&false)]].concat()
    }
}

struct Navigation {
    options: NavigateTool,
    initial_camera: Cell<Camera>,
    /// The point of the world that stays under the pointer.
    anchor: Cell<Point>,
}

impl Tool for NavigateTool {
    fn build(&self, view: &View) -> Result<Interactor> {
        let files = [stock_file!("Navigate.xml"), stock_file!("NavigateConfig.xml")];
        let tool =
            Navigation { options: self.clone(), initial_camera: Cell::new(view.camera()), anchor: Cell::default() };
        let builder = ToolBuilder::new(self, files, view, tool)?;
        builder.bind_conditions(&[
            ("touching", |_, input| Ok(input.fingers_down() > 0)),
            ("wheelZooms", |tool, input| {
                Ok(input.get_option(WHEEL_ZOOMS, &tool.options)? && get_trackpad_delta(input).is_none())
            }),
        ])?;
        builder.bind_actions(&[
            ("grab", Navigation::grab),
            ("beginPinch", Navigation::grab),
            ("pan", |tool, input| set_camera(input, input.view.camera().showing(tool.anchor.get(), input.position))),
            ("pinch", Navigation::pinch),
            ("zoom", Navigation::zoom),
            ("scroll", |_, input| scroll(input)),
            ("restoreCamera", |tool, input| set_camera(input, tool.initial_camera.get())),
            ("showHand", |_, input| set_cursor(input, Some(Cursor::OpenHand))),
            ("restoreCursor", |_, input| set_cursor(input, None)),
        ])?;
        builder.interactor.set_layer(-1)?;
        builder.interactor.set_multi_pointer(true)?;
        Ok(builder.interactor)
    }
}

impl Navigation {
    fn grab(&self, input: &Input<'_>) -> CallbackResult {
        self.initial_camera.set(input.view.camera());
        self.anchor.set(input.get_world_point());
        set_cursor(input, Some(Cursor::ClosedHand))
    }

    fn zoom(&self, input: &Input<'_>) -> CallbackResult {
        let notches = input.wheel().map_or(0.0, |wheel| wheel.vertical() / Wheel::NOTCH);
        set_camera(input, self.apply_zoom(input, input.view.camera(), ZOOM_PER_NOTCH.powf(notches))?)
    }

    fn pinch(&self, input: &Input<'_>) -> CallbackResult {
        let pinch = input.pinch().unwrap_or_default();
        let camera = self.apply_zoom(input, input.view.camera().panned(pinch.translation), pinch.scale)?;
        let is_rotatable = input.get_option(ROTATABLE, &self.options)?;
        set_camera(
            input,
            if is_rotatable { camera.rotated(pinch.rotation.to_radians(), input.position) } else { camera },
        )
    }

    /// A zoom that the app has set beyond a limit is kept, but cannot move further from the limit.
    fn apply_zoom(&self, input: &Input<'_>, camera: Camera, factor: f64) -> CallbackResult<Camera> {
        let minimum = input.get_option(MINIMUM_ZOOM, &self.options)?.min(camera.zoom);
        let maximum = input.get_option(MAXIMUM_ZOOM, &self.options)?.max(camera.zoom);
        let zoom = (camera.zoom * factor).clamp(minimum, maximum);
        let zoomed = Camera { zoom, ..camera }.showing(camera.to_world(input.position), input.position);
        Ok(if zoom == camera.zoom { camera } else { zoomed })
    }
}

/// Some X11 drivers repeat a wheel's whole notches as pixels, which does not make it a trackpad.
fn get_trackpad_delta(input: &Input<'_>) -> Option<Vec2> {
    let Wheel { angle_delta, pixel_delta, .. } = *input.wheel()?;
    let is_notched = pixel_delta == angle_delta && angle_delta.x == 0.0 && angle_delta.y % Wheel::NOTCH == 0.0;
    let is_sideways = angle_delta.y == 0.0 && angle_delta.x != 0.0;
    match pixel_delta {
        Vec2::ZERO => is_sideways.then(|| angle_delta * (PIXELS_PER_NOTCH / Wheel::NOTCH)),
        pixels => (!is_notched).then_some(pixels),
    }
}

fn scroll(input: &Input<'_>) -> CallbackResult {
    let wheel_offset = input.wheel().map_or(Vec2::ZERO, |wheel| wheel.angle_delta * (PIXELS_PER_NOTCH / Wheel::NOTCH));
    let offset = get_trackpad_delta(input).unwrap_or(wheel_offset);
    // macOS has already swapped the axes.
    let offset =
        if input.param("sideways") == Some("true") && offset.x == 0.0 { Vec2::new(offset.y, 0.0) } else { offset };
    set_camera(input, input.view.camera().panned(offset))
}

fn set_camera(input: &Input<'_>, camera: Camera) -> CallbackResult {
    Ok(input.view.set_camera(camera)?)
}

fn set_cursor(input: &Input<'_>, cursor: Option<Cursor>) -> CallbackResult {
    input.set_cursor(cursor);
    Ok(())
}
