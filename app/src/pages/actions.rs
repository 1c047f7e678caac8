use leptos::prelude::*;
use leptos_router::hooks::use_query_map;
use trowel_model::grid::TableId;
use trowel_model::{ActionId, Draft, Role, ScraperId, tree};

use crate::api::history::review_draft;
use crate::api::scrapers::load_draft;
use crate::editor::editor_path;
use crate::grid::Grid;
use crate::ui::{PublicationBadge, PublishDialog, Request, Session};

/// The list of one action's children, or with `parent` 0 of a scraper's top level.
pub fn actions_path(scraper: ScraperId, parent: ActionId) -> String {
    format!("{}?id_scraper={scraper}&id_parent={parent}", TableId::Actions.table().path)
}

#[component]
pub fn ActionsPage() -> impl IntoView {
    let changes = Trigger::new();
    view! { <Grid table=TableId::Actions changes above=move || view! { <ScraperBar changes /> } /> }
}

/// While the list is narrowed to one scraper: the way back up, and whether it is published.
#[component]
fn ScraperBar(changes: Trigger) -> impl IntoView {
    let (session, parameters) = (Session::get(), use_query_map());
    let number =
        move |name: &'static str| Memo::new(move |_| parameters.read().get(name)?.parse::<i64>().ok());
    let (scraper, parent) = (number("id_scraper"), number("id_parent"));
    let (draft, loading, publishing) =
        (RwSignal::new(None::<Draft>), Request::reporting(), Request::reporting());
    Effect::new(move || {
        changes.track();
        session.late_saves.track();
        if let Some(id) = scraper.get() {
            loading.send(load_draft(id), move |loaded| draft.set(Some(loaded)));
        }
    });
    let review = RwSignal::new(None);
    let dialog = move || {
        let (id, revision, found) = review.get()?;
        Some(
            view! { <PublishDialog id revision review=found on_published=move |_| changes.notify() on_close=move || review.set(None) /> },
        )
    };
    let bar = move || {
        let Draft { id, revision, publication, scraper } =
            draft.get().filter(|draft| Some(draft.id) == scraper.get())?;
        let step = |to: ActionId, title: &str| {
            let is_here = parent.get() == Some(to);
            view! { <li><a href=actions_path(id, to) aria-current=is_here.then_some("location")>{title.to_owned()}</a></li> }
        };
        let ancestors = tree::path(&scraper.actions, parent.get().unwrap_or(0));
        let all = view! { <li><a href=TableId::Actions.table().path>"All scrapers"</a></li> };
        let steps: Vec<_> = [step(0, &scraper.name)]
            .into_iter()
            .chain(ancestors.iter().map(|action| step(action.id, action.title())))
            .collect();
        let send =
            move |_| publishing.send(review_draft(id), move |found| review.set(Some((id, revision, found))));
        let publish_button = view! { <button class="button" disabled=!publication.has_changes on:click=send>"Publish"</button> };
        Some(view! {
            <nav aria-label="Place in the tree"><ol class="breadcrumb">{all}{steps}</ol></nav>
            <PublicationBadge publication />
            <span class="spacer"></span>
            <a class="button" href=editor_path(id)>"Open in the editor"</a>
            {session.is(Role::Editor).then_some(publish_button)}
        })
    };
    view! { <div class="scraper-bar" hidden=move || scraper.get().is_none()>{bar}</div>{dialog} }
}
