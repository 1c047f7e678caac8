mod actions;
mod import;
mod login;
mod new_scraper;
mod password;
mod scrapers;

use leptos::prelude::*;
use trowel_model::grid::TableId;

pub use actions::{ActionsPage, actions_path};
pub use login::{LoginPage, SetupPage};
pub use password::{ChangePassword, LoginAgain};
pub use scrapers::ScrapersPage;

use crate::grid::Grid;
use crate::ui::{EmptyState, Glyph, PageTitle};

pub fn table_page(table: TableId) -> impl IntoView {
    view! { <Grid table /> }
}

#[component]
pub fn NotFound() -> impl IntoView {
    #[cfg(feature = "ssr")]
    if let Some(response) = use_context::<leptos_axum::ResponseOptions>() {
        response.set_status(axum::http::StatusCode::NOT_FOUND);
    }
    view! {
        <PageTitle text="Not found" />
        <main class="centered">
            <EmptyState glyph=Glyph::Search title="Not found" text="There is no page at this address.">
                <a class="button" href=TableId::Scrapers.table().path>"Go to the scrapers"</a>
            </EmptyState>
        </main>
    }
}
