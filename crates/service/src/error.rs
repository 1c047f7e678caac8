//! The error policy. What users got wrong, they are told in full. What went wrong inside is told in
//! full to the operator, and to a browser only by kind, because it can hold paths and SQL.

use std::path::PathBuf;

use trowel_fetch::PageStoreError;
use trowel_model::{Failure, Problem};
use trowel_store::StoreError;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Refused(#[from] Failure),
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error(transparent)]
    Pages(#[from] PageStoreError),
    #[error("the data folder {} cannot be used: {cause}", folder.display())]
    DataFolder { folder: PathBuf, cause: std::io::Error },
    #[error("the password could not be hashed: {0}")]
    Hashing(#[from] argon2::password_hash::Error),
    #[error("the CSV could not be written: {0}")]
    Csv(#[from] csv::Error),
    #[error("a task stopped: {0}")]
    Task(#[from] tokio::task::JoinError),
}

impl Error {
    /// What a browser is told. The rest goes to the log.
    pub fn into_failure(self) -> Failure {
        let told = match self {
            Self::Refused(failure) => return failure,
            Self::Pages(ref error) => error.to_string(),
            Self::Store(_) => "the database failed; the server's log has the cause".into(),
            _ => "the server failed; its log has the cause".into(),
        };
        tracing::error!("{self}");
        Failure::Unavailable(told)
    }
}

impl From<Problem> for Error {
    fn from(problem: Problem) -> Self {
        Self::Refused(problem.into())
    }
}

pub(crate) fn not_found(what: impl ToString) -> Error {
    Failure::NotFound(what.to_string()).into()
}
