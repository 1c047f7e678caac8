use leptos::prelude::*;

#[rustfmt::skip]
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Glyph {
    Plus, Close, Search, Pencil, Trash, Copy, Send, Info, Download, Upload, Settings, Table, Theme, Warning,
    Up, Down, Left, Right, Page, Key, Exit, MoveUp, MoveDown, MoveLeft, MoveRight, Undo, Redo, Clock, Braces, Keyboard,
}

impl Glyph {
    /// Strokes on a 16 by 16 grid.
    fn path(self) -> &'static str {
        match self {
            Self::Plus => "M8 3v10M3 8h10",
            Self::Close => "M4 4l8 8M12 4l-8 8",
            Self::Search => "M11.5 7a4.5 4.5 0 1 1-9 0a4.5 4.5 0 0 1 9 0M10.5 10.5L14 14",
            Self::Pencil => "M2.5 13.5l.7-3L11 2.7L13.3 5l-7.8 7.8zM9.5 4.2l2.3 2.3",
            Self::Trash => "M2.5 4.5h11M6 4.5v-2h4v2M4 4.5l.6 9h6.8l.6-9M6.7 7v4M9.3 7v4",
            Self::Copy => "M5.5 5.5h8v8h-8zM2.5 10.5v-8h8",
            Self::Send => "M13.5 2.5L9.5 13.5L7.2 8.8L2.5 6.5zM7.2 8.8l6.3-6.3",
            Self::Info => "M14 8A6 6 0 1 1 2 8a6 6 0 0 1 12 0M8 7.5V11M8 5v.2",
            Self::Download => "M8 2.5v8M4.8 7.5L8 10.7l3.2-3.2M3 13.5h10",
            Self::Upload => "M8 10.7v-8M4.8 5.7L8 2.5l3.2 3.2M3 13.5h10",
            Self::Settings => {
                "M2 5h6M11 5h3M2 11h3M8 11h6M11 5a1.5 1.5 0 1 1-3 0a1.5 1.5 0 0 1 3 0M8 11a1.5 1.5 0 1 1-3 0a1.5 1.5 0 0 1 3 0"
            }
            Self::Table => "M2 3h12v10H2zM2 6.5h12M2 9.8h12M6 6.5V13",
            Self::Theme => "M13.5 9.5A5.8 5.8 0 1 1 6.5 2.5a5 5 0 0 0 7 7",
            Self::Warning => "M8 2.3l6.3 11H1.7zM8 6.5v3.2M8 11.4v.2",
            Self::Up => "M4 10l4-4l4 4",
            Self::Down => "M4 6l4 4l4-4",
            Self::Left => "M10 4L6 8l4 4",
            Self::Right => "M6 4l4 4l-4 4",
            Self::MoveUp => "M8 13V3M4 7l4-4l4 4",
            Self::MoveDown => "M8 3v10M4 9l4 4l4-4",
            Self::MoveLeft => "M2.5 3v10M14 8H5.5M9 4.5L5.5 8L9 11.5",
            Self::MoveRight => "M13.5 3v10M2 8h8.5M7 4.5L10.5 8L7 11.5",
            Self::Undo => "M6 3L3 6l3 3M3 6h6.5a3.5 3.5 0 0 1 0 7H6",
            Self::Redo => "M10 3l3 3l-3 3M13 6H6.5a3.5 3.5 0 0 0 0 7H10",
            Self::Clock => "M14 8A6 6 0 1 1 2 8a6 6 0 0 1 12 0M8 4.5V8l2.5 1.5",
            Self::Braces => {
                "M6 2.5C3 2.5 5.5 8 2.5 8C5.5 8 3 13.5 6 13.5M10 2.5c3 0 .5 5.5 3.5 5.5c-3 0-.5 5.5-3.5 5.5"
            }
            Self::Keyboard => "M1.5 4h13v8h-13zM4.5 6.7h.2M7.9 6.7h.2M11.3 6.7h.2M5.5 9.5h5",
            Self::Page => "M3.5 2h6l3 3v9h-9zM9.5 2v3h3M6 8.5h4M6 11h4",
            Self::Key => "M7.5 10.5a2.5 2.5 0 1 1-5 0a2.5 2.5 0 0 1 5 0M7 8.5l6-6M11 4.5l2 2",
            Self::Exit => "M9 4.5v-2H3v11h6v-2M7 8h7M11.5 5.5L14 8l-2.5 2.5",
        }
    }
}

#[component]
pub fn Icon(glyph: Glyph) -> impl IntoView {
    view! {
        <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
            <path d=glyph.path() />
        </svg>
    }
}

#[component]
pub fn IconButton(
    glyph: Glyph,
    #[prop(into)] label: Signal<String>,
    #[prop(into)] on_press: Callback<()>,
    #[prop(into, optional)] disabled: Signal<bool>,
) -> impl IntoView {
    view! {
        <button type="button" class="icon-button" aria-label=label title=label disabled=disabled on:click=move |_| on_press.run(())>
            <Icon glyph />
        </button>
    }
}

#[component]
pub fn Logo() -> impl IntoView {
    view! {
        <img class="logo" src="/favicon.svg" alt="" width="20" height="20" />
        "Trowel"
    }
}
