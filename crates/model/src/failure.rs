//! The error policy: a use case fails with a [`Failure`], whose text is fit to show to the user.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{ActionId, Role};

/// One thing wrong with some input, and where.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Problem {
    pub action: Option<ActionId>,
    /// A form's field, or a place in a file such as `actions[0].selector`.
    pub field: String,
    pub message: String,
}

impl Problem {
    pub fn new(field: impl ToString, message: impl ToString) -> Self {
        Self { action: None, field: field.to_string(), message: message.to_string() }
    }

    pub fn of_action(self, id: ActionId) -> Self {
        Self { action: Some(id), ..self }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(id) = self.action {
            write!(f, "action {id}, ")?;
        }
        if !self.field.is_empty() {
            write!(f, "{}: ", self.field)?;
        }
        f.write_str(&self.message)
    }
}

impl std::error::Error for Problem {}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum Failure {
    #[error("you are not logged in")]
    LoggedOut,
    #[error("this needs the {0} role")]
    Forbidden(Role),
    #[error("{0} does not exist")]
    NotFound(String),
    #[error("{}", .0.iter().map(Problem::to_string).collect::<Vec<_>>().join("\n"))]
    Invalid(Vec<Problem>),
    /// Someone else changed the same thing first.
    #[error("{0}")]
    Conflict(Problem),
    #[error("too many failed attempts; try again in {minutes} minutes")]
    Throttled { minutes: i64 },
    /// The database, the disk or the network failed. Trying again may work.
    #[error("{0}")]
    Unavailable(String),
}

impl Failure {
    pub fn invalid(field: impl ToString, message: impl ToString) -> Self {
        Problem::new(field, message).into()
    }

    /// Fails if there is any problem.
    pub fn check(problems: Vec<Problem>) -> Result<(), Self> {
        if problems.is_empty() { Ok(()) } else { Err(Self::Invalid(problems)) }
    }

    pub fn problems(&self) -> &[Problem] {
        match self {
            Self::Invalid(problems) => problems,
            Self::Conflict(problem) => std::slice::from_ref(problem),
            _ => &[],
        }
    }

    pub fn http_status(&self) -> u16 {
        match self {
            Self::LoggedOut => 401,
            Self::Forbidden(_) => 403,
            Self::NotFound(_) => 404,
            Self::Conflict(_) => 409,
            Self::Invalid(_) => 422,
            Self::Throttled { .. } => 429,
            Self::Unavailable(_) => 503,
        }
    }
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        Self::Invalid(vec![problem])
    }
}
