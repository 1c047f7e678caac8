//! The frame around every page of a logged-in user.

use leptos::prelude::*;
use leptos_router::components::Outlet;
use leptos_router::hooks::use_location;
use trowel_model::Choice;
use trowel_model::grid::TableId;
use wasm_bindgen::JsCast;

use crate::api::accounts::log_out;
use crate::pages::{ChangePassword, LoginAgain};
use crate::ui::{Glyph, IconButton, Logo, Request, Session, Toasts, leave_for};

pub const THEME_COOKIE: &str = "trowel_theme";

#[component]
pub fn Layout() -> impl IntoView {
    let session = Session::get();
    let (request, changes_password) = (Request::reporting(), RwSignal::new(false));
    let path = use_location().pathname;
    let current = Memo::new(move |_| {
        TableId::ALL
            .iter()
            .copied()
            .rfind(|id| path.read().starts_with(id.table().path.trim_end_matches('/')))
    });
    let link = move |id: TableId| {
        view! { <a href=id.table().path aria-current=move || (current.get() == Some(id)).then_some("page")>{id.table().title}</a> }
    };
    view! {
        <a class="skip-link" href="#main">"Skip to the content"</a>
        <header class="top-bar">
            <a class="brand" href=TableId::Scrapers.table().path><Logo /></a>
            <nav aria-label="Main">
                {TableId::ALL.iter().copied().filter(|id| session.is(id.table().reader)).map(link).collect_view()}
            </nav>
            {session.user().map(|user| view! { <span class="user">{user.name}<small>{user.role.label()}</small></span> })}
            <IconButton glyph=Glyph::Theme label="Switch between light and dark" on_press=switch_theme />
            <IconButton glyph=Glyph::Key label="Change your password" on_press=move || changes_password.set(true) />
            <IconButton glyph=Glyph::Exit label="Log out" on_press=move || request.send(log_out(), |()| leave_for("/login")) />
        </header>
        <main id="main" tabindex="-1"><Outlet /></main>
        <Show when=move || changes_password.get()><ChangePassword on_close=move || changes_password.set(false) /></Show>
        <Show when=move || session.has_expired.get()><LoginAgain /></Show>
        <Toasts />
    }
}

/// The choice goes in a cookie, so that the server draws the next page in it from the start.
fn switch_theme() {
    let Some(root) = document().document_element() else { return };
    let system_is_dark = || {
        window()
            .match_media("(prefers-color-scheme: dark)")
            .ok()
            .flatten()
            .is_some_and(|query| query.matches())
    };
    let is_dark = root.get_attribute("data-theme").map_or_else(system_is_dark, |theme| theme == "dark");
    let theme = if is_dark { "light" } else { "dark" };
    let cookie = format!("{THEME_COOKIE}={theme}; path=/; max-age=31536000; samesite=lax");
    let _best_effort = (
        root.set_attribute("data-theme", theme),
        document().unchecked_into::<web_sys::HtmlDocument>().set_cookie(&cookie),
    );
}
