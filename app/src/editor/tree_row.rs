//! One row of the tree, and dragging it.

use leptos::ev::{DragEvent, MouseEvent};
use leptos::prelude::*;
use trowel_model::{Action, ActionId, ActionKind, Choice, Place, tree};
use wasm_bindgen::JsCast;

use super::state::Editor;
use crate::ui::{Glyph, Icon, counted, sentence};

/// What a row shows.
#[derive(Clone, Default, PartialEq)]
pub struct Line {
    pub id: ActionId,
    depth: usize,
    title: String,
    kind: &'static str,
    selector: String,
    takes_children: bool,
    /// None if it has no children.
    is_open: Option<bool>,
    matches: Option<usize>,
    value: Option<String>,
    error: Option<String>,
}

impl Line {
    pub fn all_visible(editor: Editor) -> Vec<Self> {
        let (actions, collapsed) = (editor.actions.read(), editor.collapsed.read());
        let mut hidden_below = usize::MAX;
        let is_visible = |visit: &tree::Visit| {
            let is_visible = visit.depth <= hidden_below;
            if is_visible {
                hidden_below = if collapsed.contains(&visit.action.id) { visit.depth } else { usize::MAX };
            }
            is_visible
        };
        tree::walk(&actions)
            .filter(is_visible)
            .map(|visit| Self::of(editor, visit.action, visit.depth, !collapsed.contains(&visit.action.id)))
            .collect()
    }

    fn of(editor: Editor, action: &Action, depth: usize, is_open: bool) -> Self {
        let (id, rule) = (action.id, &action.rule);
        let (outcome, problem) = editor.with_preview(|preview| {
            let problem = preview.problems.iter().find(|problem| problem.action == Some(id));
            (
                preview.outcomes.iter().find(|outcome| outcome.id == id).cloned(),
                problem.map(|problem| problem.message.clone()),
            )
        });
        let is_unsaved =
            editor.typed.read().iter().any(|typed| typed.action == id && typed.refusal.is_some());
        let kind = match rule.data_type {
            _ if rule.action != ActionKind::Get => rule.action.label(),
            Some(data_type) if !action.is_container() => data_type.label(),
            _ => "Container",
        };
        let skipped = outcome
            .as_ref()
            .is_some_and(|outcome| outcome.skipped)
            .then(|| "Skipped: the condition is false".into());
        Self {
            id,
            depth,
            title: action.title().into(),
            kind: if kind == action.title() { "" } else { kind },
            selector: rule.selector.clone(),
            takes_children: action.takes_children(),
            is_open: (!action.child.is_empty()).then_some(is_open),
            matches: outcome.as_ref().map(|outcome| outcome.matches),
            value: skipped.or_else(|| outcome.as_ref()?.first_value.clone()),
            error: is_unsaved.then(|| "a change is not saved".into()).or(problem).or_else(|| outcome?.error),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Zone {
    Before,
    Inside,
    After,
}

/// The action that is being dragged, and the row and zone that it is over.
#[derive(Clone, Copy, Default)]
pub struct Drag {
    dragged: RwSignal<Option<ActionId>>,
    target: RwSignal<Option<(Option<ActionId>, Zone)>>,
}

impl Drag {
    pub fn over(self, event: &DragEvent, row: Option<ActionId>, zone: Zone) {
        if self.dragged.get_untracked().is_some() {
            event.prevent_default();
            if self.target.get_untracked() != Some((row, zone)) {
                self.target.set(Some((row, zone)));
            }
        }
    }

    pub fn zone_at(self, row: Option<ActionId>) -> Option<&'static str> {
        self.target
            .get()
            .filter(|(target, _)| *target == row)
            .map(|(_, zone)| ["before", "inside", "after"][zone as usize])
    }

    pub fn finish(self) -> Option<ActionId> {
        self.target.set(None);
        self.dragged.write().take()
    }
}

/// The middle of a row that takes children means inside it.
fn zone_under(event: &DragEvent, takes_children: bool) -> Option<Zone> {
    let row = event.current_target()?.unchecked_into::<web_sys::Element>().get_bounding_client_rect();
    Some(match (f64::from(event.client_y()) - row.top()) / row.height() {
        0.25..0.75 if takes_children => Zone::Inside,
        ..0.5 => Zone::Before,
        _ => Zone::After,
    })
}

#[component]
pub fn TreeRow(editor: Editor, drag: Drag, line: Memo<Line>) -> impl IntoView {
    let id = line.read_untracked().id;
    let is_selected = Memo::new(move |_| editor.selected.get() == Some(id));
    let start = move |event: DragEvent| {
        let _firefox_needs_some_data =
            event.data_transfer().map(|transfer| transfer.set_data("application/x-trowel-action", ""));
        drag.dragged.set(Some(id));
    };
    let zone = move |event: &DragEvent| {
        let is_within_dragged = tree::path(&editor.actions.read_untracked(), id)
            .iter()
            .any(|action| Some(action.id) == drag.dragged.get_untracked());
        zone_under(event, line.read_untracked().takes_children).filter(|_| !is_within_dragged)
    };
    let over = move |event: DragEvent| match zone(&event) {
        Some(zone) => drag.over(&event, Some(id), zone),
        None => drag.target.set(None),
    };
    let drop = move |event: DragEvent| {
        event.prevent_default();
        let (Some(zone), Some(dragged)) = (zone(&event), drag.finish()) else { return };
        let place = move |actions: &[Action]| match zone {
            Zone::Before => Place::before(actions, id),
            Zone::Inside => Some(Place::end_of(Some(id))),
            Zone::After => Place::after(actions, id),
        };
        editor.move_to(dragged, place, true);
    };
    let toggle = move |_: MouseEvent| {
        editor.collapsed.update(|collapsed| _ = collapsed.remove(&id) || collapsed.insert(id))
    };
    let content = move || {
        let Line { title, kind, selector, matches, value, error, .. } = line.get();
        let detail = match (error, value) {
            (Some(error), _) => Some(
                view! { <span class="tree-detail error" title=error.clone()>{sentence(&error)}</span> }
                    .into_any(),
            ),
            (None, value) => value.map(|value| view! { <span class="tree-detail">{value}</span> }.into_any()),
        };
        view! {
            <span class="tree-name"><b>{title}</b><small>{kind}</small><code>{selector}</code></span>
            {matches.map(|count| view! { <span class="count" class:none=count == 0 title=counted(count, "match")>{count}</span> })}
            {detail}
        }
    };
    let is_open = Memo::new(move |_| line.read().is_open);
    let twisty = move || {
        is_open.get().map(|is_open| view! { <Icon glyph=if is_open { Glyph::Down } else { Glyph::Right } /> })
    };
    view! {
        <li class="tree-row" role="treeitem" data-id=id draggable=editor.can_write.to_string()
            style=move || format!("--depth: {}", line.read().depth) {..leptos::attr::custom::custom_attribute("aria-level", move || line.read().depth + 2)}
            aria-selected=move || is_selected.get().to_string() aria-expanded=move || is_open.get().map(|is_open| is_open.to_string())
            tabindex=move || if is_selected.get() { "0" } else { "-1" } data-drop=move || drag.zone_at(Some(id))
            class:dragged=move || drag.dragged.get() == Some(id) on:click=move |_| editor.select(Some(id))
            on:dragstart=start on:dragenter=over on:dragover=over on:drop=drop on:dragend=move |_| _ = drag.finish()>
            <span class="twisty" on:click=toggle>{twisty}</span>
            {content}
        </li>
    }
}
