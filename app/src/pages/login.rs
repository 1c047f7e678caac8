//! The two pages that a stranger can see. Their forms also work before the wasm has loaded.

use leptos::prelude::*;
use leptos_router::hooks::use_query_map;
use trowel_model::Failure;

use crate::api::ApiResult;
use crate::api::accounts::{CreateFirstAdmin, LogIn, Standing, login_state};
use crate::ui::{
    Alert, Labelled, Logo, PageTitle, Request, leave_for, loaded, local_path, message_for, message_outside,
};

fn parameter(name: &str) -> String {
    use_query_map().read_untracked().get(name).unwrap_or_default()
}

/// Goes on to `next` after a success, and gives the failure until then.
fn follow(answer: Signal<Option<ApiResult<()>>>, next: String) -> Signal<Option<Failure>> {
    Effect::new(move || _ = matches!(*answer.read(), Some(Ok(()))).then(|| leave_for(local_path(&next))));
    Signal::derive(move || Some(answer.get()?.err()?.0))
}

#[component]
pub fn LoginPage() -> impl IntoView {
    // A link from another site arrives without the cookie, though the user may be logged in.
    let (check, next) = (Request::new(), parameter("next"));
    Effect::new(move || {
        let next = next.clone();
        check.send(login_state(), move |state| {
            _ = (state == Standing::LoggedIn).then(|| leave_for(local_path(&next)))
        });
    });
    let content = |state| {
        match state {
        Standing::NeedsSetup => view! {
            <p>"There is no admin yet. Open the one-time link that Trowel printed when it started, or run:"</p>
            <pre>"trowel user add NAME --role admin"</pre>
        }
        .into_any(),
        _ => view! { <LoginForm /> }.into_any(),
    }
    };
    view! { <Card title="Log in">{loaded(login_state, content)}</Card> }
}

#[component]
fn LoginForm() -> impl IntoView {
    let action = ServerAction::<LogIn>::new();
    let next = parameter("next");
    let failure = follow(action.value().into(), next.clone());
    view! {
        <ActionForm action>
            <input type="hidden" name="next" value=next />
            <Credentials failure is_new=false />
            <button class="button primary" aria-busy=move || action.pending().get().to_string()>"Log in"</button>
        </ActionForm>
    }
}

#[component]
pub fn SetupPage() -> impl IntoView {
    let content = |state| match state {
        Standing::NeedsSetup => view! { <SetupForm /> }.into_any(),
        _ => view! {
            <p>"This link has been used: Trowel has an admin."</p>
            <a class="button primary" rel="external" href="/login">"Log in"</a>
        }
        .into_any(),
    };
    view! { <Card title="Create the admin">{loaded(login_state, content)}</Card> }
}

#[component]
fn SetupForm() -> impl IntoView {
    let action = ServerAction::<CreateFirstAdmin>::new();
    let failure = follow(action.value().into(), String::new());
    view! {
        <ActionForm action>
            <p>"This account can do everything, and can add other users."</p>
            <input type="hidden" name="token" value=parameter("token") />
            <Credentials failure is_new=true />
            <button class="button primary" aria-busy=move || action.pending().get().to_string()>"Create the admin"</button>
        </ActionForm>
    }
}

#[component]
fn Credentials(failure: Signal<Option<Failure>>, is_new: bool) -> impl IntoView {
    let error_in = move |field| Signal::derive(move || message_for(&failure.read(), field));
    let other_error =
        move || error_in("token").get().or_else(|| message_outside(&failure.read(), &["name", "password"]));
    view! {
        <Labelled id="name" label="Name" error=error_in("name")>
            <input id="name" name="name" autocomplete="username" aria-describedby="name-message" required autofocus />
        </Labelled>
        <Labelled id="password" label="Password" hint=if is_new { "At least 8 characters." } else { "" } error=error_in("password")>
            <input id="password" name="password" type="password" aria-describedby="password-message" required
                autocomplete=if is_new { "new-password" } else { "current-password" } />
        </Labelled>
        <Alert message=Signal::derive(other_error) />
    }
}

#[component]
fn Card(title: &'static str, children: Children) -> impl IntoView {
    view! {
        <PageTitle text=title />
        <main class="centered">
            <p class="brand"><Logo /></p>
            <section class="card"><h1>{title}</h1>{children()}</section>
        </main>
    }
}
