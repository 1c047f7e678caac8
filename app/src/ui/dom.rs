//! The few things that are done to the browser directly.

use std::time::Duration;

use leptos::ev::SubmitEvent;
use leptos::prelude::*;
use trowel_model::grid::TableId;
use wasm_bindgen::JsCast;
use web_sys::{File, FormData, HtmlElement, ScrollIntoViewOptions, ScrollLogicalPosition};

/// Moves the focus once the page has caught up with its signals.
pub fn focus_soon(selector: impl Into<String>) {
    focus_then(selector, || {});
}

pub fn focus_then(selector: impl Into<String>, then: impl FnOnce() + 'static) {
    let selector = selector.into();
    let focus = move || {
        if let Ok(Some(element)) = document().query_selector(&selector) {
            let _focusable = element.unchecked_into::<HtmlElement>().focus();
        }
        then();
    };
    set_timeout(focus, Duration::ZERO);
}

/// Scrolls no further than is needed to see it.
pub fn reveal_soon(selector: &'static str) {
    let options = ScrollIntoViewOptions::new();
    options.set_block(ScrollLogicalPosition::Nearest);
    let reveal = move || {
        _ = document()
            .query_selector(selector)
            .ok()
            .flatten()
            .map(|element| element.scroll_into_view_with_scroll_into_view_options(&options))
    };
    set_timeout(reveal, Duration::ZERO);
}

/// Loads a page afresh, as is needed when the user changes.
pub fn leave_for(path: &str) {
    let _same_origin = window().location().assign(path);
}

/// `next` if it is one of our pages, so that a link to the login cannot lead elsewhere.
pub fn local_path(next: &str) -> &str {
    let is_ours = next.starts_with("/manage/") && next.bytes().all(|byte| byte.is_ascii_graphic());
    if is_ours { next } else { TableId::Scrapers.table().path }
}

pub fn form_data(event: &SubmitEvent) -> Option<FormData> {
    FormData::new_with_form(&event_target(event)).ok()
}

pub fn chosen_file_size(form: &FormData) -> usize {
    form.get("file").dyn_into::<File>().map_or(0, |file| file.size() as usize)
}

/// Runs only the last of several things that are asked for in quick succession.
#[derive(Clone, Copy)]
pub struct Debounce {
    delay: Duration,
    waiting: StoredValue<Option<TimeoutHandle>>,
}

impl Debounce {
    pub fn new(delay: Duration) -> Self {
        let debounce = Self { delay, waiting: StoredValue::new(None) };
        on_cleanup(move || debounce.cancel());
        debounce
    }

    pub fn run(self, work: impl FnOnce() + 'static) {
        self.cancel();
        self.waiting.set_value(set_timeout_with_handle(work, self.delay).ok());
    }

    fn cancel(self) {
        if let Some(Some(timer)) = self.waiting.try_get_value() {
            timer.clear();
        }
    }
}
