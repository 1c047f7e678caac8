use leptos::prelude::*;
use trowel_model::Children;
use trowel_model::grid::{Column, Command, Kind, Row};

use super::cell::shown;
use super::form::RecordForm;
use super::state::{GridState, Open};
use crate::api::grid::grid_write;
use crate::ui::{Dialog, FormDialog, Request, counted};

#[component]
pub fn Dialogs(grid: GridState) -> impl IntoView {
    let on_close = Callback::new(move |()| grid.open.set(None));
    let on_saved = move |added: Option<i64>| {
        grid.changed(format!(
            "{} the {}.",
            if added.is_some() { "Created" } else { "Saved" },
            grid.table.noun
        ))
    };
    // A new row belongs where the user has drilled down to.
    let initial = move |column: &Column| match grid.query.read_untracked().filter(column.key) {
        id if matches!(column.kind, Kind::Scraper | Kind::Action) && id != "0" => id.to_owned(),
        _ => column.initial.to_owned(),
    };
    move || {
        Some(match grid.open.get()? {
            Open::Insert => {
                let cells = grid.table.columns.iter().map(initial).collect();
                view! { <RecordForm table=grid.id id=None cells on_saved on_close /> }.into_any()
            }
            Open::Edit(row) => {
                view! { <RecordForm table=grid.id id=Some(row.id) cells=row.cells on_saved on_close /> }
                    .into_any()
            }
            Open::Info(row) => view! { <Info grid row on_close /> }.into_any(),
            Open::Remove(rows) => view! { <Remove grid rows on_close /> }.into_any(),
        })
    }
}

#[component]
fn Info(grid: GridState, row: Row, on_close: Callback<()>) -> impl IntoView {
    let readable =
        grid.table.columns.iter().zip(&row.cells).filter(|(column, _)| column.kind != Kind::Password);
    let pairs = readable
        .map(|(column, value)| view! { <dt>{column.label}</dt><dd>{shown(column, value)}</dd> })
        .collect_view();
    view! { <Dialog title=grid.name_of(&row) on_close><dl class="dialog-body details">{pairs}</dl></Dialog> }
}

#[component]
fn Remove(grid: GridState, rows: Vec<Row>, on_close: Callback<()>) -> impl IntoView {
    let (request, children) = (Request::new(), RwSignal::new(Children::Keep));
    let what = match &rows[..] {
        [only] => format!("“{}”", grid.name_of(only)),
        many => counted(many.len(), grid.table.noun),
    };
    let has_children = grid.table.is_tree && rows.iter().any(|row| row.cell(grid.table, "children") != "0");
    let title = format!("Remove {what}?");
    let submit = move |_| {
        let (ids, notice) = (rows.iter().map(|row| row.id).collect(), format!("Removed {what}."));
        request.send(grid_write(grid.id, Command::Remove { ids, children: children.get() }), move |_| {
            grid.changed(notice)
        });
    };
    view! {
        <FormDialog title submit="Remove" is_dangerous=true request on_submit=submit on_close>
            {has_children.then(|| view! { <RemoveChildren choice=children /> })}
            <p>{grid.table.removal_warning}</p>
        </FormDialog>
    }
}

#[component]
pub fn RemoveChildren(choice: RwSignal<Children>) -> impl IntoView {
    let option = move |value, label: &'static str| {
        view! {
            <label class="checkbox">
                <input type="radio" name="children" prop:checked=move || choice.get() == value on:change=move |_| choice.set(value) />
                {label}
            </label>
        }
    };
    view! {
        <fieldset class="choices">
            <legend>"The actions inside"</legend>
            {option(Children::Keep, "Keep them, one level up")}
            {option(Children::Drop, "Remove them too")}
        </fieldset>
    }
}
