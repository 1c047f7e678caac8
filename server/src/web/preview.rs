//! What the preview's frame loads. Each answer is sandboxed by its own header, so it is as harmless in a tab of its own.

use std::time::Duration;

use axum::Extension;
use axum::body::Bytes;
use axum::extract::{Path, Query};
use axum::http::{StatusCode, Uri, header};
use axum::response::{Html, IntoResponse, Redirect, Response};
use serde::Deserialize;
use trowel_model::SampleId;
use trowel_service::{ASSET_PATH, Actor, Asset, Progress, Service};

use super::Refusal;

const PAGE_POLICY: &str = "sandbox allow-same-origin; default-src 'none'; img-src 'self' data:; font-src 'self' data:; \
    style-src 'self' 'unsafe-inline' data:; form-action 'none'; base-uri 'none'; frame-ancestors 'self'";
const ASSET_POLICY: &str =
    "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'";

pub async fn sample(
    Extension(service): Extension<Service>,
    Extension(actor): Extension<Actor>,
    Path(id): Path<SampleId>,
) -> Response {
    let headers = [(header::CONTENT_SECURITY_POLICY, PAGE_POLICY), (header::X_DNS_PREFETCH_CONTROL, "off")];
    (headers, service.sample_frame(&actor, id).await.map(Html).map_err(Refusal::from)).into_response()
}

/// Browsers give up after 20 redirects.
const MAX_WAITS: u8 = 18;

#[derive(Deserialize)]
pub struct SignedAddress {
    url: String,
    signature: String,
    #[serde(default)]
    waits: u8,
}

pub async fn asset(
    Extension(service): Extension<Service>,
    Extension(actor): Extension<Actor>,
    uri: Uri,
    Query(address): Query<SignedAddress>,
) -> Result<Response, Refusal> {
    // Brief at first, and about half a minute in all.
    let patience = Duration::from_millis(if address.waits < 6 { 300 } else { 2_000 });
    Ok(match service.asset(&actor, &address.url, &address.signature, patience).await? {
        Progress::Ready(Asset { content_type, body }) => {
            let headers = [
                (header::CONTENT_TYPE, content_type),
                (header::CONTENT_SECURITY_POLICY, ASSET_POLICY),
                (header::CACHE_CONTROL, "private, max-age=86400"),
            ];
            (headers, Bytes::from_owner(body)).into_response()
        }
        // Asking again frees the connection for whatever has waited behind this request.
        Progress::Waiting if address.waits < MAX_WAITS => {
            let signed = uri.query().and_then(|query| query.split("&waits=").next()).unwrap_or_default();
            Redirect::temporary(&format!("{ASSET_PATH}?{signed}&waits={}", address.waits + 1)).into_response()
        }
        // An error status would fill the admin's console with the site's broken links.
        Progress::Waiting | Progress::Missing => {
            (StatusCode::NO_CONTENT, [(header::CONTENT_TYPE, "text/css")]).into_response()
        }
    })
}
