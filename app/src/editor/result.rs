//! What the rules extract from the sample, as tables or as JSON.

use leptos::prelude::*;
use trowel_model::{Action, ActionId, ResultTable};

use super::checks::CheckButtons;
use super::state::Editor;
use crate::ui::{Alert, EmptyState, Glyph, counted, reveal_soon};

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
    Effect::new(move || _ = editor.row.get().map(|_| reveal_soon(".result .marked")));
    let is_ready = Memo::new(move |_| editor.sample.get().map(|_| editor.has_preview()));
    let content = move || {
        match (is_ready.get(), shows_json.get()) {
        (None, _) => view! { <EmptyState glyph=Glyph::Table title="No result yet" text="The data shows here once there is a sample page." /> }.into_any(),
        (Some(false), _) if editor.previewing.failure.read().is_some() => ().into_any(),
        (Some(false), _) => view! { <p class="loading">"Extracting…"</p> }.into_any(),
        (_, true) => view! { <pre class="json">{move || editor.with_preview(|preview| preview.json.clone())}</pre> }.into_any(),
        _ if tables.read().is_empty() => view! { <EmptyState glyph=Glyph::Table title="No data yet" text="Click a value in the page, or add a field and give it a selector." /> }.into_any(),
        _ => tables.get().into_iter().map(|shown| table(editor, shown)).collect_view().into_any(),
    }
    };
    view! {
        <section class="pane result-pane" aria-label="Result" aria-busy=move || editor.previewing.is_busy.get().to_string()>
            <header class="pane-header">
                <h2>"Result"</h2>
                {error_button}
                <span class="spacer"></span>
                <CheckButtons editor />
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

/// The action that writes a dotted key. Of two, the later.
fn writer_of(actions: &[Action], path: &str) -> Option<ActionId> {
    actions.iter().rev().find_map(|action| match action.key() {
        Some(key) if key == path => Some(action.id),
        Some(key) => writer_of(&action.child, path.strip_prefix(key)?.strip_prefix('.')?),
        None => writer_of(&action.child, path),
    })
}

/// A click on it shows its element in the page, and it is marked when that element is clicked.
fn cell(editor: Editor, text: Option<String>, action: Option<ActionId>, row: usize) -> AnyView {
    let is_marked = move || editor.row.get() == Some(row) && editor.selected.get() == action;
    let show = move |_| _ = action.map(|action| editor.select_row(action, row));
    view! {
        <td class:faint=text.is_none() class:marked=is_marked title=text.clone() on:click=show>{text.clone().unwrap_or("null".into())}</td>
    }
    .into_any()
}

fn table(editor: Editor, ResultTable { title, total, columns, rows }: ResultTable) -> AnyView {
    let writer = |path: &str| writer_of(&editor.actions.read_untracked(), path);
    if title.is_empty() {
        let pair = |mut row: Vec<Option<String>>| {
            let (value, key) = (row.pop().flatten(), row.pop().flatten().unwrap_or_default());
            let value = cell(editor, value, writer(&key), 0);
            view! { <tr><th scope="row">{key}</th>{value}</tr> }
        };
        let pairs = rows.into_iter().map(pair).collect_view();
        return view! { <table class="result singles" aria-label="Single values"><tbody>{pairs}</tbody></table> }.into_any();
    }
    let writers: Vec<_> = columns
        .iter()
        .map(|column| writer(&format!("{title}.{column}")).or_else(|| writer(&title)))
        .collect();
    let row = |(row, cells): (usize, Vec<_>)| {
        let cells = cells
            .into_iter()
            .zip(&writers)
            .map(|(text, &action)| cell(editor, text, action, row))
            .collect_view();
        view! { <tr><td class="row-number">{row + 1}</td>{cells}</tr> }
    };
    let body = rows.into_iter().enumerate().map(row).collect_view();
    let head = columns.into_iter().map(|column| view! { <th scope="col">{column}</th> }).collect_view();
    view! {
        <h3 class="result-title">{title.clone()}<span class="count">{total}</span></h3>
        <table class="result" aria-label=title hidden=total == 0>
            <thead><tr><th class="row-number" scope="col">"#"</th>{head}</tr></thead>
            <tbody>{body}</tbody>
        </table>
    }
    .into_any()
}
