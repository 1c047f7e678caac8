//! The tree pane: its buttons, its rows and its keys.

use std::collections::HashMap;

use leptos::ev::KeyboardEvent;
use leptos::prelude::*;
use trowel_model::{ActionId, Children, DataType, Place, Rule, tree};

use super::commands::{Nudge, focus_selected_row};
use super::state::{Editor, Open};
use super::tree_row::{Drag, Line, TreeRow, Zone};
use crate::ui::{EmptyState, Glyph, Icon, IconButton, focus_soon};

#[component]
pub fn Tree(editor: Editor) -> impl IntoView {
    let visible = Memo::new(move |_| Line::all_visible(editor));
    let order = Memo::new(move |_| visible.read().iter().map(|line| line.id).collect::<Vec<_>>());
    let lines = Memo::new(move |_| {
        visible.read().iter().map(|line| (line.id, line.clone())).collect::<HashMap<_, _>>()
    });
    let drag = Drag::default();
    let is_top = move || editor.selected.get().is_none();
    let drop_on_top = move |_| {
        if let Some(id) = drag.finish() {
            editor.move_to(id, |_| Some(Place::end_of(None)), true);
        }
    };
    view! {
        <section class="pane tree-pane" aria-label="Actions">
            <header class="pane-header">
                <h2>"Actions"</h2>
                <span class="spacer"></span>
                {editor.can_write.then(|| view! {
                    <input class="unseen" node_ref=editor.early_keys tabindex="-1" aria-label="Selector of the action that is being added" />
                    <button class="button small" aria-label="Add a field" title="Add a field (F)" on:click=move |_| editor.add(DataType::CleanText)>
                        <Icon glyph=Glyph::Plus />"Field"
                    </button>
                    <button class="button small" aria-label="Add a list" title="Add a list (L)" on:click=move |_| editor.add(DataType::Array)>
                        <Icon glyph=Glyph::Plus />"List"
                    </button>
                })}
            </header>
            <div class="pane-body">
                <ul class="tree" role="tree" aria-label="Action tree" on:keydown=move |event| on_key(editor, &order.get_untracked(), &event)>
                    <li class="tree-row top" role="treeitem" {..leptos::attr::custom::custom_attribute("aria-level", 1)} aria-selected=move || is_top().to_string()
                        tabindex=move || if is_top() { "0" } else { "-1" } data-drop=move || drag.zone_at(None)
                        on:click=move |_| editor.select(None) on:dragover=move |event| drag.over(&event, None, Zone::Inside) on:drop=drop_on_top>
                        <Icon glyph=Glyph::Page />"Whole page"
                    </li>
                    <For each=move || order.get() key=|id| *id let:id>
                        <TreeRow editor drag line=Memo::new(move |_| lines.read().get(&id).cloned().unwrap_or_default()) />
                    </For>
                </ul>
                <Show when=move || order.read().is_empty()>
                    <EmptyState glyph=Glyph::Plus title="No actions yet"
                        text="A field reads one value. A list gives one item for each match, with the fields inside it." />
                </Show>
            </div>
            {editor.can_write.then(|| view! { <TreeButtons editor /> })}
        </section>
    }
}

