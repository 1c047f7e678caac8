//! Sends the editor's changes to the server, one at a time and in order.
//!
//! Typed text is laid over the saved draft until the server has confirmed it, so no answer, failure
//! or conflict can take it away. The signals are reference-counted: saving goes on after the page is left.

use std::collections::VecDeque;
use std::time::Duration;

use leptos::prelude::*;
use leptos::task::spawn_local;
use trowel_model::{Action, ActionId, Choice, Draft, Edit, Failure, Field, FieldChange, Place, tree};

use crate::api::scrapers::{load_draft, save_edit};
use crate::ui::Session;

pub const RETRY_DELAY: Duration = Duration::from_secs(2);

/// A field's text that the server has not confirmed.
#[derive(Clone, PartialEq)]
pub struct Typed {
    pub action: ActionId,
    pub field: Field,
    pub text: String,
    /// What the field held when the typing began.
    pub from: Option<String>,
    /// Why it is not being sent.
    pub refusal: Option<Failure>,
}

/// What to do once all typing is saved. An edit is worked out only then, from the tree as it is.
pub enum Job {
    Edit(MakeEdit),
    Undo,
    Redo,
    Nothing,
}

pub type MakeEdit = Box<dyn Fn(&[Action]) -> Option<Edit> + Send + Sync>;

/// Gets the action that was added, or the failure.
pub type Done = Box<dyn FnOnce(Result<Option<ActionId>, Failure>) + Send + Sync>;

/// This user's own changes, each as the tree before and after it. Undoing one leaves what others did.
#[derive(Default)]
pub struct History {
    pub done: Vec<[Vec<Action>; 2]>,
    pub undone: Vec<[Vec<Action>; 2]>,
}

const UNDO_STEPS: usize = 200;

#[derive(Clone)]
pub struct Saver {
    pub draft: ArcRwSignal<Draft>,
    pub typed: ArcRwSignal<Vec<Typed>>,
    pub is_saving: ArcRwSignal<bool>,
    /// Why saving is held up. It is tried again by itself.
    pub outage: ArcRwSignal<Option<Failure>>,
    /// The new id of an action that has been put back.
    pub restored: ArcRwSignal<Option<ActionId>>,
    pub history: ArcRwSignal<History>,
    jobs: ArcStoredValue<VecDeque<(Job, Done)>>,
    session: Session,
}

/// The saved tree with the typing over it.
pub fn overlay(draft: &Draft, typed: &[Typed]) -> Vec<Action> {
    let mut actions = draft.scraper.actions.clone();
    for typed in typed {
        if let Some(action) = tree::find_mut(&mut actions, typed.action) {
            let _shown_beside_the_field = action.rule.set_text(typed.field, &typed.text);
        }
    }
    actions
}

fn saved_text(draft: &Draft, action: ActionId, field: Field) -> Option<String> {
    Some(tree::find(&draft.scraper.actions, action)?.action.rule.text(field))
}

impl Saver {
    pub fn new(draft: Draft) -> Self {
        let (typed, is_saving, outage, restored, history, jobs) = Default::default();
        Self {
            draft: ArcRwSignal::new(draft),
            typed,
            is_saving,
            outage,
            restored,
            history,
            jobs,
            session: Session::get(),
        }
    }

    pub fn type_in(&self, action: ActionId, field: Field, text: String) {
        let mut typed = self.typed.write();
        match typed.iter_mut().find(|typed| (typed.action, typed.field) == (action, field)) {
            Some(earlier) => {
                earlier.text = text;
                earlier.refusal.take_if(|refusal| !matches!(refusal, Failure::Conflict(_)));
            }
            None => typed.push(Typed {
                action,
                field,
                text,
                from: saved_text(&self.draft.read_untracked(), action, field),
                refusal: None,
            }),
        }
    }

