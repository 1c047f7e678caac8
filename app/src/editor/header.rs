use leptos::prelude::*;
use trowel_model::Status;
use trowel_model::grid::TableId;

use super::state::{Editor, Open};
use crate::pages::actions_path;
use crate::ui::{Glyph, Icon, PublicationBadge};

#[component]
pub fn Header(editor: Editor) -> impl IntoView {
    let publication = Memo::new(move |_| editor.draft.read().publication);
    let is_disabled = move || editor.draft.read().scraper.status == Status::Disabled;
    let is_published = move || !publication.get().has_changes && editor.typed.read().is_empty();
    let settings = view! {
        <button class="button" on:click=move |_| editor.open.set(Some(Open::Settings))><Icon glyph=Glyph::Settings />"Settings"</button>
    };
    let publish = view! { <button class="button primary" disabled=is_published on:click=move |_| editor.publish()>"Publish"</button> };
    view! {
        <header class="editor-header">
            <ol class="breadcrumb">
                <li><a href=TableId::Scrapers.table().path>"Scrapers"</a></li>
                <li><h1>{editor.name}</h1></li>
            </ol>
            <PublicationBadge publication />
            <Show when=is_disabled><span class="badge" data-value="disabled">"Disabled"</span></Show>
            <span class="spacer"></span>
            <SaveState editor />
            {editor.can_write.then_some(settings)}
            <a class="button" href=actions_path(editor.id, 0)><Icon glyph=Glyph::Table />"Table"</a>
            <button class="button" on:click=move |_| editor.export()><Icon glyph=Glyph::Download />"Export"</button>
            {editor.can_write.then_some(publish)}
        </header>
    }
}

#[component]
fn SaveState(editor: Editor) -> impl IntoView {
    let saver = editor.saver();
    let (is_saving, outage) = (RwSignal::from(saver.is_saving), RwSignal::from(saver.outage));
    let state = Memo::new(move |_| match (outage.get(), editor.typed.read()) {
        _ if !editor.can_write => (false, "Read only".into()),
        (Some(failure), _) => (true, format!("Not saved: {failure}")),
        (None, typed) if typed.iter().any(|typed| typed.refusal.is_some()) => {
            (true, "Not saved: see the marked action".into())
        }
        (None, typed) if is_saving.get() || !typed.is_empty() => (false, "Saving…".into()),
        _ => (false, "Saved".into()),
    });
    view! { <span class="save-state" class:error=move || state.read().0 role="status">{move || state.get().1}</span> }
}
