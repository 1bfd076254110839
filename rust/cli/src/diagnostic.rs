//! Prints errors and warnings, with an excerpt of the file that they refer to.

use std::collections::HashMap;
use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

use miette::{LabeledSpan, MietteDiagnostic, MietteHandlerOpts, NamedSource};
use relais_base::{LoadError, Location, xml};
use relais_interaction::{Report, Severity};

/// Each excerpt costs a pass over its file, so later messages have none.
const MAX_EXCERPTS: usize = 100;
/// Further warnings are not printed.
const MAX_WARNINGS: usize = 1000;
/// Files with longer lines, such as minified ones, get no excerpts.
const MAX_LINE_LENGTH: usize = 400;

pub fn get_severity_name(severity: Severity) -> &'static str {
    match severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
    }
}

/// The report of a rejected file.
pub fn to_error_report(error: &LoadError) -> Report {
    Report {
        severity: Severity::Error,
        code: "refused",
        location: Some(error.location.clone()),
        message: error.cause.clone(),
    }
}

/// Prints reports to standard error.
#[derive(Default)]
pub struct Printer {
    source_texts: HashMap<Arc<str>, Option<Arc<String>>>,
    printed_count: usize,
    warning_count: usize,
}

impl Printer {
    /// Prints one report.
    pub fn print(&mut self, report: &Report) {
        let is_error = report.severity == Severity::Error;
        self.warning_count += usize::from(!is_error);
        if !is_error && self.warning_count > MAX_WARNINGS {
            if self.warning_count == MAX_WARNINGS + 1 {
                _ = writeln!(io::stderr(), "Only the first {MAX_WARNINGS} warnings are shown.");
            }
            return;
        }
        // It fails only if the hook is set already.
        _ = miette::set_hook(Box::new(|_| {
            Box::new(MietteHandlerOpts::new().wrap_lines(false).context_lines(1).build())
        }));
        let severity = match report.severity {
            Severity::Error => miette::Severity::Error,
            Severity::Warning => miette::Severity::Warning,
        };
        let mut diagnostic =
            MietteDiagnostic::new(replace_control_characters(&report.to_string())).with_severity(severity);
        if !report.code.is_empty() {
            diagnostic = diagnostic.with_code(format!("{}: {}", get_severity_name(report.severity), report.code));
        }
        self.printed_count += 1;
        let location = report.location.as_ref().filter(|_| self.printed_count <= MAX_EXCERPTS);
        let excerpt = location.and_then(|location| self.find_excerpt(location));
        let rendered = match excerpt {
            Some((source, span)) => miette::Report::new(diagnostic.with_label(span)).with_source_code(source),
            None => miette::Report::new(diagnostic),
        };
        _ = writeln!(io::stderr(), "{rendered:?}");
    }

    fn find_excerpt(&mut self, location: &Location) -> Option<(NamedSource<Arc<String>>, LabeledSpan)> {
        let file = &location.file;
        let line_index = location.line.checked_sub(1)? as usize;
        let text = self.source_texts.entry(file.clone()).or_insert_with(|| read_source_text(file)).clone()?;
        let line_start: usize = text.split_inclusive('\n').take(line_index).map(str::len).sum();
        let line = text[line_start..].lines().next()?;
        let (column, _) = line.char_indices().nth(location.column.checked_sub(1)? as usize)?;
        let length = line[column..].find('>').map_or(line.len() - column, |end| end + 1);
        let span = LabeledSpan::underline((line_start + column, length));
        Some((NamedSource::new(file, text), span))
    }
}

/// Returns `None` if the file is unsuitable for excerpts.
fn read_source_text(file: &str) -> Option<Arc<String>> {
    // A pipe cannot be read a second time.
    let path = Some(Path::new(file)).filter(|path| path.is_file())?;
    let bytes = xml::read_file(path).ok()?;
    let text = xml::decode(file, &bytes, xml::MAX_BYTES).ok()?.replace("\r\n", "\n").replace('\r', "\n");
    text.lines().all(|line| line.len() <= MAX_LINE_LENGTH).then(|| Arc::new(replace_control_characters(&text)))
}

/// Prevents the content of a file from being interpreted as terminal escape sequences.
fn replace_control_characters(text: &str) -> String {
    text.replace(|character: char| character.is_control() && character != '\n' && character != '\t', "\u{fffd}")
}

/// Prints the findings of a command to standard output, with overlong lines truncated.
#[cfg(feature = "legacy")]
pub fn print_lines(lines: &[String]) -> io::Result<()> {
    let mut output = io::BufWriter::new(io::stdout().lock());
    for line in lines.iter().flat_map(|text| text.lines()) {
        writeln!(output, "{}", replace_control_characters(&relais_base::location::truncate_message(line.into())))?;
    }
    output.flush()
}

/// Sends the library's reports, such as the warnings from loading a file, to standard error.
pub fn install_report_printer() {
    let printer = std::cell::RefCell::new(Printer::default());
    relais_interaction::set_report_sink(move |report| printer.borrow_mut().print(report));
}

/// Formats a count with its noun, such as `1 file` or `2 files`.
pub fn format_count(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
