use std::collections::HashSet;
use std::time::Duration;

use leptos::prelude::*;
use leptos_router::hooks::use_query_map;
use trowel_model::{
    Action, ActionId, Choice, Draft, Failure, Field, Preview, PreviewRequest, Review, Role, Sample,
    SampleCheck, SampleId, ScraperId, tree,
};

use super::left_behind::Savers;
use super::saver::{RETRY_DELAY, Saver, Typed, overlay};
use crate::api::preview::run_preview;
use crate::ui::{Debounce, Request, Session, message_for, sentence};

/// How many items of each list the result shows at first.
pub const FIRST_ROWS: usize = 50;
const SAVE_DELAY: Duration = Duration::from_millis(400);
const PREVIEW_DELAY: Duration = Duration::from_millis(30);

/// The dialog that is open.
#[derive(Clone, PartialEq, Eq)]
pub enum Open {
    Publish(Review),
    Versions,
    Checks,
    Repair(SampleId),
    RawJson,
    Shortcuts,
    Settings,
    AddSample,
    RemoveSample(SampleId),
    Remove(ActionId),
    CopyTo(ActionId),
}

/// A preview, with the sample and the selected action that it is about.
type Answer = (Option<SampleId>, Option<ActionId>, Preview);

#[derive(Clone, Copy)]
pub struct Editor {
    pub id: ScraperId,
    pub can_write: bool,
    pub session: Session,
    pub name: Memo<String>,
    /// As the server last confirmed it.
    pub draft: RwSignal<Draft>,
    pub typed: RwSignal<Vec<Typed>>,
    /// The tree as the user sees it, with the typing.
    pub actions: Memo<Vec<Action>>,
    choice: RwSignal<Option<ActionId>>,
    /// The chosen action, while it exists.
    pub selected: Memo<Option<ActionId>>,
    /// The one row of the result that is being looked at.
    pub row: RwSignal<Option<usize>>,
    pub collapsed: RwSignal<HashSet<ActionId>>,
    pub samples: RwSignal<Vec<Sample>>,
    pub sample: RwSignal<Option<SampleId>>,
    pub checks: RwSignal<Vec<SampleCheck>>,
    pub rows: RwSignal<usize>,
    preview: RwSignal<Option<Answer>>,
    pub previewing: Request,
    pub open: RwSignal<Option<Open>>,
    /// Catches what is typed while an action is being added.
    pub early_keys: NodeRef<leptos::html::Input>,
    saver: StoredValue<Saver>,
    save_delay: Debounce,
}

impl Editor {
    pub fn new(draft: Draft, samples: Vec<Sample>) -> Self {
        let (session, id) = (Session::get(), draft.id);
        let asked_for =
            |name| use_query_map().read_untracked().get(name).and_then(|id| id.parse::<i64>().ok());
        let first_list = draft.scraper.actions.iter().find(|action| !action.child.is_empty());
        let choice = RwSignal::new(
            asked_for("action").or(first_list.or(draft.scraper.actions.first()).map(|action| action.id)),
        );
        let saver = Savers::open(draft);
        let (draft, typed) = (RwSignal::from(saver.draft.clone()), RwSignal::from(saver.typed.clone()));
        let actions = Memo::new(move |_| overlay(&draft.read(), &typed.read()));
        let editor = Self {
            id,
            can_write: session.is(Role::Editor),
            session,
            name: Memo::new(move |_| draft.read().scraper.name.clone()),
            draft,
            typed,
            actions,
            choice,
            selected: Memo::new(move |_| {
                choice.get().filter(|&id| tree::find(&actions.read(), id).is_some())
            }),
            row: RwSignal::new(None),
            collapsed: RwSignal::default(),
            sample: RwSignal::new(
                samples
                    .iter()
                    .find(|sample| Some(sample.id) == asked_for("sample"))
                    .or(samples.first())
                    .map(|sample| sample.id),
            ),
            samples: RwSignal::new(samples),
            checks: RwSignal::default(),
            rows: RwSignal::new(FIRST_ROWS),
            preview: RwSignal::new(None),
            previewing: Request::new(),
            open: RwSignal::new(None),
            early_keys: NodeRef::new(),
            saver: StoredValue::new(saver.clone()),
            save_delay: Debounce::new(SAVE_DELAY),
        };
        editor.keep_previewing();
        editor.follow_saver(&saver);
        editor.keep_in_address();
        editor
    }

