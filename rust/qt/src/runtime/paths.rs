//! All file access of the C++ and QML APIs, so that every call accepts the same paths, URLs and resources.

use std::error::Error;

use cxx_qt_lib::QString;
use relais::interaction::Location;
use relais::{Config, Pattern};
use relais_base::xml::MAX_BYTES;

use crate::Result;
use crate::bridge::support::ffi::{local_path, read_file};

/// Calls `parse` with the file's path and at most `limit + 1` bytes, so that it can reject a longer file.
pub fn parse<T, E: Error + 'static>(
    file: &QString,
    limit: usize,
    parse: impl FnOnce(&str, &[u8]) -> std::result::Result<T, E>,
) -> Result<T> {
    let path = local_path(file);
    let name = path.to_string();
    let bytes = read_file(&path, limit + 1).map_err(|error| Location::file(&name).error(error.what()))?;
    Ok(parse(&name, bytes.as_slice())?)
}

/// Whether `path`, a result of `local_path`, is neither a resource nor a remote URL.
pub fn is_local(path: &str) -> bool {
    !path.starts_with(':') && !path.contains("://")
}

/// The local path of `file`. Fails for a resource or a remote URL.
pub fn writable(file: &QString) -> Result<String> {
    let path = local_path(file).to_string();
    if !is_local(&path) {
        return Err(format!("{path}: cannot write the file: only local files can be written").into());
    }
    Ok(path)
}

/// Atomically replaces `file` with the bytes that `encode` returns for its path.
pub fn write(file: &QString, encode: impl FnOnce(&str) -> Result<Vec<u8>>) -> Result {
    let path = writable(file)?;
    Ok(relais_base::file_io::write_atomically(&path, &encode(&path)?)?)
}

pub fn load_pattern(file: &QString) -> Result<Pattern> {
    parse(file, MAX_BYTES, |name, xml| Pattern::parse(name, xml))
}

/// Later configs stack on earlier ones.
pub fn load_configs<'a>(files: impl IntoIterator<Item = &'a QString>) -> Result<Config> {
    let load = |file| parse(file, MAX_BYTES, |name, xml| Config::parse(name, xml));
    Ok(Config::stack(&files.into_iter().map(load).collect::<Result<Vec<_>>>()?))
}
