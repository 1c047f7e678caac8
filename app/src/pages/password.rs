//! The dialogs that ask a known user for a password.

use leptos::prelude::*;

use crate::api::accounts::{change_password, log_in};
use crate::ui::{FormDialog, Labelled, Request, Session};

#[component]
pub fn LoginAgain() -> impl IntoView {
    let (session, request, password) = (Session::get(), Request::new(), RwSignal::new(String::new()));
    let name = move || session.user().map(|user| user.name).unwrap_or_default();
    let close = move || session.has_expired.set(false);
    let submit = move |_| request.send(log_in(name(), password.get(), String::new()), move |()| close());
    view! {
        <FormDialog title="Log in again" submit="Log in" request fields=vec!["password"] on_submit=submit on_close=close>
            <p>{format!("Your login as {} has ended. What you typed is still here.", name())}</p>
            <PasswordField field="password" label="Password" autocomplete="current-password" value=password request />
        </FormDialog>
    }
}

#[component]
pub fn ChangePassword(#[prop(into)] on_close: Callback<()>) -> impl IntoView {
    let (session, request) = (Session::get(), Request::new());
    let (current, password) = (RwSignal::new(String::new()), RwSignal::new(String::new()));
    let submit = move |_| {
        request.send(change_password(current.get(), password.get()), move |()| {
            session.notify("Your password is changed, and your other sessions have ended.");
            on_close.run(());
        });
    };
    view! {
        <FormDialog title="Change your password" submit="Change" request fields=vec!["current", "password"] on_submit=submit on_close>
            <PasswordField field="current" label="Current password" autocomplete="current-password" value=current request />
            <PasswordField field="password" label="New password" autocomplete="new-password" value=password request />
        </FormDialog>
    }
}

#[component]
fn PasswordField(
    field: &'static str,
    label: &'static str,
    autocomplete: &'static str,
    value: RwSignal<String>,
    request: Request,
) -> impl IntoView {
    view! {
        <Labelled id=autocomplete label error=request.error_in(field)>
            <input id=autocomplete type="password" autocomplete=autocomplete aria-describedby=format!("{autocomplete}-message") bind:value=value />
        </Labelled>
    }
}
