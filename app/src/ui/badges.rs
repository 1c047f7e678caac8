use leptos::prelude::*;
use trowel_model::Publication;

/// As the grids' `publication` column has it.
fn publication_name(publication: Publication) -> &'static str {
    match publication {
        Publication { version: None, .. } => "draft",
        Publication { has_changes: true, .. } => "changed",
        Publication { has_changes: false, .. } => "published",
    }
}

#[component]
pub fn PublicationBadge(#[prop(into)] publication: Signal<Publication>) -> impl IntoView {
    let text = move || match publication.get() {
        Publication { version: None, .. } => "Never published".into(),
        Publication { version: Some(version), has_changes: true } => {
            format!("Unpublished changes since version {version}")
        }
        Publication { version: Some(version), has_changes: false } => format!("Published, version {version}"),
    };
    view! { <span class="badge" data-value=move || publication_name(publication.get())>{text}</span> }
}
