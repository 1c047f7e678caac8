//! What the preview's frame loads. Each answer is sandboxed by its own header, so it is as harmless in a tab of its own.

use axum::Extension;
use axum::extract::{Path, Query};
use axum::http::{StatusCode, header};
use axum::response::{Html, IntoResponse, Response};
use serde::Deserialize;
use trowel_model::SampleId;
use trowel_service::{Actor, Service};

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

#[derive(Deserialize)]
pub struct SignedAddress {
    url: String,
    signature: String,
}

pub async fn asset(
    Extension(service): Extension<Service>,
    Extension(actor): Extension<Actor>,
    Query(address): Query<SignedAddress>,
) -> Result<Response, Refusal> {
    // An error status would fill the admin's console with the site's broken links.
    let Some(asset) = service.asset(&actor, &address.url, &address.signature).await? else {
        return Ok((StatusCode::NO_CONTENT, [(header::CONTENT_TYPE, "text/css")]).into_response());
    };
    let headers = [
        (header::CONTENT_TYPE, asset.content_type),
        (header::CONTENT_SECURITY_POLICY, ASSET_POLICY),
        (header::CACHE_CONTROL, "private, max-age=86400"),
    ];
    Ok((headers, asset.body).into_response())
}
