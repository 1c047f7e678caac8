//! A cell, and its editing in place.

use leptos::ev::KeyboardEvent;
use leptos::prelude::*;
use trowel_model::grid::{Access, Column, Command, Kind, Row, Table};
use trowel_model::{Failure, FieldChange};

use super::form::Control;
use super::state::GridState;
use crate::api::grid::grid_write;
use crate::ui::{Glyph, Icon, Request, focus_soon, sentence};

/// A stored value as people read it.
pub fn shown(column: &Column, value: &str) -> AnyView {
    let label = column.choices().iter().find(|(name, _)| *name == value).map(|(_, label)| *label);
    match (column.kind, label) {
        (Kind::OptionalChoice(empty, _), None) => view! { <span class="faint">{empty}</span> }.into_any(),
        _ if value.is_empty() => view! { <span class="faint">"—"</span> }.into_any(),
        (_, Some(label)) if matches!(column.key, "status" | "publication") => {
            view! { <span class="badge" data-value=value.to_owned()>{label}</span> }.into_any()
        }
        (_, Some(label)) => view! { <span class:faint=value == "0">{label}</span> }.into_any(),
        (Kind::Code, _) => view! { <code>{value.to_owned()}</code> }.into_any(),
        (Kind::Time, _) => view! { <time datetime=value.to_owned()>{value.get(..16).unwrap_or(value).replace('T', " ")}</time> }.into_any(),
        _ => view! { <span>{value.to_owned()}</span> }.into_any(),
    }
}

fn filled_link(template: &str, table: &Table, row: &Row) -> String {
    table
        .columns
        .iter()
        .zip(&row.cells)
        .fold(template.into(), |link, (column, value)| link.replace(&format!("{{{}}}", column.key), value))
}

#[component]
pub fn Cell(grid: GridState, row: Memo<Row>, position: usize, column: &'static Column) -> impl IntoView {
    let value = Memo::new(move |_| row.read().cells[position].clone());
    let is_editing = RwSignal::new(false);
    let applies =
        Memo::new(move |_| grid.id.applies(column.key, |key| row.read().cell(grid.table, key).into()));
    let is_editable = grid.can_write && column.access == Access::Editable;
    let id = move || format!("cell-{}-{}", row.read_untracked().id, column.key);
    let text = move || shown(column, &value.read());
    let edit = move |_| is_editing.set(true);
    let edit_label = move || format!("Edit {} of {}", column.label, grid.name_of(&row.read()));
    let at_rest = move || {
        match column.link {
        _ if !applies.get() => view! { <span class="faint" title="This does not apply here">"—"</span> }.into_any(),
        Some(link) => view! {
            <a href=move || filled_link(link, grid.table, &row.read())>{text}</a>
            {is_editable.then(|| view! {
                <button id=id() class="icon-button" aria-label=edit_label title=edit_label on:click=edit><Icon glyph=Glyph::Pencil /></button>
            })}
        }
        .into_any(),
        None if is_editable => view! { <button id=id() class="cell-button" title=edit_label on:click=edit>{text}</button> }.into_any(),
        None => text.into_any(),
    }
    };
    let content = move || {
        match is_editing.get() {
        true => view! { <CellEditor grid id=id() row_id=row.read_untracked().id column seen=value.get_untracked() is_editing /> }.into_any(),
        false => at_rest(),
    }
    };
    view! {
        <td data-key=column.key class:number=column.kind == Kind::Number class:editing=is_editing><div class="cell">{content}</div></td>
    }
}

/// Enter or leaving the cell saves, and Escape cancels. After a refusal the text stays.
#[component]
fn CellEditor(
    grid: GridState,
    id: String,
    row_id: i64,
    column: &'static Column,
    seen: String,
    is_editing: RwSignal<bool>,
) -> impl IntoView {
    let (request, typed, seen, id) =
        (Request::new(), RwSignal::new(seen.clone()), StoredValue::new(seen), StoredValue::new(id));
    let focus = move || focus_soon(format!("#{}", id.read_value()));
    focus();
    let close = move |keeps_focus: bool| {
        if keeps_focus {
            focus();
        }
        is_editing.set(false);
    };
    let save = move |keeps_focus: bool| {
        if request.is_busy.try_get_untracked() != Some(false) || !is_editing.get_untracked() {
            return;
        }
        if *typed.read_untracked() == *seen.read_value() {
            return close(keeps_focus);
        }
        // Having been told of a conflict, the user overwrites by saving again.
        let overwrites =
            keeps_focus && matches!(*request.failure.read_untracked(), Some(Failure::Conflict(_)));
        let change = FieldChange {
            field: column.key.into(),
            from: (!overwrites).then(|| seen.get_value()),
            to: typed.get_untracked(),
        };
        request.send(grid_write(grid.id, Command::Update { id: row_id, changes: vec![change] }), move |_| {
            grid.changes.notify();
            close(keeps_focus);
        });
    };
    let on_key = move |event: KeyboardEvent| match event.key().as_str() {
        "Enter" if !event.is_composing() => {
            event.prevent_default();
            save(true);
        }
        "Escape" => close(true),
        _ => {}
    };
    let message = move || {
        let failure = request.failure.get()?;
        let text =
            failure.problems().first().map_or_else(|| failure.to_string(), |problem| problem.message.clone());
        Some(
            view! { <p class="cell-error" id=format!("{}-message", id.read_value()) role="alert">{sentence(&text)}</p> },
        )
    };
    view! {
        <div class="cell-editor" class:invalid=move || request.failure.read().is_some() on:keydown=on_key on:focusout=move |_| save(false)>
            <label class="unseen" for=id.get_value()>{column.label}</label>
            <Control id=id.get_value() column value=typed />
            {message}
        </div>
    }
}
