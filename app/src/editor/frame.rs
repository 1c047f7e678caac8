//! The sample as it looks, with the selected action's matches outlined.
//!
//! The frame runs no script. It has our origin, so the outlines are set from here.

use std::cell::RefCell;
use std::collections::HashMap;
use std::time::Duration;

use leptos::html::Iframe;
use leptos::prelude::*;
use trowel_model::{HOVER_ATTRIBUTE, MATCH_ATTRIBUTE, NODE_ATTRIBUTE, SampleId};
use wasm_bindgen::JsCast;
use wasm_bindgen::closure::Closure;
use web_sys::{Document, Element, Event, HtmlIFrameElement, KeyboardEvent};

use super::picking::Picker;
use super::state::Editor;

type Elements = HashMap<u32, Element>;

#[component]
pub fn Frame(picker: Picker, sample: SampleId) -> impl IntoView {
    let (frame, is_loading) = (NodeRef::<Iframe>::new(), RwSignal::new(true));
    let address = format!("/preview/sample/{sample}");
    let watched = address.clone();
    // In an effect, because what it holds must not be made on the server.
    Effect::new(move || {
        untrack(|| outline_matches(picker.editor, watch(picker, frame, watched.clone(), is_loading)))
    });
    view! {
        <iframe node_ref=frame title="Sample page" sandbox="allow-same-origin" referrerpolicy="no-referrer" tabindex="-1" src=address></iframe>
        <p class="loading over-frame" role="status" hidden=move || !is_loading.get()>"Loading the page's styles and images…"</p>
    }
}

/// Gives the page's elements once it is parsed. The frame's load event would wait for every image.
fn watch(
    picker: Picker,
    frame: NodeRef<Iframe>,
    address: String,
    is_loading: RwSignal<bool>,
) -> RwSignal<Option<Elements>, LocalStorage> {
    let elements = RwSignal::new_local(None);
    let look = move || {
        let Some(page) = frame
            .get_untracked()
            .filter(|_| is_loading.get_untracked())
            .and_then(|frame| parsed_page(&frame, &address))
        else {
            return;
        };
        if elements.read_untracked().is_none() {
            elements.set(Some(take_over(&page, picker)));
        }
        if page.ready_state() == "complete" {
            is_loading.set(false);
        }
    };
    if let Ok(timer) = set_interval_with_handle(look, Duration::from_millis(30)) {
        on_cleanup(move || timer.clear());
    }
    elements
}

fn outline_matches(editor: Editor, elements: RwSignal<Option<Elements>, LocalStorage>) {
    let highlights = Memo::new(move |_| editor.with_current_preview(|preview| preview.highlights.clone()));
    Effect::new(move |outlined: Option<Vec<Element>>| {
        let outlined = outlined.unwrap_or_default();
        let (Some(elements), Some(ids)) = (&*elements.read(), &*highlights.read()) else { return outlined };
        outlined.iter().for_each(|element| _ = element.remove_attribute(MATCH_ATTRIBUTE));
        let row = editor.row.get();
        let matches: Vec<_> = ids
            .iter()
            .filter(|highlight| row.is_none_or(|row| highlight.row == row))
            .filter_map(|highlight| elements.get(&highlight.node).cloned())
            .collect();
        matches.iter().for_each(|element| _ = element.set_attribute(MATCH_ATTRIBUTE, ""));
        bring_into_view(&matches);
        matches
    });
}

fn parsed_page(frame: &HtmlIFrameElement, address: &str) -> Option<Document> {
    frame
        .content_document()
        .filter(|page| page.ready_state() != "loading" && page.url().is_ok_and(|url| url.contains(address)))
}

fn node_of(element: &Element) -> Option<u32> {
    element.get_attribute(NODE_ATTRIBUTE)?.parse().ok()
}

/// Turns the mouse and the keys to picking, keeps links and forms from acting, and finds each element's node id.
fn take_over(page: &Document, picker: Picker) -> Elements {
    let hovered = RefCell::new(None::<Element>);
    let handle = move |event: Event| {
        let target = event.target().map(JsCast::unchecked_into::<Element>);
        match (event.type_().as_str(), target) {
            (kind @ ("mouseover" | "mouseout"), target) => {
                let target = target
                    .filter(|_| kind == "mouseover")
                    .inspect(|element| _ = element.set_attribute(HOVER_ATTRIBUTE, ""));
                hovered.replace(target).inspect(|element| _ = element.remove_attribute(HOVER_ATTRIBUTE));
            }
            ("keydown", _) if !picker.on_key(&event.unchecked_ref::<KeyboardEvent>().key()) => {}
            ("click", Some(element)) if let Some(node) = node_of(&element) => {
                event.prevent_default();
                picker.click(node, matches!(element.closest(&format!("[{MATCH_ATTRIBUTE}]")), Ok(Some(_))));
            }
            _ => event.prevent_default(),
        }
    };
    let handle = Closure::<dyn Fn(Event)>::new(handle).into_js_value();
    for kind in ["mouseover", "mouseout", "keydown", "click", "auxclick", "submit"] {
        let _valid_listener = page.add_event_listener_with_callback(kind, handle.unchecked_ref());
    }
    let Ok(all) = page.query_selector_all(&format!("[{NODE_ATTRIBUTE}]")) else { return Elements::new() };
    let with_id = |index| {
        let element: Element = all.get(index)?.unchecked_into();
        Some((node_of(&element)?, element))
    };
    (0..all.length()).filter_map(with_id).collect()
}

/// Scrolls the frame alone, and only if no match can be seen.
fn bring_into_view(matches: &[Element]) -> Option<()> {
    let window = matches.first()?.owner_document()?.default_view()?;
    let height = window.inner_height().ok()?.as_f64()?;
    let boxes =
        || matches.iter().take(200).map(Element::get_bounding_client_rect).filter(|area| area.height() > 0.0);
    if !boxes().any(|area| area.bottom() > 0.0 && area.top() < height - 20.0) {
        window.scroll_by_with_x_and_y(0.0, boxes().next()?.top() - height / 4.0);
    }
    Some(())
}
