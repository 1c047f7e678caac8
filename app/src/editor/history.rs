//! The published versions, the tree as JSON, and the list of keys.

use leptos::prelude::*;
use trowel_model::{Edit, Failure, Version, file, tree};

use super::state::Editor;
use crate::api::history::{list_versions, restore_version};
use crate::ui::{Alert, Dialog, FormDialog, Labelled, Lines, Request};

#[component]
pub fn Versions(editor: Editor, on_close: Callback<()>) -> impl IntoView {
    let (request, versions) = (Request::new(), RwSignal::new(None::<Vec<Version>>));
    request.send(list_versions(editor.id), move |loaded| versions.set(Some(loaded)));
    let entry = move |Version { number, author, published_at, note, changes }| {
        let restore = move |_| {
            request.send(restore_version(editor.id, editor.draft.read().revision, number), move |draft| {
                editor.saver().replace(draft);
                editor
                    .session
                    .notify(format!("The draft is version {number} again. Publish it to put it in use."));
                on_close.run(());
            });
        };
        view! {
            <section class="entry">
                <header>
                    <b>{format!("Version {number}")}</b>
                    <span class="faint spacer">{format!("{author}, {} UTC", published_at.get(..16).unwrap_or_default().replace('T', " "))}</span>
                    {editor.can_write.then(|| view! { <button class="button small" aria-label=format!("Restore version {number}") on:click=restore>"Restore"</button> })}
                </header>
                {(!note.is_empty()).then(|| view! { <p>{note}</p> })}
                <Lines lines=changes />
            </section>
        }
    };
    let content = move || match versions.get() {
        None => view! { <p class="loading">"Loading…"</p> }.into_any(),
        Some(versions) if versions.is_empty() => {
            view! { <p>"Nothing has been published yet."</p> }.into_any()
        }
        Some(versions) => versions.into_iter().map(entry).collect_view().into_any(),
    };
    view! {
        <Dialog title="Versions" on_close><div class="dialog-body wide" tabindex="0"><Alert message=request.error_outside(Signal::default()) />{content}</div></Dialog>
    }
}

#[component]
pub fn RawJson(editor: Editor, on_close: Callback<()>) -> impl IntoView {
    let (request, from) = (Request::new(), editor.actions.get_untracked());
    let text = RwSignal::new(format!("{:#}", file::write_actions(&from)));
    let submit = move |_| {
        let mut to = match file::read(&text.get()) {
            Ok(scraper) => scraper.actions,
            Err(problem) => return request.failure.set(Some(Failure::invalid("json", problem))),
        };
        tree::for_each_mut(&mut to, &mut |action| {
            action.id = if tree::find(&from, action.id).is_some() { action.id } else { -1 }
        });
        let edit = Edit::Patch { from: from.clone(), to };
        editor.edit_or(
            move |_| Some(edit.clone()),
            move |_| _ = on_close.try_run(()),
            move |failure| request.failure.set(Some(failure)),
        );
    };
    view! {
        <FormDialog title="The tree as JSON" submit="Apply" request fields=vec!["json"] on_submit=submit on_close>
            <Labelled id="raw-json" label="Actions" hint="Leave the id out of an action that you add." error=request.error_in("json")>
                <textarea id="raw-json" class="code tall wide" spellcheck="false" readonly=!editor.can_write aria-describedby="raw-json-message" bind:value=text></textarea>
            </Labelled>
        </FormDialog>
    }
}

#[component]
pub fn Shortcuts(on_close: Callback<()>) -> impl IntoView {
    const KEYS: [(&str, &str); 12] = [
        ("Ctrl+Z, Ctrl+Shift+Z", "Undo and redo, outside a text field"),
        ("?", "This list"),
        ("↑ ↓ Home End", "In the tree: select"),
        ("← →", "Close or open a branch"),
        ("Alt+↑ Alt+↓", "Move among the siblings"),
        ("Alt+← Alt+→", "Move out of the parent, or into the action above"),
        ("F, L", "Add a field, a list"),
        ("D", "Duplicate"),
        ("Delete", "Remove"),
        ("Enter", "Go to the form"),
        ("Escape", "In the form: go back to the tree"),
        ("↑ ↓", "After a click in the page: take the parent, or a child"),
    ];
    let rows = KEYS.map(|(keys, meaning)| view! { <dt><code>{keys}</code></dt><dd>{meaning}</dd> });
    view! { <Dialog title="Keyboard shortcuts" on_close><dl class="dialog-body details">{rows.into_iter().collect_view()}</dl></Dialog> }
}
