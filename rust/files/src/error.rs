use relais_base::LoadError;
use relais_base::file_io::WriteError;

/// Why a stage was not saved or loaded.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The file cannot be read, is truncated or malformed, or exceeds a limit.
    #[error(transparent)]
    Rejected(#[from] LoadError),
    /// The file is from a later release.
    #[error(
        "{file}: the file has format version {version}, but this release of Relais reads only up to version {}",
        crate::FORMAT_VERSION
    )]
    Newer {
        /// The file's name.
        file: String,
        /// Its format version.
        version: u64,
    },
    /// The file could not be written.
    #[error(transparent)]
    Write(#[from] WriteError),
    /// The stage exceeds a limit, or has a value that the format cannot store.
    #[error("the stage cannot be saved: {0}")]
    Unsavable(String),
    /// A call on the stage failed.
    #[error(transparent)]
    Stage(#[from] relais_stage::Error),
}

impl From<relais_interaction::Error> for Error {
    fn from(error: relais_interaction::Error) -> Self {
        Self::Stage(error.into())
    }
}

impl From<relais_scene::Error> for Error {
    fn from(error: relais_scene::Error) -> Self {
        Self::Stage(error.into())
    }
}

/// The result of saving or loading.
pub type Result<T = (), E = Error> = std::result::Result<T, E>;

/// An error in a part of a file. The caller adds the name of the file.
pub(crate) type EntryError = Box<dyn std::error::Error + Send + Sync>;

/// Prefixes `error` with `list_name[index]`.
pub(crate) fn add_entry_context(list_name: &str, index: usize, error: EntryError) -> EntryError {
    format!("{list_name}[{index}]: {error}").into()
}

/// Maps `entries` with their indexes. An error names the entry in which it occurred.
pub(crate) fn convert_entries<T, U>(
    list_name: &str,
    entries: &[T],
    mut convert: impl FnMut(usize, &T) -> Result<U, EntryError>,
) -> Result<Vec<U>, EntryError> {
    let convert_entry =
        |(index, entry)| convert(index, entry).map_err(|error| add_entry_context(list_name, index, error));
    entries.iter().enumerate().map(convert_entry).collect()
}

/// Resolves a reference to `list_name[index]`.
pub(crate) fn get_entry<'a, T>(entries: &'a [T], list_name: &str, index: u32) -> Result<&'a T, EntryError> {
    entries.get(index as usize).ok_or_else(|| format!("there is no {list_name}[{index}]").into())
}
