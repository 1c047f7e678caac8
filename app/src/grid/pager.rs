use leptos::prelude::*;
use trowel_model::grid::{Page, Query};

use super::state::GridState;
use crate::ui::{Glyph, Icon, Select};

#[component]
pub fn Pager(grid: GridState) -> impl IntoView {
    let last = |page: &Page| (page.total as u32).div_ceil(page.per_page).max(1);
    let range = move || {
        let page = grid.page.read();
        let before = (page.number - 1) * page.per_page;
        if page.rows.is_empty() {
            "No rows".into()
        } else {
            format!("{}–{} of {}", before + 1, before as usize + page.rows.len(), page.total)
        }
    };
    let step = move |glyph, label: &'static str, offset: i32| {
        let target = move || {
            grid.page.with(|page| {
                page.number.checked_add_signed(offset).filter(|number| (1..=last(page)).contains(number))
            })
        };
        let address = move || target().map(|number| grid.address(|query| query.page = number));
        view! {
            <a class="icon-button" role="link" aria-label=label title=label href=address aria-disabled=move || target().is_none().to_string()>
                <Icon glyph />
            </a>
        }
    };
    let sizes = Query::PAGE_SIZES.map(|size| (size.to_string(), format!("{size} a page"))).to_vec();
    let size = Signal::derive(move || grid.query.read().per_page.to_string());
    let resize =
        move |size: String| grid.refine(|query| query.per_page = size.parse().unwrap_or(query.per_page));
    view! {
        <nav class="pager" aria-label="Pages">
            <span role="status">{range}</span>
            <span class="spacer"></span>
            <Select options=sizes value=size on_input=resize attr:aria-label="Rows on a page" />
            {step(Glyph::Left, "Previous page", -1)}
            <span>{move || grid.page.with(|page| format!("Page {} of {}", page.number, last(page)))}</span>
            {step(Glyph::Right, "Next page", 1)}
        </nav>
    }
}
