//! `relais render`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use relais::files::Document;
use relais::peniko::color::{self, Rgba8};
use relais::{Rect, Stage};
use relais_base::file_io::write_atomically;

use crate::failure::Failure;
use crate::loading::is_same_file;

#[derive(clap::Args)]
pub struct Arguments {
    /// A saved stage, or an SVG file
    file: PathBuf,
    /// The image to write, ending in .png or .svg
    #[arg(long, short, value_parser = parse_image_path)]
    out: PathBuf,
    /// Pixels per unit of the stage [default: 1, or a fitting scale for a very large or very small stage]
    #[arg(long, value_parser = parse_scale)]
    scale: Option<f64>,
    /// The part of the stage to show [default: all of it]
    #[arg(long, value_name = "X,Y,WIDTH,HEIGHT", value_parser = parse_area, allow_hyphen_values = true)]
    area: Option<Rect>,
    /// A CSS colour, such as "transparent" or "#202030"
    #[arg(long, default_value = "white", value_parser = parse_css_color)]
    background: Rgba8,
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

fn parse_image_path(text: &str) -> Result<PathBuf, &'static str> {
    let is_supported = |path: &PathBuf| has_extension(path, "png") || has_extension(path, "svg");
    Some(text.into()).filter(is_supported).ok_or("expected a file name that ends in .png or .svg")
}

fn parse_scale(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|number: &f64| number.is_finite() && *number > 0.0).ok_or("expected a finite number > 0")
}

fn parse_area(text: &str) -> Result<Rect, &'static str> {
    let parse_number = |part: &str| part.trim().parse().ok().filter(|number: &f64| number.is_finite());
    match text.split(',').map(parse_number).collect::<Vec<_>>()[..] {
        [Some(x), Some(y), Some(width), Some(height)] if width > 0.0 && height > 0.0 => {
            Ok(Rect::from_origin_size((x, y), (width, height)))
        }
        _ => Err("expected X,Y,WIDTH,HEIGHT with WIDTH > 0 and HEIGHT > 0"),
    }
}

fn parse_css_color(text: &str) -> Result<Rgba8, color::ParseError> {
    Ok(color::parse_color(text)?.to_alpha_color::<color::Srgb>().to_rgba8())
}

pub fn run(arguments: &Arguments) -> Result<ExitCode, Failure> {
    let Arguments { file, out, scale, area, background } = arguments;
    if is_same_file(out, file) {
        return Err(Failure::from_message(format!("--out {} would replace the input file", out.display())));
    }
    let (document, skipped_content) =
        if has_extension(file, "svg") { Document::read_svg(file)? } else { (Document::read(file)?, Vec::new()) };
    for content in skipped_content {
        eprintln!("{}: left out: {content}", file.display());
    }
    let stage = Stage::new();
    document.load_into(&stage)?;

    let mut export = stage.export()?.with_background(*background);
    if let Some(scale) = scale {
        export = export.with_scale(*scale);
    }
    if let Some(area) = area {
        export = export.with_area(area.origin(), area.size());
    }
    let bytes =
        export.encode(out).map_err(|error| Failure::from_message(format!("{error} (see --scale and --area)")))?;
    write_atomically(out, &bytes)?;
    Ok(ExitCode::SUCCESS)
}
