//! The selected action's form. It shows only the fields that apply.

use leptos::prelude::*;
use trowel_model::{
    Action, ActionId, ActionKind, Choice, ChoiceLabel, Condition, DataType, Fact, Field, SelectorType,
};

use super::commands::focus_selected_row;
use super::modifiers::Modifiers;
use super::state::Editor;
use crate::ui::{Checkbox, EmptyState, Glyph, Labelled, Select, TextInput, options_of};

#[component]
pub fn ActionForm(editor: Editor) -> impl IntoView {
    let content = move || {
        match editor.selected.get() {
        Some(id) => view! { <Fields editor id /> }.into_any(),
        None => view! { <EmptyState glyph=Glyph::Pencil title="No action selected" text="Select one in the tree to change it. What you add now goes at the top level." /> }.into_any(),
    }
    };
    view! {
        <section class="pane form-pane" aria-label="Selected action">
            <header class="pane-header">
                <h2>"Selected action"</h2>
                <span class="spacer"></span>
                <span class="faint">{move || editor.selected.get().map(|id| format!("ID {id}"))}</span>
            </header>
            <div class="pane-body">{content}</div>
        </section>
    }
}

#[derive(Clone, Copy)]
struct Form {
    editor: Editor,
    id: ActionId,
    action: Memo<Action>,
}

#[component]
fn Fields(editor: Editor, id: ActionId) -> impl IntoView {
    let form = Form { editor, id, action: Memo::new(move |_| editor.action(id).unwrap_or_default()) };
    let select = move |field, empty, choices: &'static [ChoiceLabel]| {
        form.field(field, move || form.select(field, empty, choices))
    };
    let text = move |field, kind, is_code| form.field(field, move || form.text(field, kind, is_code));
    let is_fact = Memo::new(move |_| form.action.read().rule.data_type == Some(DataType::Page));
    let attribute = move || match is_fact.get() {
        true => form.select(Field::DataAttribute, Some("Choose…"), Fact::LABELS),
        false => form.text(Field::DataAttribute, "text", true),
    };
    let required = move || {
        let checked = Signal::derive(move || form.action.read().rule.is_required);
        let set = move |checked: bool| editor.type_in(id, Field::IsRequired, u8::from(checked).to_string());
        view! { <Checkbox label="Required: no match is an error" checked on_input=set /> {form.conflict(Field::IsRequired, true)} }.into_any()
    };
    view! {
        <fieldset class="action-form" disabled=!editor.can_write on:focusout=move |_| _ = (!editor.draft.is_disposed()).then(|| editor.saver().flush())
            on:keydown=|event| _ = (event.key() == "Escape").then(focus_selected_row)>
            <div class="pair">
                {select(Field::Action, None, ActionKind::LABELS)}
                {select(Field::SelectorType, None, SelectorType::LABELS)}
            </div>
            {text(Field::Selector, "wrapped", true)}
            <div class="pair">
                {text(Field::DataKey, "text", true)}
                {text(Field::ContainerName, "text", false)}
                {select(Field::DataType, Some("Container"), DataType::LABELS)}
            </div>
            {form.field(Field::DataAttribute, move || attribute.into_any())}
            {text(Field::Input, "wrapped", true)}
            {text(Field::Repeat, "text", false)}
            {form.if_it_applies(Field::IsRequired, required)}
            {form.if_it_applies(Field::Modifiers, move || view! {
                <div class="form-section">
                    {text(Field::DataRegexp, "wrapped", true)}
                    <Modifiers editor id modifiers=Memo::new(move |_| form.action.read().rule.modifiers.clone()) />
                    {form.conflict(Field::Modifiers, false)}
                </div>
            }.into_any())}
            <div class="form-section">
                <div class="pair">
                    {select(Field::ConditionType, Some("Always run"), Condition::LABELS)}
                    {text(Field::ConditionValue, "text", false)}
                </div>
                {text(Field::Note, "lines", false)}
            </div>
        </fieldset>
    }
}

fn control_id(field: Field) -> String {
    format!("action-{field}")
}

