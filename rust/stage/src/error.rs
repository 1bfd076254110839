use relais_interaction::LoadError;

/// Why a call on a stage, a view or a graphic was rejected.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The handle has outlived its stage.
    #[error("the stage no longer exists")]
    StageDestroyed,
    /// The view has been closed.
    #[error("the view no longer exists")]
    ViewClosed,
    /// A handle of one stage was given to another.
    #[error("the graphic belongs to another stage")]
    OtherStage,
    /// A handle was used inside a closure that borrows what the handle refers to.
    #[error("the {0} is borrowed by an enclosing closure; use that closure's argument")]
    AlreadyBorrowed(&'static str),
    /// A view's size is negative or not finite.
    #[error("set_viewport(): `size` must be finite and not negative, got {0}")]
    ViewSize(relais_scene::kurbo::Size),
    /// An index or a range of indexes is out of range.
    #[error("{call}(): `{parameter}` must be within 0..{end}, got {value}")]
    OutOfRange {
        /// The name of the method.
        call: &'static str,
        /// The name of its parameter.
        parameter: &'static str,
        /// The argument, formatted.
        value: String,
        /// One more than the last valid index.
        end: usize,
    },
    /// Undo or redo was called while a transaction is open.
    #[error("a transaction is open; commit it or roll it back before undoing or redoing")]
    InTransaction,
    /// A command tried to move or to add to the history.
    #[error("a command cannot undo, redo or push another command")]
    InCommand,
    /// An app's command failed.
    #[error("a command failed: {0}")]
    Command(String),
    /// An undo, a redo or a rollback has restored only a part of a step.
    #[error("{failure_count} of the step's edits could not be restored; the first cause: {cause}")]
    NotRestored {
        /// The number of edits and commands that failed.
        failure_count: usize,
        /// The first failure.
        cause: Box<Error>,
    },
    /// A hook of [`Stage::on_commit`](crate::Stage::on_commit) has rejected a step, which was rolled back.
    #[error("the step \"{label}\" was rolled back: {cause}")]
    StepRejected {
        /// The label of the step.
        label: String,
        /// The hook's error.
        cause: String,
    },
    /// An external undo stack has run this step while a transaction was open.
    #[error("the undo stack ran the step \"{0}\" inside a transaction, whose edits so far were rolled back")]
    TransactionInterrupted(String),
    /// An export would have no pixel.
    #[error("there is nothing to export: the scene is empty, or the view or the area has no size")]
    NothingToExport,
    /// The name of an export's file has no known extension.
    #[error("cannot export to {}: the name must end in .png or .svg", .0.display())]
    ExportFormat(std::path::PathBuf),
    /// An export could not be written.
    #[error(transparent)]
    ExportFile(#[from] relais_base::file_io::WriteError),
    /// A derived value has no value, because its formula failed or reads the value itself.
    #[error("the formula gave no value: {0}")]
    Formula(String),
    /// A tool has an invalid option.
    #[error("add_tool(): {0}")]
    InvalidTool(Box<dyn std::error::Error + Send + Sync>),
    /// The scene rejected the call.
    #[error(transparent)]
    Scene(#[from] relais_scene::Error),
    /// The interaction system rejected the call.
    #[error(transparent)]
    Interaction(#[from] relais_interaction::Error),
    /// A pattern or a config did not load.
    #[error(transparent)]
    Load(#[from] LoadError),
    /// Drawing failed.
    #[error(transparent)]
    Raster(#[from] relais_raster::Error),
}

/// The result of a call on a stage, a view or a graphic.
pub type Result<T = (), E = Error> = std::result::Result<T, E>;
