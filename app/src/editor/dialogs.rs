use leptos::prelude::*;
use leptos::task::spawn_local;
use trowel_model::grid::TableId;
use trowel_model::{ActionId, Children, Failure, Saved};

use super::checks::{ChecksDialog, Repair};
use super::history::{RawJson, Shortcuts, Versions};
use super::samples::{AddSample, RemoveSample};
use super::state::{Editor, Open};
use crate::api::scrapers::copy_action;
use crate::grid::{RecordForm, RemoveChildren, scraper_options};
use crate::ui::{FormDialog, Labelled, PublishDialog, Request, Select};

#[component]
pub fn Dialogs(editor: Editor) -> impl IntoView {
    let (on_close, adding_sample) = (Callback::new(move |()| editor.open.set(None)), Request::new());
    move || {
        let open = editor.open.get()?;
        Some(untrack(|| match open {
            Open::Publish(review) => {
                let (revision, published) =
                    (editor.draft.read().revision, move |draft| editor.saver().take_in(draft));
                view! { <PublishDialog id=editor.id revision review on_published=published on_close /> }
                    .into_any()
            }
            Open::Versions => view! { <Versions editor on_close /> }.into_any(),
            Open::Checks => view! { <ChecksDialog editor on_close /> }.into_any(),
            Open::Repair(broken) => view! { <Repair editor broken on_close /> }.into_any(),
            Open::RawJson => view! { <RawJson editor on_close /> }.into_any(),
            Open::Shortcuts => view! { <Shortcuts on_close /> }.into_any(),
            Open::Settings => view! { <Settings editor on_close /> }.into_any(),
            Open::AddSample => view! { <AddSample editor request=adding_sample on_close /> }.into_any(),
            Open::RemoveSample(id) => view! { <RemoveSample editor id on_close /> }.into_any(),
            Open::Remove(id) => view! { <RemoveAction editor id on_close /> }.into_any(),
            Open::CopyTo(id) => view! { <CopyTo editor id on_close /> }.into_any(),
        }))
    }
}

fn reload(editor: Editor) {
    let saver = editor.saver();
    spawn_local(async move { saver.reload().await });
}

#[component]
fn Settings(editor: Editor, on_close: Callback<()>) -> impl IntoView {
    let columns = TableId::Scrapers.table().columns;
    let cells =
        columns.iter().map(|column| editor.draft.read().scraper.text(column.key).to_owned()).collect();
    let on_saved = move |_| {
        reload(editor);
        on_close.run(());
    };
    view! { <RecordForm table=TableId::Scrapers id=Some(editor.id) cells on_saved on_close /> }
}

#[component]
fn RemoveAction(editor: Editor, id: ActionId, on_close: Callback<()>) -> impl IntoView {
    let (action, children) = (editor.action(id).unwrap_or_default(), RwSignal::new(Children::Keep));
    let (title, has_children) = (format!("Remove “{}”?", action.title()), !action.child.is_empty());
    let submit = move |_| {
        editor.remove(id, children.get());
        on_close.run(());
    };
    view! {
        <FormDialog title submit="Remove" is_dangerous=true request=Request::new() on_submit=submit on_close>
            {has_children.then(|| view! { <RemoveChildren choice=children /> })}
            <p>{TableId::Actions.table().removal_warning}</p>
        </FormDialog>
    }
}

#[component]
fn CopyTo(editor: Editor, id: ActionId, on_close: Callback<()>) -> impl IntoView {
    let (request, target) = (Request::new(), RwSignal::new(String::new()));
    let title = format!("Copy “{}” to another scraper", editor.action(id).unwrap_or_default().title());
    let copied = move |saved: Saved| {
        editor.session.notify(format!("Copied to the end of “{}”.", saved.draft.scraper.name));
        reload(editor);
        on_close.run(());
    };
    let submit = move |_| match target.get().parse() {
        Ok(to) => request.send(copy_action(id, to), copied),
        Err(_) => request.failure.set(Some(Failure::invalid("to", "choose a scraper"))),
    };
    view! {
        <FormDialog title submit="Copy" request fields=vec!["to"] on_submit=submit on_close>
            <Labelled id="copy-to" label="Scraper" hint="The actions inside it are copied too." error=request.error_in("to")>
                <Select id="copy-to" options=scraper_options() value=target on_input=move |id| target.set(id) />
            </Labelled>
        </FormDialog>
    }
}