#[component]
fn TreeButtons(editor: Editor) -> impl IntoView {
    let has_none = Signal::derive(move || editor.selected.get().is_none());
    let on_selected =
        move |command: fn(Editor, ActionId)| move || _ = editor.selected.get().map(|id| command(editor, id));
    let nudge_button = move |glyph, label: &'static str, nudge: Nudge| {
        let is_stuck = Signal::derive(move || {
            editor.selected.get().and_then(|id| nudge.place(&editor.actions.read(), id)).is_none()
        });
        let press = move || {
            _ = editor
                .selected
                .get()
                .map(|id| editor.move_to(id, move |actions| nudge.place(actions, id), false))
        };
        view! { <IconButton glyph label disabled=is_stuck on_press=press /> }
    };
    view! {
        <footer class="pane-footer" role="group" aria-label="With the selected action">
            {nudge_button(Glyph::MoveUp, "Move up (Alt+↑)", Nudge::Up)}
            {nudge_button(Glyph::MoveDown, "Move down (Alt+↓)", Nudge::Down)}
            {nudge_button(Glyph::MoveLeft, "Move out of its parent (Alt+←)", Nudge::Out)}
            {nudge_button(Glyph::MoveRight, "Move into the action above (Alt+→)", Nudge::In)}
            <span class="spacer"></span>
            <IconButton glyph=Glyph::Copy label="Duplicate (D)" disabled=has_none on_press=on_selected(Editor::duplicate) />
            <IconButton glyph=Glyph::Send label="Copy to another scraper" disabled=has_none
                on_press=on_selected(|editor, id| editor.after_saving(move || editor.open.set(Some(Open::CopyTo(id))))) />
            <IconButton glyph=Glyph::Trash label="Remove (Delete)" disabled=has_none on_press=on_selected(ask_to_remove) />
        </footer>
    }
}

/// An action that has only just been added goes without a question.
fn ask_to_remove(editor: Editor, id: ActionId) {
    let blank = |rule: &Rule| Rule {
        data_key: rule.data_key.clone(),
        data_type: Some(DataType::CleanText),
        ..Rule::default()
    };
    match untrack(|| editor.action(id)) {
        Some(action) if action.child.is_empty() && action.rule == blank(&action.rule) => {
            editor.remove(id, Children::Drop)
        }
        _ => editor.open.set(Some(Open::Remove(id))),
    }
}

fn on_key(editor: Editor, order: &[ActionId], event: &KeyboardEvent) {
    if event.ctrl_key() || event.meta_key() {
        return;
    }
    let selected = editor.selected.get_untracked();
    let position = order.iter().position(|&id| Some(id) == selected);
    let next = order.get(position.map_or(0, |position| position + 1)).copied().or(selected);
    let actions = editor.actions.get_untracked();
    let visit = selected.and_then(|id| tree::find(&actions, id));
    let has_children = visit.is_some_and(|visit| !visit.action.child.is_empty());
    let is_open = has_children && selected.is_some_and(|id| !editor.collapsed.read_untracked().contains(&id));
    let go = |id| {
        editor.select(id);
        focus_selected_row();
    };
    let nudge = |id, nudge: Nudge| editor.move_to(id, move |actions| nudge.place(actions, id), true);
    match (event.key().as_str(), event.alt_key(), selected) {
        ("ArrowUp", true, Some(id)) => nudge(id, Nudge::Up),
        ("ArrowDown", true, Some(id)) => nudge(id, Nudge::Down),
        ("ArrowLeft", true, Some(id)) => nudge(id, Nudge::Out),
        ("ArrowRight", true, Some(id)) => nudge(id, Nudge::In),
        (_, true, _) => return,
        ("ArrowUp", ..) => {
            go(position.and_then(|position| position.checked_sub(1)).map(|position| order[position]))
        }
        ("ArrowDown", ..) => go(next),
        ("Home", ..) => go(None),
        ("End", ..) => go(order.last().copied()),
        ("ArrowLeft", _, Some(id)) if is_open => _ = editor.collapsed.write().insert(id),
        ("ArrowLeft", ..) => go(visit.and_then(|visit| visit.parent)),
        ("ArrowRight", _, Some(id)) if !is_open => _ = editor.collapsed.write().remove(&id),
        ("ArrowRight", ..) => go(next),
        ("Enter", _, Some(_)) => focus_soon("#action-selector"),
        ("f", ..) => editor.add(DataType::CleanText),
        ("l", ..) => editor.add(DataType::Array),
        ("d", _, Some(id)) => editor.duplicate(id),
        ("Delete" | "Backspace", _, Some(id)) if editor.can_write => ask_to_remove(editor, id),
        _ => return,
    }
    event.prevent_default();
}
