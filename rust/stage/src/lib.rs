//! Stages and views, which connect the Relais scene to its interaction system.
//!
//! A [`Stage`] owns a scene, a data storage and an undo history. Each of its [`View`]s has a dispatcher, a camera and
//! pixels. A [`Graphic`] is a handle to a part of the scene, and gets a data node when an interactor needs one.
//!
//! ```
//! use relais_scene::{Paint, Shape};
//! use relais_stage::Stage;
//!
//! let stage = Stage::new();
//! let square = stage.add(Shape::rect(0.0, 0.0, 20.0, 20.0).with_fill(Paint::rgb(255, 0, 0)))?;
//! let view = stage.add_view()?;
//! view.set_viewport((100.0, 100.0), 1.0)?;
//!
//! square.set_position((50.0, 50.0))?;
//! stage.finish_frame();
//! assert_eq!(view.image()?.color(60, 60).map(|color| color.to_u8_array()), Some([255, 0, 0, 255]));
//! # Ok::<(), relais_stage::Error>(())
//! ```

mod error;
mod error_reporting;
mod export;
mod frame;
mod graphic;
mod node_sync;
mod notifications;
mod selection;
mod stage;
mod storage_listener;
mod undo;
mod versions;
mod view;

pub use error::{Error, Result};
pub use export::Export;
pub use graphic::{Graphic, SharedPoint, SharedStyle};
pub use notifications::{EditCause, FinishedEdit, Notice};
pub use relais_base::Subscription;
pub use selection::Occurrence;
pub use stage::{Stage, WeakStage};
pub use undo::{Command, HistoryAccess, HistoryState, ReplayListener, Step, Transaction, UndoStack};
pub use versions::{Updater, Value, Versioned};
pub use view::{DisplayToWorld, Picker, Tool, View};
