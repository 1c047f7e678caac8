use leptos::ev::SubmitEvent;
use leptos::prelude::*;

use super::{Alert, Glyph, IconButton, Request, focus_soon};

/// A modal dialog that is open for as long as it is rendered.
#[component]
pub fn Dialog(
    #[prop(into)] title: String,
    #[prop(into)] on_close: Callback<()>,
    children: Children,
) -> impl IntoView {
    let element = NodeRef::<leptos::html::Dialog>::new();
    Effect::new(move || _ = element.get().map(|dialog| dialog.show_modal()));
    // Closing it, and not just removing it, hands the focus back.
    on_cleanup(move || {
        if let Some(Some(dialog)) = element.try_get_untracked() {
            dialog.close();
        }
    });
    let cancel = move |event: leptos::ev::Event| {
        // Dismissing a file picker inside the dialog sends the same event.
        if event.target() == event.current_target() {
            event.prevent_default();
            on_close.run(());
        }
    };
    view! {
        <dialog node_ref=element aria-label=title.clone() on:cancel=cancel>
            <h2>{title.clone()}</h2>
            {children()}
            <IconButton glyph=Glyph::Close label="Close" on_press=on_close />
        </dialog>
    }
}

/// A dialog with a form, which stays as typed when `request` fails.
#[component]
pub fn FormDialog(
    #[prop(into)] title: String,
    #[prop(into)] submit: String,
    request: Request,
    /// The fields that show their own errors.
    #[prop(into, optional)]
    fields: Signal<Vec<&'static str>>,
    #[prop(optional)] is_dangerous: bool,
    #[prop(into)] on_submit: Callback<SubmitEvent>,
    #[prop(into)] on_close: Callback<()>,
    children: Children,
) -> impl IntoView {
    Effect::new(move || {
        _ = request
            .failure
            .read()
            .is_some()
            .then(|| focus_soon("dialog .invalid :is(input, select, textarea)"))
    });
    let send = move |event: SubmitEvent| {
        event.prevent_default();
        if !request.is_busy.get_untracked() {
            on_submit.run(event);
        }
    };
    view! {
        <Dialog title on_close>
            <form novalidate method="dialog" on:submit=send>
                <div class="dialog-body">{children()} <Alert message=request.error_outside(fields) /></div>
                <footer>
                    <button type="button" class="button" on:click=move |_| on_close.run(())>"Cancel"</button>
                    <button class="button primary" class:danger=is_dangerous aria-busy=move || request.is_busy.get().to_string()>
                        {submit}
                    </button>
                </footer>
            </form>
        </Dialog>
    }
}
