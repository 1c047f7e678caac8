//! What a server function knows about its request.

use std::collections::HashMap;
use std::net::{IpAddr, SocketAddr};

use axum::extract::ConnectInfo;
use axum::http::request::Parts;
use axum::http::{Method, StatusCode, header};
use leptos::prelude::*;
use leptos::server_fn::codec::MultipartData;
use leptos_axum::ResponseOptions;
use tower_sessions::Session;
use trowel_model::Failure;
use trowel_service::{Actor, Login, Service};

use super::{ApiError, ApiResult};

pub struct Caller {
    pub service: Service,
    pub actor: Actor,
}

/// A value that the router's layers put on the request.
fn find_extension<T: Clone + Send + Sync + 'static>() -> Option<T> {
    with_context(|request: &Parts| request.extensions.get::<T>().cloned()).flatten()
}

fn extension<T: Clone + Send + Sync + 'static>() -> ApiResult<T> {
    find_extension().ok_or_else(|| {
        Failure::Unavailable(format!("the request has no {}", std::any::type_name::<T>())).into()
    })
}

pub fn current_actor() -> Actor {
    find_extension().unwrap_or(Actor::Stranger)
}

/// Whether a form was sent by the browser itself, before the wasm had loaded.
fn is_plain_form() -> bool {
    let wants_page = |request: &Parts| {
        request.headers.get(header::ACCEPT).is_some_and(|accept| accept.as_bytes().starts_with(b"text/html"))
    };
    with_context(|request: &Parts| request.method == Method::POST && wants_page(request)).unwrap_or(false)
}

impl Caller {
    pub fn get() -> ApiResult<Self> {
        Ok(Self { service: extension()?, actor: current_actor() })
    }

    pub fn address(&self) -> ApiResult<IpAddr> {
        Ok(extension::<ConnectInfo<SocketAddr>>()?.ip())
    }

    /// The session gets a new id, so one that was planted before the login is worth nothing.
    pub async fn start_session(&self, login: Login, next: &str) -> ApiResult<()> {
        let session = extension::<Session>()?;
        session.cycle_id().await?;
        session.insert(Login::KEY, login).await?;
        if is_plain_form() {
            leptos_axum::redirect(crate::ui::local_path(next));
        }
        Ok(())
    }

    pub async fn end_session(&self) -> ApiResult<()> {
        Ok(extension::<Session>()?.flush().await?)
    }
}

/// Also gives the response, be it a page or a server function's, the failure's status.
impl From<Failure> for ApiError {
    fn from(failure: Failure) -> Self {
        if let (Some(response), Ok(status), false) =
            (use_context::<ResponseOptions>(), StatusCode::from_u16(failure.http_status()), is_plain_form())
        {
            response.set_status(status);
        }
        Self(failure)
    }
}

impl From<trowel_service::Error> for ApiError {
    fn from(error: trowel_service::Error) -> Self {
        error.into_failure().into()
    }
}

impl From<tower_sessions::session::Error> for ApiError {
    fn from(error: tower_sessions::session::Error) -> Self {
        Failure::Unavailable(format!("the session could not be saved: {error}")).into()
    }
}

/// A form with at most one file. The router limits its size.
#[derive(Default)]
pub struct Upload {
    texts: HashMap<String, String>,
    file: Option<(String, Vec<u8>)>,
}

impl Upload {
    pub async fn read(form: MultipartData) -> ApiResult<Self> {
        let broken =
            |why: String| Failure::invalid("file", format!("the upload did not arrive whole: {why}"));
        let mut form = form.into_inner().ok_or_else(|| broken("it is not a form".into()))?;
        let mut upload = Self::default();
        while let Some(field) = form.next_field().await.map_err(|error| broken(error.to_string()))? {
            let (name, file_name) =
                (field.name().unwrap_or_default().to_owned(), field.file_name().map(str::to_owned));
            let bytes = field.bytes().await.map_err(|error| broken(error.to_string()))?;
            match file_name {
                Some(file_name) => {
                    upload.file =
                        Some((file_name, bytes.into())).filter(|(file_name, _)| !file_name.is_empty())
                }
                None => drop(upload.texts.insert(name, String::from_utf8_lossy(&bytes).into())),
            }
        }
        Ok(upload)
    }

    pub fn take(&mut self, name: &str) -> Option<String> {
        self.texts.remove(name)
    }

    pub fn take_file(&mut self) -> ApiResult<(String, Vec<u8>)> {
        Ok(self.file.take().ok_or_else(|| Failure::invalid("file", "choose a file"))?)
    }
}
