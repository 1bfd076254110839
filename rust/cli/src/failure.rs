//! The error type of the commands.

use std::io;
use std::process::ExitCode;

use relais_base::LoadError;
use relais_base::location::truncate_message;
use relais_interaction::{Report, Severity};

use crate::diagnostic::{Printer, to_error_report};

/// Why a command ends early. Any error converts to it with `?`.
pub enum Failure {
    /// An error to print. The exit status is 1.
    Report(Report),
    /// The reader of standard output has closed the pipe, as `head` does. The exit status is 0.
    OutputClosed,
}

impl Failure {
    /// A failure without a file location.
    pub fn from_message(message: impl Into<String>) -> Self {
        Self::Report(Report {
            severity: Severity::Error,
            code: "",
            location: None,
            message: truncate_message(message.into()),
        })
    }

    /// Prints the failure and returns the exit status.
    pub fn print(self) -> ExitCode {
        match self {
            Self::Report(report) => Printer::default().print(&report),
            Self::OutputClosed => return ExitCode::SUCCESS,
        }
        ExitCode::FAILURE
    }
}

impl<E: std::error::Error + 'static> From<E> for Failure {
    fn from(error: E) -> Self {
        let error: &(dyn std::error::Error + 'static) = &error;
        match (error.downcast_ref::<LoadError>(), error.downcast_ref::<io::Error>()) {
            (Some(error), _) => Self::Report(to_error_report(error)),
            (_, Some(error)) if error.kind() == io::ErrorKind::BrokenPipe => Self::OutputClosed,
            _ => Self::from_message(error.to_string()),
        }
    }
}
