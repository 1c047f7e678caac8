//! What the rules extract from the sample, as tables or as JSON.

use leptos::prelude::*;
use trowel_model::ResultTable;

use super::state::Editor;
use crate::ui::{Alert, EmptyState, Glyph, counted};

#[component]
pub fn ResultPane(editor: Editor) -> impl IntoView {
    let shows_json = RwSignal::new(false);
    let tab = move |is_json: bool, label: &'static str| {
        view! { <label><input type="radio" name="result-view" checked=!is_json on:change=move |_| shows_json.set(is_json) />{label}</label> }
    };
    let tables = Memo::new(move |_| editor.with_preview(|preview| preview.tables.clone()));
    let errors = Memo::new(move |_| {
        editor.with_preview(|preview| {
            let failed =
                preview.outcomes.iter().filter(|outcome| outcome.error.is_some()).map(|outcome| outcome.id);
            preview.problems.iter().filter_map(|problem| problem.action).chain(failed).collect::<Vec<_>>()
        })
    });
    let error_button = move || {
        let errors = errors.get();
        let first = *errors.first()?;
        Some(
            view! { <button class="button small danger" on:click=move |_| editor.select(Some(first))>{counted(errors.len(), "error")}</button> },
        )
    };
    let is_ready = Memo::new(move |_| editor.sample.get().map(|_| editor.has_preview()));
    let content = move || {
        match (is_ready.get(), shows_json.get()) {
        (None, _) => view! { <EmptyState glyph=Glyph::Table title="No result yet" text="The data shows here once there is a sample page." /> }.into_any(),
        (Some(false), _) if editor.previewing.failure.read().is_some() => ().into_any(),
        (Some(false), _) => view! { <p class="loading">"Extracting…"</p> }.into_any(),
        (_, true) => view! { <pre class="json">{move || editor.with_preview(|preview| preview.json.clone())}</pre> }.into_any(),
        _ if tables.read().is_empty() => view! { <EmptyState glyph=Glyph::Table title="No data yet" text="Add a field or a list, and give it a selector." /> }.into_any(),
        _ => tables.get().into_iter().map(table).collect_view().into_any(),
    }
    };
    view! {
        <section class="pane result-pane" aria-label="Result" aria-busy=move || editor.previewing.is_busy.get().to_string()>
            <header class="pane-header">
                <h2>"Result"</h2>
                {error_button}
                <span class="spacer"></span>
                <div class="segments small" role="radiogroup" aria-label="Show the result as">{tab(false, "Table")}{tab(true, "JSON")}</div>
            </header>
            <div class="pane-body" tabindex="0">
                <Alert message=editor.previewing.error_outside(Signal::default()) />
                {content}
                <Show when=move || editor.with_preview(|preview| preview.has_more)>
                    <p class="more">
                        {move || format!("Lists are cut at {} items here.", editor.rows.get())}
                        <button class="button small" on:click=move |_| *editor.rows.write() *= 10>"Show more"</button>
                    </p>
                </Show>
            </div>
        </section>
    }
}

fn table(ResultTable { title, total, columns, rows }: ResultTable) -> AnyView {
    let cell = |cell: Option<String>| match cell {
        Some(text) => view! { <td title=text.clone()>{text.clone()}</td> }.into_any(),
        None => view! { <td class="faint">"null"</td> }.into_any(),
    };
    if title.is_empty() {
        let pair = |mut row: Vec<Option<String>>| {
            let value = cell(row.pop().flatten());
            view! { <tr><th scope="row">{row.pop().flatten()}</th>{value}</tr> }
        };
        return view! { <table class="result singles" aria-label="Single values"><tbody>{rows.into_iter().map(pair).collect_view()}</tbody></table> }.into_any();
    }
    let row = |(cells, number): (Vec<_>, usize)| view! { <tr><td class="row-number">{number}</td>{cells.into_iter().map(cell).collect_view()}</tr> };
    let head = columns.into_iter().map(|column| view! { <th scope="col">{column}</th> }).collect_view();
    view! {
        <h3 class="result-title">{title.clone()}<span class="count">{total}</span></h3>
        <table class="result" aria-label=title hidden=total == 0>
            <thead><tr><th class="row-number" scope="col">"#"</th>{head}</tr></thead>
            <tbody>{rows.into_iter().zip(1..).map(row).collect_view()}</tbody>
        </table>
    }
    .into_any()
}
