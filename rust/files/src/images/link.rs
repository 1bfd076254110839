//! Links from a stage file to image files.
//!
//! A link includes the digest of its file, and a file with another digest is never used. A stage file can therefore
//! show only images that its author had, and cannot pull a reader's private files into a later save or export.

use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use relais_base::file_io;
use sha2::{Digest, Sha256};

use crate::MAX_BYTES;
use crate::error::EntryError;

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Link {
    /// Absolute.
    pub path: PathBuf,
    pub byte_count: u64,
    /// In lowercase hexadecimal.
    pub sha256: String,
}

fn compute_sha256(bytes: &[u8]) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}

impl Link {
    /// A link to the file at `path`, whose content is `bytes`.
    pub fn new(path: PathBuf, bytes: &[u8]) -> Self {
        Self { path, byte_count: bytes.len() as u64, sha256: compute_sha256(bytes) }
    }

    /// The absolute path for `stored_path` in a stage file that is in `directory`, which is canonical.
    pub fn resolve_path(directory: &Path, stored_path: &str) -> PathBuf {
        let mut path = directory.to_owned();
        let mut components = Path::new(stored_path).components().peekable();
        while components.next_if_eq(&Component::ParentDir).is_some() {
            path.pop();
        }
        path.extend(components);
        path
    }

    /// The path to store in a stage file that is in `directory`, which is canonical. It is absolute if there is no
    /// `directory`, or if the two are on different drives.
    pub fn to_stored_path(&self, directory: Option<&Path>) -> Result<String, EntryError> {
        let relative_path = directory.and_then(|directory| self.find_relative_path(directory));
        let path = relative_path.as_ref().unwrap_or(&self.path);
        let text =
            path.to_str().ok_or_else(|| format!("the path of the linked image {path:?} is not valid Unicode"))?;
        Ok(text.replace(std::path::MAIN_SEPARATOR, "/"))
    }

    /// Symbolic links below the common ancestor stay in the path, so that it survives a move of that ancestor.
    fn find_relative_path(&self, directory: &Path) -> Option<PathBuf> {
        if self.is_on_another_host(Some(directory)) {
            return None;
        }
        self.path.ancestors().skip(1).find_map(|ancestor| {
            let canonical_ancestor = fs::canonicalize(ancestor).ok()?;
            let depth = directory.strip_prefix(canonical_ancestor).ok()?.components().count();
            let parents: PathBuf = std::iter::repeat_n(Component::ParentDir, depth).collect();
            Some(parents.join(self.path.strip_prefix(ancestor).ok()?))
        })
    }

    /// Whether the path names a Windows network share or device other than that of `directory`. Merely opening such a
    /// path contacts the host.
    fn is_on_another_host(&self, directory: Option<&Path>) -> bool {
        use std::path::Prefix::{Disk, VerbatimDisk};

        let root = self.path.components().next();
        matches!(root, Some(Component::Prefix(prefix)) if !matches!(prefix.kind(), Disk(_) | VerbatimDisk(_)))
            && root != directory.and_then(|directory| directory.components().next())
    }

    /// Reads the linked file for a stage file in `directory`. Fails unless its size and digest match the link.
    pub fn read_verified(&self, directory: Option<&Path>) -> Result<Vec<u8>, EntryError> {
        let path = self.path.display();
        if self.is_on_another_host(directory) {
            return Err(format!("the linked image {path} is on another network share than the stage file").into());
        }
        let metadata =
            fs::metadata(&self.path).map_err(|error| format!("cannot read the linked image {path}: {error}"))?;
        // Opening a pipe would block.
        if metadata.is_file() && metadata.len() == self.byte_count {
            let bytes = file_io::read_bounded(&self.path, MAX_BYTES)?;
            if compute_sha256(&bytes) == self.sha256 {
                return Ok(bytes);
            }
        }
        Err(format!("the linked image {path} differs from the file that was linked; set the image again to use it")
            .into())
    }
}

/// The canonical directory of the stage file at `path`, which need not exist. Symbolic links to the file are followed.
pub fn get_document_directory(path: &Path) -> io::Result<PathBuf> {
    let mut directory = file_io::resolve_symlinks(path)?;
    directory.pop();
    Ok(fs::canonicalize(&directory).unwrap_or(directory))
}
