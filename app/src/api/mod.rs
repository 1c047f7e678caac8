//! Server functions: thin doors onto the service, which checks the role.

pub mod accounts;
#[cfg(feature = "ssr")]
mod caller;
pub mod grid;
pub mod history;
pub mod preview;
pub mod scrapers;

use leptos::server_fn::codec::JsonEncoding;
use leptos::server_fn::error::{FromServerFnError, ServerFnErrorErr};
use serde::{Deserialize, Serialize};
use trowel_model::Failure;

#[cfg(feature = "ssr")]
pub(crate) use caller::{Caller, Upload, current_actor};

/// Lets a [`Failure`] cross the wire as a server function's error.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct ApiError(pub Failure);

pub type ApiResult<T> = Result<T, ApiError>;

impl std::fmt::Display for ApiError {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

impl FromServerFnError for ApiError {
    type Encoder = JsonEncoding;

    fn from_server_fn_error(error: ServerFnErrorErr) -> Self {
        Self(match error {
            ServerFnErrorErr::Request(_) => Failure::Unavailable("Trowel's server cannot be reached".into()),
            ServerFnErrorErr::Args(why) | ServerFnErrorErr::MissingArg(why) => {
                Failure::invalid("", format!("the request is malformed: {why}"))
            }
            other => Failure::Unavailable(other.to_string()),
        })
    }
}