impl Form {
    fn if_it_applies(self, field: Field, show: impl Fn() -> AnyView + Send + Sync + 'static) -> AnyView {
        let applies = Memo::new(move |_| field.applies_to(&self.action.read()));
        (move || applies.get().then(|| untrack(&show))).into_any()
    }

    fn field(self, field: Field, control: impl Fn() -> AnyView + Copy + Send + Sync + 'static) -> AnyView {
        self.if_it_applies(field, move || {
            let hint = Signal::derive(move || hint(field, &self.action.read()));
            let error = Signal::derive(move || self.editor.error(self.id, field));
            view! {
                <Labelled id=control_id(field) label=field.label() hint error>{control()}{self.conflict(field, false)}</Labelled>
            }
            .into_any()
        })
    }

    fn value(self, field: Field) -> Signal<String> {
        Memo::new(move |_| self.editor.text(self.id, field)).into()
    }

    fn select(self, field: Field, empty: Option<&str>, choices: &[ChoiceLabel]) -> AnyView {
        let set = move |text| self.editor.type_in(self.id, field, text);
        view! { <Select id=control_id(field) options=options_of(empty, choices) value=self.value(field) on_input=set /> }.into_any()
    }

    fn text(self, field: Field, kind: &'static str, is_code: bool) -> AnyView {
        let set = move |text| self.editor.type_in(self.id, field, text);
        let placeholder = Signal::derive(move || example(field, &self.action.read()));
        view! { <TextInput id=control_id(field) value=self.value(field) on_input=set kind is_code placeholder /> }.into_any()
    }

    /// The two ways out, when someone else changed the field first.
    fn conflict(self, field: Field, says_why: bool) -> AnyView {
        let has_conflict = Memo::new(move |_| self.editor.has_conflict(self.id, field));
        let choice = move |label: &'static str, keeps_typed| {
            view! { <button class="button small" on:click=move |_| self.editor.saver().resolve(self.id, field, keeps_typed)>{label}</button> }
        };
        let why = move || says_why.then(|| self.editor.error(self.id, field));
        (move || has_conflict.get().then(|| view! { <div class="buttons conflict">{why}{choice("Keep mine", true)}{choice("Use theirs", false)}</div> })).into_any()
    }
}

fn example(field: Field, action: &Action) -> &'static str {
    match (field, action.rule.selector_type) {
        (Field::Selector, SelectorType::Css) => "e.g. h2 a",
        (Field::Selector, SelectorType::Xpath) => "e.g. .//h2/a",
        (Field::Selector, SelectorType::Regexp) => "e.g. sku=(\\d+)",
        (Field::Selector, SelectorType::JsonPath) => "e.g. $.items[*]",
        (Field::Selector, SelectorType::JsonLd) => "e.g. Recipe",
        (Field::DataRegexp, _) => "Keep a part, e.g. (\\d+) left",
        (Field::DataAttribute, _) if action.rule.data_type != Some(DataType::Attr) => {
            "The link, or else the image"
        }
        _ => "",
    }
}

fn hint(field: Field, action: &Action) -> &'static str {
    let rule = &action.rule;
    match (field, rule.action) {
        (Field::Selector, _) if rule.selector.is_empty() => {
            "Left empty, it means the parent's match, or the whole page."
        }
        (
            Field::Action,
            ActionKind::Click | ActionKind::Type | ActionKind::ScrollTo | ActionKind::ScrollBottom,
        ) => "A saved page does not react to this.",
        (Field::Action, ActionKind::Follow) => "On a saved page it is skipped.",
        (Field::Action, ActionKind::Paginate) => "The preview covers one page.",
        (Field::DataKey, _) if rule.data_key.is_empty() => {
            "With no key, it counts only as the one child of a list."
        }
        (Field::DataType, _) if action.is_container() && rule.data_type.is_some() => {
            "With children, it writes nothing itself."
        }
        (Field::Input, ActionKind::Type) => "The text to type, or the option to pick.",
        (Field::Input, _) => "An address with {{value}} in it. Left empty, the match's link.",
        (Field::Repeat, ActionKind::Paginate) => "The number of pages.",
        (Field::Repeat, _) => "The number of times, while the page grows.",
        _ => "",
    }
}
