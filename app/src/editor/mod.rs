//! The editor: the tree, the selected action's form and the live preview, on one screen.

mod checks;
mod commands;
mod dialogs;
mod form;
mod frame;
mod header;
mod history;
mod left_behind;
mod modifiers;
mod picking;
mod result;
mod samples;
mod saver;
mod state;
mod tree;
mod tree_row;

use leptos::prelude::*;
use leptos_router::hooks::use_params_map;
use trowel_model::ScraperId;

use crate::api::preview::list_samples;
use crate::api::scrapers::load_draft;
use crate::ui::{PageTitle, loaded};
pub use left_behind::Savers;
use state::Editor;

pub fn editor_path(id: ScraperId) -> String {
    format!("/manage/scrapers/{id}/editor")
}

#[component]
pub fn EditorPage() -> impl IntoView {
    let parameters = use_params_map();
    let id = Memo::new(move |before| {
        parameters.read().get("id").and_then(|id| id.parse().ok()).or(before.copied()).unwrap_or(0)
    });
    let content = |(draft, samples)| {
        let editor = Editor::new(draft, samples);
        view! {
            <PageTitle text=editor.name />
            <div class="editor">
                <header::Header editor />
                <tree::Tree editor />
                <form::ActionForm editor />
                <samples::SamplePane editor />
                <result::ResultPane editor />
            </div>
            <dialogs::Dialogs editor />
        }
    };
    move || {
        let id = id.get();
        loaded(move || async move { Ok((load_draft(id).await?, list_samples(id).await?)) }, content)
    }
}
