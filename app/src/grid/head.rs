//! The rows that sort and filter.

use std::time::Duration;

use leptos::prelude::*;
use trowel_model::grid::{Column, Kind, Query};

use super::state::GridState;
use crate::ui::{Debounce, Glyph, Icon, Select, options_of};

#[component]
pub fn Head(grid: GridState) -> impl IntoView {
    let all_ticked =
        move || grid.ticked.with(|ids| !ids.is_empty() && ids.len() == grid.page.read().rows.len());
    let some_ticked = move || !grid.ticked.read().is_empty() && !all_ticked();
    let tick_all = move |event| {
        let ids =
            grid.page.read().rows.iter().map(|row| row.id).filter(|_| event_target_checked(&event)).collect();
        grid.ticked.set(ids);
    };
    let tick_cell = view! {
        <th class="tick" scope="col">
            <input type="checkbox" aria-label="Select all rows" prop:checked=all_ticked prop:indeterminate=some_ticked on:change=tick_all />
        </th>
    };
    view! {
        <thead>
            <tr>
                {grid.can_write.then_some(tick_cell)}
                {grid.listed().map(|(_, column)| view! { <Heading grid column /> }).collect_view()}
                <th class="row-buttons" class:many=grid.can_write || grid.table.can_restore scope="col"><span class="unseen">"Commands"</span></th>
            </tr>
            <tr class="filters">
                {grid.can_write.then(|| view! { <td></td> })}
                {grid.listed().map(|(_, column)| view! { <td data-key=column.key><Filter grid column /></td> }).collect_view()}
                <td></td>
            </tr>
        </thead>
    }
}

#[component]
fn Heading(grid: GridState, column: &'static Column) -> impl IntoView {
    let is_descending = Memo::new(move |_| {
        grid.query.with(|query| (query.sort.as_deref() == Some(column.key)).then_some(query.descending))
    });
    let next = move || {
        grid.address(|query| {
            query.descending = is_descending.get() == Some(false);
            query.sort = (is_descending.get() != Some(true)).then(|| column.key.into());
        })
    };
    let order =
        move || is_descending.get().map(|descending| if descending { "descending" } else { "ascending" });
    let arrow = move || {
        is_descending
            .get()
            .map(|descending| view! { <Icon glyph=if descending { Glyph::Down } else { Glyph::Up } /> })
    };
    view! {
        <th scope="col" data-key=column.key class:number=column.kind == Kind::Number aria-sort=order>
            <a href=next>{column.label}{arrow}</a>
        </th>
    }
}

#[component]
fn Filter(grid: GridState, column: &'static Column) -> impl IntoView {
    let label = format!("Filter by {}", column.label);
    if column.choices().is_empty() {
        return view! { <TypedFilter grid key=Some(column.key) label placeholder="Filter" /> }.into_any();
    }
    let mut options = options_of(Some("Any"), column.choices());
    if let Kind::OptionalChoice(empty, _) = column.kind {
        options.push((Query::NO_VALUE.into(), empty.into()));
    }
    let value = Signal::derive(move || grid.query.read().filter(column.key).to_owned());
    let choose = move |value| grid.refine(|query| query.set_filter(column.key, value));
    view! { <Select options value on_input=choose attr:aria-label=label class:unset=move || value.read().is_empty() /> }.into_any()
}

/// The text filter of a column, or with no `key` the search.
#[component]
pub fn TypedFilter(
    grid: GridState,
    key: Option<&'static str>,
    label: String,
    placeholder: &'static str,
) -> impl IntoView {
    let in_url = Memo::new(move |_| {
        grid.query.with(|query| key.map_or(&query.search[..], |key| query.filter(key)).to_owned())
    });
    let (shown, sent, debounce) = (
        RwSignal::new(in_url.get_untracked()),
        StoredValue::new(None),
        Debounce::new(Duration::from_millis(150)),
    );
    // What this box sent comes back late, and must not undo what was typed since.
    Effect::new(move || {
        let text = in_url.get();
        if sent.write_value().take().as_ref() != Some(&text) {
            shown.set(text);
        }
    });
    let typed = move |event| {
        let text = event_target_value(&event);
        shown.set(text.clone());
        debounce.run(move || {
            sent.set_value(Some(text.clone()));
            grid.refine(|query| match key {
                Some(key) => query.set_filter(key, text),
                None => query.search = text,
            });
        });
    };
    view! { <input type="search" aria-label=label placeholder=placeholder value=in_url.get_untracked() prop:value=shown on:input=typed /> }
}
