use leptos::prelude::*;
use leptos::task::spawn_local;
use trowel_model::Failure;

use super::{Session, sentence};
use crate::api::ApiResult;

/// The state of a component's calls to the server. Only the answer to the newest call counts, and
/// once the component is gone, only a refusal is told.
#[derive(Clone, Copy)]
pub struct Request {
    pub is_busy: RwSignal<bool>,
    pub failure: RwSignal<Option<Failure>>,
    newest: StoredValue<u64>,
    session: Session,
}

impl Request {
    pub fn new() -> Self {
        Self {
            is_busy: RwSignal::new(false),
            failure: RwSignal::new(None),
            newest: StoredValue::new(0),
            session: Session::get(),
        }
    }

    /// One whose failures have no place of their own on the page, and show in the corner.
    pub fn reporting() -> Self {
        let request = Self::new();
        Effect::new(move || _ = request.failure.get().inspect(|failure| request.session.report(failure)));
        request
    }

    pub fn send<T: 'static>(
        self,
        call: impl Future<Output = ApiResult<T>> + 'static,
        on_success: impl FnOnce(T) + 'static,
    ) {
        self.newest.update_value(|number| *number += 1);
        let number = self.newest.try_get_value();
        self.is_busy.set(true);
        spawn_local(async move {
            let result = call.await;
            match (self.newest.try_get_value(), &result) {
                (None, Err(error)) if !error.0.problems().is_empty() => {
                    return self.session.warn(format!("Not saved. {}", sentence(&error.to_string())));
                }
                (newest, _) if newest.is_none() || newest != number => return,
                _ => {}
            }
            self.is_busy.set(false);
            self.failure.set(result.as_ref().err().map(|error| error.0.clone()));
            match result {
                Ok(value) => on_success(value),
                Err(error) if error.0 == Failure::LoggedOut => self.session.has_expired.set(true),
                Err(_) => {}
            }
        });
    }

    /// The message that belongs beside a field.
    pub fn error_in(self, field: &'static str) -> Signal<Option<String>> {
        Signal::derive(move || message_for(&self.failure.read(), field))
    }

    /// The messages that belong to none of these fields.
    pub fn error_outside(self, fields: Signal<Vec<&'static str>>) -> Signal<Option<String>> {
        Signal::derive(move || message_outside(&self.failure.read(), &fields.read()))
    }
}

pub fn message_for(failure: &Option<Failure>, field: &str) -> Option<String> {
    failure
        .as_ref()?
        .problems()
        .iter()
        .find(|problem| problem.field == field)
        .map(|problem| sentence(&problem.message))
}

pub fn message_outside(failure: &Option<Failure>, fields: &[&str]) -> Option<String> {
    let failure = failure.as_ref()?;
    match failure.problems() {
        [] => Some(sentence(&failure.to_string())),
        problems => problems
            .iter()
            .find(|problem| !fields.contains(&problem.field.as_str()))
            .map(|problem| sentence(&problem.to_string())),
    }
}
