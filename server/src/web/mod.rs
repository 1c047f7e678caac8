//! The router: the app's pages and server functions, and the few routes that give files.

mod access;
mod assets;
mod downloads;
mod origin;
mod preview;
mod sessions;

use axum::extract::Request;
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::{from_fn, from_fn_with_state, map_response};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::{MethodRouter, get};
use axum::{Extension, Router};
use leptos::config::LeptosOptions;
use leptos_axum::{LeptosRoutes, generate_route_list, render_app_async};
use tower_http::catch_panic::CatchPanicLayer;
use trowel_app::{App, shell};
use trowel_model::Failure;
use trowel_model::grid::TableId;
use trowel_service::{ASSET_PATH, Service};
use url::Url;

pub use assets::HAS_APP;

/// The routes that are neither pages nor server functions.
fn file_routes() -> Vec<(&'static str, MethodRouter<LeptosOptions>)> {
    let to = |table: TableId| get(move || async move { Redirect::to(table.table().path) });
    vec![
        ("/", to(TableId::Scrapers)),
        ("/manage/scrapers", to(TableId::Scrapers)),
        ("/manage/scrapers/actions", to(TableId::Actions)),
        ("/manage/users", to(TableId::Users)),
        ("/manage/scrapers/{id}/export", get(downloads::export)),
        ("/manage/csv/{table}", get(downloads::csv)),
        ("/preview/sample/{id}", get(preview::sample)),
        (ASSET_PATH, get(preview::asset)),
    ]
}

/// The routes that anyone may ask for, under any host name, with no session.
fn open_routes() -> Vec<(&'static str, MethodRouter)> {
    vec![
        ("/healthz", get(health)),
        ("/pkg/{file}", get(assets::package)),
        ("/favicon.svg", get(assets::favicon)),
        ("/favicon.ico", get(assets::favicon)),
    ]
}

/// Every route's path, server functions aside.
pub fn paths() -> Vec<String> {
    let pages = generate_route_list(App).into_iter().map(|route| route.path().to_owned());
    let others = file_routes()
        .into_iter()
        .map(|(path, _)| path)
        .chain(open_routes().into_iter().map(|(path, _)| path));
    pages.chain(others.map(str::to_owned)).collect()
}

pub fn router(service: Service, public_url: Option<&Url>) -> Router {
    let options = LeptosOptions::builder().output_name(assets::NAME).site_pkg_dir("pkg").build();
    let page = {
        let options = options.clone();
        move || shell(options.clone())
    };
    let not_found = render_app_async(page.clone());
    let app = file_routes()
        .into_iter()
        .fold(Router::new(), |router, (path, route)| router.route(path, route))
        .leptos_routes(&options, generate_route_list(App), page)
        .fallback(move |request: Request| not_found(request))
        .layer(from_fn(access::admit))
        .layer(sessions::layer(service.sessions(), public_url))
        .layer(from_fn_with_state(origin::KnownHosts::new(public_url), origin::check))
        .with_state(options);
    open_routes()
        .into_iter()
        .fold(app, |router, (path, route)| router.route(path, route))
        .layer(Extension(service))
        .layer(CatchPanicLayer::new())
        .layer(map_response(add_safe_defaults))
}

async fn health(Extension(service): Extension<Service>) -> Result<&'static str, Refusal> {
    service.check_health().await?;
    Ok("ok\n")
}

/// A response that names no policy of its own can do nothing, and is not kept.
async fn add_safe_defaults(mut response: Response) -> Response {
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, "default-src 'none'; frame-ancestors 'none'"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
        (header::CACHE_CONTROL, "no-store"),
    ] {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

/// A failure as plain text.
struct Refusal(Failure);

impl From<trowel_service::Error> for Refusal {
    fn from(error: trowel_service::Error) -> Self {
        Self(error.into_failure())
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (StatusCode::from_u16(self.0.http_status()).unwrap_or_default(), format!("{}\n", self.0))
            .into_response()
    }
}
