use leptos::ev::KeyboardEvent;
use leptos::prelude::*;
use trowel_model::grid::{Command, Row};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement, HtmlTableCellElement};

use super::cell::Cell;
use super::state::{GridState, Open};
use crate::ui::{Glyph, IconButton};

#[component]
pub fn Rows(grid: GridState) -> impl IntoView {
    view! {
        <tbody on:keydown=|event| _ = move_between_rows(&event)>
            <For each=move || grid.page.read().rows.clone() key=|row| row.id let:row><ListedRow grid first=row /></For>
        </tbody>
    }
}

/// The up and down keys keep to the column.
fn move_between_rows(event: &KeyboardEvent) -> Option<()> {
    let cell = event_target::<Element>(event).closest("td:not(.editing)").ok()??;
    let row = match event.key().as_str() {
        "ArrowDown" => cell.parent_element()?.next_element_sibling()?,
        "ArrowUp" => cell.parent_element()?.previous_element_sibling()?,
        _ => return None,
    };
    event.prevent_default();
    let position = cell.unchecked_into::<HtmlTableCellElement>().cell_index() + 1;
    row.query_selector(&format!("td:nth-child({position}) :is(a, button, input)"))
        .ok()??
        .unchecked_into::<HtmlElement>()
        .focus()
        .ok()
}

/// It stays in place when its values change, and so keeps the focus.
#[component]
fn ListedRow(grid: GridState, first: Row) -> impl IntoView {
    let id = first.id;
    let row =
        Memo::new(move |_| grid.page.read().rows.iter().find(|row| row.id == id).unwrap_or(&first).clone());
    let label =
        move |verb: &'static str| Signal::derive(move || format!("{verb} {}", grid.name_of(&row.read())));
    let open = move |dialog: fn(Row) -> Open| move || grid.open.set(Some(dialog(row.get())));
    let is_ticked = move || grid.ticked.read().contains(&id);
    let tick = move |event| {
        let mut ids = grid.ticked.write();
        ids.retain(|&other| other != id);
        ids.extend(event_target_checked(&event).then_some(id));
    };
    let duplicate =
        move || grid.write(Command::Duplicate { id }, format!("Duplicated {}.", grid.name_of(&row.read())));
    let restore =
        move || grid.write(Command::Restore { id }, format!("Restored {}.", grid.name_of(&row.read())));
    let tick_cell = move || view! { <td class="tick"><input type="checkbox" aria-label=label("Select") prop:checked=is_ticked on:change=tick /></td> };
    let write_buttons = move || {
        view! {
            <IconButton glyph=Glyph::Pencil label=label("Edit") on_press=open(Open::Edit) />
            {grid.table.can_duplicate.then(|| view! { <IconButton glyph=Glyph::Copy label=label("Duplicate") on_press=duplicate /> })}
            <IconButton glyph=Glyph::Trash label=label("Remove") on_press=open(|row| Open::Remove(vec![row])) />
        }
    };
    view! {
        <tr class:ticked=is_ticked>
            {grid.can_write.then(tick_cell)}
            {grid.listed().map(|(position, column)| view! { <Cell grid row position column /> }).collect_view()}
            <td class="row-buttons">
                <IconButton glyph=Glyph::Info label=label("Details of") on_press=open(Open::Info) />
                {grid.can_write.then(write_buttons)}
                {grid.table.can_restore.then(|| view! { <IconButton glyph=Glyph::Undo label=label("Restore") on_press=restore /> })}
            </td>
        </tr>
    }
}
