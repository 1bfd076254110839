//! Reads with a size limit, text decoding, and the atomic write.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use encoding_rs::Encoding;

use crate::location::{LineCounter, LoadError, Location};

/// The number of symbolic links that Linux follows.
const MAX_SYMLINK_DEPTH: usize = 40;

/// Rejects a file whose `size` exceeds `limit`, both in bytes.
pub fn check_size(file: &str, size: usize, limit: usize) -> Result<(), LoadError> {
    if size > limit {
        return Err(Location::file(file).error(format!("the file is larger than the limit of {} MiB", limit >> 20)));
    }
    Ok(())
}

/// Reads a file of at most `limit` bytes.
pub fn read_bounded(path: &Path, limit: usize) -> Result<Vec<u8>, LoadError> {
    let name = &path.to_string_lossy();
    let read_error = |error| Location::file(name).error(format!("cannot read the file: {error}"));
    let file = File::open(path).map_err(read_error)?;
    let size = file.metadata().map_err(read_error)?.len();
    check_size(name, size.try_into().unwrap_or(usize::MAX), limit)?;
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(size as usize).map_err(|error| read_error(error.into()))?;
    // A pipe reports a size of 0, so the limit is checked again.
    file.take(limit as u64 + 1).read_to_end(&mut bytes).map_err(read_error)?;
    check_size(name, bytes.len(), limit).map(|()| bytes)
}

/// Decodes UTF-8, or UTF-16 with a byte order mark.
pub fn decode_text<'a>(file: &str, bytes: &'a [u8]) -> Result<Cow<'a, str>, LoadError> {
    decode_with_encoding(encoding_rs::UTF_8, file, bytes, "")
}

/// A byte order mark overrides `encoding`. `hint` is appended to the error message.
pub(crate) fn decode_with_encoding<'a>(
    encoding: &'static Encoding,
    file: &str,
    bytes: &'a [u8],
    hint: &str,
) -> Result<Cow<'a, str>, LoadError> {
    let (text, encoding, is_malformed) = encoding.decode(bytes);
    if is_malformed {
        let offset = text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
        return Err(LineCounter::new(file, &text).advance_to(offset).error(match text[offset..].chars().nth(1) {
            None => "the file is cut short".into(),
            Some(_) => format!("the text is not valid {}; save the file as UTF-8{hint}", encoding.name()),
        }));
    }
    Ok(text)
}

/// Why a file could not be written.
#[derive(Debug, thiserror::Error)]
#[error("{}: cannot write the file: {cause}", path.display())]
pub struct WriteError {
    /// The path as the caller passed it.
    pub path: PathBuf,
    /// The underlying error.
    pub cause: io::Error,
}

/// Replaces the file at `path`. After any failure it contains either all its old bytes or all of `bytes`.
///
/// The file keeps its permissions, a symbolic link is followed, and a read-only file is rejected.
pub fn write_atomically(path: impl AsRef<Path>, bytes: &[u8]) -> Result<(), WriteError> {
    let path = path.as_ref();
    write_file(path, WriteMode::Replace, |file| file.write_all(bytes))
        .map_err(|cause| WriteError { path: path.into(), cause })
}

/// As [`write_atomically`], for a new file that on Unix only its owner can read. An existing file is rejected.
pub fn create_private_atomically(path: impl AsRef<Path>, bytes: &[u8]) -> Result<(), WriteError> {
    let path = path.as_ref();
    write_file(path, WriteMode::CreatePrivate, |file| file.write_all(bytes))
        .map_err(|cause| WriteError { path: path.into(), cause })
}

#[derive(Clone, Copy)]
enum WriteMode {
    Replace,
    CreatePrivate,
}

fn write_file(path: &Path, mode: WriteMode, write: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
    let path = resolve_symlinks(path)?;
    let directory = path.parent().unwrap_or(&path);
    let old_metadata = fs::metadata(&path).ok();
    if old_metadata.as_ref().is_some_and(|metadata| !metadata.is_file()) {
        return Err(io::Error::other("the path is not a regular file"));
    }
    if old_metadata.as_ref().is_some_and(|metadata| metadata.permissions().readonly()) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
    }
    let mut builder = tempfile::Builder::new();
    builder.prefix(".relais-");
    // `File::create_new` applies the umask, whereas tempfile's default mode is 0600.
    let mut temporary_file = match mode {
        WriteMode::Replace => builder.make_in(directory, |path| File::create_new(path))?,
        WriteMode::CreatePrivate if old_metadata.is_some() => return Err(io::ErrorKind::AlreadyExists.into()),
        WriteMode::CreatePrivate => builder.tempfile_in(directory)?,
    };
    if let Some(metadata) = old_metadata {
        temporary_file.as_file().set_permissions(metadata.permissions())?;
    }
    write(temporary_file.as_file_mut())?;
    temporary_file.as_file().sync_all()?;
    match mode {
        WriteMode::Replace => temporary_file.persist(&path)?,
        WriteMode::CreatePrivate => temporary_file.persist_noclobber(&path)?,
    };
    // Makes the rename durable. Some systems cannot sync a directory, and the rename has succeeded either way.
    File::open(directory).and_then(|directory| directory.sync_all()).ok();
    Ok(())
}

/// The absolute path of the file that a write to `path` replaces. Unlike `canonicalize`, this follows
/// a link to a file that does not exist yet.
pub fn resolve_symlinks(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MAX_SYMLINK_DEPTH {
        let Ok(target) = fs::read_link(&path) else { return Ok(path) };
        path.pop();
        path.push(target);
    }
    Err(io::Error::other("the symbolic links in the path form a loop"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_partial_write_leaves_the_old_file_and_no_temporary_file() {
        let directory = tempfile::tempdir().unwrap();
        let path = directory.path().join("a.json");
        fs::write(&path, "old").unwrap();
        let fill_disk = |file: &mut File| file.write_all(b"ne").and(Err(io::ErrorKind::StorageFull.into()));
        assert_eq!(write_file(&path, WriteMode::Replace, fill_disk).unwrap_err().kind(), io::ErrorKind::StorageFull);
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(directory.path()).unwrap().count(), 1);
    }
}
