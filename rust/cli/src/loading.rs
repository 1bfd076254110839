//! File handling that several commands share.

use std::path::{Path, PathBuf};

use relais_base::LoadError;
use relais_interaction::Config;

/// Loads the configs at `paths`. Later ones override earlier ones.
pub fn load_config_stack(paths: &[PathBuf]) -> Result<Config, LoadError> {
    Ok(Config::stack(&paths.iter().map(Config::load).collect::<Result<Vec<_>, _>>()?))
}

/// Whether both paths resolve to the same existing file.
pub fn is_same_file(first: &Path, second: &Path) -> bool {
    first.canonicalize().is_ok_and(|first| second.canonicalize().is_ok_and(|second| first == second))
}
