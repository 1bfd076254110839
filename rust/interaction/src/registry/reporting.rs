//! Delivery of reports, and guarded calls of hooks whose failures become reports.

use std::rc::Rc;

use relais_base::catch_panic;

use super::Registry;
use crate::{CallbackResult, Report, StorageId, StorageListener, ViewId};

pub(crate) type ReportSink = Rc<dyn Fn(&Report)>;

/// Sends this thread's reports to `sink` instead of standard error. The sink of a data storage takes precedence.
pub fn set_report_sink(sink: impl Fn(&Report) + 'static) {
    let sink: ReportSink = Rc::new(sink);
    Registry::current().with_state(|state| state.report_sink.replace(sink));
}

/// Sends the warnings of a pattern or config to the thread's sink.
pub(crate) fn report_warnings(warnings: &[Report]) {
    for warning in warnings {
        Registry::current().send_report(ViewId::default(), warning);
    }
}

impl Registry {
    #[cold]
    pub fn send_report(&self, view: ViewId, report: &Report) {
        let sink = self.with_state(|state| {
            let storage = state.get_view_storage(state.resolve_view(view));
            storage.and_then(|storage| storage.report_sink.clone()).or_else(|| state.report_sink.clone())
        });
        let call_sink = |sink: ReportSink| {
            catch_panic(|| {
                sink(report);
                Ok(())
            })
        };
        if sink.is_none_or(|sink| call_sink(sink).is_err()) {
            eprintln!("relais: {report}");
        }
    }

    /// Runs a callback that is neither an action nor a condition. Its failure is reported as that of `description`.
    #[inline]
    pub fn try_call_hook<T>(
        &self,
        view: ViewId,
        description: &str,
        hook: impl FnOnce() -> CallbackResult<T>,
    ) -> Option<T> {
        let report_failure = |error| {
            self.send_report(view, &Report::error("callback-failed", None, format!("{description} failed: {error}")));
        };
        catch_panic(hook).map_err(report_failure).ok()
    }

    /// As [`Registry::try_call_hook`], for a hook that can fail only by a panic.
    #[inline]
    pub fn call_hook(&self, view: ViewId, description: &str, hook: impl FnOnce()) {
        self.try_call_hook(view, description, || {
            hook();
            Ok(())
        });
    }

    /// Runs `notify`, which calls a method of a [`StorageListener`].
    #[inline]
    pub fn call_listener(&self, view: ViewId, notify: impl FnOnce()) {
        self.call_hook(view, "the storage's listener", notify);
    }

    /// Passes the current listener of `storage`, if it has one, to `notify`.
    pub fn notify_storage_listener(&self, storage: StorageId, notify: impl FnOnce(&dyn StorageListener)) {
        if let Some(listener) = self.with_state(|state| state.storages.get(storage)?.listener.clone()) {
            self.call_listener(ViewId::default(), || notify(&*listener));
        }
    }
}
