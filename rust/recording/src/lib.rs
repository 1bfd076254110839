//! Records the input of Relais views and plays it back. It is independent of the legacy layer, so a run that was
//! recorded on the legacy system can be replayed on the finished port.
//!
//! ```
//! use relais_interaction::{Buttons, Dispatcher, Event};
//! use relais_recording::{Recorder, Recording};
//!
//! # let directory = tempfile::tempdir()?;
//! # let path = directory.path().join("run.jsonl");
//! let view = Dispatcher::detached();
//! let recorder = Recorder::create(&path)?;
//! recorder.watch("axial", &view)?;
//! view.dispatch(Event::press(Buttons::LEFT, (10.0, 20.0)));
//! recorder.finish()?;
//!
//! let recording = Recording::load(&path)?;
//! assert_eq!(recording.views(), ["axial"]);
//! recording.replay(&[("axial", &view)])?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod entry;
mod format;
mod limits;
mod mitk;
mod recorder;
mod recording;

pub use entry::{Entry, RecordedInput};
pub use limits::{MAX_BYTES, MAX_ENTRIES, MAX_MITK_BYTES, MAX_VIEWS};
pub use recorder::Recorder;
pub use recording::{Recording, UnknownView};
