//! Writing rules by clicking in the sample page.

use leptos::prelude::*;
use leptos::task::spawn_local;
use trowel_model::{
    Action, ActionId, Children, DataType, Edit, Field, Pick, PickRequest, Picked, Place, Rule, tree,
    unused_key,
};

use super::state::Editor;
use crate::api::preview::pick_element;
use crate::ui::{Glyph, IconButton};

/// The field that the last click made, which can still be moved to another element.
#[derive(Clone, PartialEq)]
struct Fresh {
    action: ActionId,
    node: u32,
    as_text: bool,
    path: Vec<(u32, String)>,
    first_child: Option<u32>,
    alike: usize,
    is_link: bool,
}

impl Fresh {
    /// Of its element in the path.
    fn position(&self) -> usize {
        self.path.iter().position(|(step, _)| *step == self.node).unwrap_or(0)
    }
}

/// The clicks that have included and excluded items of a list.
#[derive(Clone, PartialEq)]
struct Refining {
    list: ActionId,
    included: Vec<u32>,
    excluded: Vec<u32>,
}

#[derive(Clone, Copy)]
pub struct Picker {
    pub editor: Editor,
    fresh: RwSignal<Option<Fresh>>,
    refining: RwSignal<Option<Refining>>,
}

impl Picker {
    pub fn new(editor: Editor) -> Self {
        let picker = Self { editor, fresh: RwSignal::new(None), refining: RwSignal::new(None) };
        // Node ids belong to one sample.
        Effect::watch(
            move || editor.sample.get(),
            move |_, _, _| _ = (picker.fresh.set(None), picker.refining.set(None)),
            false,
        );
        picker
    }

    fn fresh(self) -> Option<Fresh> {
        self.fresh.get().filter(|fresh| self.editor.selected.get() == Some(fresh.action))
    }

    fn refining(self) -> Option<Refining> {
        self.refining.get().filter(|refining| self.editor.selected.get() == Some(refining.list))
    }

    /// `is_matched` says whether the element lies in a match of the selected action.
    pub fn click(self, node: u32, is_matched: bool) {
        let Some(mut refining) = untrack(|| self.refining()) else {
            return self.ask(Pick::Field { node, as_text: false, replaces: None });
        };
        let Refining { list, included, excluded } = &mut refining;
        let (chosen, other) =
            if is_matched { (&mut *excluded, &mut *included) } else { (&mut *included, &mut *excluded) };
        other.retain(|&earlier| earlier != node);
        chosen.push(node);
        self.ask(Pick::Items { list: *list, included: included.clone(), excluded: excluded.clone() });
        self.refining.set(Some(refining));
    }

    /// Moves the fresh field to its element's parent or child. False if the key is not for that.
    pub fn on_key(self, key: &str) -> bool {
        let Some(fresh) = untrack(|| self.fresh()) else { return false };
        let position = fresh.position();
        let at = |position: Option<usize>| Some(fresh.path.get(position?)?.0);
        let target = match key {
            "ArrowUp" | "ArrowLeft" => at(position.checked_sub(1)),
            "ArrowDown" | "ArrowRight" => at(Some(position + 1)).or(fresh.first_child),
            _ => return false,
        };
        target.inspect(|&node| self.retarget(fresh.action, node, fresh.as_text));
        true
    }

    fn retarget(self, action: ActionId, node: u32, as_text: bool) {
        self.ask(Pick::Field { node, as_text, replaces: Some(action) });
    }

    /// Every answer counts, so that quick clicks each add their field.
    fn ask(self, pick: Pick) {
        let editor = self.editor;
        let Some(sample) = editor.sample.get_untracked() else { return };
        let request = PickRequest { sample, actions: editor.actions.get_untracked(), pick: pick.clone() };
        spawn_local(async move {
            match pick_element(request).await {
                _ if editor.draft.is_disposed() => {}
                Ok(Some(picked)) => self.apply(pick, picked),
                Ok(None) => editor.session.warn("No selector fits that element."),
                Err(error) => editor.session.report(&error.0),
            }
        });
    }

