//! Chooses the file names of converted machines.

use std::collections::HashSet;

use super::truncate_name;

/// Returns a file stem for each machine. No two yield the same file, even if the file system ignores case.
pub fn create_file_stems(machine_names: &[String]) -> Vec<String> {
    let is_unsafe = |character: char| !character.is_alphanumeric() && character != '-' && character != '_';
    let get_file_keys = |stem: &str| [stem.to_lowercase(), format!("{}config", stem.to_lowercase())];
    let mut used_keys = HashSet::new();
    let stems = machine_names.iter().enumerate().map(|(index, name)| {
        let mut stem = truncate_name(name).replace(is_unsafe, "_").trim_start_matches('-').to_owned();
        while stem.is_empty() || get_file_keys(&stem).iter().any(|key| used_keys.contains(key)) {
            stem = format!("{stem}_{}", index + 1);
        }
        used_keys.extend(get_file_keys(&stem));
        stem
    });
    stems.collect()
}
