use std::fs;
use std::path::Path;

use relais::{Files, Paint, Shape, Stage};

/// The exit status and the standard error of `relais render`.
fn run_render(directory: &Path, arguments: &str) -> (i32, String) {
    let (status, _, errors) =
        crate::run_relais(directory, &Vec::from_iter(["render"].into_iter().chain(arguments.split(' '))));
    (status, errors)
}

#[test]
fn render_draws_what_the_stage_exports() {
    let stage = Stage::new();
    let directory = tempfile::tempdir().unwrap();
    stage.add(Shape::rect(-10.0, 10.0, 40.0, 20.0).with_fill(Paint::rgb(255, 0, 0))).unwrap();
    stage.save(directory.path().join("a.json")).unwrap();
    let full_export = stage.export().unwrap();
    let area_export = full_export.clone().with_area((-5.0, 0.0), (20.0, 30.0)).with_scale(2.0);

    for (name, options, export) in [("a.svg", "", full_export), ("a.png", " --area -5,0,20,30 --scale 2", area_export)]
    {
        assert_eq!(run_render(directory.path(), &format!("a.json --out {name}{options}")), (0, String::new()));
        assert_eq!(fs::read(directory.path().join(name)).unwrap(), export.encode(name).unwrap());
    }
}

#[test]
fn render_reports_errors_and_keeps_the_existing_image() {
    let directory = tempfile::tempdir().unwrap();
    let drawing = "<svg xmlns='http://www.w3.org/2000/svg'><rect width='5' height='5'/><text>a</text></svg>";
    for (name, text) in [("cut.json", "{\"format\":"), ("a.png", "old"), ("a.svg", drawing)] {
        fs::write(directory.path().join(name), text).unwrap();
    }
    let cases = [
        ("cut.json --out a.png", 1, "cut short"),
        ("a.svg --out a.png --scale 1e9", 1, "--scale"),
        ("a.svg --out ./a.svg", 1, "would replace"),
        ("a.svg --out a.gif", 2, ".png or .svg"),
        ("a.svg --out b.png", 0, "a.svg: left out: text (1)"),
    ];
    for (arguments, status, message) in cases {
        let result = run_render(directory.path(), arguments);
        assert!(result.0 == status && result.1.contains(message), "{arguments}: {result:?}");
    }
    assert_eq!(fs::read(directory.path().join("a.png")).unwrap(), b"old");
}
