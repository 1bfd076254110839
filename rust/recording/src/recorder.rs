//! Appends the input of views to a file as it arrives.

use std::cell::RefCell;
use std::collections::HashMap;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Instant;

use relais_base::{CallbackResult, Subscribers, Subscription};
use relais_interaction::{Dispatcher, Error, Input, ViewId};

use crate::format::{LineWriter, WriteError};
use crate::{Entry, RecordedInput};

/// Records views until it is finished or dropped, a write fails, or the recording reaches a limit.
///
/// Each event is passed to the operating system before it is dispatched, so the file includes an event that crashes
/// the application. A failure, and each event that cannot be stored, is reported as an error of its view.
pub struct Recorder {
    output: Rc<Output>,
    subscriptions: RefCell<HashMap<ViewId, relais_interaction::Registration>>,
}

/// The state that the input observers share.
struct Output {
    path: PathBuf,
    start_time: Instant,
    /// The writer, or the error that stopped it.
    writer: RefCell<io::Result<LineWriter<File>>>,
    failure_subscribers: Subscribers<dyn Fn(&str)>,
}

impl Recorder {
    /// Creates a file that only its owner can read, since it holds keystrokes. An existing file is rejected, since it
    /// may hold the run that led to a crash.
    pub fn create(path: impl AsRef<Path>) -> io::Result<Self> {
        let path = path.as_ref();
        let writer = create_writer(path).map_err(|error| add_path_to_error(path, &error))?;
        let output = Output {
            path: path.into(),
            start_time: Instant::now(),
            writer: RefCell::new(Ok(writer)),
            failure_subscribers: Subscribers::default(),
        };
        Ok(Self { output: Rc::new(output), subscriptions: RefCell::default() })
    }

    /// Records the input of `view` under `name`, which identifies the view in a replay.
    pub fn watch(&self, name: &str, view: &Dispatcher) -> Result<(), Error> {
        self.watch_mirrored(name, view, || None)
    }

    /// As [`watch`](Self::watch), for a view whose y axis may point up. `get_y_up_height` returns the height of the
    /// view while it does, so that the recording has y down.
    pub fn watch_mirrored(
        &self,
        name: &str,
        view: &Dispatcher,
        get_y_up_height: impl Fn() -> Option<f64> + 'static,
    ) -> Result<(), Error> {
        let output = self.output.clone();
        let name = name.to_owned();
        let subscription = view.scope().on_input(move |_, input| {
            let mut input = match input {
                Input::Event(event) => RecordedInput::Event(event.clone()),
                Input::Interrupt => RecordedInput::Interrupt,
                Input::TouchCancel => RecordedInput::TouchCancel,
            };
            if let Some(height) = get_y_up_height() {
                input.mirror_y(height);
            }
            output.record(&name, input)
        })?;
        let replaced_subscription = self.subscriptions.borrow_mut().insert(view.id(), subscription);
        drop(replaced_subscription);
        Ok(())
    }

    /// Calls `callback` with the error message when a failed write or a limit stops the recording.
    pub fn on_failure(&self, callback: impl Fn(&str) + 'static) -> Subscription {
        self.output.failure_subscribers.subscribe(Rc::new(callback))
    }

    /// Whether input is still being written. A failed write or a limit makes it false.
    pub fn is_recording(&self) -> bool {
        self.output.writer.borrow().is_ok()
    }

    /// Stops recording. Returns the error that stopped the recording earlier, if there was one.
    pub fn finish(self) -> io::Result<()> {
        self.output.writer.replace(Err(io::ErrorKind::BrokenPipe.into())).map(drop)
    }
}

impl Output {
    fn record(&self, view_name: &str, mut input: RecordedInput) -> CallbackResult {
        // Some cameras return NaN where no object is visible. The event is complete without a world position.
        let invalid_world = match &mut input {
            RecordedInput::Event(event) => {
                event.world.take_if(|world| ![world.x, world.y, world.z].into_iter().all(f64::is_finite))
            }
            RecordedInput::Interrupt | RecordedInput::TouchCancel => None,
        };
        let entry = Entry { time: self.start_time.elapsed().as_millis() as u64, view: view_name.into(), input };
        let result = match &mut *self.writer.borrow_mut() {
            Ok(writer) => writer.write_entry(&entry),
            Err(_) => return Ok(()),
        };
        let message = match (result, invalid_world) {
            (Ok(()), None) => return Ok(()),
            (Ok(()), Some(world)) => format!(
                "{} is recorded without \"world\", which must be finite, got ({}, {}, {})",
                entry.input, world.x, world.y, world.z
            ),
            (Err(WriteError::InvalidEvent(cause)), _) => format!("{} is not recorded: {cause}", entry.input),
            (Err(WriteError::Fatal(error)), _) => self.stop_with_error(&error),
        };
        Err(message.into())
    }

    /// Closes the file, notifies the subscribers and returns the error message.
    fn stop_with_error(&self, error: &io::Error) -> String {
        let error = add_path_to_error(&self.path, error);
        let message = format!("the recording has stopped: {error}");
        drop(self.writer.replace(Err(error)));
        for subscriber in self.failure_subscribers.iter() {
            subscriber(&message);
        }
        message
    }
}

fn create_writer(path: &Path) -> io::Result<LineWriter<File>> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let file = options.write(true).create_new(true).open(path)?;
    // A file without a complete header is not a recording, and would block the next attempt.
    LineWriter::new(file).inspect_err(|_| _ = fs::remove_file(path))
}

fn add_path_to_error(path: &Path, error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot record to {}: {error}", path.display()))
}