    /// A refusal in a field that the form no longer shows could not be put right.
    pub fn drop_hidden_refusals(&self, action: &Action) {
        self.typed.write().retain(|typed| {
            typed.action != action.id
                || typed.field.applies_to(action)
                || action.rule.clone().set_text(typed.field, &typed.text).is_ok()
        });
    }

    /// Ends a conflict in favour of the typed text, or of the other person's.
    pub fn resolve(&self, action: ActionId, field: Field, keeps_typed: bool) {
        self.typed.write().retain_mut(|typed| {
            let is_this = (typed.action, typed.field) == (action, field);
            if is_this {
                (typed.from, typed.refusal) = (None, None);
            }
            keeps_typed || !is_this
        });
        self.flush();
    }

    pub fn enqueue(&self, job: Job, done: Done) {
        self.jobs.write_value().push_back((job, done));
        self.flush();
    }

    pub fn flush(&self) {
        if self.is_saving.get_untracked() || self.next_change().is_none() && self.jobs.read_value().is_empty()
        {
            return;
        }
        self.is_saving.set(true);
        let saver = self.clone();
        spawn_local(async move {
            let outage = saver.drain().await.err();
            saver.is_saving.set(false);
            saver.outage.set(outage.clone());
            match outage {
                Some(Failure::LoggedOut) => saver.session.has_expired.set(true),
                Some(Failure::Unavailable(_)) => set_timeout(move || saver.flush(), RETRY_DELAY),
                _ => {}
            }
        });
    }

    async fn drain(&self) -> Result<(), Failure> {
        loop {
            if let Some((action, sent)) = self.next_change() {
                self.save_typing(action, sent).await?;
                continue;
            }
            let Some((job, done)) = self.jobs.write_value().pop_front() else { return Ok(()) };
            let result = self.run(&job).await;
            if result == Err(Failure::LoggedOut) {
                self.jobs.write_value().push_front((job, done));
                return Err(Failure::LoggedOut);
            }
            // A job is not repeated: if only its answer was lost, it would happen twice.
            if result.is_err() {
                self.reload().await;
            }
            done(result);
        }
    }

    /// The typing in one action that is ready to be sent.
    fn next_change(&self) -> Option<(ActionId, Vec<Typed>)> {
        let typed = self.typed.read_untracked();
        let ready = || typed.iter().filter(|typed| typed.refusal.is_none());
        let action = ready().next()?.action;
        Some((action, ready().filter(|typed| typed.action == action).cloned().collect()))
    }

    async fn save_typing(&self, action: ActionId, sent: Vec<Typed>) -> Result<(), Failure> {
        let change = |typed: &Typed| FieldChange {
            field: typed.field.name().into(),
            from: typed.from.clone(),
            to: typed.text.clone(),
        };
        match self.send(Edit::Change { id: action, changes: sent.iter().map(change).collect() }).await {
            Ok(_) => self.typed.write().retain_mut(|typed| {
                let Some(sent) =
                    sent.iter().find(|sent| (sent.action, sent.field) == (typed.action, typed.field))
                else {
                    return true;
                };
                typed.from = saved_text(&self.draft.read_untracked(), action, typed.field);
                typed.text != sent.text
            }),
            Err(failure @ (Failure::Invalid(_) | Failure::Conflict(_))) => {
                let is_named =
                    |field: Field| failure.problems().iter().any(|problem| problem.field == field.name());
                let names_none = !sent.iter().any(|sent| is_named(sent.field));
                for typed in self
                    .typed
                    .write()
                    .iter_mut()
                    .filter(|typed| typed.action == action && (names_none || is_named(typed.field)))
                {
                    let is_as_sent =
                        sent.iter().any(|sent| (sent.field, &sent.text) == (typed.field, &typed.text));
                    typed.refusal =
                        (is_as_sent || matches!(failure, Failure::Conflict(_))).then(|| failure.clone());
                }
                self.reload().await;
            }
            Err(failure @ Failure::NotFound(_)) => self.put_back(action).await.unwrap_or(Err(failure))?,
            Err(failure) => return Err(failure),
        }
        Ok(())
    }

