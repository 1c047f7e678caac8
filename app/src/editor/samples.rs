//! The sample pane, and the dialogs that add and remove a sample.

use leptos::prelude::*;
use trowel_model::{ActionOutcome, Failure, Sample, SampleId, limits};

use super::frame::Frame;
use super::picking::{PickBar, Picker};
use super::state::{Editor, FIRST_ROWS, Open};
use crate::api::preview::{add_sample, remove_sample};
use crate::ui::{
    EmptyState, FormDialog, Glyph, Icon, IconButton, Labelled, Request, Select, chosen_file_size, form_data,
    options_of,
};

impl Editor {
    fn show_sample(self, id: Option<SampleId>) {
        self.sample.set(id);
        self.rows.set(FIRST_ROWS);
    }
}

#[component]
pub fn SamplePane(editor: Editor) -> impl IntoView {
    let picker = Picker::new(editor);
    let zoom = RwSignal::new(String::from("0.67"));
    let add = move || editor.open.set(Some(Open::AddSample));
    let has_sample = Memo::new(move |_| editor.sample.get().is_some());
    let finds_nothing =
        |outcome: &ActionOutcome| !outcome.skipped && outcome.matches == 0 || outcome.error.is_some();
    let can_repair = move || {
        editor.samples.read().len() > 1
            && editor.with_preview(|preview| preview.outcomes.iter().any(finds_nothing))
    };
    let controls = move || {
        let options = Signal::derive(move || {
            editor
                .samples
                .read()
                .iter()
                .map(|sample| (sample.id.to_string(), sample.name.clone()))
                .collect::<Vec<_>>()
        });
        let chosen = Signal::derive(move || editor.sample.get().unwrap_or(0).to_string());
        let zooms = options_of(None, &[("0.5", "50%"), ("0.67", "67%"), ("1", "100%")]);
        view! {
            <Select options value=chosen on_input=move |id: String| editor.show_sample(id.parse().ok()) attr:aria-label="Sample" attr:class="grow" />
            {editor.can_write.then(|| view! {
                <Show when=can_repair>
                    <button class="button small warning" on:click=move |_| editor.open.set(editor.sample.get().map(Open::Repair))>"Repair"</button>
                </Show>
                <IconButton glyph=Glyph::Plus label="Add a sample" on_press=add />
                <IconButton glyph=Glyph::Trash label="Remove this sample" on_press=move || editor.open.set(editor.sample.get().map(Open::RemoveSample)) />
            })}
            <Select options=zooms value=zoom on_input=move |value| zoom.set(value) attr:aria-label="Zoom" />
        }
    };
    let content = move || {
        match has_sample.get() {
        // A new frame for each sample: changing one frame's address would add to the browser's history.
        true => view! { <For each=move || editor.sample.get() key=|&id| id let:sample><Frame picker sample /></For> }.into_any(),
        false => view! {
            <EmptyState glyph=Glyph::Page title="No sample page yet" text="Add a page from the site, and see what each action finds in it as you type.">
                {editor.can_write.then(|| view! { <button class="button primary" on:click=move |_| add()><Icon glyph=Glyph::Plus />"Add a sample"</button> })}
            </EmptyState>
        }
        .into_any(),
    }
    };
    view! {
        <section class="pane sample-pane" aria-label="Sample page">
            <header class="pane-header"><h2>"Page"</h2>{move || has_sample.get().then(controls)}</header>
            <div class="pane-body" style=move || format!("--zoom: {}", zoom.read())>{content}</div>
            <Show when=move || editor.can_write && has_sample.get()><PickBar picker /></Show>
        </section>
    }
}

#[component]
pub fn AddSample(
    editor: Editor,
    /// It outlives the dialog, so that a download which ends after Cancel still shows up.
    request: Request,
    on_close: Callback<()>,
) -> impl IntoView {
    request.failure.set(None);
    let source = RwSignal::new("url");
    let added = move |sample: Sample| {
        let id = sample.id;
        editor.samples.write().push(sample);
        if editor.open.get_untracked() == Some(Open::AddSample) {
            editor.show_sample(Some(id));
            on_close.run(());
        } else {
            editor.show_sample(editor.sample.get_untracked().or(Some(id)));
        }
    };
    let submit = move |event| {
        let Some(form) = form_data(&event) else { return };
        ["file", "html"]
            .into_iter()
            .filter(|&field| field != source.get())
            .for_each(|unused| form.delete(unused));
        match chosen_file_size(&form).max(form.get("html").as_string().map_or(0, |html| html.len())) {
            ..=limits::PAGE_BYTES => request.send(add_sample(form.into()), added),
            _ => request.failure.set(Some(Failure::invalid(source.get(), limits::page_too_large()))),
        }
    };
    let tab = move |value: &'static str, label: &'static str| {
        let choose = move |_| {
            source.set(value);
            request.failure.set(None);
        };
        view! { <label><input type="radio" name="source" value=value prop:checked=move || source.get() == value on:change=choose />{label}</label> }
    };
    let is_url = move || source.get() == "url";
    let url_label = Signal::derive(move || {
        String::from(if is_url() { "Address" } else { "Address it came from (optional)" })
    });
    let url_hint = Signal::derive(move || {
        if is_url() {
            "Trowel downloads the page once, and keeps it."
        } else {
            "Relative links, styles and images need it."
        }
    });
    view! {
        <FormDialog title="Add a sample" submit="Add" request fields=vec!["url", "file", "html"] on_submit=submit on_close>
            <input type="hidden" name="scraper" value=editor.id />
            <div class="segments" role="radiogroup" aria-label="Source">{tab("url", "Download")}{tab("file", "Upload")}{tab("html", "Paste")}</div>
            <div hidden=move || source.get() != "file">
                <Labelled id="sample-file" label="File" hint="HTML, XML or JSON." error=request.error_in("file")>
                    <input id="sample-file" name="file" type="file" aria-describedby="sample-file-message" />
                </Labelled>
            </div>
            <div hidden=move || source.get() != "html">
                <Labelled id="sample-html" label="HTML" error=request.error_in("html")>
                    <textarea id="sample-html" name="html" class="code tall" spellcheck="false" aria-describedby="sample-html-message"></textarea>
                </Labelled>
            </div>
            <Labelled id="sample-url" label=url_label hint=url_hint error=request.error_in("url")>
                <input id="sample-url" name="url" list="sample-urls" inputmode="url" placeholder="https://" spellcheck="false" autofocus aria-describedby="sample-url-message" />
            </Labelled>
            <datalist id="sample-urls">{editor.samples.get().into_iter().map(|sample| view! { <option value=sample.url></option> }).collect_view()}</datalist>
        </FormDialog>
    }
}

#[component]
pub fn RemoveSample(editor: Editor, id: SampleId, on_close: Callback<()>) -> impl IntoView {
    let request = Request::new();
    let name = editor
        .samples
        .read_untracked()
        .iter()
        .find(|sample| sample.id == id)
        .map(|sample| sample.name.clone())
        .unwrap_or_default();
    let removed = move |()| {
        editor.samples.write().retain(|sample| sample.id != id);
        editor.show_sample(editor.samples.with_untracked(|samples| samples.first().map(|sample| sample.id)));
        on_close.run(());
    };
    view! {
        <FormDialog title="Remove this sample?" submit="Remove" is_dangerous=true request on_submit=move |_| request.send(remove_sample(id), removed) on_close>
            <p>{format!("The saved copy of “{name}” is deleted. The actions stay as they are.")}</p>
        </FormDialog>
    }
}
