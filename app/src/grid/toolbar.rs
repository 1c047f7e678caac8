use leptos::prelude::*;
use trowel_model::Status;
use trowel_model::grid::Command;

use super::head::TypedFilter;
use super::state::{GridState, Open, with_query};
use crate::ui::{Glyph, Icon, counted};

#[component]
pub fn Toolbar(grid: GridState) -> impl IntoView {
    // Columns that are not in the list have no filter box, so their filters show here.
    let chips = move || {
        let query = grid.query.get();
        let hidden = grid
            .table
            .columns
            .iter()
            .filter(|column| !column.in_list && !query.filter(column.key).is_empty());
        let chip = |column: &'static trowel_model::grid::Column| {
            let value = if query.filter(column.key) == "0" && column.key == "id_parent" {
                "none"
            } else {
                query.filter(column.key)
            };
            let (text, without) = (
                format!("{}: {value}", column.label),
                grid.address(|query| query.set_filter(column.key, String::new())),
            );
            view! { <a class="chip" data-key=column.key href=without title="Remove this filter">{text}<Icon glyph=Glyph::Close /></a> }
        };
        hidden.map(chip).collect_view()
    };
    let has_ticked = move || !grid.ticked.read().is_empty();
    view! {
        <div class="toolbar">
            <label class="search">
                <Icon glyph=Glyph::Search />
                <TypedFilter grid key=None label=format!("Search {}s", grid.table.noun) placeholder="Search" />
            </label>
            {chips}
            <span class="spacer"></span>
            <Show when=has_ticked><BulkButtons grid /></Show>
            <a class="button" download href=move || with_query(&format!("/manage/csv/{}", grid.id), &grid.query.read())>
                <Icon glyph=Glyph::Download />"CSV"
            </a>
        </div>
    }
}

#[component]
fn BulkButtons(grid: GridState) -> impl IntoView {
    let status_button = move |status, label: &'static str| {
        let set = move |_| {
            let ids = grid.ticked.get();
            let notice = format!("{label}d {}.", counted(ids.len(), grid.table.noun));
            grid.write(Command::SetStatus { ids, status }, notice);
        };
        grid.table.has_status().then(|| view! { <button class="button" on:click=set>{label}</button> })
    };
    let remove = move |_| {
        let rows = grid
            .page
            .read()
            .rows
            .iter()
            .filter(|row| grid.ticked.read().contains(&row.id))
            .cloned()
            .collect();
        grid.open.set(Some(Open::Remove(rows)));
    };
    view! {
        <div class="bulk" role="group" aria-label="With the selected rows">
            <span>{move || format!("{} selected", grid.ticked.read().len())}</span>
            {status_button(Status::Active, "Enable")}
            {status_button(Status::Disabled, "Disable")}
            <button class="button danger" on:click=remove>"Remove"</button>
        </div>
    }
}
