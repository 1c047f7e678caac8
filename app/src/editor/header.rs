use leptos::ev;
use leptos::prelude::*;
use trowel_model::Status;
use trowel_model::grid::TableId;

use super::state::{Editor, Open};
use crate::pages::actions_path;
use crate::ui::{Glyph, Icon, IconButton, PublicationBadge};

#[component]
pub fn Header(editor: Editor) -> impl IntoView {
    let publication = Memo::new(move |_| editor.draft.read().publication);
    let is_disabled = move || editor.draft.read().scraper.status == Status::Disabled;
    let is_published = move || !publication.get().has_changes && editor.typed.read().is_empty();
    let history = RwSignal::from(editor.saver().history);
    let has_no_undo =
        Signal::derive(move || history.read().done.is_empty() && editor.typed.read().is_empty());
    let has_no_redo = Signal::derive(move || history.read().undone.is_empty());
    let open = move |dialog: Open| {
        move || {
            let dialog = dialog.clone();
            editor.after_saving(move || editor.open.set(Some(dialog.clone())));
        }
    };
    Effect::new(move || {
        let keys = window_event_listener(ev::keydown, move |event| on_key(editor, &event));
        on_cleanup(move || keys.remove());
    });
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
            {editor.can_write.then(|| view! {
                <IconButton glyph=Glyph::Undo label="Undo" disabled=has_no_undo on_press=move || editor.undo(false) />
                <IconButton glyph=Glyph::Redo label="Redo" disabled=has_no_redo on_press=move || editor.undo(true) />
            })}
            <IconButton glyph=Glyph::Clock label="Versions" on_press=open(Open::Versions) />
            <IconButton glyph=Glyph::Braces label="The tree as JSON" on_press=open(Open::RawJson) />
            <IconButton glyph=Glyph::Keyboard label="Keyboard shortcuts" on_press=open(Open::Shortcuts) />
            {editor.can_write.then_some(settings)}
            <a class="button" href=actions_path(editor.id, 0)><Icon glyph=Glyph::Table />"Table"</a>
            <button class="button" on:click=move |_| editor.export()><Icon glyph=Glyph::Download />"Export"</button>
            {editor.can_write.then_some(publish)}
        </header>
    }
}

/// Text fields keep their own undo.
fn on_key(editor: Editor, event: &ev::KeyboardEvent) {
    if matches!(event_target::<web_sys::Element>(event).closest("input, textarea, dialog"), Ok(Some(_))) {
        return;
    }
    match (event.key().to_lowercase().as_str(), event.ctrl_key() || event.meta_key()) {
        ("z", true) => editor.undo(event.shift_key()),
        ("y", true) => editor.undo(true),
        ("?", false) => editor.open.set(Some(Open::Shortcuts)),
        _ => return,
    }
    event.prevent_default();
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