    /// Someone removed the action while it was being typed in.
    async fn put_back(&self, id: ActionId) -> Option<Result<(), Failure>> {
        let mine = overlay(&self.draft.read_untracked(), &self.typed.read_untracked());
        let (action, parent) = tree::find(&mine, id).map(|visit| (visit.action.clone(), visit.parent))?;
        let scraper = self.draft.read_untracked().id;
        let theirs = load_draft(scraper).await.ok()?.scraper.actions;
        let place = Place::end_of(parent.filter(|&parent| tree::find(&theirs, parent).is_some()));
        let title = action.title().to_owned();
        Some(self.send(Edit::Add { place, action: action.into() }).await.map(|added| {
            self.restored.set(added);
            self.typed.write().retain(|typed| typed.action != id);
            self.session.warn(format!(
                "Someone removed “{title}” while you were changing it. Your version has been put back."
            ));
        }))
    }

    async fn run(&self, job: &Job) -> Result<Option<ActionId>, Failure> {
        let scraper = self.draft.get_untracked().scraper;
        match job {
            Job::Edit(make) if let Some(edit) = make(&scraper.actions) => {
                let added = self.send(edit).await?;
                self.typed.write().retain(|typed| {
                    saved_text(&self.draft.read_untracked(), typed.action, typed.field).is_some()
                });
                return Ok(added);
            }
            Job::Undo | Job::Redo => {
                let is_undo = matches!(job, Job::Undo);
                let step = self.history.with_untracked(|history| {
                    if is_undo { history.done.last() } else { history.undone.last() }.cloned()
                });
                let Some([to, from]) = step else { return Ok(None) };
                let result = self.send_unrecorded(Edit::Patch { from, to }).await;
                // A step that someone else's change stands in the way of is dropped, so that earlier ones can be reached.
                if matches!(result, Ok(_) | Err(Failure::Conflict(_))) {
                    let History { done, undone } = &mut *self.history.write();
                    let (source, target) = if is_undo { (done, undone) } else { (undone, done) };
                    source.pop();
                    target.extend(result.as_ref().ok().map(|(_, step)| step.clone()));
                }
                result?;
            }
            Job::Edit(_) | Job::Nothing => {}
        }
        Ok(None)
    }

    async fn send(&self, edit: Edit) -> Result<Option<ActionId>, Failure> {
        let (added, step) = self.send_unrecorded(edit).await?;
        self.record(step);
        Ok(added)
    }

    async fn send_unrecorded(&self, edit: Edit) -> Result<(Option<ActionId>, [Vec<Action>; 2]), Failure> {
        let Draft { id, revision, scraper, .. } = self.draft.get_untracked();
        let saved = save_edit(id, revision, edit).await.map_err(|error| error.0)?;
        let step = [saved.before.unwrap_or(scraper.actions), saved.draft.scraper.actions.clone()];
        self.draft.set(saved.draft);
        Ok((saved.added, step))
    }

    fn record(&self, step: [Vec<Action>; 2]) {
        let History { done, undone } = &mut *self.history.write();
        if step[0] != step[1] {
            undone.clear();
            done.push(step);
            done.drain(..done.len().saturating_sub(UNDO_STEPS));
        }
    }

    /// Takes in a draft that this user made by other means, as a step that can be undone.
    pub fn replace(&self, draft: Draft) {
        self.record([self.draft.get_untracked().scraper.actions, draft.scraper.actions.clone()]);
        self.take_in(draft);
    }

    /// Takes in what others have changed.
    pub async fn reload(&self) {
        let id = self.draft.read_untracked().id;
        if let Ok(draft) = load_draft(id).await {
            self.take_in(draft);
        }
    }

    pub fn take_in(&self, draft: Draft) {
        if draft.revision >= self.draft.read_untracked().revision {
            self.draft.set(draft);
        }
    }

    pub fn has_typing(&self) -> bool {
        !self.typed.read_untracked().is_empty()
    }
}
