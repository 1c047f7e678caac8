//! What publishing would change, shown before it is done.

use leptos::prelude::*;
use trowel_model::{Draft, Review, SampleCheck, ScraperId};

use super::{FormDialog, Labelled, Request, Session, TextInput};
use crate::api::scrapers::publish;

#[component]
pub fn Lines(lines: Vec<String>) -> impl IntoView {
    const SHOWN: usize = 30;
    let more = lines
        .len()
        .checked_sub(SHOWN + 1)
        .map(|_| view! { <li class="faint">{format!("and {} more", lines.len() - SHOWN)}</li> });
    let line = |line: String| view! { <li data-kind=line.split(' ').next().unwrap_or_default().to_owned()>{line.clone()}</li> };
    view! { <ul class="lines">{lines.into_iter().take(SHOWN).map(line).collect_view()}{more}</ul> }
}

#[component]
pub fn Checks(checks: Vec<SampleCheck>) -> impl IntoView {
    let check = |SampleCheck { name, is_pinned, differences, .. }| {
        let baseline = if is_pinned { "the pinned result" } else { "the published version" };
        let (state, text) = if differences.is_empty() {
            ("published", format!("Same as {baseline}"))
        } else {
            ("changed", format!("Differs from {baseline}"))
        };
        view! { <section class="entry"><header><b>{name}</b><span class="badge" data-value=state>{text}</span></header><Lines lines=differences /></section> }
    };
    checks.into_iter().map(check).collect_view()
}

#[component]
pub fn PublishDialog(
    id: ScraperId,
    revision: i64,
    review: Review,
    #[prop(into)] on_published: Callback<Draft>,
    #[prop(into)] on_close: Callback<()>,
) -> impl IntoView {
    let (session, request, note) = (Session::get(), Request::new(), RwSignal::new(String::new()));
    let breaks_a_test = review.checks.iter().any(|check| check.is_pinned && !check.differences.is_empty());
    let done = move |draft: Draft| {
        session.notify(format!("Published version {}.", draft.publication.version.unwrap_or(0)));
        on_published.run(draft);
        on_close.run(());
    };
    let submit = move |_| request.send(publish(id, revision, note.get()), done);
    let has_checks = !review.checks.is_empty();
    view! {
        <FormDialog title="Publish these changes?" submit=if breaks_a_test { "Publish anyway" } else { "Publish" } is_dangerous=breaks_a_test
            request fields=vec!["note"] on_submit=submit on_close>
            <Labelled id="publish-note" label="Note (optional)" error=request.error_in("note")>
                <TextInput id="publish-note" value=note on_input=move |text| note.set(text) placeholder="Why it changed" />
            </Labelled>
            <section class="wide"><h3 class="label">"Rules"</h3><Lines lines=review.changes /></section>
            {has_checks.then(|| view! { <section><h3 class="label">"Data on the samples"</h3><Checks checks=review.checks /></section> })}
        </FormDialog>
    }
}
