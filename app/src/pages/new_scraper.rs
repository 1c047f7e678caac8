use leptos::prelude::*;
use trowel_model::ScraperId;

use crate::api::scrapers::start_scraper;
use crate::ui::{FormDialog, Labelled, Request, TextInput};

#[component]
pub fn NewScraper(on_created: Callback<ScraperId>, #[prop(into)] on_close: Callback<()>) -> impl IntoView {
    let (request, url, name) = (Request::new(), RwSignal::new(String::new()), RwSignal::new(String::new()));
    let submit = move |_| request.send(start_scraper(url.get(), name.get()), move |id| on_created.run(id));
    view! {
        <FormDialog title="New scraper" submit="Create" request fields=vec!["url", "name"] on_submit=submit on_close>
            <Labelled id="new-url" label="Address of a page" error=request.error_in("url")
                hint="Trowel proposes its main list, or its fields. Leave it empty to start with nothing.">
                <TextInput id="new-url" value=url on_input=move |text| url.set(text) placeholder="e.g. http://shop.trowel.test/" />
            </Labelled>
            <Labelled id="new-name" label="Name" error=request.error_in("name")>
                <TextInput id="new-name" value=name on_input=move |text| name.set(text) placeholder="The site's name" />
            </Labelled>
        </FormDialog>
    }
}