    fn apply(self, asked: Pick, picked: Picked) {
        let editor = self.editor;
        match (asked, picked) {
            (_, Picked::Known { action, row }) => editor.select_row(action, row),
            _ if !editor.can_write => {}
            (
                Pick::Field { node, as_text, replaces },
                Picked::Field { parent, rule, path, first_child, alike, is_link },
            ) => {
                // After a step up, the way back down stays in the breadcrumb.
                let earlier = self
                    .fresh
                    .get_untracked()
                    .map(|fresh| fresh.path)
                    .filter(|path| replaces.is_some() && path.iter().any(|(step, _)| *step == node));
                let fresh = Fresh {
                    action: 0,
                    node,
                    as_text,
                    path: earlier.unwrap_or(path),
                    first_child,
                    alike,
                    is_link,
                };
                let remember = move |action| self.fresh.set(Some(Fresh { action, ..fresh.clone() }));
                match replaces {
                    Some(id) => {
                        self.rewrite(id, &rule);
                        remember(id);
                    }
                    None => self.add(parent, Action::new(*rule), remember),
                }
            }
            (Pick::List { replaces, .. }, Picked::List { parent, action }) => {
                editor.edit(
                    move |_| Some(Edit::Remove { ids: vec![replaces?], children: Children::Drop }),
                    |_| {},
                );
                self.add(parent, *action, |_| {});
            }
            (Pick::Items { list, .. }, Picked::Selector(selector)) => {
                editor.type_in(list, Field::Selector, selector)
            }
            _ => {}
        }
    }

    fn rewrite(self, id: ActionId, rule: &Rule) {
        for field in
            [Field::Selector, Field::DataKey, Field::DataType, Field::DataAttribute, Field::Modifiers]
        {
            self.editor.type_in(id, field, rule.text(field));
        }
    }

    fn add(self, parent: Option<ActionId>, action: Action, then: impl Fn(ActionId) + Send + Sync + 'static) {
        let make = move |actions: &[Action]| {
            let mut action = action.clone();
            action.rule.data_key = unused_key(tree::children(actions, parent), &action.rule.data_key);
            Some(Edit::Add { place: Place::end_of(parent), action: action.into() })
        };
        self.editor.edit(make, move |added| {
            self.editor.select(added);
            added.inspect(|&id| then(id));
        });
    }
}

/// Below the page: what a click does now, and how to change the last one.
#[component]
pub fn PickBar(picker: Picker) -> impl IntoView {
    let editor = picker.editor;
    let list = Memo::new(move |_| {
        editor.selected.get().filter(|&id| {
            editor.action(id).is_some_and(|action| action.rule.data_type == Some(DataType::Array))
        })
    });
    let (fresh, is_refining) =
        (Memo::new(move |_| picker.fresh()), Memo::new(move |_| picker.refining().is_some()));
    let toggle = move |_| {
        picker.refining.set(list.get().filter(|_| !is_refining.get()).map(|list| Refining {
            list,
            included: Vec::new(),
            excluded: Vec::new(),
        }))
    };
    let content = move || {
        match fresh.get() {
        Some(fresh) => view! { <FreshField picker fresh /> }.into_any(),
        None => view! {
            <span class="faint spacer">
                {move || if is_refining.get() { "Click an outlined item to exclude it, or another to include it." } else { "Click a value in the page to add it." }}
            </span>
            <button class="button small" hidden=move || list.get().is_none() aria-pressed=move || is_refining.get().to_string() on:click=toggle>
                "Include or exclude items"
            </button>
        }
        .into_any(),
    }
    };
    view! {
        <footer class="pane-footer pick-bar" role="group" aria-label="Picking" on:keydown=move |event| _ = picker.on_key(&event.key()).then(|| event.prevent_default())>
            {content}
        </footer>
    }
}

#[component]
fn FreshField(picker: Picker, fresh: Fresh) -> impl IntoView {
    const STEPS_SHOWN: usize = 4;
    let Fresh { action, node, as_text, alike, is_link, .. } = fresh;
    let position = fresh.position();
    let steps: Vec<_> = fresh
        .path
        .iter()
        .skip(fresh.path.len().saturating_sub(STEPS_SHOWN).min(position.saturating_sub(1)))
        .take(STEPS_SHOWN)
        .cloned()
        .collect();
    let retarget = move |node, as_text| picker.retarget(action, node, as_text);
    let step = move |(to, name): (u32, String)| {
        view! { <li><button aria-current=(to == node).then_some("true") on:click=move |_| retarget(to, as_text)>{name}</button></li> }
    };
    let make_list = move |_| picker.ask(Pick::List { node, as_text, replaces: Some(action) });
    view! {
        <ol class="breadcrumb spacer" title="↑ and ↓ move to the parent and the child">{steps.into_iter().map(step).collect_view()}</ol>
        {is_link.then(|| view! {
            <button class="button small" on:click=move |_| retarget(node, !as_text)>{if as_text { "Use its address" } else { "Use its text" }}</button>
        })}
        {(alike > 1).then(|| view! { <button class="button small primary" on:click=make_list>{format!("All {alike} like it")}</button> })}
        <IconButton glyph=Glyph::Trash label="Take this field back" on_press=move || picker.editor.remove(action, Children::Drop) />
    }
}
