//! Trowel's pages. The `ssr` build renders them on the server and holds the server functions;
//! the `hydrate` build is the wasm that takes over in the browser.

#![recursion_limit = "256"]

pub mod api;
mod editor;
mod grid;
mod layout;
mod pages;
#[cfg(feature = "ssr")]
mod shell;
mod ui;

use leptos::prelude::*;
use leptos_meta::provide_meta_context;
use leptos_router::components::{ParentRoute, Route, Router, Routes};
use leptos_router::{SsrMode, path};
use trowel_model::grid::TableId;

#[cfg(feature = "ssr")]
pub use shell::shell;

#[component]
pub fn App() -> impl IntoView {
    provide_meta_context();
    ui::Session::provide();
    editor::Savers::provide();
    view! {
        <Router>
            <Routes fallback=pages::NotFound>
                <Route path=path!("/login") view=pages::LoginPage ssr=SsrMode::Async />
                <Route path=path!("/setup") view=pages::SetupPage ssr=SsrMode::Async />
                <ParentRoute path=path!("/manage") view=layout::Layout ssr=SsrMode::Async>
                    <Route path=path!("/scrapers/") view=pages::ScrapersPage />
                    <Route path=path!("/scrapers/actions/") view=pages::ActionsPage />
                    <Route path=path!("/scrapers/:id/editor") view=editor::EditorPage />
                    <Route path=path!("/users/") view=|| pages::table_page(TableId::Users) />
                    <Route path=path!("/removed/") view=|| pages::table_page(TableId::Removed) />
                    <Route path=path!("/audit/") view=|| pages::table_page(TableId::Audit) />
                </ParentRoute>
            </Routes>
        </Router>
    }
}

#[cfg(feature = "hydrate")]
#[wasm_bindgen::prelude::wasm_bindgen]
pub fn hydrate() {
    console_error_panic_hook::set_once();
    leptos::mount::hydrate_body(App);
    // Styles and tests tell by this that the page responds.
    if let Some(body) = document().body() {
        let _valid_name = body.set_attribute("data-hydrated", "");
    }
}