    fn keep_previewing(self) {
        let (delay, again) = (Debounce::new(PREVIEW_DELAY), Trigger::new());
        let retry_delay = Debounce::new(RETRY_DELAY);
        Effect::new(move || {
            if matches!(*self.previewing.failure.read(), Some(Failure::Unavailable(_))) {
                retry_delay.run(move || again.notify());
            }
        });
        Effect::new(move || {
            again.track();
            let (sample, selected) = (self.sample.get(), self.selected.get());
            let request =
                PreviewRequest { sample, actions: self.actions.get(), selected, rows: self.rows.get() };
            if !self.session.has_expired.get() {
                delay.run(move || {
                    self.previewing.send(run_preview(request), move |preview| {
                        self.preview.set(Some((sample, selected, preview)))
                    })
                });
            }
        });
    }

    fn follow_saver(self, saver: &Saver) {
        let restored = saver.restored.clone();
        Effect::new(move || _ = restored.get().map(|id| self.select(Some(id))));
        Effect::new(move || _ = (!self.session.has_expired.get()).then(|| self.saver().flush()));
    }

    /// So that a reload, or a copied link, comes back to the same action and sample.
    fn keep_in_address(self) {
        Effect::new(move |is_rerun: Option<()>| {
            let parameters = [("action", self.selected.get()), ("sample", self.sample.get())];
            let pairs: Vec<_> =
                parameters.iter().filter_map(|(name, id)| Some(format!("{name}={}", (*id)?))).collect();
            if let (Some(()), Ok(history)) = (is_rerun, window().history()) {
                let _same_origin = history.replace_state_with_url(
                    &history.state().unwrap_or_default(),
                    "",
                    Some(&format!("?{}", pairs.join("&"))),
                );
            }
        });
    }

    pub fn saver(self) -> Saver {
        self.saver.get_value()
    }

    /// Also opens the branches that hide it.
    pub fn select(self, id: Option<ActionId>) {
        let ancestors: Vec<_> = tree::path(&self.actions.read_untracked(), id.unwrap_or(0))
            .iter()
            .rev()
            .skip(1)
            .map(|action| action.id)
            .collect();
        if ancestors.iter().any(|id| self.collapsed.read_untracked().contains(id)) {
            self.collapsed.write().retain(|id| !ancestors.contains(id));
        }
        self.choice.set(id);
        self.row.set(None);
    }

    pub fn select_row(self, id: ActionId, row: usize) {
        self.select(Some(id));
        self.row.set(Some(row));
    }

    pub fn action(self, id: ActionId) -> Option<Action> {
        tree::find(&self.actions.read(), id).map(|visit| visit.action.clone())
    }

    fn typed_in(self, id: ActionId, field: Field) -> Option<Typed> {
        self.typed.read().iter().find(|typed| (typed.action, typed.field) == (id, field)).cloned()
    }

    /// What a field's control shows.
    pub fn text(self, id: ActionId, field: Field) -> String {
        let saved =
            || tree::find(&self.draft.read().scraper.actions, id).map(|visit| visit.action.rule.text(field));
        self.typed_in(id, field).map(|typed| typed.text).or_else(saved).unwrap_or_default()
    }

    pub fn type_in(self, id: ActionId, field: Field, text: String) {
        let saver = self.saver();
        saver.type_in(id, field, text);
        if let Some(action) = untrack(|| self.action(id)) {
            saver.drop_hidden_refusals(&action);
        }
        self.save_delay.run(move || saver.flush());
    }

    pub fn has_conflict(self, id: ActionId, field: Field) -> bool {
        self.typed_in(id, field).is_some_and(|typed| matches!(typed.refusal, Some(Failure::Conflict(_))))
    }

    /// Why a field cannot be saved, or else why it cannot be published.
    pub fn error(self, id: ActionId, field: Field) -> Option<String> {
        let refusal = self.typed_in(id, field).and_then(|typed| typed.refusal);
        message_for(&refusal, field.name()).or(refusal.map(|refusal| sentence(&refusal.to_string()))).or_else(
            || {
                self.with_preview(|preview| {
                    let problem = preview
                        .problems
                        .iter()
                        .find(|problem| problem.action == Some(id) && problem.field == field.name())?;
                    Some(sentence(&problem.message))
                })
            },
        )
    }

    pub fn with_preview<T: Default>(self, read: impl FnOnce(&Preview) -> T) -> T {
        self.preview.read().as_ref().map(|(_, _, preview)| read(preview)).unwrap_or_default()
    }

    pub fn has_preview(self) -> bool {
        self.preview.read().as_ref().is_some_and(|(sample, ..)| *sample == self.sample.get())
    }

    /// Reads the preview only if it is about the sample and the action that are selected now.
    pub fn with_current_preview<T>(self, read: impl FnOnce(&Preview) -> T) -> Option<T> {
        let now = (self.sample.get(), self.selected.get());
        self.preview
            .read()
            .as_ref()
            .filter(|(sample, selected, _)| (*sample, *selected) == now)
            .map(|(_, _, preview)| read(preview))
    }
}
