//! The one grid: the list and the forms of any [`Table`](trowel_model::grid::Table).

mod cell;
mod dialogs;
mod form;
mod head;
mod pager;
mod rows;
mod state;
mod toolbar;

use leptos::prelude::*;
use trowel_model::grid::{Page, TableId};

use crate::api::grid::grid_page;
use crate::ui::{Alert, EmptyState, Glyph, Icon, PageTitle, loaded};
pub use dialogs::RemoveChildren;
pub use form::{RecordForm, scraper_options};
use state::{GridState, Open, query_in_url};

#[component]
pub fn Grid(
    table: TableId,
    /// Goes beside the button that adds a row.
    #[prop(into, optional)]
    buttons: ViewFn,
    #[prop(into, optional)] above: ViewFn,
    /// Is offered while the table has no rows at all.
    #[prop(into, optional)]
    when_empty: ViewFn,
    /// The grid notifies it after each change, and loads its rows again when anyone does.
    #[prop(optional)]
    changes: Trigger,
    /// Opens something else in place of the insert form.
    #[prop(optional)]
    on_new: Option<Callback<()>>,
) -> impl IntoView {
    let query = query_in_url(table);
    let slots = StoredValue::new((buttons, above, when_empty));
    let content = move |first: Page| {
        let grid = GridState::new(table, query, first, changes);
        let (buttons, above, when_empty) = slots.get_value();
        let is_empty = Memo::new(move |_| grid.page.read().rows.is_empty());
        view! {
            <section class="grid-page">
                <header class="page-header">
                    <h1>{grid.table.title}</h1>
                    <span class="count">{move || grid.page.read().total}</span>
                    <span class="spacer"></span>
                    {buttons.run()}
                    <NewButton grid on_new />
                </header>
                {above.run()}
                <toolbar::Toolbar grid />
                <Alert message=grid.loading.error_outside(Signal::default()) />
                <div class="grid" tabindex="-1" aria-busy=move || grid.loading.is_busy.get().to_string()>
                    <table aria-label=grid.table.title>
                        <head::Head grid />
                        <rows::Rows grid />
                    </table>
                    {move || is_empty.get().then(|| view! { <NoRows grid offer=when_empty.clone() /> })}
                </div>
                <pager::Pager grid />
                <dialogs::Dialogs grid />
            </section>
        }
    };
    view! {
        <PageTitle text=table.table().title />
        {loaded(move || grid_page(table, query.get()), content)}
    }
}

#[component]
fn NewButton(grid: GridState, on_new: Option<Callback<()>>) -> impl IntoView {
    grid.can_write.then(|| {
        view! {
            <button class="button primary" on:click=move |_| on_new.map_or_else(|| grid.open.set(Some(Open::Insert)), |on_new| on_new.run(()))>
                <Icon glyph=Glyph::Plus />{format!("New {}", grid.table.noun)}
            </button>
        }
    })
}

#[component]
fn NoRows(grid: GridState, offer: ViewFn) -> impl IntoView {
    let noun = grid.table.noun;
    let is_narrowed = Memo::new(move |_| {
        grid.query.with(|query| {
            !query.search.is_empty() || query.filters.iter().any(|(key, _)| grid.is_listed(key))
        })
    });
    move || match (is_narrowed.get(), offer.clone()) {
        (true, _) => {
            let cleared = move || {
                grid.address(|query| {
                    query.search.clear();
                    query.filters.retain(|(key, _)| !grid.is_listed(key));
                })
            };
            view! {
                <EmptyState glyph=Glyph::Search title=format!("No {noun} fits") text="Nothing fits this search and these filters.">
                    <a class="button" href=cleared>"Clear them"</a>
                </EmptyState>
            }
            .into_any()
        }
        (false, offer) => {
            let text = match grid.table.writer {
                None => String::new(),
                Some(_) if grid.can_write => format!("Add the first one with “New {noun}”."),
                Some(_) => "An editor can add some.".into(),
            };
            view! { <EmptyState glyph=Glyph::Table title=format!("No {noun}s here yet") text>{offer.run()}</EmptyState> }.into_any()
        }
    }
}
