//! A state-machine interaction system and a fast 2D scene graph.
//!
//! This crate needs no Qt. The names that most programs use stand at the top, and each part is whole in its module.
//!
//! ```
//! use relais::tools::SelectTool;
//! use relais::{Buttons, Event, Paint, Point, Shape, Stage};
//!
//! let stage = Stage::new();
//! let square = stage.add(Shape::rect(20.0, 20.0, 40.0, 40.0).with_fill(Paint::rgb(255, 0, 0)))?;
//! let view = stage.add_view()?;
//! view.add_tool(&SelectTool::default())?;
//!
//! view.dispatch(Event::press(Buttons::LEFT, (30.0, 30.0)));
//! view.dispatch(Event::drag(Buttons::LEFT, (130.0, 30.0)));
//! view.dispatch(Event::release(Buttons::LEFT, (130.0, 30.0)));
//! assert_eq!(square.position()?, Point::new(120.0, 20.0));
//!
//! stage.undo()?;
//! assert_eq!(square.position()?, Point::new(20.0, 20.0));
//! # Ok::<(), relais::Error>(())
//! ```

pub use relais_files::Files;
pub use relais_interaction::{Buttons, Config, Context, Event, EventClass, Interactor, Modifiers, Node, Pattern};
pub use relais_scene::kurbo::{Affine, BezPath, Point, Rect, Size, Vec2};
pub use relais_scene::{Camera, Paint, Shape, Style, kurbo, peniko};
pub use relais_stage::*;

/// Saving, loading, images and SVG import.
pub mod files {
    pub use relais_files::{
        Document, Error, FORMAT_VERSION, Files, ImageStorage, Imported, LeftOut, MAX_BYTES, MAX_IMAGE_PIXELS,
        MAX_SVG_BYTES, MAX_SVG_DEPTH, MAX_SVG_EXPANSION, Result, ValueCodec, decode_image, get_image_link,
        intern_image, read_image, unlink_image,
    };
}

/// Events, patterns, configs, data nodes and dispatch.
pub mod interaction {
    pub use relais_interaction::{
        Action, Attempt, Binding, Buttons, CallbackError, CallbackResult, CandidateTrace, ClassError, Condition,
        Config, ConfigBuilder, Context, Cursor, DataStorage, Detail, Dispatcher, Error, Event, EventClass, Explanation,
        Fallback, Gesture, GestureKind, GraphFormat, Handover, Input, InputFilter, Interactor, InteractorId, Key,
        LoadError, Location, MAX_NESTING, MAX_POSTED, Modifiers, Name, Node, NodeId, OVER_NODE, Observed, Opaque,
        Origin, Outcome, Pattern, PatternBuilder, Pen, PhysicalKey, Pinch, Point, PointerId, Registration,
        RejectionReason, Report, Routing, RoutingResult, Scope, Severity, Signature, State, StateMode, StorageId,
        Taker, TouchPhase, TouchPoint, Transition, Trigger, Value, Variant, Vec2, ViewId, Wheel, WorldPoint,
        check_config, check_pattern, set_report_sink, signal,
    };
}

/// The transition layer for an app's `GlobalInteraction`.
#[cfg(feature = "legacy")]
pub mod legacy {
    pub use relais_legacy::{
        ACTION_PARAM, Action, Behavior, Comparison, Conversion, Delivery, Difference, Disagreement, Divergence,
        EVENT_PARAM, EventDescription, EventTable, GlobalInteraction, Guard, HeaderNames, Hints, LegacyEvent,
        LegacyMachine, LegacyTraffic, MAX_NESTING, MachineDefinition, Migration, MigrationStage, Note, NoteKind,
        NotificationPolicy, Parameter, ParameterKind, Port, ROLLBACK_VARIABLE, Repair, RepairKind, Response, Side,
        Signature, State, StateEvent, Step, TrafficReport, Transition, Verification, ViewTraffic, Warning, codes,
        compare, convert, create_file_stems, verify, verify_all,
    };
}

/// Shapes from the rows of a model, and the list of layers.
pub mod models {
    pub use relais_models::{
        Cell, EventRecord, Inspection, InteractorRecord, Layer, Layers, LayersChange, ModelShapes, RemovedRow, Role,
        RowModel, SavedCell, ShapeDefaults, Snapshot, Tracker, VerdictRecord,
    };
}

/// Images, and the pixels of a view.
pub mod raster {
    pub use relais_raster::{Changes, Error, Frame, Image, PixelRect, Statistics, Surface, Tile, Viewport};
}

/// Recording and replay of input.
pub mod recording {
    pub use relais_recording::{
        Entry, MAX_BYTES, MAX_ENTRIES, MAX_MITK_BYTES, MAX_VIEWS, RecordedInput, Recorder, Recording, UnknownView,
    };
}

/// Shapes, styles, text, layout and picking.
pub mod scene {
    pub use relais_scene::{
        Align, Allocation, Allocations, Anchor, Arrangement, Arrow, Attachment, Camera, CameraId, Changes, Clip,
        DrawContext, DrawingKit, EdgeId, EdgePath, End, Error, Extent, Font, Geometry, Glyph, GlyphOutline, GlyphRun,
        GraphicId, HiddenSet, Hit, Inherit, InvalidArgument, Kind, Layout, LayoutItem, MarkerShape, Order, Paint,
        PaintRef, Pen, PickMode, Picture, PointId, Primitive, Result, Scene, Shape, Stacking, Statistics, Style,
        StyleId, StyleRef, Text, TextAlign, TextBlock, Tip, Traversal, TraversalParams, Visit, kurbo, peniko,
        register_font,
    };
}

/// The stock tools.
pub mod tools {
    pub use relais_tools::{
        ConfigurableTool, DrawTool, EraseTool, Figure, NavigateTool, OptionError, OptionInfo, OptionValue, SelectTool,
        StockTool, delete_selection, on_created, select_all, set_option,
    };
}

/// The ids, errors and phases of versioned objects.
pub mod versions {
    pub use relais_versions::{Cycle, Error, ObjectId, Phase, UpdaterId, Version};
}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/versions.md")]
struct VersionsManual;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/layout.md")]
struct LayoutManual;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/tools.md")]
#[doc = include_str!("../../../docs/undo.md")]
struct EditingManual;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/scene.md")]
struct SceneManual;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/drawing.md")]
struct DrawingManual;
