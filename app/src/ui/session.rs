//! What all pages share: who is logged in, and the messages in the corner.

use std::time::Duration;

use leptos::prelude::*;
use leptos::server::SharedValue;
use trowel_model::{Failure, Role, User};

use super::{Glyph, IconButton, sentence};

const NOTICE_TIME: Duration = Duration::from_secs(4);

#[derive(Clone, PartialEq)]
struct Toast {
    number: u32,
    text: String,
    is_error: bool,
}

#[derive(Clone, Copy)]
pub struct Session {
    user: StoredValue<Option<User>>,
    /// While this is set, the layout asks for the password again, over the page and its unsaved work.
    pub has_expired: RwSignal<bool>,
    /// Is notified when a page that has been left finishes saving, so that lists can load again.
    pub late_saves: Trigger,
    toasts: RwSignal<Vec<Toast>>,
    toasts_shown: StoredValue<u32>,
}

impl Session {
    pub fn provide() {
        #[cfg(feature = "ssr")]
        let on_server = || crate::api::current_actor().user().cloned();
        #[cfg(not(feature = "ssr"))]
        let on_server = || None;
        let user = StoredValue::new(SharedValue::new(on_server).into_inner());
        provide_context(Self {
            user,
            has_expired: RwSignal::new(false),
            late_saves: Trigger::new(),
            toasts: RwSignal::default(),
            toasts_shown: StoredValue::new(0),
        });
    }

    pub fn get() -> Self {
        expect_context()
    }

    pub fn user(self) -> Option<User> {
        self.user.get_value()
    }

    /// Only decides what is shown. The server checks again.
    pub fn is(self, role: Role) -> bool {
        self.user().is_some_and(|user| user.role >= role)
    }

    pub fn notify(self, text: impl Into<String>) {
        let number = self.show(text.into(), false);
        set_timeout(move || self.dismiss(number), NOTICE_TIME);
    }

    /// It stays until it is dismissed, or another message comes.
    pub fn warn(self, text: impl Into<String>) {
        self.show(text.into(), true);
    }

    pub fn report(self, failure: &Failure) {
        match failure {
            Failure::LoggedOut => self.has_expired.set(true),
            Failure::Invalid(problems) => {
                self.warn(sentence(&problems.first().map(ToString::to_string).unwrap_or_default()))
            }
            other => self.warn(sentence(&other.to_string())),
        }
    }

    fn show(self, text: String, is_error: bool) -> u32 {
        self.toasts_shown.update_value(|count| *count += 1);
        let number = self.toasts_shown.get_value();
        self.toasts.set(vec![Toast { number, text, is_error }]);
        number
    }

    fn dismiss(self, number: u32) {
        self.toasts.update(|toasts| toasts.retain(|toast| toast.number != number));
    }
}

#[component]
pub fn Toasts() -> impl IntoView {
    let session = Session::get();
    view! {
        <div class="toasts" role="status">
            <For each=move || session.toasts.get() key=|toast| toast.number let:toast>
                <div class="toast" class:error=toast.is_error>
                    <span>{toast.text}</span>
                    <IconButton glyph=Glyph::Close label="Dismiss" on_press=move || session.dismiss(toast.number) />
                </div>
            </For>
        </div>
    }
}
