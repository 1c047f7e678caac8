//! The files that `build.rs` put into the binary.

use axum::extract::Path;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};

/// Holds a hash of the files, so browsers can keep them for good.
pub const NAME: &str = env!("ASSET_NAME");
/// False where the toolchain had no wasm target.
pub const HAS_APP: bool = !matches!(env!("APP_WASM_BYTES").as_bytes(), b"0");

macro_rules! built {
    ($file:literal) => {
        include_bytes!(concat!(env!("OUT_DIR"), "/", $file, ".gz"))
    };
}

/// Only browsers ask for these, and every browser takes gzip.
pub async fn package(Path(file): Path<String>) -> Response {
    let (content_type, bytes): (_, &'static [u8]) = match file.strip_prefix(NAME) {
        Some(".js") => ("text/javascript", built!("app.js")),
        Some("_bg.wasm") => ("application/wasm", built!("app.wasm")),
        Some(".css") => ("text/css", built!("app.css")),
        _ => return StatusCode::NOT_FOUND.into_response(),
    };
    let headers = [
        (header::CONTENT_TYPE, content_type),
        (header::CONTENT_ENCODING, "gzip"),
        (header::CACHE_CONTROL, "public, max-age=31536000, immutable"),
    ];
    (headers, bytes).into_response()
}

pub async fn favicon() -> impl IntoResponse {
    (
        [(header::CONTENT_TYPE, "image/svg+xml"), (header::CACHE_CONTROL, "public, max-age=86400")],
        include_str!("../../assets/favicon.svg"),
    )
}
