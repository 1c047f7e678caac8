use leptos::prelude::*;
use leptos_meta::Title;

#[component]
pub fn PageTitle(#[prop(into)] text: Signal<String>) -> impl IntoView {
    let title = move || {
        let title = format!("{} · Trowel", text.try_get().unwrap_or_default());
        // On the server, leptos_meta writes the title into the page as it is.
        if cfg!(feature = "ssr") { title.replace('&', "&amp;").replace('<', "&lt;") } else { title }
    };
    view! { <Title text=title /> }
}
