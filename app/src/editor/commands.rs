//! What buttons, keys and drops do to the tree.

use leptos::prelude::*;
use leptos::task::spawn_local;
use trowel_model::{
    Action, ActionId, Children, DataType, Edit, Failure, Field, Place, Rule, tree, unused_key,
};
use wasm_bindgen::JsCast;

use super::saver::Job;
use super::state::{Editor, Open};
use crate::api::history::review_draft;
use crate::ui::{focus_soon, focus_then, leave_for, sentence};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Nudge {
    Up,
    Down,
    /// Out of its parent, to just after it.
    Out,
    /// Into the sibling before it.
    In,
}

impl Nudge {
    /// Where it takes an action, if it can go that way.
    pub fn place(self, actions: &[Action], id: ActionId) -> Option<Place> {
        let parent = tree::find(actions, id)?.parent;
        let siblings = tree::children(actions, parent);
        let position = siblings.iter().position(|sibling| sibling.id == id)?;
        let previous = position.checked_sub(1).map(|position| &siblings[position]);
        match self {
            Self::Up => Place::before(actions, previous?.id),
            Self::Down => Place::after(actions, siblings.get(position + 1)?.id),
            Self::Out => Place::after(actions, parent?),
            Self::In => previous
                .filter(|sibling| sibling.takes_children())
                .map(|sibling| Place::end_of(Some(sibling.id))),
        }
    }
}

pub fn focus_selected_row() {
    focus_soon(".tree [aria-selected=true]");
}

impl Editor {
    fn run(self, job: Job, then: impl Fn(Option<ActionId>) + Send + Sync + 'static) {
        self.run_or(job, then, move |failure| self.session.report(&failure));
    }

    fn run_or(
        self,
        job: Job,
        then: impl Fn(Option<ActionId>) + Send + Sync + 'static,
        failed: impl Fn(Failure) + Send + Sync + 'static,
    ) {
        self.saver().enqueue(
            job,
            Box::new(move |result| _ = (!self.draft.is_disposed()).then(|| result.map_or_else(failed, then))),
        );
    }

    pub fn edit(
        self,
        make: impl Fn(&[Action]) -> Option<Edit> + Send + Sync + 'static,
        then: impl Fn(Option<ActionId>) + Send + Sync + 'static,
    ) {
        if self.can_write {
            self.run(Job::Edit(Box::new(make)), then);
        }
    }

    pub fn edit_or(
        self,
        make: impl Fn(&[Action]) -> Option<Edit> + Send + Sync + 'static,
        then: impl Fn(Option<ActionId>) + Send + Sync + 'static,
        failed: impl Fn(Failure) + Send + Sync + 'static,
    ) {
        self.run_or(Job::Edit(Box::new(make)), then, failed);
    }

    /// Adds inside the selected action if that takes children, and else after it.
    pub fn add(self, data_type: DataType) {
        let selected = self.selected.get_untracked();
        let make = move |actions: &[Action]| {
            let place = match selected.and_then(|id| tree::find(actions, id)) {
                Some(visit) if !visit.action.takes_children() => Place::after(actions, visit.action.id)?,
                other => Place::end_of(other.map(|visit| visit.action.id)),
            };
            let data_key = unused_key(
                tree::children(actions, place.parent),
                if data_type == DataType::Array { "items" } else { "field" },
            );
            Some(Edit::Add {
                place,
                action: Action::new(Rule { data_key, data_type: Some(data_type), ..Rule::default() }).into(),
            })
        };
        // Keys that come before the server's answer are the start of the selector, and not commands.
        let Some(early_keys) = self.early_keys.get_untracked() else { return };
        early_keys.set_value("");
        let _focusable = early_keys.focus();
        self.edit(make, move |added| {
            self.select(added);
            focus_then("#action-selector", move || {
                let typed = self
                    .early_keys
                    .try_get_untracked()
                    .flatten()
                    .map(|input| input.value())
                    .filter(|typed| !typed.is_empty());
                if let (Some(id), Some(typed), Some(field)) =
                    (added, typed, document().get_element_by_id("action-selector"))
                {
                    field.unchecked_into::<web_sys::HtmlTextAreaElement>().set_value(&typed);
                    self.type_in(id, Field::Selector, typed);
                }
            });
        });
    }

    pub fn duplicate(self, id: ActionId) {
        self.edit(
            move |_| Some(Edit::Duplicate { id }),
            move |added| {
                self.select(added);
                focus_selected_row();
            },
        );
    }

    pub fn remove(self, id: ActionId, children: Children) {
        let neighbour = self.actions.with_untracked(|actions| {
            let previous = || Nudge::Up.place(actions, id)?.before;
            Place::after(actions, id).and_then(|place| place.before.or_else(previous).or(place.parent))
        });
        self.edit(
            move |_| Some(Edit::Remove { ids: vec![id], children }),
            move |_| {
                self.select(neighbour);
                focus_selected_row();
            },
        );
    }

    pub fn move_to(
        self,
        id: ActionId,
        place: impl Fn(&[Action]) -> Option<Place> + Send + Sync + 'static,
        keeps_focus_in_tree: bool,
    ) {
        self.edit(
            move |actions| Some(Edit::Move { id, place: place(actions)? }),
            move |_| {
                self.select(Some(id));
                if keeps_focus_in_tree {
                    focus_selected_row();
                }
            },
        );
    }

    pub fn publish(self) {
        self.after_saving(move || self.publish_saved());
    }

    fn publish_saved(self) {
        let saver = self.saver();
        spawn_local(async move {
            // The review is of the draft as it is now, with what others have changed.
            saver.reload().await;
            let review = review_draft(self.id).await.map_err(|error| error.0);
            match review {
                _ if self.draft.is_disposed() => {}
                Ok(review) => self.open.set(Some(Open::Publish(review))),
                Err(ref failure)
                    if let [first, ..] = failure.problems()
                        && first.action.is_some() =>
                {
                    self.select(first.action);
                    focus_soon(".action-form .invalid :is(input, select, textarea)");
                    self.session.warn(format!(
                        "Not published. {}: {}",
                        sentence(&first.field.replace('_', " ")),
                        first.message
                    ));
                }
                Err(failure) => self.session.report(&failure),
            }
        });
    }

    pub fn undo(self, is_redo: bool) {
        if self.can_write {
            self.run(if is_redo { Job::Redo } else { Job::Undo }, |_| {});
        }
    }

    /// Runs `then` once everything typed so far is on the server. If that cannot be, it shows where.
    pub fn after_saving(self, then: impl Fn() + Send + Sync + 'static) {
        self.run(Job::Nothing, move |_| {
            let Some(action) = self.typed.with_untracked(|typed| typed.first().map(|typed| typed.action))
            else {
                return then();
            };
            self.select(Some(action));
            self.session.warn("A change to this action is not saved. Settle it first.");
        });
    }

    pub fn export(self) {
        self.after_saving(move || leave_for(&format!("/manage/scrapers/{}/export", self.id)));
    }
}
