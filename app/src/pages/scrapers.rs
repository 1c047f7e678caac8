use leptos::prelude::*;
use leptos_router::hooks::use_navigate;
use trowel_model::grid::TableId;
use trowel_model::{Role, ScraperId};

use super::import::ImportDialog;
use super::new_scraper::NewScraper;
use crate::api::scrapers::add_demo;
use crate::editor::editor_path;
use crate::grid::Grid;
use crate::ui::{Glyph, Icon, Request, Session};

#[component]
pub fn ScrapersPage() -> impl IntoView {
    let can_write = Session::get().is(Role::Editor);
    let (imports, request, navigate) = (RwSignal::new(false), Request::reporting(), use_navigate());
    let creates = RwSignal::new(false);
    let open = Callback::new(move |id: ScraperId| navigate(&editor_path(id), Default::default()));
    let import_button = move || {
        can_write.then(|| view! { <button class="button" on:click=move |_| imports.set(true)><Icon glyph=Glyph::Upload />"Import"</button> })
    };
    let demo_button = move || {
        let add = move |_| request.send(add_demo(), move |id| open.run(id));
        can_write.then(|| view! { <button class="button" on:click=add>"Add the demo scraper"</button> })
    };
    view! {
        <Grid table=TableId::Scrapers buttons=import_button when_empty=demo_button on_new=Callback::new(move |()| creates.set(true)) />
        <Show when=move || creates.get()><NewScraper on_created=open on_close=move || creates.set(false) /></Show>
        <Show when=move || imports.get()><ImportDialog on_imported=open on_close=move || imports.set(false) /></Show>
    }
}
