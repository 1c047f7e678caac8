//! Finds out who is asking, and turns strangers away from all but the login. Roles are the service's to check.

use axum::extract::{DefaultBodyLimit, Request};
use axum::http::{Method, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Redirect, Response};
use axum::{Extension, Json, RequestExt};
use tower_sessions::Session;
use trowel_model::{Failure, limits};
use trowel_service::{Actor, Login, Service};

use super::Refusal;

const FOR_STRANGERS: [&str; 6] =
    ["/login", "/setup", "/api/log_in", "/api/log_out", "/api/login_state", "/api/create_first_admin"];
const STRANGER_BODY_BYTES: usize = 64 * 1024;
/// A page, with room for the form around it.
const USER_BODY_BYTES: usize = limits::PAGE_BYTES + 1024 * 1024;

pub async fn admit(
    Extension(service): Extension<Service>,
    session: Session,
    mut request: Request,
    next: Next,
) -> Response {
    let is_call = request.uri().path().starts_with("/api/");
    let refuse = |failure: Failure| match is_call {
        true => {
            (StatusCode::from_u16(failure.http_status()).unwrap_or_default(), Json(failure)).into_response()
        }
        false => Refusal(failure).into_response(),
    };
    let actor = match identify(&service, &session).await {
        Ok(actor) => actor,
        Err(failure) => return refuse(failure),
    };
    if actor == Actor::Stranger && !FOR_STRANGERS.contains(&request.uri().path()) {
        let is_page =
            request.method() == Method::GET && !is_call && !request.uri().path().starts_with("/preview/");
        return if is_page { to_login(&request) } else { refuse(Failure::LoggedOut) };
    }
    let limit = if actor == Actor::Stranger { STRANGER_BODY_BYTES } else { USER_BODY_BYTES };
    let length = request
        .headers()
        .get(header::CONTENT_LENGTH)
        .and_then(|length| length.to_str().ok()?.parse::<usize>().ok());
    if length.is_some_and(|length| length > limit) {
        let failure = Failure::invalid("", format!("the request is larger than {limit} bytes"));
        return (StatusCode::PAYLOAD_TOO_LARGE, Json(failure)).into_response();
    }
    DefaultBodyLimit::max(limit).apply(&mut request);
    request.extensions_mut().insert(actor);
    // Server functions read a multipart body without looking at the limit, so it is applied here.
    next.run(request.with_limited_body()).await
}

async fn identify(service: &Service, session: &Session) -> Result<Actor, Failure> {
    let login =
        session.get::<Login>(Login::KEY).await.map_err(|error| Failure::Unavailable(error.to_string()))?;
    match login {
        Some(login) => service.identify(login).await.map_err(trowel_service::Error::into_failure),
        None => Ok(Actor::Stranger),
    }
}

fn to_login(request: &Request) -> Response {
    let next =
        request.uri().path_and_query().map(|next| next.as_str()).filter(|next| next.starts_with("/manage/"));
    let query = next.map(|next| {
        format!("?next={}", url::form_urlencoded::byte_serialize(next.as_bytes()).collect::<String>())
    });
    Redirect::to(&format!("/login{}", query.unwrap_or_default())).into_response()
}
