//! Typing that was not saved when its editor was left. It waits here until that editor is opened again.

use std::collections::HashMap;

use leptos::ev;
use leptos::prelude::*;
use trowel_model::{Draft, ScraperId};

use super::saver::{Job, Saver};
use crate::ui::Session;

#[derive(Clone, Copy)]
pub struct Savers(StoredValue<HashMap<ScraperId, Saver>>);

impl Savers {
    /// Also has the browser ask before it closes the page over unsaved typing.
    pub fn provide() {
        let savers = Self(StoredValue::default());
        provide_context(savers);
        Effect::new(move || {
            let warning = window_event_listener(ev::beforeunload, move |event| {
                for saver in savers.0.read_value().values().filter(|saver| saver.has_typing()) {
                    saver.flush();
                    event.prevent_default();
                }
            });
            on_cleanup(move || warning.remove());
        });
    }

    /// The saver for an editor that is being opened, for as long as that is open.
    pub fn open(draft: Draft) -> Saver {
        let (Self(savers), session, id) = (expect_context(), Session::get(), draft.id);
        let earlier = savers.read_value().get(&id).filter(|saver| saver.has_typing()).cloned();
        let saver =
            earlier.inspect(|saver| saver.take_in(draft.clone())).unwrap_or_else(|| Saver::new(draft));
        savers.write_value().insert(id, saver.clone());
        Effect::new(move || {
            let Some(saver) = savers.read_value().get(&id).cloned() else { return };
            on_cleanup(move || report_when_settled(saver, session));
        });
        saver
    }
}

fn report_when_settled(saver: Saver, session: Session) {
    if !saver.has_typing() {
        return;
    }
    let name = saver.draft.read_untracked().scraper.name.clone();
    let warn = move || {
        session.warn(format!("A change to “{name}” is not saved. It is waiting in that scraper's editor."))
    };
    if saver.outage.read_untracked().is_some() {
        warn();
    }
    let settled = saver.clone();
    saver.enqueue(
        Job::Nothing,
        Box::new(move |_| if settled.has_typing() { warn() } else { session.late_saves.notify() }),
    );
}
