//! Exit status: 0 for success, 1 for work that finished with errors, 2 for a wrong call or invalid rules.

use std::io::{self, ErrorKind};
use std::process::ExitCode;

use trowel_model::Failure;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Success,
    WithErrors,
}

#[derive(Debug, thiserror::Error)]
pub enum CliError {
    #[error("{0}")]
    Call(String),
    #[error(transparent)]
    Service(#[from] trowel_service::Error),
    #[error(transparent)]
    Fetch(#[from] trowel_fetch::FetchError),
    #[error("{doing}: {cause}")]
    Io { doing: String, cause: io::Error },
}

impl CliError {
    pub fn io(doing: impl ToString) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::Io { doing: doing.to_string(), cause }
    }

    pub fn output(cause: io::Error) -> Self {
        Self::io("the output could not be written")(cause)
    }

    /// Each line of `problems` is said to be about `source`.
    pub fn in_file(source: impl std::fmt::Display, problems: impl ToString) -> Self {
        Self::Call(
            problems
                .to_string()
                .lines()
                .map(|line| format!("{source}: {line}"))
                .collect::<Vec<_>>()
                .join("\n"),
        )
    }
}

pub fn exit_code(result: Result<Outcome, CliError>) -> ExitCode {
    let error = match result {
        Ok(Outcome::Success) => return ExitCode::SUCCESS,
        Ok(Outcome::WithErrors) => return ExitCode::FAILURE,
        // Whoever reads the output, such as `head`, has had enough.
        Err(CliError::Io { cause, .. }) if cause.kind() == ErrorKind::BrokenPipe => return ExitCode::SUCCESS,
        Err(error) => error,
    };
    error.to_string().lines().for_each(|line| eprintln!("trowel: {line}"));
    match error {
        CliError::Call(_)
        | CliError::Service(trowel_service::Error::Refused(Failure::Invalid(_) | Failure::NotFound(_))) => {
            ExitCode::from(2)
        }
        _ => ExitCode::FAILURE,
    }
}
