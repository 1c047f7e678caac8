use leptos::prelude::*;
use trowel_model::{Failure, Imported, ScraperId, limits};

use crate::api::scrapers::import_scraper;
use crate::ui::{FormDialog, Labelled, Request, Session, chosen_file_size, counted, form_data};

#[component]
pub fn ImportDialog(on_imported: Callback<ScraperId>, #[prop(into)] on_close: Callback<()>) -> impl IntoView {
    let (session, request) = (Session::get(), Request::new());
    let done = move |Imported { id, ident, problems }| {
        match problems.len() {
            0 => session.notify(format!("Imported and published “{ident}”.")),
            count => session.warn(format!(
                "Imported “{ident}” as a draft. Mend {} to publish it. First: {}",
                counted(count, "problem"),
                problems[0].message
            )),
        }
        on_imported.run(id);
    };
    let submit = move |event| match form_data(&event) {
        Some(form) if chosen_file_size(&form) <= limits::FILE_BYTES => {
            request.send(import_scraper(form.into()), done)
        }
        _ => request.failure.set(Some(Failure::invalid("file", limits::file_too_large()))),
    };
    let optional = move |field: &'static str, label: &'static str| {
        view! {
            <Labelled id=field label error=request.error_in(field)>
                <input id=field name=field placeholder="As in the file" autocomplete="off" aria-describedby=format!("{field}-message") />
            </Labelled>
        }
    };
    view! {
        <FormDialog title="Import a scraper" submit="Import" request fields=vec!["file", "name", "ident"] on_submit=submit on_close>
            <Labelled id="file" label="File" hint="A scraper file, a list of actions, or a reply of getScraperActions." error=request.error_in("file")>
                <input id="file" name="file" type="file" aria-describedby="file-message" />
            </Labelled>
            {optional("name", "Name")}
            {optional("ident", "Ident")}
            <label class="checkbox"><input type="checkbox" name="replace" />"Replace the scraper that has this ident"</label>
        </FormDialog>
    }
}
