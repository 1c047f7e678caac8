//! Loading, empty and error states.

use leptos::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;
use trowel_model::Failure;
use trowel_model::grid::TableId;

use super::{Glyph, Icon, sentence};
use crate::api::ApiResult;

#[component]
pub fn Alert(#[prop(into)] message: Signal<Option<String>>) -> impl IntoView {
    move || {
        let message = message.get()?;
        Some(view! { <p class="alert" role="alert"><Icon glyph=Glyph::Warning /><span>{message}</span></p> })
    }
}

#[component]
pub fn EmptyState(
    glyph: Glyph,
    #[prop(into)] title: String,
    #[prop(into)] text: String,
    #[prop(optional)] children: Option<Children>,
) -> impl IntoView {
    view! {
        <div class="empty">
            <Icon glyph />
            <p class="empty-title">{title}</p>
            <p>{text}</p>
            {children.map(|buttons| view! { <div class="buttons">{buttons()}</div> })}
        </div>
    }
}

/// Shows what a page starts from, once `load` has it. The page keeps it up to date from there.
pub fn loaded<T, Loading, View>(
    load: impl Fn() -> Loading + Send + Sync + 'static,
    show: impl Fn(T) -> View + Copy + Send + Sync + 'static,
) -> impl IntoView
where
    T: Clone + Serialize + DeserializeOwned + Send + Sync + 'static,
    Loading: Future<Output = ApiResult<T>> + Send + 'static,
    View: IntoView + 'static,
{
    let first = Resource::new(|| (), move |()| untrack(&load));
    let content = move || {
        Suspend::new(async move {
            let result = first.await;
            untrack(|| match result {
                Ok(value) => show(value).into_any(),
                Err(error) => view! { <LoadFailure failure=error.0 /> }.into_any(),
            })
        })
    };
    view! { <Transition fallback=|| view! { <p class="loading" role="status">"Loading…"</p> }>{content}</Transition> }
}

#[component]
fn LoadFailure(failure: Failure) -> impl IntoView {
    let (title, link, target) = match failure {
        Failure::NotFound(_) => ("Not found", "Go to the scrapers", TableId::Scrapers.table().path),
        Failure::Forbidden(_) => ("Not allowed", "Go to the scrapers", TableId::Scrapers.table().path),
        Failure::LoggedOut => ("Logged out", "Log in", ""),
        _ => ("This could not be loaded", "Try again", ""),
    };
    view! {
        <EmptyState glyph=Glyph::Warning title text=format!("{}.", sentence(&failure.to_string()))>
            <a class="button" rel="external" href=target>{link}</a>
        </EmptyState>
    }
}
