//! The file methods of `Stage`.

use cxx_qt::QObject;
use cxx_qt::casting::Upcast;
use cxx_qt_lib::{QString, QStringList};
use relais::Stage;
use relais::files::Document;

use crate::bridge::qml_graphic::ffi::QmlGraphic;
use crate::bridge::support::ffi::resolve_path;
use crate::qml::graphics::wrappers::get_or_create_object;
use crate::runtime::documents;
use crate::runtime::guard::call_and_log;
use crate::{QmlStage, Result};

/// `errorString` and `leftOut`.
pub type Outcome = std::cell::RefCell<(QString, QStringList)>;

impl QmlStage {
    /// Runs `call`, and stores its error in `errorString` and its omitted elements in `leftOut`.
    fn run_file_operation<T: Default>(&self, call: impl FnOnce(&Stage) -> Result<(T, QStringList)>) -> T {
        call_and_log(|| {
            let stage_state = self.get_state();
            let outcome =
                relais_base::catch_panic(|| stage_state.behaviors.with_targets(|| call(&stage_state.qt.stage)));
            let error = outcome.as_ref().err().map(ToString::to_string);
            let (value, left_out) = outcome.unwrap_or_default();
            stage_state.file_outcome.replace((QString::from(error.as_deref().unwrap_or_default()), left_out));
            if let Some(error) = error {
                stage_state.object.warn(&error);
            }
            stage_state.notify();
            Ok(value)
        })
    }

    fn path(&self, url: &QString) -> QString {
        resolve_path(Upcast::<QObject>::upcast(self), url)
    }

    pub(crate) fn error_string(&self) -> QString {
        self.get_state().file_outcome.borrow().0.clone()
    }

    pub(crate) fn left_out(&self) -> QStringList {
        self.get_state().file_outcome.borrow().1.clone()
    }

    pub(crate) fn save(&self, url: &QString) -> bool {
        self.run_file_operation(|stage| Ok((documents::save(stage, &self.path(url))?, QStringList::default())))
    }

    pub(crate) fn load(&self, url: &QString) -> bool {
        self.run_file_operation(|stage| Ok((documents::load(stage, &self.path(url))?, QStringList::default())))
    }

    pub(crate) fn import_svg(&self, url: &QString) -> *mut QmlGraphic {
        self.run_file_operation(|stage| {
            documents::import_svg(stage, &self.path(url))
                .map(|(group, left_out)| (get_or_create_object(&group), left_out))
        })
    }

    pub(crate) fn to_json(&self) -> QString {
        self.run_file_operation(|stage| {
            Ok((QString::from(&String::from_utf8(Document::of(stage)?.to_json()?)?), QStringList::default()))
        })
    }

    pub(crate) fn load_json(&self, json: &QString) -> bool {
        self.run_file_operation(|stage| {
            Ok((documents::load_json(stage, json.to_string().as_bytes())?, QStringList::default()))
        })
    }
}
