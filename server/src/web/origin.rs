//! Refuses the requests that another site could make a user's browser send.

use std::net::IpAddr;
use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{Method, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use url::Url;

/// The names under which the app answers. Any other name may be an outsider's, pointed at this
/// machine so that the browser takes Trowel for the outsider's own site.
#[derive(Clone)]
pub struct KnownHosts(Option<Arc<Url>>);

impl KnownHosts {
    pub fn new(public_url: Option<&Url>) -> Self {
        Self(public_url.cloned().map(Arc::new))
    }

    fn has(&self, host: &Authority) -> bool {
        let name = host.host();
        let is_address = name.trim_matches(['[', ']']).parse::<IpAddr>().is_ok();
        let public_name = self.0.as_ref().and_then(|url| url.host_str());
        is_address
            || [Some("localhost"), public_name]
                .into_iter()
                .flatten()
                .any(|known| known.eq_ignore_ascii_case(name))
    }

    fn is_own_origin(&self, origin: &str, host: &Authority) -> bool {
        let is_public = self.0.as_ref().is_some_and(|url| url.origin().ascii_serialization() == origin);
        is_public
            || origin
                .split_once("://")
                .is_some_and(|(_, authority)| authority.eq_ignore_ascii_case(host.as_str()))
    }
}

pub async fn check(State(known): State<KnownHosts>, request: Request, next: Next) -> Response {
    match refusal(&known, &request) {
        Some(refusal) => refusal.into_response(),
        None => next.run(request).await,
    }
}

fn refusal(known: &KnownHosts, request: &Request) -> Option<(StatusCode, &'static str)> {
    let text = |name: &str| request.headers().get(name).map(|value| value.to_str().unwrap_or_default());
    let host = text(header::HOST.as_str())
        .and_then(|host| host.parse().ok())
        .or_else(|| request.uri().authority().cloned());
    let Some(host) = host.filter(|host| known.has(host)) else {
        return Some((
            StatusCode::MISDIRECTED_REQUEST,
            "Trowel does not know this host name. Start it with --public-url.\n",
        ));
    };
    let is_followed_link = request.method() == Method::GET && text("sec-fetch-dest") == Some("document");
    // Browsers send Sec-Fetch-Site only over HTTPS and to loopback, and Origin with every POST.
    let is_ours = match text("sec-fetch-site") {
        Some("same-origin" | "none") | None => {
            text("origin").is_none_or(|origin| known.is_own_origin(origin, &host))
        }
        Some(_) => is_followed_link,
    };
    (!is_ours).then_some((StatusCode::FORBIDDEN, "Requests from other sites are refused.\n"))
}
