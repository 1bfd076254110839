//! The manual's quotations and links.

use std::fs;
use std::path::PathBuf;

use crate::get_project_path;

fn read_pages() -> Vec<(PathBuf, String)> {
    let directories = ["docs", "migration-docs"].map(|directory| fs::read_dir(get_project_path(directory)).unwrap());
    let files =
        directories.into_iter().flatten().map(|entry| entry.unwrap().path()).chain([get_project_path("README.md")]);
    let pages = files.filter(|file| file.extension().is_some_and(|extension| extension == "md"));
    pages.map(|page| (page.clone(), fs::read_to_string(page).unwrap())).collect()
}

/// A comment with a path, directly above a code block, says which tested file the block is quoted from.
#[test]
fn quoted_code_is_in_its_file() {
    let strip_whitespace = |text: &str| text.replace("//!", "").split_whitespace().collect::<String>();
    let mut quotation_count = 0;
    for (page, text) in read_pages() {
        for part in text.split("<!-- ").skip(1) {
            let Some((file, block)) = part.split_once(" -->\n```").filter(|(file, _)| !file.contains('\n')) else {
                continue;
            };
            let code = block.split_once('\n').unwrap().1.split_once("```").unwrap().0;
            let source = fs::read_to_string(get_project_path(file)).unwrap();
            assert!(strip_whitespace(&source).contains(&strip_whitespace(code)), "{} misquotes {file}", page.display());
            quotation_count += 1;
        }
    }
    assert!(quotation_count > 0);
}

#[test]
fn link_targets_exist() {
    for (page, text) in read_pages() {
        let prose = text.split("```").step_by(2).flat_map(|part| part.split("](").skip(1));
        for target in prose.filter_map(|link| link.split([')', '#']).next()).filter(|target| !target.contains(':')) {
            assert!(page.parent().unwrap().join(target).exists(), "{} links to {target}", page.display());
        }
    }
}
