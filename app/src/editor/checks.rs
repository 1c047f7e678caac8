//! Samples as tests: pinning a result, seeing which samples a change affects, and repair.

use std::time::Duration;

use leptos::prelude::*;
use trowel_model::{Field, Mend, SampleCheck, SampleId, SelectorType};

use super::state::{Editor, Open};
use crate::api::history::{check_samples, pin_sample, propose_repair};
use crate::ui::{Checks, Debounce, Dialog, FormDialog, Labelled, Request, Select, counted};

const CHECK_DELAY: Duration = Duration::from_millis(250);

/// Goes in the result's header.
#[component]
pub fn CheckButtons(editor: Editor) -> impl IntoView {
    let (checks, pins, delay) = (editor.checks, Trigger::new(), Debounce::new(CHECK_DELAY));
    let (checking, pinning) = (Request::new(), Request::reporting());
    let publication = Memo::new(move |_| editor.draft.read().publication.version);
    Effect::new(move || {
        let (actions, _also_after) =
            (editor.actions.get(), (pins.track(), publication.get(), editor.samples.track()));
        delay.run(move || checking.send(check_samples(editor.id, actions), move |found| checks.set(found)));
    });
    let own = Memo::new(move |_| {
        checks
            .read()
            .iter()
            .find(|check| Some(check.sample) == editor.sample.get() && check.is_pinned)
            .map(|check| check.differences.is_empty())
    });
    let pin = move |_| {
        let (Some(sample), is_pinned) = (editor.sample.get(), own.get() != Some(true)) else { return };
        editor.after_saving(move || pinning.send(pin_sample(sample, is_pinned), move |()| pins.notify()));
    };
    let affected =
        Memo::new(move |_| checks.read().iter().filter(|check| !check.differences.is_empty()).count());
    view! {
        <button class="button small" hidden=move || editor.sample.get().is_none() || !editor.can_write aria-pressed=move || (own.get() == Some(true)).to_string()
            title="A pinned result is what this sample is expected to give" on:click=pin>
            {move || own.get().map_or("Pin as expected", |is_same| if is_same { "Pinned" } else { "Pin the new result" })}
        </button>
        <button class="button small" hidden=move || checks.read().is_empty() class:warning=move || affected.get() != 0 on:click=move |_| editor.open.set(Some(Open::Checks))>
            {move || if affected.get() == 0 { "No sample affected".into() } else { format!("{} affected", counted(affected.get(), "sample")) }}
        </button>
    }
}

#[component]
pub fn ChecksDialog(editor: Editor, on_close: Callback<()>) -> impl IntoView {
    view! {
        <Dialog title="The draft on each sample" on_close>
            <div class="dialog-body wide">
                {move || view! { <Checks checks=editor.checks.get() /> }}
                <div class="buttons"><a class="button" download href=format!("/manage/scrapers/{}/export?samples=true", editor.id)>"Export with the samples"</a></div>
            </div>
        </Dialog>
    }
}

/// The sample that is likeliest to be a good one: the newest that gives its pinned result, or else the oldest.
fn last_good(editor: Editor, broken: SampleId) -> Option<SampleId> {
    let passes =
        |check: &&SampleCheck| check.is_pinned && check.differences.is_empty() && check.sample != broken;
    let pinned = editor.checks.read().iter().rfind(passes).map(|check| check.sample);
    pinned.or_else(|| editor.samples.read().iter().map(|sample| sample.id).find(|&id| id != broken))
}

#[component]
pub fn Repair(editor: Editor, broken: SampleId, on_close: Callback<()>) -> impl IntoView {
    let (request, good) = (Request::new(), RwSignal::new(last_good(editor, broken).unwrap_or(0).to_string()));
    let (mends, declined) = (RwSignal::new(None::<Vec<Mend>>), RwSignal::new(Vec::new()));
    Effect::new(move || {
        mends.set(None);
        request.send(
            propose_repair(editor.actions.get_untracked(), good.read().parse().unwrap_or(0), broken),
            move |found| mends.set(Some(found)),
        );
    });
    let accept = move |_| {
        for Mend { action, proposal, .. } in
            mends.get().into_iter().flatten().filter(|mend| !declined.read().contains(&mend.action))
        {
            let Some((selector, _)) = proposal else { continue };
            editor.type_in(action, Field::SelectorType, SelectorType::Css.to_string());
            editor.type_in(action, Field::Selector, selector);
        }
        on_close.run(());
    };
    let entry = move |Mend { action, title, old_selector, was, proposal }| {
        let choose = move |event| {
            declined.update(|declined| {
                if event_target_checked(&event) {
                    declined.retain(|&id| id != action)
                } else {
                    declined.push(action)
                }
            })
        };
        let can_mend = proposal.is_some();
        let (selector, is) = proposal
            .map_or((String::new(), "Nothing in this page is like it.".into()), |(selector, is)| {
                (selector, is.to_string())
            });
        view! {
            <section class="entry">
                <label class="checkbox"><input type="checkbox" checked=can_mend disabled=!can_mend on:change=choose /><b>{title}</b></label>
                <div class="pair sides">
                    <p><span class="label">"Was"</span><code>{old_selector}</code>{was.to_string()}</p>
                    <p><span class="label">"Proposed"</span><code>{selector}</code>{is}</p>
                </div>
            </section>
        }
    };
    let content = move || match mends.get() {
        None => view! { <p class="loading">"Comparing…"</p> }.into_any(),
        Some(mends) if mends.is_empty() => {
            view! { <p>"Every action that works on that sample works on this one too."</p> }.into_any()
        }
        Some(mends) => mends.into_iter().map(entry).collect_view().into_any(),
    };
    let others: Vec<_> = editor
        .samples
        .read()
        .iter()
        .filter(|sample| sample.id != broken)
        .map(|sample| (sample.id.to_string(), sample.name.clone()))
        .collect();
    view! {
        <FormDialog title="Repair the rules for this sample" submit="Accept" request on_submit=accept on_close>
            <Labelled id="good-sample" label="Compare with" hint="A sample on which the rules work.">
                <Select id="good-sample" options=others value=good on_input=move |id| good.set(id) />
            </Labelled>
            <div class="wide">{content}</div>
        </FormDialog>
    }
}
