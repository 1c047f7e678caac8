//! The list of modifiers, with a sample value as it is after each.

use leptos::prelude::*;
use serde_json::{Value, json};
use trowel_model::{ActionId, Choice, DateOrder, Field, Modifier, Step, Trace};

use super::state::Editor;
use crate::ui::{Glyph, Icon, IconButton, Select, TextInput, focus_soon, options_of, sentence};

#[derive(Clone, Copy)]
struct List {
    editor: Editor,
    id: ActionId,
    modifiers: Memo<Vec<Modifier>>,
    trace: Memo<Option<Trace>>,
}

impl List {
    fn change(self, change: impl FnOnce(&mut Vec<Modifier>)) {
        let mut modifiers = self.modifiers.get_untracked();
        change(&mut modifiers);
        self.editor.type_in(
            self.id,
            Field::Modifiers,
            if modifiers.is_empty() { String::new() } else { json!(modifiers).to_string() },
        );
    }
}

#[component]
pub fn Modifiers(editor: Editor, id: ActionId, modifiers: Memo<Vec<Modifier>>) -> impl IntoView {
    let trace = Memo::new(move |_| editor.with_current_preview(|preview| preview.trace.clone()).flatten());
    let list = List { editor, id, modifiers, trace };
    let is_choosing = RwSignal::new(false);
    let choice = move |modifier: Modifier| {
        let label = modifier.label();
        let add = move |_| {
            let position = modifiers.read_untracked().len();
            list.change(|modifiers| modifiers.push(modifier.clone()));
            is_choosing.set(false);
            focus_soon(format!("[id^=modifier-{position}-], #add-modifier"));
        };
        view! { <button class="button small" on:click=add>{label}</button> }
    };
    let adder = move || {
        view! {
            <button id="add-modifier" class="button" aria-expanded=move || is_choosing.get().to_string() on:click=move |_| is_choosing.update(|is| *is = !*is)>
                <Icon glyph=Glyph::Plus />"Add a modifier"
            </button>
            <Show when=move || is_choosing.get()><div class="buttons">{Modifier::catalogue().into_iter().map(choice).collect_view()}</div></Show>
        }
    };
    let start = move || {
        let Trace { read, after_regexp, .. } = trace.get()?;
        Some(view! {
            <p class="trace"><span>"Read"</span><code>{read}</code></p>
            {after_regexp.map(|value| view! { <p class="trace"><span>"Regexp"</span><code>{value}</code></p> })}
        })
    };
    let error = move || editor.error(id, Field::Modifiers);
    view! {
        <div class="field modifiers" role="group" aria-label="Modifiers" class:invalid=move || error().is_some()>
            <p class="label">"Modifiers"</p>
            {start}
            <For each=move || 0..modifiers.read().len() key=move |&index| (index, modifiers.read_untracked()[index].op()) let:index>
                <Item list index />
            </For>
            {editor.can_write.then(adder)}
            <p class="field-message" aria-live="polite">{error}</p>
        </div>
    }
}

#[component]
fn Item(list: List, index: usize) -> impl IntoView {
    let modifier = list.modifiers.read_untracked().get(index).cloned()?;
    let label = modifier.label();
    let step = move || match list.trace.read().as_ref()?.steps.get(index)?.clone() {
        Step::Gave(value) => {
            Some(view! { <p class="trace"><span>"Gives"</span><code>{value}</code></p> }.into_any())
        }
        Step::Failed { message, readings } => {
            let choice = move |(value, modifier): (String, Modifier)| {
                let choose = move |_| list.change(|modifiers| modifiers[index] = modifier.clone());
                view! { <button class="button small" on:click=choose>{format!("Read as {value}")}</button> }
            };
            let choices = readings.into_iter().map(choice).collect_view();
            Some(
                view! { <p class="trace error">{sentence(&message)}</p><div class="buttons">{choices}</div> }
                    .into_any(),
            )
        }
    };
    let move_up = move || list.change(|modifiers| modifiers.swap(index - 1, index));
    let remove = move || {
        list.change(|modifiers| drop(modifiers.remove(index)));
        focus_soon("#add-modifier");
    };
    Some(view! {
        <div class="modifier" role="group" aria-label=label>
            <header>
                <b>{label}</b>
                <span class="spacer"></span>
                {(index > 0).then(|| view! { <IconButton glyph=Glyph::Up label=format!("Move {label} up") on_press=move_up /> })}
                <IconButton glyph=Glyph::Close label=format!("Remove {label}") on_press=remove />
            </header>
            {modifier.options().iter().map(|&key| view! { <ModifierOption list index key /> }).collect_view()}
            {step}
        </div>
    })
}

#[component]
fn ModifierOption(list: List, index: usize, key: &'static str) -> impl IntoView {
    let id = format!("modifier-{index}-{key}");
    let value = Memo::new(move |_| {
        list.modifiers
            .read()
            .get(index)
            .map(|modifier| option_text(key, &json!(modifier)[key]))
            .unwrap_or_default()
    });
    let set = move |text: String| {
        list.change(|modifiers| {
            let mut written = json!(modifiers[index]);
            written[key] = option_value(key, text);
            if let Ok(changed) = serde_json::from_value(written) {
                modifiers[index] = changed;
            }
        });
    };
    let select = |empty, choices| {
        view! { <Select id=id.clone() options=options_of(Some(empty), choices) value on_input=set /> }
            .into_any()
    };
    let control = match key {
        "decimal" => select("From the text", &[(".", "Point: 1,234.5"), (",", "Comma: 1.234,5")]),
        "order" => select("From the text", DateOrder::LABELS),
        _ => {
            let (kind, placeholder) = (
                if key == "length" { "number" } else { "text" },
                if key == "format" { "e.g. %d.%m.%Y" } else { "" },
            );
            view! { <TextInput id=id.clone() value on_input=set kind is_code=true placeholder /> }.into_any()
        }
    };
    view! { <div class="option"><label for=id>{sentence(key)}</label>{control}</div> }
}

/// A default can be a number or a flag. Text that looks like one is written in quotes.
fn option_text(key: &str, value: &Value) -> String {
    match value {
        Value::Null if key != "value" => String::new(),
        Value::String(text) if option_value(key, text.clone()) == *value => text.clone(),
        other => other.to_string(),
    }
}

fn option_value(key: &str, text: String) -> Value {
    match key {
        "length" => text.parse::<usize>().unwrap_or(0).into(),
        "decimal" | "order" | "format" if text.is_empty() => Value::Null,
        "value" => {
            let is_as_typed = |value: &Value| {
                format!("{value}") == text
                    && value.as_str().is_none_or(|inner| serde_json::from_str::<Value>(inner).is_ok())
            };
            serde_json::from_str(&text).ok().filter(is_as_typed).unwrap_or_else(|| text.into())
        }
        _ => text.into(),
    }
}
