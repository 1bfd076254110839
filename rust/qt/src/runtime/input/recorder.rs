//! The state behind the C++ and QML `Recorder`.

use std::cell::RefCell;

use cxx_qt_lib::QString;
use relais::interaction::{Dispatcher, ViewId};
use relais::recording::Recorder;

use crate::Result;
use crate::runtime::guard::guard;
use crate::runtime::input::translator::Translator;
use crate::runtime::paths;

/// A recorder whose list of views persists across recordings.
#[derive(Default)]
pub struct RecorderState {
    views: RefCell<Vec<(String, ViewId)>>,
    recorder: RefCell<Option<Recorder>>,
}

impl RecorderState {
    pub fn add_view(&self, name: &QString, view: ViewId) -> Result {
        if let Some(recorder) = &*self.recorder.borrow() {
            watch_view(recorder, &name.to_string(), &Dispatcher::from_id(view)?)?;
        }
        self.views.borrow_mut().push((name.to_string(), view));
        Ok(())
    }

    /// `on_failure` is called if a failed write or a limit stops the recording.
    pub fn start(&self, path: &QString, on_failure: impl Fn() + 'static) -> Result {
        let recorder = Recorder::create(paths::writable(path)?)?;
        for (name, view) in self.views.borrow().iter() {
            if let Ok(view) = Dispatcher::from_id(*view)
                && view.is_valid()
            {
                watch_view(&recorder, name, &view)?;
            }
        }
        let subscription = recorder.on_failure(move |message| {
            // The view reports the error, so this only sets `lastError()`.
            guard::<()>(|_| {}, || Err(message.into()));
            on_failure();
        });
        subscription.keep();
        self.recorder.replace(Some(recorder));
        Ok(())
    }

    pub fn stop(&self) -> Result {
        Ok(self.recorder.take().map_or(Ok(()), Recorder::finish)?)
    }

    pub fn is_recording(&self) -> bool {
        self.recorder.borrow().as_ref().is_some_and(Recorder::is_recording)
    }
}

fn watch_view(recorder: &Recorder, name: &str, view: &Dispatcher) -> Result {
    let view_id = view.id();
    Ok(recorder.watch_mirrored(name, view, move || Translator::from_view(view_id).ok()?.get_y_up_height())?)
}
