//! A small shop to try Trowel on with no network. It has a listener of its own on loopback.

mod catalogue;
mod pages;

use std::io;
use std::net::{Ipv4Addr, SocketAddr};

use axum::Router;
use axum::extract::Path;
use axum::http::{StatusCode, header};
use axum::response::Html;
use axum::routing::get;
use tokio::net::TcpListener;

pub async fn start() -> io::Result<SocketAddr> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?;
    let address = listener.local_addr()?;
    tokio::spawn(axum::serve(listener, router()).into_future());
    Ok(address)
}

fn router() -> Router {
    let found = |page: Option<String>| page.map(Html).ok_or(StatusCode::NOT_FOUND);
    let picture = |slug: &str| {
        Some((
            [(header::CONTENT_TYPE, "image/svg+xml")],
            catalogue::find(slug.strip_suffix(".svg")?)?.picture(),
        ))
    };
    Router::new()
        .route("/", get(async move || found(pages::listing(1))))
        .route("/page/{number}", get(async move |Path(number): Path<usize>| found(pages::listing(number))))
        .route(
            "/product/{slug}",
            get(async move |Path(slug): Path<String>| found(catalogue::find(&slug).map(pages::detail))),
        )
        .route(
            "/images/{file}",
            get(async move |Path(file): Path<String>| picture(&file).ok_or(StatusCode::NOT_FOUND)),
        )
        .route(
            "/shop.css",
            get(async || ([(header::CONTENT_TYPE, "text/css")], include_str!("../../assets/shop.css"))),
        )
}
