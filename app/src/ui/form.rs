//! Form controls. Each is tied by `id` to the label, hint and error of its [`Labelled`].

use leptos::prelude::*;
use trowel_model::ChoiceLabel;

/// `children` must hold one control with this `id`.
#[component]
pub fn Labelled(
    #[prop(into)] id: String,
    #[prop(into)] label: Signal<String>,
    #[prop(into, optional)] hint: Signal<&'static str>,
    #[prop(into, optional)] error: Signal<Option<String>>,
    children: Children,
) -> impl IntoView {
    let has_error = move || error.read().is_some();
    view! {
        <div class="field" class:invalid=has_error>
            <label for=id.clone()>{label}</label>
            {children()}
            <p id=format!("{id}-message") class="field-message" aria-live="polite">
                {move || error.get().or_else(|| Some(hint.get().to_owned()).filter(|hint| !hint.is_empty()))}
            </p>
        </div>
    }
}

#[component]
pub fn TextInput(
    #[prop(into)] id: String,
    #[prop(into)] value: Signal<String>,
    #[prop(into)] on_input: Callback<String>,
    /// An `<input>` type, or `lines` for text that can have line breaks, or `wrapped` for one long line.
    #[prop(default = "text")]
    kind: &'static str,
    #[prop(optional)] is_code: bool,
    #[prop(into, optional)] placeholder: Signal<&'static str>,
) -> impl IntoView {
    let message = format!("{id}-message");
    let changed = move |event| on_input.run(event_target_value(&event));
    if matches!(kind, "lines" | "wrapped") {
        let keep_one_line = move |event: leptos::ev::KeyboardEvent| {
            if kind == "wrapped" && event.key() == "Enter" {
                event.prevent_default();
            }
        };
        return view! {
            <textarea id=id class:code=is_code rows="1" aria-describedby=message placeholder=placeholder
                spellcheck=(!is_code).to_string() prop:value=value on:input=changed on:keydown=keep_one_line></textarea>
        }
        .into_any();
    }
    let autocomplete = if kind == "password" { "new-password" } else { "off" };
    view! {
        <input id=id type=kind class:code=is_code aria-describedby=message placeholder=placeholder spellcheck="false"
            autocomplete=autocomplete prop:value=value on:input=changed />
    }
    .into_any()
}

/// Names and labels for a [`Select`], after an empty choice if that has a label.
pub fn options_of(empty: Option<&str>, choices: &[ChoiceLabel]) -> Vec<(String, String)> {
    empty
        .map(|label| ("", label))
        .iter()
        .chain(choices)
        .map(|&(name, label)| (name.into(), label.into()))
        .collect()
}

#[component]
pub fn Select(
    #[prop(into, optional)] id: Option<String>,
    #[prop(into)] options: Signal<Vec<(String, String)>>,
    #[prop(into)] value: Signal<String>,
    #[prop(into)] on_input: Callback<String>,
) -> impl IntoView {
    let option = move |(name, label): (String, String)| {
        let own = name.clone();
        let is_chosen = Signal::derive(move || *value.read() == own);
        view! { <option value=name selected=is_chosen.get_untracked() prop:selected=is_chosen>{label}</option> }
    };
    let message = id.as_ref().map(|id| format!("{id}-message"));
    view! {
        <select id=id aria-describedby=message on:change=move |event| on_input.run(event_target_value(&event))>
            <For each=move || options.get() key=Clone::clone children=option />
        </select>
    }
}

#[component]
pub fn Checkbox(
    label: &'static str,
    #[prop(into)] checked: Signal<bool>,
    #[prop(into)] on_input: Callback<bool>,
) -> impl IntoView {
    view! {
        <label class="checkbox">
            <input type="checkbox" prop:checked=checked on:change=move |event| on_input.run(event_target_checked(&event)) />
            {label}
        </label>
    }
}
